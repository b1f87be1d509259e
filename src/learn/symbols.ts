// Values that a page shows as pictures, and that only a class name spells out: stars, ticks and crosses.
import { commonest, share } from "../core/collections.ts";
import type { Step } from "../wrapper/model.ts";
import { escapePattern } from "./piece.ts";

export interface SymbolReading {
  /** From the `class` attribute to the value. */
  steps: Step[];
  /** What the symbol is, where it says so itself. */
  label?: string;
}

const NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five"];
const YES = "check checked checkmark tick yes true ok available included".split(" ");
const NO = "times xmark cross x close no false minus remove unavailable excluded".split(" ");
const RATING = /star|rat(?:ing|ed|e\b)|score|bubble/i;
/** "stars-4", "a-star-4-5", "rating_45", "bubble_40". */
const NUMBERED = /(?:^|\s)(\S*(?:stars?|rating|rated?|score|bubble)[-_]*)\d+(?:[-_.]\d)?(?=\s|$)/i;

const ANSWER = new RegExp(`(?:^|[ _-])(?:${[...YES, ...NO].join("|")})(?:$|[ _-])`);

export function mayBeSymbol(classes: string): boolean {
  return RATING.test(classes) || ANSWER.test(classes);
}

/** How to read a value from the `class` of an element without text, given that attribute on several records. */
export function readSymbols(classes: readonly string[]): SymbolReading | undefined {
  const rated = share(classes, (names) => RATING.test(names)) >= 0.8;
  const rating = rated ? (byWord(classes, numberWords()) ?? byDigits(classes)) : undefined;
  if (rating) return { steps: rating, label: "rating" };
  const answers = Object.fromEntries([...YES.map((word) => [word, "yes"]), ...NO.map((word) => [word, "no"])]);
  const tick = byWord(classes, answers);
  return tick && { steps: tick };
}

function numberWords(): Record<string, string> {
  const spellings = (word: string): string[] => [word, word[0].toUpperCase() + word.slice(1)];
  return Object.fromEntries(NUMBER_WORDS.flatMap((word, n) => spellings(word).map((one) => [one, String(n)])));
}

function byWord(classes: readonly string[], map: Record<string, string>): Step[] | undefined {
  const pattern = `(?:^|[ _-])(${Object.keys(map).join("|")})(?:$|[ _-])`;
  const word = new RegExp(pattern);
  const values = classes.flatMap((names) => map[word.exec(names)?.[1] ?? ""] ?? []);
  return values.length >= classes.length * 0.8 && new Set(values).size > 1 ? [{ pattern }, { map }] : undefined;
}

function byDigits(classes: readonly string[]): Step[] | undefined {
  const stem = commonest(classes.flatMap((names) => NUMBERED.exec(names)?.[1] ?? []));
  if (!stem) return undefined;
  const pattern = `(?:^| )${escapePattern(stem)}(\\d+(?:[-_.]\\d)?)(?:$| )`;
  const numbered = new RegExp(pattern);
  const found = classes.flatMap((names) => numbered.exec(names)?.[1] ?? []);
  if (found.length < classes.length * 0.8 || new Set(found).size < 2) return undefined;
  const halves = Array.from({ length: 11 }, (_, n) => n / 2);
  const mark = found.map((number) => /[-_]/.exec(number)?.[0]).find(Boolean);
  const inTenths =
    found.every((number) => /^(?:0|[0-4]?5|[0-5]0)$/.test(number)) && found.some((number) => Number(number) > 10);
  if (!mark && !inTenths) return [{ pattern }];
  const spellings = (stars: number): string[] =>
    mark
      ? [String(stars).replace(".", mark), stars.toFixed(1).replace(".", mark)]
      : [String(stars * 10), String(stars * 10).padStart(2, "0")];
  const map = Object.fromEntries(halves.flatMap((stars) => spellings(stars).map((one) => [one, String(stars)])));
  return found.every((number) => number in map) ? [{ pattern }, { map }] : [{ pattern }];
}
