import { words } from "../../core/text.ts";

const FUNCTION_WORDS = new Set("a an and of the s d l de del della des di do du da la le el der".split(" "));

/** A label's words in the form that is compared: folded, singular, and without "of" and its like. */
export function termsOf(label: string): string[] {
  const spaced = label.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replaceAll("%", " percent ");
  const all = words(spaced);
  const telling = all.filter((word) => !FUNCTION_WORDS.has(word));
  return (telling.length > 0 ? telling : all).map(singular);
}

/** "Base price (MSRP)" is two labels. */
export function acronymOf(label: string): string | undefined {
  return /. \((\p{Lu}{3,})\)$/u.exec(label)?.[1];
}

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith("s") || /(?:ss|us|is|series|species)$/.test(word)) return word;
  return word.length > 6 && word.endsWith("ies") ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

/** The ways to look a phrase up: "birthdate" and "date of birth" both share one with "Birth date". */
export function keysOf(terms: readonly string[]): string[] {
  // Initials have an order: "P/E" is not "ep".
  if (terms.every((term) => term.length === 1)) return [terms.join("")];
  if (terms.length === 2) return [terms[0] + terms[1], terms[1] + terms[0]];
  return terms.length < 2 ? [terms.join("")] : [terms.join(""), terms.toSorted().join(" ")];
}

/** A run of a label's terms, or an end of a compound word. */
export interface TermRun {
  keys: string[];
  /** How many of the label's terms it takes up: a fraction for part of a word. */
  size: number;
}

const LONGEST_PHRASE = 5;
/** Shorter ends are in words by chance, as "date" is in "candidate". Two Chinese characters are a word. */
const leastEnd = (term: string): number => (/[\u3040-\u9fff]/.test(term) ? 2 : 5);
const LONGEST_COMPOUND = 30;

/** Where in a label a phrase may be: the longest first, and then the last, which in English is the head. */
export function stretchesOf(terms: readonly string[]): TermRun[] {
  const stretches: TermRun[] = [];
  for (let size = Math.min(terms.length, LONGEST_PHRASE); size > 0; size--)
    for (let at = terms.length - size; at >= 0; at--)
      stretches.push({ keys: keysOf(terms.slice(at, at + size)), size });
  for (const term of terms.toReversed()) {
    if (term.length > LONGEST_COMPOUND) continue;
    for (let length = term.length - 2, least = leastEnd(term); length >= least; length--)
      stretches.push({ keys: [term.slice(-length), term.slice(0, length)], size: length / term.length });
  }
  return stretches;
}
