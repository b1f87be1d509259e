// A record has at most one match in another site, so its candidates there compete.
import { sum } from "../../core/collections.ts";
import { numberIn, type Pairs, type Records, sizesOf } from "./records.ts";
import { ASSUMED_OVERLAP, HIGHEST_OVERLAP } from "./tuning.ts";

const PASSES = 4;

/** Turns the evidence for pairs into probabilities, and learns from them how much each two sites overlap. */
export class Rivalry {
  /** By pair: the contest for `a` among the records of `b`'s site, and the reverse. */
  private readonly contests: [Int32Array, Int32Array];
  private readonly contestCount: number;
  /** By pair: its pair of sites. */
  private readonly meetings: Int32Array;
  /** By pair of sites: their sizes, and the matches between them. */
  private readonly sizes: [number, number][];
  private matches: number[];
  /** By pair: how free `b` is of other suitors. Kept, so that each call goes on where the last one stopped. */
  private readonly freedom: Float64Array;

  constructor({ a, b }: Pairs, records: Records) {
    const { siteOf } = records;
    const sizes = sizesOf(records);
    const contests = new Map<number, number>();
    const meetings = new Map<number, number>();
    const enter = (own: number[], other: number[]): Int32Array =>
      Int32Array.from(own, (record, pair) => numberIn(contests, record * sizes.length + siteOf[other[pair]]));
    this.contests = [enter(a, b), enter(b, a)];
    this.contestCount = contests.size;
    this.meetings = Int32Array.from(a, (record, pair) =>
      numberIn(meetings, siteOf[record] * sizes.length + siteOf[b[pair]]),
    );
    this.sizes = [...meetings.keys()].map((key) => [sizes[Math.floor(key / sizes.length)], sizes[key % sizes.length]]);
    this.matches = this.sizes.map(([left, right]) => ASSUMED_OVERLAP * Math.min(left, right));
    this.freedom = new Float64Array(a.length).fill(1);
  }

  /** By pair: the odds of a match, against both records having none, from the likelihood ratio of its values. */
  odds(ratios: Float64Array): Float64Array {
    const priors = this.sizes.map(([left, right], meeting) => {
      const matches = Math.min(this.matches[meeting], HIGHEST_OVERLAP * Math.min(left, right));
      return matches / Math.max(1, left - matches) / Math.max(1, right - matches);
    });
    return ratios.map((ratio, pair) => ratio * priors[this.meetings[pair]]);
  }

  /** By pair: the probability of a match, and that no rival takes either record. By belief propagation. */
  settle(odds: Float64Array): { scores: Float64Array; free: Float64Array } {
    let other = this.freedom;
    for (let pass = 0; pass < PASSES; pass++) {
      other = this.freedomFromRivals(this.contests[0], odds, this.freedom);
      this.freedom.set(this.freedomFromRivals(this.contests[1], odds, other));
    }
    const free = other.map((own, pair) => own * this.freedom[pair]);
    const scores = odds.map((own, pair) => 1 - 1 / (1 + own * free[pair]));
    this.matches = this.sizes.map(() => 0.5);
    for (let pair = 0; pair < scores.length; pair++) this.matches[this.meetings[pair]] += scores[pair];
    return { scores, free };
  }

  /** The strongest bid is kept apart from the sum of the rest: taking 1e40 from a total would lose them. */
  private freedomFromRivals(contests: Int32Array, odds: Float64Array, freedom: Float64Array): Float64Array {
    const strongest = new Float64Array(this.contestCount);
    const rest = new Float64Array(this.contestCount);
    for (let pair = 0; pair < odds.length; pair++) {
      const bid = odds[pair] * freedom[pair];
      rest[contests[pair]] += Math.min(bid, strongest[contests[pair]]);
      strongest[contests[pair]] = Math.max(bid, strongest[contests[pair]]);
    }
    const result = new Float64Array(odds.length);
    for (let pair = 0; pair < odds.length; pair++) {
      result[pair] = 1 / (1 + rest[contests[pair]] + (strongest[contests[pair]] - odds[pair] * freedom[pair]));
    }
    return result;
  }
}

/** The number of pairs of records within sites, and across them. */
export function countPairs(records: Records): { within: number; across: number } {
  const within = sum(sizesOf(records).map((size) => (size * (size - 1)) / 2));
  return { within, across: (records.refs.length * (records.refs.length - 1)) / 2 - within };
}
