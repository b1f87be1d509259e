// Texts as integers, so that comparing thousands of fields allocates little.
import { fold } from "../../../core/text.ts";
import { TEXT_PREFIX } from "../tuning.ts";

/** The code units of the text that was folded last. */
const codes = new Uint16Array(2 * TEXT_PREFIX);

/** Puts a text's first folded characters in `codes`, and counts them. ASCII, which most are, needs no regular expression. */
function foldIntoCodes(text: string, limit: number): number {
  let size = 0;
  for (let i = 0; i < text.length && size < limit; i++) {
    const code = text.charCodeAt(i);
    // Curly quotes, dashes and the like are no letters, and no reason to leave the quick way.
    if (code > 191 && code >> 7 !== 0x40) return foldAnyScript(text, limit);
    if ((code >= 97 && code <= 122) || (code >= 48 && code <= 57)) codes[size++] = code;
    else if (code >= 65 && code <= 90) codes[size++] = code + 32;
  }
  return size;
}

function foldAnyScript(text: string, limit: number): number {
  let size = 0;
  for (const char of fold(text.slice(0, 2 * limit)).slice(0, limit)) codes[size++] = char.charCodeAt(0);
  return size;
}

/** Equal for texts that differ only in case, accents, spacing and punctuation. Never 0. */
export function textKey(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0, size = foldIntoCodes(text, codes.length); i < size; i++)
    hash = Math.imul(hash ^ codes[i], 0x01000193);
  return hash >> 1 || 1;
}

/** A text's character trigrams, hashed and sorted. The first letter counts too, so that "F" is part of "Forward". */
export function trigrams(text: string): Int32Array {
  const grams = new Int32Array(foldIntoCodes(text, TEXT_PREFIX));
  for (let i = 0; i < grams.length; i++) {
    grams[i] = codes[i] + (i > 0 ? codes[i - 1] * 1021 : 0) + (i > 1 ? Math.imul(codes[i - 2], 1_042_447) : 0);
  }
  return grams.sort();
}

/** Marks a set of letters as coming from an abbreviation. */
const ABBREVIATION = 1 << 26;

/** As bits, the letters of an abbreviation such as "USA", or else the first letters of a text's capitalised words. */
export function initials(text: string): number {
  let bits = /^[A-Z][A-Z./-]{0,4}$/.test(text) ? ABBREVIATION : 0;
  for (let i = 0; i < text.length && i < TEXT_PREFIX; i++) {
    const letter = text.charCodeAt(i) - 65;
    if (letter >= 0 && letter < 26) bits |= 1 << letter;
  }
  return bits;
}

/** The Dice coefficient of two sets of initials, if either is an abbreviation. */
export function initialSimilarity(a: number, b: number): number {
  const letters = ABBREVIATION - 1;
  return (a | b) & ABBREVIATION ? (2 * bitCount(a & b & letters)) / (bitCount(a & letters) + bitCount(b & letters)) : 0;
}

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Halfway between the Dice and overlap coefficients: a name with a suffix is close to the name, but not equal. */
export function gramSimilarity(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] < b[j]) i++;
    else if (a[i] > b[j]) j++;
    else {
      shared++;
      i++;
      j++;
    }
  }
  return shared === 0 ? 0 : shared / (a.length + b.length) + shared / (2 * Math.min(a.length, b.length));
}
