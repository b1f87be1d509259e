// Blocking keys: a record's values and their words.
import { byText, sum } from "../../../core/collections.ts";
import { type PackedLists, packLists, places, sortedBy } from "../columns.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { numberIn } from "../records.ts";
import { acronymOf } from "../spelling.ts";

export interface SearchKeys {
  /** By record: the values and words that it shares with any other, as numbers, the rarest first. */
  of: PackedLists;
  /** By key: how much sharing it says. */
  weights: Float64Array;
  /** By record: the length of its vector of weights. */
  norms: Float64Array;
  /** By record: its place when records are sorted by their values, which puts alike ones side by side. */
  ranks: Int32Array;
}

export function searchKeys(comparisons: Comparison[], records: number): SearchKeys {
  const { byValue, size } = keysOfValues(comparisons);
  const lastHolder = new Int32Array(size).fill(-1);
  const keysOf = (record: number): number[] => {
    const own: number[] = [];
    for (let k = 0; k < comparisons.length; k++) {
      const value = comparisons[k].at[record];
      if (value < 0) continue;
      const { starts, items } = byValue[k];
      for (let i = starts[value]; i < starts[value + 1]; i++) {
        if (lastHolder[items[i]] !== record) own.push(items[i]);
        lastHolder[items[i]] = record;
      }
    }
    return own;
  };
  const holders = new Int32Array(size);
  for (let record = 0; record < records; record++) for (const key of keysOf(record)) holders[key]++;
  lastHolder.fill(-1);
  const weights = Float64Array.from(holders).map((held) => Math.log(1 + records / held) ** 2);
  const norms = new Float64Array(records);
  const of = packLists(records, (record) => {
    const shared = keysOf(record)
      .filter((key) => holders[key] > 1)
      .sort((a, b) => holders[a] - holders[b]);
    norms[record] = Math.sqrt(shared.reduce((norm, key) => norm + weights[key], 0));
    return shared;
  });
  return { of, weights, norms, ranks: sortedRanks(comparisons, records) };
}

/** By comparison and value: a key for the value itself, and one for each word. `size` is the number of keys. */
function keysOfValues(comparisons: Comparison[]): { byValue: PackedLists[]; size: number } {
  const values = sum(comparisons.map(({ texts, derivedFrom }) => (derivedFrom ? 0 : texts.length)));
  // Words are pooled, as one site's title holds what another puts in its description.
  const wordKeys = new Map<string, number>();
  let next = 0;
  const byValue = comparisons.map(({ texts, words, derivedFrom }) =>
    packLists(texts.length, (value) => {
      const own = searchWords(words[value] ?? []).map((word) => values + numberIn(wordKeys, word));
      return derivedFrom ? own : [next++, ...own];
    }),
  );
  return { byValue, size: values + wordKeys.size };
}

/** With the start of each long word, so that a typo, an ending or a suffix does not hide it; and a name's acronym. */
export function searchWords(words: string[]): string[] {
  const all = words.slice();
  for (const word of words) if (word.length > 5) all.push(word.slice(0, 5));
  const acronym = words.length > 2 && words.length < 7 ? acronymOf(words) : undefined;
  if (acronym && acronym.length > 2) all.push(acronym);
  return all;
}

/** By the starts of the leading values. Sorting by the last of them first leaves it to break ties. */
function sortedRanks(comparisons: Comparison[], records: number): Int32Array {
  let sorted = places(records);
  for (const { texts, at } of comparisons.slice(0, 4).reverse()) {
    const starts = ["", ...texts.map((text) => text.slice(0, 24).toLowerCase())];
    const order = new Map([...new Set(starts)].sort(byText).map((start, rank) => [start, rank]));
    const ranks = starts.map((start) => order.get(start) as number);
    sorted = sortedBy(sorted, order.size, (record) => ranks[at[record] + 1]);
  }
  const ranks = new Int32Array(records);
  for (let rank = 0; rank < records; rank++) ranks[sorted[rank]] = rank;
  return ranks;
}
