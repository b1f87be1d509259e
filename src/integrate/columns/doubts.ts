// What a person should check about a choice, and on which page.
import { count, maxBy, range, sum } from "../../core/collections.ts";
import type { Doubt } from "../../core/records.ts";
import { type Gist, gistsOf, overlapOf } from "../../learn/choice/agreement.ts";
import { type Offer, type ValueGroup, valueGroupsOf } from "../../learn/choice/offers.ts";
import type { Site } from "../../wrapper/site.ts";
import type { ColumnChoice } from "./choose.ts";

/** From this expected accuracy on, a choice is no doubt. */
const SURE = 0.8;
/** The probability from which another value is worth a mention. */
const WORTH_NAMING = 0.08;
/** The same for being offered as a candidate. */
const WORTH_OFFERING = 0.01;
const MOST_CANDIDATES = 5;
const QUOTED_LENGTH = 60;

export function doubtAbout({ name: site, records }: Site, attribute: string, choice: ColumnChoice): Doubt | undefined {
  const { chosen, offers } = choice;
  const accuracy = chosen ? expectedAccuracy(chosen, offers) : 0;
  if (accuracy >= SURE) return undefined;
  const groups = valueGroupsOf(offers);
  const row = decidingRow(groups, records.length);
  const [first, second] = groups.map(({ offers: [{ candidate }], probability }) =>
    probability >= WORTH_NAMING ? quoted(candidate.values[row]) : undefined,
  );
  const values = groups
    .filter(({ probability }) => probability >= WORTH_OFFERING)
    .map(({ offers: [{ candidate }] }) => candidate.values[row]);
  const candidates = [...new Set(values)].filter(Boolean).slice(0, MOST_CANDIDATES);
  const doubt = { site, attribute, page: records[row]?.page, record: records[row]?.record, candidates };
  if (!chosen) {
    const reason = `not found, so left empty${first ? `; the nearest is ${first}` : ""}. If the page has it, give it as an example`;
    // The column is wrong only if the site has the value.
    return { ...doubt, reason, risk: Math.max(0.2, sum(groups.map((group) => group.probability))) };
  }
  const reason = second
    ? `took ${first}, but it may be ${second}`
    : `took ${first}, though little says that this is it`;
  return { ...doubt, reason: `${reason}. Give the right value as an example`, risk: 1 - accuracy };
}

/** The F1 of the chosen cells against each offer, by its probability: a rival that differs on one page is no doubt. */
export function expectedAccuracy({ candidate: chosen }: Offer, offers: Offer[]): number {
  const filled = (gists: Gist[]): number => count(gists, (gist) => gist !== undefined);
  const own = gistsOf(chosen);
  const f1 = (other: Gist[]): number => {
    const { both, same } = overlapOf(own, other);
    return (2 * both * same) / (filled(own) + filled(other) || 1);
  };
  return sum(offers.map(({ candidate, probability }) => probability * f1(gistsOf(candidate))));
}

/** The record on which the likeliest values are there, and differ most. */
function decidingRow(groups: ValueGroup[], records: number): number {
  const told = (row: number): number => {
    const gists = groups.map(({ offers }) => gistsOf(offers[0].candidate)[row]);
    return sum(
      groups.map(({ probability }, at) =>
        gists[at] !== undefined && gists.indexOf(gists[at]) === at ? probability : 0,
      ),
    );
  };
  return maxBy(range(records), told) ?? 0;
}

function quoted(value: string): string {
  if (value === "") return "nothing";
  return `"${value.length > QUOTED_LENGTH ? `${value.slice(0, QUOTED_LENGTH)}…` : value}"`;
}
