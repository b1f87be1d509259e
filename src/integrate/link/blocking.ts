// Finds the few records worth comparing with each record, at a fixed cost for each.
import { addTo, byText, range } from "../../core/collections.ts";
import type { Clue } from "./clues.ts";
import { addPair, numberIn, type Pairs } from "./records.ts";
import { acronymOf } from "./spelling.ts";
import { CANDIDATE_SHARE, SEARCH_BUDGET, SEARCH_WINDOW } from "./tuning.ts";

export interface SearchKeys {
  /** By record: its values and their words, as numbers, the rarest first. */
  of: number[][];
  /** By key: how much sharing it says. */
  weights: number[];
  /** By record: the length of its vector of weights. */
  norms: number[];
  /** By record: its place when records are sorted by their values, which puts alike ones side by side. */
  ranks: Int32Array;
}

export function searchKeys(clues: Clue[], records: number): SearchKeys {
  const keysOfValues: number[][][] = [];
  let total = 0;
  // Words are pooled, as one site's title holds what another puts in its description.
  const wordKeys = new Map<string, number>();
  for (const clue of clues) total += clue.derived ? 0 : clue.texts.length;
  let next = 0;
  for (const { texts, words, derived } of clues) {
    const keysOf = (value: number): number[] =>
      searchWords(words[value] ?? []).map((word) => total + numberIn(wordKeys, word));
    keysOfValues.push(texts.map((_, value) => (derived ? keysOf(value) : [next++, ...keysOf(value)])));
  }
  const holders = new Int32Array(total + wordKeys.size);
  const lastHolder = new Int32Array(holders.length).fill(-1);
  const of = range(records).map((record) => {
    const own: number[] = [];
    clues.forEach(({ at }, clue) => {
      if (at[record] < 0) return;
      for (const key of keysOfValues[clue][at[record]]) {
        if (lastHolder[key] === record) continue;
        lastHolder[key] = record;
        holders[key]++;
        own.push(key);
      }
    });
    return own;
  });
  const weights = Array.from(holders, (held) => Math.log(1 + records / held) ** 2);
  const shared = of.map((own) => own.filter((key) => holders[key] > 1).sort((a, b) => holders[a] - holders[b]));
  const norms = shared.map((own) => Math.sqrt(own.reduce((norm, key) => norm + weights[key], 0)));
  return { of: shared, weights, norms, ranks: sortedRanks(clues, records) };
}

/** With the start of each long word, so that a typo, an ending or a suffix does not hide it; and a name's acronym. */
function searchWords(words: string[]): string[] {
  const all = words.slice();
  for (const word of words) if (word.length > 5) all.push(word.slice(0, 5));
  const acronym = words.length > 2 && words.length < 7 ? acronymOf(words) : undefined;
  if (acronym && acronym.length > 2) all.push(acronym);
  return all;
}

function sortedRanks(clues: Clue[], records: number): Int32Array {
  const lines = range(records).map((record) =>
    clues
      .slice(0, 4)
      .map(({ texts, at }) => texts[at[record]]?.slice(0, 24).toLowerCase())
      .join("\n"),
  );
  const ranks = new Int32Array(records);
  for (const [rank, record] of range(records)
    .sort((a, b) => byText(lines[a], lines[b]))
    .entries())
    ranks[record] = rank;
  return ranks;
}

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
