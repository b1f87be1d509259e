// Attributes on which sites rightly differ, such as a shop's price or its own description.
import { maxBy, mean, median } from "../../core/collections.ts";
import { isNumeric } from "../../values/types.ts";
import type { Attribute } from "../model.ts";
import { type ClaimedValue, type DataItem, isShared } from "./model.ts";
import { precedence } from "./spelling.ts";
import { OFFER_AGREEMENT, PER_SITE_AGREEMENT, PER_SITE_WITNESSES } from "./tuning.ts";

const OFFER =
  /(?:^|_)(?:price|preis|prix|precio|stock|availability|shipping|delivery|discount|seller|ratings?|reviews?)(?:_|$)/;

/** By attribute. `items` are by attribute too. */
export function findPerSite(attributes: Attribute[], items: DataItem[][]): boolean[] {
  const rates = items.map((own) => own.filter(isShared).map(agreement));
  const offers = attributes.map(({ name, type }) => type === "money" || OFFER.test(name));
  const facts = rates
    .filter((own, a) => !offers[a] && own.length > 0)
    .map(mean)
    .filter((rate) => rate >= PER_SITE_AGREEMENT);
  const usual = facts.length > 0 ? median(facts) : 1;
  return rates.map((own, a) => {
    if (offers[a]) return own.length > 0 && mean(own) < OFFER_AGREEMENT * usual;
    return own.length >= PER_SITE_WITNESSES && mean(own) < PER_SITE_AGREEMENT;
  });
}

/** The share of pairs of claims that agree. */
function agreement({ claims, values }: DataItem): number {
  let pairs = 0;
  for (let at = 0; at < values.length; at++) {
    const { supporting, partial } = values[at];
    pairs += supporting.length * (supporting.length - 1 + 2 * partial.length);
  }
  return Math.min(1, pairs / (claims.length * (claims.length - 1)));
}

/** The lower median of numbers, or else the commonest value. */
export function typicalOf({ type, list }: Pick<Attribute, "type" | "list">, { values }: DataItem): ClaimedValue {
  if (isNumeric(type) && !list) {
    const votes = values.flatMap((value) => value.supporting.map(() => value));
    const amount = ({ stating }: ClaimedValue): number => Number(stating[0].normal.value) || 0;
    return votes.sort((a, b) => amount(a) - amount(b))[(votes.length - 1) >> 1] ?? values[0];
  }
  return (
    maxBy(values, ({ supporting, partial }) => supporting.length + partial.length + precedence(supporting[0])) ??
    values[0]
  );
}
