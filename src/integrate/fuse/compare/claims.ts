// What the sites say about each cell, grouped into the values that may be true.
import { commonest, groupBy, tally } from "../../../core/collections.ts";
import type { ClaimColumns } from "../batch.ts";
import { type Claim, type ClaimedValue, type DataItem, isUnanimous } from "../model.ts";
import { COMPARED_LISTS, COMPARED_VALUES } from "../tuning.ts";
import { markTypos } from "./typos.ts";
import type { Variants } from "./variants.ts";

/** By entity. */
export function claimsIn(columns: ClaimColumns): Claim[][] {
  const { starts, sites, values, units, unread, spellings, holders, times } = columns;
  return starts.slice(1).map((end, entity) => {
    const claims: Claim[] = [];
    for (let place = starts[entity]; place < end; place++) {
      claims.push({
        place,
        site: sites[place],
        normal: { value: values[place], unit: units[place], unread: unread[place] },
        spelling: spellings.at(place) ?? "",
        holders: holders.at(place) ?? 1,
        time: times.at(place) ?? Number.NaN,
        weight: 1,
      });
    }
    return claims.length > 1 ? withOneVoteASite(comparable(claims)) : claims;
  });
}

/** "Call us" is no price, and a price in another currency neither agrees nor disagrees. */
function comparable(all: Claim[]): Claim[] {
  const [{ normal: first }] = all;
  if (all.every(({ normal }) => normal.unit === first.unit && normal.unread === first.unread)) return all;
  const read = all.some(({ normal }) => !normal.unread) ? all.filter(({ normal }) => !normal.unread) : all;
  const unit = commonest(read.flatMap(({ normal }) => normal.unit ?? []));
  return read.filter(({ normal }) => (normal.unit ?? unit) === unit);
}

function withOneVoteASite(claims: Claim[]): Claim[] {
  if (claims.every(({ site }, at) => at === 0 || claims[at - 1].site < site)) return claims;
  const votes = tally(claims.map(({ site }) => site));
  for (const claim of claims) claim.weight = 1 / (votes.get(claim.site) ?? 1);
  return claims;
}

export function dataItems(claimed: Claim[][], variants: Variants): DataItem[] {
  const valuesOf = (claims: Claim[]): ClaimedValue[] => {
    if (claims.length === 1) return [claimedValue(claims, 1)];
    const values = "itemsOf" in variants ? listValues(claims, variants) : wholeValues(claims, variants);
    if (values.length > 1) markTypos(values);
    return values;
  };
  const items: DataItem[] = [];
  for (const [entity, claims] of claimed.entries())
    if (claims.length > 0) items.push({ entity, claims, values: valuesOf(claims) });
  return items;
}

function claimedValue(stating: Claim[], size: number): ClaimedValue {
  return { stating, supporting: stating, partial: [], size };
}

function commonestFirst<Key>(claims: Claim[], keyOf: (claim: Claim) => Key): Claim[][] {
  return [...groupBy(claims, keyOf).values()].sort((a, b) => b.length - a.length);
}

function wholeValues(claims: Claim[], { keyOf, refines }: Extract<Variants, { keyOf: unknown }>): ClaimedValue[] {
  if (isUnanimous(claims)) return [claimedValue(claims, 1)];
  const values = commonestFirst(claims, ({ normal }) => keyOf(normal.value)).map((stating) => claimedValue(stating, 1));
  const vague = new Set<ClaimedValue>();
  for (const [at, fine] of values.entries()) {
    for (const coarse of at < COMPARED_VALUES ? values : values.slice(0, COMPARED_VALUES)) {
      if (fine === coarse || !refines(fine.stating, coarse.stating)) continue;
      fine.supporting = fine.supporting.concat(coarse.stating);
      vague.add(coarse);
    }
  }
  // A rounded value is no rival of the precise one, which takes its place.
  const precise = values.filter((value) => !vague.has(value));
  return precise.length > 0 ? precise : values;
}

/** A part of a list stays its rival: the rest may have been omitted by one site, or invented by the other. */
function listValues(claims: Claim[], { itemsOf }: Extract<Variants, { itemsOf: unknown }>): ClaimedValue[] {
  const texts = [...new Set(claims.map(({ normal }) => normal.value))];
  const items = new Map(itemsOf(texts).map((own, at) => [texts[at], new Set(own.toSorted())]));
  const itemsIn = ({ normal }: Claim): Set<string> => items.get(normal.value) as Set<string>;
  const groups = commonestFirst(claims, (claim) => [...itemsIn(claim)].join("|"));
  return groups.map((stating) => {
    const whole = itemsIn(stating[0]);
    const parts = groups
      .slice(0, COMPARED_LISTS)
      .filter((other) => other !== stating && [...itemsIn(other[0])].every((item) => whole.has(item)));
    return { ...claimedValue(stating, whole.size), partial: parts.flat() };
  });
}
