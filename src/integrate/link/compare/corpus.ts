import type { WordLists } from "./word-lists.ts";

/** Trigrams go by their hashes, which are below this. */
export const TRIGRAMS = 1 << 16;

/** How often a column's distinct texts hold each trigram and each word. The rarer, the more it says. */
export interface Corpus {
  texts: number;
  trigrams: Int32Array;
  /** By place in the lexicon. */
  words: Int32Array;
}

/** Each text's different trigrams, one text after another. */
export interface Trigrams {
  starts: Int32Array;
  grams: Uint16Array;
}

export function countCorpus({ starts, items, lexicon }: WordLists, { grams }: Trigrams): Corpus {
  const trigrams = new Int32Array(TRIGRAMS);
  for (let i = 0; i < grams.length; i++) trigrams[grams[i]]++;
  const words = new Int32Array(lexicon.length);
  for (let i = 0; i < items.length; i++) words[items[i]]++;
  return { texts: starts.length - 1, trigrams, words };
}

export function rarity(texts: number, holders: number): number {
  return Math.log(1 + texts / holders);
}

export function trigramsOf(lists: WordLists): Trigrams {
  const { items, lexicon } = lists;
  let letters = 0;
  for (let i = 0; i < items.length; i++) letters += lexicon[items[i]].length;
  const starts = new Int32Array(lists.starts.length);
  const grams = new Uint16Array(letters);
  const marks = new Uint8Array(TRIGRAMS);
  let end = 0;
  for (let text = 0; text + 1 < starts.length; text++) {
    for (let i = lists.starts[text]; i < lists.starts[text + 1]; i++)
      end = addTrigrams(lexicon[items[i]], marks, grams, end);
    for (let i = starts[text]; i < end; i++) marks[grams[i]] = 0;
    starts[text + 1] = end;
  }
  return { starts, grams: grams.subarray(0, end) };
}

/** Writes and marks those trigrams of the padded word that are not marked yet, and returns where it stopped. */
function addTrigrams(word: string, marks: Uint8Array, grams: Uint16Array, start: number): number {
  let end = start;
  for (let i = 1, before = 0, letter = word.charCodeAt(0); i <= word.length; i++) {
    const after = i < word.length ? word.charCodeAt(i) : 0;
    const gram = Math.imul((before * 1291 + letter) * 1291 + after, 0x9e3779b1) >>> 16;
    if (marks[gram] === 0) grams[end++] = gram;
    marks[gram] = 1;
    before = letter;
    letter = after;
  }
  return end;
}
