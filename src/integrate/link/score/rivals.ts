// A record has at most one match in another site, so its candidates there compete.
import { numberIn, type Pairs, type Records } from "../records.ts";

/** Shares out probability among rival candidates, by belief propagation. */
export class Rivalry {
  /** By pair: the contest for `a` among the records of `b`'s site, and the reverse. */
  private readonly contests: [Int32Array, Int32Array];
  private readonly contestCount: number;
  /** By pair: how free `b` is of other suitors. Kept, so that each call goes on where the last one stopped. */
  private readonly freedom: Float64Array;

  constructor({ a, b }: Pairs, { siteOf, starts }: Records) {
    const contests = new Map<number, number>();
    const enter = (own: number[], other: number[]): Int32Array =>
      Int32Array.from(own, (record, pair) => numberIn(contests, record * starts.length + siteOf[other[pair]]));
    this.contests = [enter(a, b), enter(b, a)];
    this.contestCount = contests.size;
    this.freedom = new Float64Array(a.length).fill(1);
  }

  /** By pair: the probability that no rival takes either record. Times its `odds`, that is its odds among rivals. */
  free(odds: Float64Array, passes: number): Float64Array {
    let other = this.freedom;
    for (let pass = 0; pass < passes; pass++) {
      other = this.freedomFromRivals(this.contests[0], odds, this.freedom);
      this.freedom.set(this.freedomFromRivals(this.contests[1], odds, other));
    }
    return other.map((own, pair) => own * this.freedom[pair]);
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
