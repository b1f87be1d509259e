// The choice among the candidates that give the examples.
import { count, maxBy, sum } from "../../core/collections.ts";
import { joinList } from "../../core/text.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";
import type { Cells } from "../choice/agreement.ts";
import { compete, type Offer, rank } from "../choice/offers.ts";
import type { Wanted } from "../choice/wanted.ts";
import { CLOSENESS, closeness, meaningOf } from "./compare.ts";
import { taughtFeatures } from "./features.ts";
import type { GivenCell } from "./model.ts";

/** Log-odds beside which the chance that the site has no such column vanishes. */
export const CERTAIN = 50;

/** How close a column comes to one example. */
export function fitOf({ values, list }: Cells, { row, value }: GivenCell, multiple = false): number {
  const cell = values[row];
  return closeness(multiple && !list && cell ? joinList([cell]) : cell, value, list || multiple);
}

/** One of these is the column, so they are ranked even if its type or name speaks against them all. */
export function offersAmong(candidates: ColumnCandidate[], wanted: Wanted, given: GivenCell[] = []): Offer[] {
  return rank(candidates.map((candidate) => ({ candidate, features: taughtFeatures(candidate, wanted, given) })));
}

/** With scores that leave no chance to "none of them". */
export function certain(offers: Offer[]): Offer[] {
  return compete(offers.map((offer) => ({ ...offer, score: offer.score + CERTAIN })));
}

/** The candidates that come closest to all the examples; none if each misses one. */
export function closestTo(given: GivenCell[], candidates: ColumnCandidate[], { multiple }: Wanted): ColumnCandidate[] {
  const fits = candidates.map((candidate) => given.map((cell) => fitOf(candidate, cell, multiple)));
  const totals = fits.map((own) => (own.every(Boolean) ? sum(own) : 0));
  const best = Math.max(1, ...totals);
  const closest = candidates.filter((_, at) => totals[at] === best);
  return multiple || closest.every(({ list }) => list) ? closest : closest.filter(({ list }) => !list);
}

/**
 * Where no one rule gives all the examples, as on a site with two templates: rules to try in order.
 * Each is right or silent on the examples that those before it left. Some examples may stay unmet.
 */
export function coverOf(given: GivenCell[], candidates: ColumnCandidate[], wanted: Wanted): Offer[] {
  const chosen: Offer[] = [];
  for (let left = given; ; ) {
    const open = left;
    const gives = (candidate: ColumnCandidate, cell: GivenCell): boolean => fitOf(candidate, cell, wanted.multiple) > 0;
    const gained = (one: ColumnCandidate): number => count(open, (cell) => cell.value !== "" && gives(one, cell));
    const isHarmless = (one: ColumnCandidate): boolean =>
      open.every((cell) => !one.values[cell.row] || gives(one, cell));
    const useful = candidates.filter((one) => gained(one) > 0 && one.list === (chosen[0]?.candidate ?? one).list);
    const pool = useful.some(isHarmless) ? useful.filter(isHarmless) : useful;
    const next = maxBy(offersAmong(pool, wanted, open), ({ candidate }) => gained(candidate));
    if (!next) return chosen;
    chosen.push(next);
    left = open.filter(({ row }) => next.candidate.values[row] === "");
  }
}

/** Whether a cell is its example, or what a spreadsheet makes of it. Another letter case is a correction. */
export function givesAsTyped(column: Cells, cell: GivenCell): boolean {
  return fitOf(column, cell) >= (meaningOf(cell.value) ? CLOSENESS.respelled : CLOSENESS.asGiven);
}
