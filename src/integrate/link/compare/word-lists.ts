// The words of a column's values, as numbers: a word is looked up once, and then counted and compared in arrays.
import { numberIn, type PackedLists, packLists } from "../../../core/columns.ts";
import { fold, words } from "../../../core/text.ts";

/** By value: the places of its words in the `lexicon`. */
export interface WordLists extends PackedLists {
  lexicon: string[];
}

export function listWords(values: number, wordsOf: (value: number) => string[]): WordLists {
  const numbers = new Map<string, number>();
  const { starts, items } = packLists(values, (value, list) => {
    const own = wordsOf(value);
    for (let at = 0; at < own.length; at++) list.push(numberIn(numbers, own[at]));
  });
  return { starts, items, lexicon: [...numbers.keys()] };
}

export function wordCount({ starts }: WordLists, value: number): number {
  return starts[value + 1] - starts[value];
}

export function wordsAt({ starts, items, lexicon }: WordLists, value: number): string[] {
  const own: string[] = [];
  for (let i = starts[value]; i < starts[value + 1]; i++) own.push(lexicon[items[i]]);
  return own;
}

/** A text's words, with a code such as "NN-H965" kept in one piece, as sites punctuate codes freely. */
export function tokensOf(text: string): string[] {
  if (!text.includes("-")) return words(text);
  return words(text.replace(/[^\s,;()]+/g, (piece) => (/\d|^[A-Z]+-[A-Z-/]+$/.test(piece) ? fold(piece) : piece)));
}

/** The model numbers, sizes and sequel numbers in a text, which tell apart things that are otherwise named alike. */
export function codesOf(text: string): string[] {
  const pieces = text.split(/[\s,;()]+/).filter((piece) => /\d|^[A-Z][A-Z/-]{4,}$/.test(piece));
  return [...new Set(pieces.map(fold))];
}
