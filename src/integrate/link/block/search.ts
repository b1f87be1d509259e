// Finds the few records worth comparing with a record, at a fixed cost for each.
import type { Routine } from "../../../core/tasks.ts";
import { CANDIDATE_SHARE, SEARCH_BUDGET, SEARCH_WINDOW } from "../tuning.ts";
import { areBarred, type Barriers } from "./barriers.ts";
import type { SearchKeys } from "./keys.ts";

/** An inverted index of the records that can be found. They go by their places in sorted order. */
export interface BlockIndex {
  /** By place. */
  records: Int32Array;
  ranks: Int32Array;
  norms: Float64Array;
  /** The blocks, one after another: the places of the records that have a key. */
  postings: Int32Array;
  /** By key: where its block ends among the postings, and how many records it has. */
  ends: Int32Array;
  sizes: Int32Array;
}

export interface Search {
  keys: SearchKeys;
  index: BlockIndex;
  from: Int32Array;
  /** Candidates for each searching record. */
  size: number;
  barriers?: Barriers;
}

/** Gives `size` entries for each searching record: those that share most of its rare keys, and then -1. */
export const findCandidates: Routine<Search, Int32Array> = {
  name: "find candidates",
  perform(search) {
    const { from, size, index } = search;
    const chosen = new Int32Array(from.length * size).fill(-1);
    const scratch: Scratch = {
      shared: new Float64Array(index.records.length),
      seen: new Int32Array(size * SEARCH_BUDGET + SEARCH_WINDOW),
      merits: new Float64Array(size),
    };
    for (let turn = 0; turn < from.length; turn++)
      chooseBest(search, scratch, from[turn], visit(search, scratch, from[turn]), chosen, turn * size);
    return chosen;
  },
};

interface Scratch {
  /** By place: the weight that it shares with the record that is searching. */
  shared: Float64Array;
  /** The places that share any. */
  seen: Int32Array;
  /** Of the best so far. */
  merits: Float64Array;
}

/** Adds up `shared` under the record's rarest keys, and returns how many places it has `seen`. */
function visit({ keys, index, size: wanted }: Search, { shared, seen }: Scratch, record: number): number {
  const { postings, ranks, ends, sizes } = index;
  const { starts, items } = keys.of;
  const own = firstFrom(keys.ranks[record], ranks, 0, ranks.length);
  let found = 0;
  for (let i = starts[record], budget = wanted * SEARCH_BUDGET; i < starts[record + 1] && budget > 0; i++) {
    const key = items[i];
    const weight = keys.weights[key];
    let end = ends[key];
    let start = end - sizes[key];
    if (end - start > SEARCH_WINDOW) {
      const centred = firstFrom(own, postings, start, end) - SEARCH_WINDOW / 2;
      start = Math.max(start, Math.min(centred, end - SEARCH_WINDOW));
      end = start + SEARCH_WINDOW;
    }
    for (let at = start; at < end; at++) {
      const place = postings[at];
      if (shared[place] === 0) seen[found++] = place;
      shared[place] += weight;
    }
    budget -= end - start;
  }
  return found;
}

/** Writes the best of the `found` records into `chosen`, from `first` on, and clears what they share. */
function chooseBest(
  { keys, index, size, barriers }: Search,
  { shared, seen, merits }: Scratch,
  a: number,
  found: number,
  chosen: Int32Array,
  first: number,
): void {
  const { records, ranks, norms } = index;
  const rank = keys.ranks[a];
  let kept = 0;
  let least = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < found; i++) {
    const place = seen[i];
    const likeness = shared[place] / norms[place];
    shared[place] = 0;
    if (likeness < least) continue;
    // A nearer place in the sorted order breaks ties, so that equal records form a chain and not a star.
    const merit = likeness - 1e-9 * Math.abs(ranks[place] - rank);
    if (merit < least || (kept === size && merit <= merits[size - 1])) continue;
    const b = records[place];
    if (b === a || (barriers && areBarred(barriers, a, b))) continue;
    let at = kept < size ? kept++ : size - 1;
    for (; at > 0 && merits[at - 1] < merit; at--) {
      chosen[first + at] = chosen[first + at - 1];
      merits[at] = merits[at - 1];
    }
    chosen[first + at] = b;
    merits[at] = merit;
    least = CANDIDATE_SHARE * merits[0];
  }
  while (kept > 0 && merits[kept - 1] < least) chosen[first + --kept] = -1;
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
