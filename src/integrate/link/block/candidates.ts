// Finds the few records worth comparing with each record, at a fixed cost for each.
import { checkpoint, type Monitor } from "../../../core/monitor.ts";
import { addPair, type Pairs } from "../records.ts";
import { CANDIDATE_SHARE, SEARCH_BUDGET, SEARCH_WINDOW, STEPS_BETWEEN_CHECKS } from "../tuning.ts";
import type { SearchKeys } from "./keys.ts";

export interface Search {
  /** The records that search, and those that can be found. */
  from: number[];
  among: number[];
  /** Candidates for each searching record. */
  size: number;
  allowed: (a: number, b: number) => boolean;
}

/** An inverted index from blocking keys to records. Each search fills it anew, and pays only for its own records. */
export class Blocks {
  readonly keys: SearchKeys;
  readonly #monitor: Monitor;
  /** By key: where its block starts among the postings, or -1, and how many records it has. */
  readonly #starts: Int32Array;
  readonly #sizes: Int32Array;
  /** By record: its turn in the search, or -1. */
  readonly #turns: Int32Array;

  constructor(keys: SearchKeys, monitor: Monitor) {
    this.keys = keys;
    this.#monitor = monitor;
    this.#starts = new Int32Array(keys.weights.length).fill(-1);
    this.#sizes = new Int32Array(keys.weights.length);
    this.#turns = new Int32Array(keys.ranks.length).fill(-1);
  }

  /** Pairs each searching record with those that share most of its rare keys. No pair comes twice. */
  async candidates({ from, among, size, allowed }: Search): Promise<Pairs> {
    const pool = this.#index(among);
    const chosen = new Int32Array(from.length * size).fill(-1);
    for (const [turn, record] of from.entries()) this.#turns[record] = turn;
    // Neighbours in the sorted order look at the same blocks, which are then still in the processor's cache.
    for (const [done, record] of this.#sorted(from).entries()) {
      if (done % STEPS_BETWEEN_CHECKS === 0)
        await checkpoint(this.#monitor, { stage: "finding candidates", done, total: from.length });
      chosen.set(this.#nearest(pool, record, size, allowed), this.#turns[record] * size);
    }
    const pairs = this.#pairsOf(from, chosen, size);
    for (const record of from) this.#turns[record] = -1;
    this.#eachKey(pool.records, (key) => {
      this.#starts[key] = -1;
      this.#sizes[key] = 0;
    });
    return pairs;
  }

  #sorted(records: number[]): number[] {
    const { ranks } = this.keys;
    return records.toSorted((a, b) => ranks[a] - ranks[b]);
  }

  #eachKey(records: number[], visit: (key: number, place: number) => void): void {
    const { starts, items } = this.keys.of;
    for (let place = 0; place < records.length; place++)
      for (let i = starts[records[place]]; i < starts[records[place] + 1]; i++) visit(items[i], place);
  }

  #index(among: number[]): SearchPool {
    const [records, starts, sizes] = [this.#sorted(among), this.#starts, this.#sizes];
    let [entries, next] = [0, 0];
    this.#eachKey(records, (key) => {
      sizes[key]++;
      entries++;
    });
    const postings = new Int32Array(entries);
    this.#eachKey(records, (key, place) => {
      if (starts[key] < 0) {
        starts[key] = next;
        next += sizes[key];
        sizes[key] = 0;
      }
      postings[starts[key] + sizes[key]++] = place;
    });
    return {
      records,
      postings,
      ranks: new Int32Array(records.map((record) => this.keys.ranks[record])),
      norms: new Float64Array(records.map((record) => this.keys.norms[record])),
      shared: new Float64Array(records.length),
    };
  }

  #nearest(pool: SearchPool, a: number, size: number, allowed: Search["allowed"]): number[] {
    const { records, ranks, norms, shared } = pool;
    const rank = this.keys.ranks[a];
    const best: number[] = [];
    const merits: number[] = [];
    for (const place of this.#visit(pool, a, size * SEARCH_BUDGET)) {
      // A nearer place in the sorted order breaks ties, so that equal records form a chain and not a star.
      const merit = shared[place] / norms[place] - 1e-9 * Math.abs(ranks[place] - rank);
      shared[place] = 0;
      if (best.length > 0 && merit < CANDIDATE_SHARE * merits[0]) continue;
      if (best.length === size && merit <= merits[size - 1]) continue;
      const b = records[place];
      if (b === a || !allowed(a, b)) continue;
      let at = Math.min(best.length, size - 1);
      for (; at > 0 && merits[at - 1] < merit; at--) {
        best[at] = best[at - 1];
        merits[at] = merits[at - 1];
      }
      best[at] = b;
      merits[at] = merit;
    }
    return best.filter((_, at) => merits[at] >= CANDIDATE_SHARE * merits[0]);
  }

  /** Adds up `shared` under the record's rarest keys, and returns the places that it touched. */
  #visit({ postings, ranks, shared }: SearchPool, record: number, budget: number): number[] {
    const { of, weights } = this.keys;
    const own = firstFrom(this.keys.ranks[record], ranks, 0, ranks.length);
    const seen: number[] = [];
    for (let i = of.starts[record], visited = 0; i < of.starts[record + 1] && visited < budget; i++) {
      const key = of.items[i];
      let [start, size] = [this.#starts[key], this.#sizes[key]];
      if (size > SEARCH_WINDOW) {
        const centred = firstFrom(own, postings, start, start + size) - SEARCH_WINDOW / 2;
        start = Math.max(start, Math.min(centred, start + size - SEARCH_WINDOW));
        size = SEARCH_WINDOW;
      }
      for (let at = start; at < start + size; at++) {
        if (shared[postings[at]] === 0) seen.push(postings[at]);
        shared[postings[at]] += weights[key];
      }
      visited += size;
    }
    return seen;
  }

  /** Of two records that chose each other, the earlier makes the pair. */
  #pairsOf(from: number[], chosen: Int32Array, size: number): Pairs {
    const chose = (turn: number, record: number): boolean => {
      for (let at = turn * size; at < (turn + 1) * size; at++) if (chosen[at] === record) return true;
      return false;
    };
    const pairs: Pairs = { a: [], b: [] };
    for (const [turn, a] of from.entries()) {
      for (let at = turn * size; at < (turn + 1) * size && chosen[at] >= 0; at++) {
        const other = this.#turns[chosen[at]];
        if (other < 0 || other > turn || !chose(other, a)) addPair(pairs, a, chosen[at]);
      }
    }
    return pairs;
  }
}

/** The records that can be found, in sorted order. All but the postings are by place in that order. */
interface SearchPool {
  records: number[];
  /** The blocks, one after another: the places of the records that have a key. */
  postings: Int32Array;
  ranks: Int32Array;
  norms: Float64Array;
  /** The weight that it shares with the record that is searching. */
  shared: Float64Array;
}

/** The first place in a sorted stretch that holds this number or a greater one. */
function firstFrom(number: number, sorted: Int32Array, start: number, end: number): number {
  let low = start;
  for (let high = end; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < number) low = middle + 1;
    else high = middle;
  }
  return low;
}
