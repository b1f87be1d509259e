// The pairs that the parameters are fitted to: all of them, or in a large table a sample.
import { isDrawn, placesWhere, spreadPlaces } from "../../../core/columns.ts";
import { type Pairs, pairsAt, type Records } from "../records.ts";
import { FITTED_PAIRS, LEAST_FITTED_A_MEETING } from "../tuning.ts";
import { Meetings } from "./overlap.ts";
import { markRivals } from "./rivals.ts";

export interface PairSample extends Pairs {
  /** By pair: how many of all the pairs it stands for. */
  standsFor: Float64Array;
}

/**
 * It is stratified by the two sites, so that small ones are as well known as large ones. A drawn pair brings its rivals,
 * as it would seem a match without them. They stand for nothing themselves.
 */
export function sampleCandidates(pairs: Pairs, records: Records): PairSample {
  const { a } = pairs;
  if (a.length <= FITTED_PAIRS) return whole(pairs);
  const meetings = new Meetings(pairs, records);
  const sizes = new Int32Array(meetings.length);
  for (let pair = 0; pair < a.length; pair++) sizes[meetings.of[pair]]++;
  const quota = Math.max(LEAST_FITTED_A_MEETING, FITTED_PAIRS / sizes.length);
  const rateOf = (pair: number): number => Math.min(1, quota / sizes[meetings.of[pair]]);
  const drawn = new Uint8Array(a.length);
  for (let pair = 0; pair < a.length; pair++) if (isDrawn(a[pair], rateOf(pair))) drawn[pair] = 1;
  const needed = drawn.slice();
  markRivals(pairs, records, needed);
  const kept = placesWhere(a.length, (pair) => needed[pair] === 1);
  const standsFor = new Float64Array(kept.length).map((_, at) => drawn[kept[at]] / rateOf(kept[at]));
  return { ...pairsAt(pairs, kept), standsFor };
}

/** Pairs within sites have no rivals. */
export function sampleRelatives(pairs: Pairs): PairSample {
  if (pairs.a.length <= FITTED_PAIRS) return whole(pairs);
  const kept = new Int32Array(spreadPlaces(pairs.a.length, FITTED_PAIRS));
  return { ...pairsAt(pairs, kept), standsFor: new Float64Array(kept.length).fill(pairs.a.length / kept.length) };
}

function whole({ a, b }: Pairs): PairSample {
  return { a, b, standsFor: new Float64Array(a.length).fill(1) };
}
