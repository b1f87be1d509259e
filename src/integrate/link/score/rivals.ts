// A record has at most one match in another site, so its candidates there compete.
import { IntList, type PackedLists, picked, places, sortedBy } from "../../../core/columns.ts";
import type { Pairs, Records } from "../records.ts";

/** Shares out probability among rival candidates, by belief propagation. */
export class Rivalry {
  /** Each contest lists the pairs of one record with those of one other site. A pair without a rival is in none. */
  readonly #forA: PackedLists;
  readonly #forB: PackedLists;
  /** By pair: how free `b` is of other suitors. Kept, so that each call goes on where the last one stopped. */
  readonly #freedom: Float64Array;
  readonly #free: Float64Array;

  constructor({ a, b }: Pairs, records: Records) {
    this.#forA = contestsFor(a, b, records);
    this.#forB = contestsFor(b, a, records);
    this.#freedom = new Float64Array(a.length).fill(1);
    this.#free = new Float64Array(a.length);
  }

  /**
   * By pair: the probability that no rival takes either record. Times its `odds`, that is its odds among rivals.
   * The next call writes into the same array.
   */
  free(odds: Float64Array, passes: number): Float64Array {
    const [free, freedom] = [this.#free.fill(1), this.#freedom];
    for (let pass = 0; pass < passes; pass++) {
      hold(this.#forA, odds, freedom, free);
      hold(this.#forB, odds, free, freedom);
    }
    for (let pair = 0; pair < free.length; pair++) free[pair] *= freedom[pair];
    return free;
  }
}

/** Also marks the rivals of the marked pairs for their `b`, and the rivals of all these for their `a`. */
export function markRivals({ a, b }: Pairs, records: Records, marks: Uint8Array): void {
  for (const { starts, items } of [contestsFor(b, a, records), contestsFor(a, b, records)]) {
    for (let contest = 0; contest + 1 < starts.length; contest++) {
      let any = 0;
      for (let i = starts[contest]; i < starts[contest + 1]; i++) any |= marks[items[i]];
      for (let i = starts[contest]; i < starts[contest + 1]; i++) marks[items[i]] = any;
    }
  }
}

/** From how free each pair's one record is, writes how free its other is. */
function hold({ starts, items }: PackedLists, odds: Float64Array, given: Float64Array, result: Float64Array): void {
  for (let contest = 0; contest + 1 < starts.length; contest++) {
    const end = starts[contest + 1];
    // The strongest bid is kept apart, as taking 1e40 from one total would lose the rest.
    let strongest = 0;
    let rest = 0;
    for (let i = starts[contest]; i < end; i++) {
      const bid = odds[items[i]] * given[items[i]];
      rest += Math.min(bid, strongest);
      strongest = Math.max(bid, strongest);
    }
    for (let i = starts[contest]; i < end; i++)
      result[items[i]] = 1 / (1 + rest + (strongest - odds[items[i]] * given[items[i]]));
  }
}

function contestsFor(prizes: Int32Array, suitors: Int32Array, { siteOf, siteNames }: Records): PackedLists {
  const sites = picked(siteOf, suitors);
  const order = sortedBy(sortedBy(places(prizes.length), sites, siteNames.length), prizes, siteOf.length);
  const [starts, items] = [new IntList(), new IntList()];
  for (let start = 0, end = 0; start < order.length; start = end) {
    const first = order[start];
    while (end < order.length && prizes[order[end]] === prizes[first] && sites[order[end]] === sites[first]) end++;
    if (end - start < 2) continue;
    starts.push(items.length);
    for (let i = start; i < end; i++) items.push(order[i]);
  }
  starts.push(items.length);
  return { starts: starts.toArray(), items: items.toArray() };
}
