// Section 4.2 of the Flint paper.
import { mean } from "../../../core/collections.ts";
import type { Alignment, RowPair } from "../alignment.ts";
import type { Mapping, Profile } from "../profile.ts";
import { JUDGES, MIN_OVERLAP } from "../tuning.ts";
import { bothFilled, measureOf } from "./measure.ts";

/** How alike two fields are on these aligned rows, from 0 to 1; undefined if the rows are too few to tell. */
export type Similarity = (a: Profile, b: Profile, rows: RowPair[]) => number | undefined;

/** One minus the mean distance of the values that both fields have. */
export const similarity: Similarity = (a, b, rows) => {
  const filled = rows.length >= MIN_OVERLAP ? bothFilled(a, b, rows) : [];
  if (filled.length === 0) return undefined;
  const measure = measureOf(a, b);
  return measure ? 1 - mean(filled.map(([i, j]) => measure(i, j))) : 0;
};

/** A field's mean similarity to the members of other sites that overlap its own; undefined if there are none. */
export function score(
  field: Profile,
  mapping: Mapping,
  alignment: Alignment,
  alike: Similarity = similarity,
): number | undefined {
  const scores: number[] = [];
  for (let at = 0; at < mapping.length && at < JUDGES ** 2 && scores.length < JUDGES; at++) {
    const member = mapping[at];
    const value =
      member.site === field.site ? undefined : alike(field, member, alignment.rows(field.site, member.site));
    if (value !== undefined) scores.push(value);
  }
  return scores.length > 0 ? mean(scores) : undefined;
}

/** The mean score of a mapping's members against it: 1 for a lone field, and 0 if no records align. */
export function cohesion(mapping: Mapping, alignment: Alignment): number {
  if (mapping.length === 1) return 1;
  return mean(mapping.slice(0, JUDGES ** 2).flatMap((member) => score(member, mapping, alignment) ?? []));
}
