// Blocking keys: a record's values and their words.
import { byText, range } from "../../../core/collections.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { numberIn } from "../records.ts";
import { acronymOf } from "../spelling.ts";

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

export function searchKeys(comparisons: Comparison[], records: number): SearchKeys {
  const keysOfValues: number[][][] = [];
  let total = 0;
  // Words are pooled, as one site's title holds what another puts in its description.
  const wordKeys = new Map<string, number>();
  for (const comparison of comparisons) total += comparison.derivedFrom ? 0 : comparison.texts.length;
  let next = 0;
  for (const { texts, words, derivedFrom } of comparisons) {
    const keysOf = (value: number): number[] =>
      searchWords(words[value] ?? []).map((word) => total + numberIn(wordKeys, word));
    keysOfValues.push(texts.map((_, value) => (derivedFrom ? keysOf(value) : [next++, ...keysOf(value)])));
  }
  const holders = new Int32Array(total + wordKeys.size);
  const lastHolder = new Int32Array(holders.length).fill(-1);
  const of = range(records).map((record) => {
    const own: number[] = [];
    comparisons.forEach(({ at }, k) => {
      if (at[record] < 0) return;
      for (const key of keysOfValues[k][at[record]]) {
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
  return { of: shared, weights, norms, ranks: sortedRanks(comparisons, records) };
}

/** With the start of each long word, so that a typo, an ending or a suffix does not hide it; and a name's acronym. */
export function searchWords(words: string[]): string[] {
  const all = words.slice();
  for (const word of words) if (word.length > 5) all.push(word.slice(0, 5));
  const acronym = words.length > 2 && words.length < 7 ? acronymOf(words) : undefined;
  if (acronym && acronym.length > 2) all.push(acronym);
  return all;
}

function sortedRanks(comparisons: Comparison[], records: number): Int32Array {
  const lines = range(records).map((record) =>
    comparisons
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
