// Finds the few records worth comparing with each record, at a fixed cost for each.
import { addTo } from "../../../core/collections.ts";
import { addPair, type Pairs } from "../records.ts";
import { CANDIDATE_SHARE, SEARCH_BUDGET, SEARCH_WINDOW } from "../tuning.ts";
import type { SearchKeys } from "./keys.ts";

export interface Search {
  /** The records that search, and those that can be found. */
  from: number[];
  among: number[];
  /** Candidates for each searching record. */
  size: number;
  allowed: (a: number, b: number) => boolean;
}

/** Pairs each searching record with those that share most of its rare keys. No pair comes twice. */
export function findCandidates(keys: SearchKeys, { from, among, size, allowed }: Search): Pairs {
  const index = new Index(keys, among);
  const chosen = new Map<number, number[]>();
  const pairs: Pairs = { a: [], b: [] };
  for (const a of from) {
    const best = index.nearest(a, size, allowed);
    chosen.set(a, best);
    for (const b of best) if (!chosen.get(b)?.includes(a)) addPair(pairs, a, b);
  }
  return pairs;
}

class Index {
  private readonly keys: SearchKeys;
  /** The records that can be found, in sorted order. */
  private readonly pool: number[];
  /** By key: the places in `pool` of the records that have it. */
  private readonly postings = new Map<number, number[]>();
  /** By place: the weight that it shares with the record that is searching. */
  private readonly shared: Float64Array;

  constructor(keys: SearchKeys, among: number[]) {
    this.keys = keys;
    this.pool = among.toSorted((a, b) => keys.ranks[a] - keys.ranks[b]);
    this.shared = new Float64Array(among.length);
    this.pool.forEach((record, place) => {
      for (const key of keys.of[record]) addTo(this.postings, key, place);
    });
  }

  nearest(a: number, size: number, allowed: Search["allowed"]): number[] {
    const { norms, ranks } = this.keys;
    const best: number[] = [];
    const merits: number[] = [];
    for (const place of this.visit(a, size * SEARCH_BUDGET)) {
      const b = this.pool[place];
      // A nearer place in the sorted order breaks ties, so that equal records form a chain and not a star.
      const merit = this.shared[place] / norms[b] - 1e-9 * Math.abs(ranks[b] - ranks[a]);
      this.shared[place] = 0;
      if (b === a || (best.length === size && merit <= merits[size - 1]) || !allowed(a, b)) continue;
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
  private visit(record: number, budget: number): number[] {
    const seen: number[] = [];
    let visited = 0;
    for (const key of this.keys.of[record]) {
      const places = this.postings.get(key) ?? [];
      const start = places.length > SEARCH_WINDOW ? this.windowStart(places, this.keys.ranks[record]) : 0;
      const end = Math.min(places.length, start + SEARCH_WINDOW);
      const weight = this.keys.weights[key];
      for (let i = start; i < end; i++) {
        if (this.shared[places[i]] === 0) seen.push(places[i]);
        this.shared[places[i]] += weight;
      }
      visited += end - start;
      if (visited >= budget) break;
    }
    return seen;
  }

  /** Where the window starts that is centred on this rank. */
  private windowStart(places: number[], rank: number): number {
    let low = 0;
    for (let high = places.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.keys.ranks[this.pool[places[middle]]] < rank) low = middle + 1;
      else high = middle;
    }
    return Math.max(0, Math.min(low - SEARCH_WINDOW / 2, places.length - SEARCH_WINDOW));
  }
}
