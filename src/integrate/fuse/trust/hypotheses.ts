// The ways in which a cell's claims can have come about.
import { maxBy } from "../../../core/collections.ts";
import type { Claim, ClaimedValue, DataItem } from "../model.ts";
import { COMPARED_VALUES, SAME_TIME_MS } from "../tuning.ts";

/** One value has been true all along, or has taken the place of another. */
export interface Hypothesis {
  truth: ClaimedValue;
  /** The places, among the claims, of those that were right and whole when they were fetched. */
  right: number[];
  /** The same for those that omit some of a list's items. */
  partial: number[];
  /** For a change: the share of the time between the first and the last fetch in which it can have happened. */
  window?: number;
}

/** A data item with its hypotheses, and how likely each is. */
export interface Posterior extends DataItem {
  /** First one for each value, then the changes. */
  hypotheses: Hypothesis[];
  /** By hypothesis. What they leave of 1 is the probability that no site has the true value. */
  beliefs: number[];
  /** By claim: the first value that it supports, or a negative number of its own. */
  sides: number[];
  /** By claim: the share of a vote that it casts. */
  votes: number[];
  /** The time between its first and last fetch; 0 if that is one crawl, or unknown. */
  spanMs: number;
}

export function posteriorOf({ entity, claims, values }: DataItem): Posterior {
  const places = values.length > 1 ? new Map(claims.map((claim, place) => [claim, place])) : undefined;
  const placesOf = (some: Claim[]): number[] => some.map((claim, at) => places?.get(claim) ?? at);
  const hypotheses = values.map(
    (truth): Hypothesis => ({ truth, right: placesOf(truth.supporting), partial: placesOf(truth.partial) }),
  );
  const sides = claims.map((_, place) => -1 - place);
  for (let side = values.length - 1; side >= 0; side--) for (const place of hypotheses[side].right) sides[place] = side;
  const span = latest(claims) - earliest(claims);
  const spanMs = span >= SAME_TIME_MS ? span : 0;
  for (const truth of spanMs > 0 ? values.slice(0, COMPARED_VALUES) : []) {
    const since = earliest(truth.supporting);
    const before = values.map(({ supporting }) => supporting.filter(({ time }) => time <= since - SAME_TIME_MS));
    const stale = maxBy(before, (some) => some.length) ?? [];
    if (stale.length === 0) continue;
    const right = placesOf([...new Set([...stale, ...truth.supporting])]);
    const partial = placesOf(truth.partial).filter((place) => !right.includes(place));
    hypotheses.push({ truth, right, partial, window: (since - latest(stale)) / span });
  }
  const votes = claims.map(({ weight }) => weight);
  return { entity, claims, values, hypotheses, beliefs: hypotheses.map(() => 0), sides, votes, spanMs };
}

/** By claim: the probability that it says nothing false. */
export function soundness({ claims, hypotheses, beliefs }: Posterior): number[] {
  const sound = claims.map(() => 0);
  for (const [at, { right, partial }] of hypotheses.entries()) {
    for (const place of right) sound[place] += beliefs[at];
    for (const place of partial) sound[place] += beliefs[at];
  }
  return sound;
}

// Both are NaN if any time is unknown.
function earliest(claims: Claim[]): number {
  return claims.reduce((time, claim) => Math.min(time, claim.time), Number.POSITIVE_INFINITY);
}

function latest(claims: Claim[]): number {
  return claims.reduce((time, claim) => Math.max(time, claim.time), Number.NEGATIVE_INFINITY);
}
