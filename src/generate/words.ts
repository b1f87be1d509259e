// Made-up words, so that nothing generated names a real person or thing.
import { Random } from "./random.ts";

const SYLLABLES = [..."bdfghklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const ENDINGS = ["", "", "n", "r", "s", "l", "th", "ck"];

/** Coprime to the number of syllables, so that multiplying by it permutes their combinations. */
const SCRAMBLE = 104_729;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function word(random: Random, syllables = 2 + random.below(2)): string {
  return Array.from({ length: syllables }, () => random.pick(SYLLABLES)).join("") + random.pick(ENDINGS);
}

export function phrase(random: Random, length: number): string {
  return capitalised(Array.from({ length }, () => word(random)).join(" "));
}

/** A different word for every number. */
export function numberedWord(number: number, offset: number): string {
  const base = SYLLABLES.length;
  const block = base ** 3;
  let rest = ((number % block) * SCRAMBLE + offset) % block;
  let text = "";
  for (let i = 0; i < 3; i++, rest = Math.floor(rest / base)) text += SYLLABLES[rest % base];
  for (rest = Math.floor(number / block); rest > 0; rest = Math.floor(rest / base)) text += SYLLABLES[rest % base];
  return text;
}

/** Running text of about `length` characters. */
export function prose(purpose: string, length: number): string {
  const random = new Random(purpose);
  let text = "";
  while (text.length < length) text += `${phrase(random, 5 + random.below(9))}. `;
  return text.trim();
}
