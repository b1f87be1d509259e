// Finds the few records worth comparing with each record, at a fixed cost for each.
import { byText, range } from "../collections.ts";
import type { Clue } from "./clues.ts";
import { addPair, numberIn, type Pairs } from "./records.ts";
import { SEARCH_BUDGET, SEARCH_WINDOW } from "./tuning.ts";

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
      (words[value] ?? []).flatMap(withStem).map((word) => total + numberIn(wordKeys, word));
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

/** The start of a long word is a key too, so that a typo, an ending or a suffix on a code does not hide it. */
function withStem(word: string): string[] {
  return word.length > 5 ? [word, word.slice(0, 5)] : [word];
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
  const pool = among.toSorted((a, b) => keys.ranks[a] - keys.ranks[b]);
  const postings = new Map<number, number[]>();
  pool.forEach((record, place) => {
    for (const key of keys.of[record]) postings.get(key)?.push(place) ?? postings.set(key, [place]);
  });
  const scores = new Float64Array(pool.length);
  const chosen = new Map<number, number[]>();
  const pairs: Pairs = { a: [], b: [] };
  for (const a of from) {
    const seen: number[] = [];
    let budget = SEARCH_BUDGET;
    for (const key of keys.of[a]) {
      const places = postings.get(key) ?? [];
      const start =
        places.length > SEARCH_WINDOW ? windowStart(places, (place) => keys.ranks[pool[place]] < keys.ranks[a]) : 0;
      const end = Math.min(places.length, start + SEARCH_WINDOW);
      for (let i = start; i < end; i++) {
        if (scores[places[i]] === 0) seen.push(places[i]);
        scores[places[i]] += keys.weights[key];
      }
      budget -= end - start;
      if (budget <= 0) break;
    }
    const others = seen.filter((place) => pool[place] !== a && allowed(a, pool[place]));
    // A nearer place in the sorted order breaks ties, so that equal records form a chain and not a star.
    const merit = (place: number): number =>
      scores[place] / keys.norms[pool[place]] - 1e-9 * Math.abs(keys.ranks[pool[place]] - keys.ranks[a]);
    const best = highest(others, size, merit).map((place) => pool[place]);
    for (const place of seen) scores[place] = 0;
    chosen.set(a, best);
    for (const b of best) if (!chosen.get(b)?.includes(a)) addPair(pairs, a, b);
  }
  return pairs;
}

/** Where the window starts that is centred on the first place which is not `before`. */
function windowStart(places: number[], before: (place: number) => boolean): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (before(places[middle])) low = middle + 1;
    else high = middle;
  }
  return Math.max(0, Math.min(low - SEARCH_WINDOW / 2, places.length - SEARCH_WINDOW));
}

function highest(items: number[], size: number, merit: (item: number) => number): number[] {
  const best: number[] = [];
  const merits: number[] = [];
  for (const item of items) {
    const own = merit(item);
    if (best.length === size && own <= merits[size - 1]) continue;
    let at = Math.min(best.length, size - 1);
    for (; at > 0 && merits[at - 1] < own; at--) {
      best[at] = best[at - 1];
      merits[at] = merits[at - 1];
    }
    best[at] = item;
    merits[at] = own;
  }
  return best;
}
