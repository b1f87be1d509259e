// Blocking keys: a record's values and their words.
import { sum } from "../../../core/collections.ts";
import {
  numberIn,
  type PackedLists,
  packLists,
  places,
  sharedFloats,
  sharedInts,
  sortedBy,
} from "../../../core/columns.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { wordCount, wordsAt } from "../compare/word-lists.ts";
import { acronymOf } from "../spelling.ts";

/** In shared memory, as every search needs all of it. */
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
  const holders = new Int32Array(size);
  const of = keysOfRecords(
    comparisons.map(({ at }) => at),
    byValue,
    records,
    holders,
  );
  keepSharedKeys(of, holders);
  const weights = sharedFloats(size);
  for (let key = 0; key < size; key++) if (holders[key] > 1) weights[key] = Math.log(1 + records / holders[key]) ** 2;
  return { of, weights, norms: normsOf(of, weights), ranks: sortedRanks(comparisons, records) };
}

/** With the start of each long word, so that a typo, an ending or a suffix does not hide it; and a name's acronym. */
export function searchWords(words: string[]): string[] {
  const acronym = mayHaveAcronym(words.length) ? longAcronymOf(words) : undefined;
  return [...words, ...words.flatMap((word) => stemOf(word) ?? []), ...(acronym ? [acronym] : [])];
}

function stemOf(word: string): string | undefined {
  return word.length > 5 ? word.slice(0, 5) : undefined;
}

function mayHaveAcronym(words: number): boolean {
  return words > 2 && words < 7;
}

function longAcronymOf(words: string[]): string | undefined {
  const acronym = acronymOf(words);
  return acronym && acronym.length > 2 ? acronym : undefined;
}

/** By comparison and value: a key for the value itself, and one for each of its `searchWords`. `size` counts the keys. */
function keysOfValues(comparisons: Comparison[]): { byValue: PackedLists[]; size: number } {
  const values = sum(comparisons.map(({ texts, derivedFrom }) => (derivedFrom ? 0 : texts.length)));
  // Words are pooled, as one site's title holds what another puts in its description.
  const pooled = new Map<string, number>();
  const keyOf = (word: string | undefined): number => (word === undefined ? -1 : values + numberIn(pooled, word));
  let next = 0;
  const byValue = comparisons.map(({ type, texts, words, derivedFrom }) => {
    const { starts, items, lexicon } = words;
    const [wordKeys, stemKeys] = [lexicon.map(keyOf), lexicon.map(stemOf).map(keyOf)];
    return packLists(texts.length, (value, keys) => {
      if (!derivedFrom) keys.push(next++);
      if (type !== "text") return;
      for (let i = starts[value]; i < starts[value + 1]; i++) keys.push(wordKeys[items[i]]);
      for (let i = starts[value]; i < starts[value + 1]; i++)
        if (stemKeys[items[i]] >= 0) keys.push(stemKeys[items[i]]);
      const acronym = mayHaveAcronym(wordCount(words, value)) && longAcronymOf(wordsAt(words, value));
      if (acronym) keys.push(keyOf(acronym));
    });
  });
  return { byValue, size: values + pooled.size };
}

/** Each record's different keys, whose `holders` it counts. */
function keysOfRecords(
  columns: Int32Array[],
  byValue: PackedLists[],
  records: number,
  holders: Int32Array,
): PackedLists {
  const all = sharedInts(sum(columns.map((at, k) => countKeys(at, byValue[k]))));
  const ends = sharedInts(records + 1);
  const lastHolder = new Int32Array(holders.length).fill(-1);
  for (let record = 0, end = 0; record < records; record++) {
    for (let k = 0; k < columns.length; k++) {
      const value = columns[k][record];
      if (value < 0) continue;
      const { starts, items } = byValue[k];
      for (let i = starts[value], last = starts[value + 1]; i < last; i++) {
        const key = items[i];
        if (lastHolder[key] === record) continue;
        lastHolder[key] = record;
        holders[key]++;
        all[end++] = key;
      }
    }
    ends[record + 1] = end;
  }
  return { starts: ends, items: all };
}

function countKeys(at: Int32Array, { starts }: PackedLists): number {
  let keys = 0;
  for (let record = 0; record < at.length; record++)
    if (at[record] >= 0) keys += starts[at[record] + 1] - starts[at[record]];
  return keys;
}

/** Drops the keys that one record has alone, and puts each record's others in order: the rarest first. */
function keepSharedKeys({ starts, items }: PackedLists, holders: Int32Array): void {
  for (let record = 0, i = 0; record + 1 < starts.length; record++) {
    const start = starts[record];
    let end = start;
    for (const last = starts[record + 1]; i < last; i++) {
      const key = items[i];
      const held = holders[key];
      if (held < 2) continue;
      let at = end++;
      for (; at > start && holders[items[at - 1]] > held; at--) items[at] = items[at - 1];
      items[at] = key;
    }
    starts[record + 1] = end;
  }
}

function normsOf({ starts, items }: PackedLists, weights: Float64Array): Float64Array {
  const norms = sharedFloats(starts.length - 1);
  for (let record = 0; record < norms.length; record++) {
    let squared = 0;
    for (let i = starts[record], end = starts[record + 1]; i < end; i++) squared += weights[items[i]];
    norms[record] = Math.sqrt(squared);
  }
  return norms;
}

/** By the starts of the leading values. Sorting by the last of them first leaves it to break ties. */
function sortedRanks(comparisons: Comparison[], records: number): Int32Array {
  let sorted = places(records);
  const keys = new Int32Array(records);
  for (const { texts, at } of comparisons.slice(0, 4).reverse()) {
    const starts = texts.map((text) => text.slice(0, 24).toLowerCase());
    const order = new Map([["", 0]]);
    for (const start of starts.toSorted()) numberIn(order, start);
    const ofValue = starts.map((start) => order.get(start) as number);
    for (let record = 0; record < records; record++) keys[record] = at[record] < 0 ? 0 : ofValue[at[record]];
    sorted = sortedBy(sorted, keys, order.size);
  }
  const ranks = sharedInts(records);
  for (let rank = 0; rank < records; rank++) ranks[sorted[rank]] = rank;
  return ranks;
}
