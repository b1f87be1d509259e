// A record has at most one match in another site, so its candidates there compete.
import { places, sortedBy } from "../columns.ts";
import type { Pairs, Records } from "../records.ts";

/** The contests for the records on one side of the pairs, each among the records of one other site. */
interface Contests {
  /** By pair. */
  of: Int32Array;
  size: number;
}

/** Shares out probability among rival candidates, by belief propagation. */
export class Rivalry {
  readonly #contests: [forA: Contests, forB: Contests];
  /** By pair: how free `b` is of other suitors. Kept, so that each call goes on where the last one stopped. */
  readonly #freedom: Float64Array;
  readonly #free: Float64Array;
  /** By contest: the strongest bid, and the sum of the rest. Taking 1e40 from one total would lose them. */
  readonly #bids: Float64Array;

  constructor({ a, b }: Pairs, records: Records) {
    this.#contests = [contestsFor(a, b, records), contestsFor(b, a, records)];
    this.#freedom = new Float64Array(a.length).fill(1);
    this.#free = new Float64Array(a.length);
    this.#bids = new Float64Array(2 * Math.max(...this.#contests.map(({ size }) => size)));
  }

  /**
   * By pair: the probability that no rival takes either record. Times its `odds`, that is its odds among rivals.
   * The next call writes into the same array.
   */
  free(odds: Float64Array, passes: number): Float64Array {
    const [free, freedom] = [this.#free, this.#freedom];
    for (let pass = 0; pass < passes; pass++) {
      this.#hold(this.#contests[0].of, odds, freedom, free);
      this.#hold(this.#contests[1].of, odds, free, freedom);
    }
    for (let pair = 0; pair < free.length; pair++) free[pair] *= freedom[pair];
    return free;
  }

  /** From how free each pair's one record is, writes how free its other is. */
  #hold(contests: Int32Array, odds: Float64Array, given: Float64Array, result: Float64Array): void {
    const bids = this.#bids.fill(0);
    for (let pair = 0; pair < odds.length; pair++) {
      const at = 2 * contests[pair];
      const bid = odds[pair] * given[pair];
      bids[at + 1] += Math.min(bid, bids[at]);
      bids[at] = Math.max(bid, bids[at]);
    }
    for (let pair = 0; pair < odds.length; pair++) {
      const at = 2 * contests[pair];
      result[pair] = 1 / (1 + bids[at + 1] + (bids[at] - odds[pair] * given[pair]));
    }
  }
}

function contestsFor(prizes: number[], suitors: number[], { siteOf, siteNames }: Records): Contests {
  const of = new Int32Array(prizes.length);
  /** By site: the last record that it contested, and the number of that contest. */
  const [lastPrize, lastContest] = [new Int32Array(siteNames.length).fill(-1), new Int32Array(siteNames.length)];
  let size = 0;
  const order = sortedBy(places(prizes.length), siteOf.length, (pair) => prizes[pair]);
  for (let at = 0; at < order.length; at++) {
    const pair = order[at];
    const site = siteOf[suitors[pair]];
    if (lastPrize[site] !== prizes[pair]) lastContest[site] = size++;
    lastPrize[site] = prizes[pair];
    of[pair] = lastContest[site];
  }
  return { of, size };
}
