// Twins, a father and son, and two sizes of a product have nearly everything in common. This finds what they do not.
import { abbreviates } from "../../../values/abbreviation.ts";
import { DIFFERENCES, type Difference } from "../model.ts";
import { pairKey } from "../records.ts";
import { isTypo, lacking, unmatchedWords } from "../spelling.ts";
import { REPLACED_WORDS, RESPELLED, SHORT_TEXT } from "../tuning.ts";
import type { Comparison } from "./comparisons.ts";
import { areContrasted, areNicknames, EDITION_WORDS, isGeneration, nameWords, numberOf } from "./name-words.ts";

export interface DifferenceTest {
  /** How two records' names differ: by more than spelling, by a typing error, or not at all. */
  inName: (a: number, b: number) => Difference | "misspelt" | undefined;
  /** The same, where a size or a colour may also stand in one of the comparisons `variants`. */
  between: (a: number, b: number, variants: number[]) => Difference | undefined;
}

export function differenceTest(comparisons: Comparison[]): DifferenceTest {
  const names = comparisons.filter(({ role }) => role === "name");
  const others = comparisons.filter(({ role, derivedFrom, type }) => role !== "name" && !derivedFrom && type !== "url");
  const named = names.map(({ at }) => at);
  const wordsOfNames = names.map((column) => wordReader(column, Number.POSITIVE_INFINITY));
  const wordsOfOthers = others.map((column) => wordReader(column, SHORT_TEXT));
  let established: Set<string> | undefined;
  const isEstablished = (word: string): boolean => {
    established ??= establishedWords(names);
    return established.has(word);
  };
  // One site's title holds what another has in a column: the brand, the artist, the size.
  const beyond = (some: string[], record: number): string[] => {
    let rest = some;
    for (let k = 0; k < others.length && rest.length > 0; k++) rest = lacking(rest, wordsOfOthers[k](record));
    return rest;
  };
  const compare = (a: number, b: number): Difference | "misspelt" | undefined => {
    const left: string[] = [];
    const right: string[] = [];
    for (let k = 0; k < named.length; k++) {
      if (named[k][a] < 0 || named[k][b] < 0) continue;
      left.push(...wordsOfNames[k](a));
      right.push(...wordsOfNames[k](b));
    }
    const onlyLeft = lacking(left, right);
    const overlapping = onlyLeft.length < left.length;
    return wordDifference(beyond(onlyLeft, b), beyond(lacking(right, left), a), overlapping, isEstablished);
  };
  const known = new Map<number, ReturnType<typeof compare>>();
  const inName: DifferenceTest["inName"] = (a, b) => {
    if (!someDiffer(named, a, b)) return undefined;
    const key = pairKey(a, b);
    if (!known.has(key)) known.set(key, compare(a, b));
    return known.get(key);
  };
  const between: DifferenceTest["between"] = (a, b, variants) => {
    const found = inName(a, b);
    for (let at = 0; at < variants.length; at++)
      if (differ(comparisons[variants[at]], a, b))
        return DIFFERENCES.find((kind) => kind === found || kind === "variant");
    return found === "misspelt" ? undefined : found;
  };
  return { inName, between };
}

function someDiffer(columns: Int32Array[], a: number, b: number): boolean {
  for (let k = 0; k < columns.length; k++) {
    const at = columns[k];
    if (at[a] !== at[b] && at[a] >= 0 && at[b] >= 0) return true;
  }
  return false;
}

/** Gives the `nameWords` of a record's value, and splits each value once. */
function wordReader({ texts, at }: Comparison, longest: number): (record: number) => string[] {
  const known = new Array<string[] | undefined>(texts.length);
  return (record) => {
    const value = at[record];
    if (value < 0 || texts[value].length > longest) return [];
    known[value] ??= nameWords(texts[value]);
    return known[value];
  };
}

/** The words that records have more than twice. */
function establishedWords(columns: Comparison[]): Set<string> {
  const uses = new Map<string, number>();
  const established = new Set<string>();
  for (const { words, at } of columns) {
    const { starts, items, lexicon } = words;
    const counts = new Int32Array(lexicon.length);
    for (let record = 0; record < at.length; record++)
      if (at[record] >= 0) for (let i = starts[at[record]]; i < starts[at[record] + 1]; i++) counts[items[i]]++;
    lexicon.forEach((word, place) => {
      const times = counts[place] + (uses.get(word) ?? 0);
      if (times > 2) established.add(word);
      else uses.set(word, times);
    });
  }
  return established;
}

/** Whether two values each have a word or a number that the other lacks. */
export function differ({ texts, at }: Comparison, a: number, b: number): boolean {
  if (at[a] < 0 || at[b] < 0 || at[a] === at[b]) return false;
  const [left, right] = [nameWords(texts[at[a]]), nameWords(texts[at[b]])];
  const [onlyLeft, onlyRight] = [lacking(left, right), lacking(right, left)];
  return areContrasted(onlyLeft, onlyRight) || unmatchedWords(onlyLeft, onlyRight).every((rest) => rest.length > 0);
}

/** Takes the words that only one name has, and whether the names have others in common. */
function wordDifference(
  left: string[],
  right: string[],
  overlapping: boolean,
  isEstablished: (word: string) => boolean,
): Difference | "misspelt" | undefined {
  if (left.join("") === right.join("")) return undefined;
  const [leftNumbers, rightNumbers] = [left, right].map((own) => own.flatMap((word) => numberOf(word) ?? []));
  const unmet = (own: number[], other: number[]): boolean => own.some((x) => !other.some((y) => sameAmount(x, y)));
  if (unmet(leftNumbers, rightNumbers) && unmet(rightNumbers, leftNumbers))
    return [...left, ...right].some(isGeneration) ? "generation" : "number";
  // What is left beside two spellings of one amount is their units.
  const numbered = leftNumbers.length > 0 && rightNumbers.length > 0;
  const worded = (own: string[], other: string[]): string[] =>
    own.filter(
      (word) =>
        !(numbered && (word.length <= 2 || numberOf(word) !== undefined)) &&
        !other.some((name) => areNicknames(word, name)),
    );
  const [leftWords, rightWords] = [worded(left, right), worded(right, left)];
  if (areContrasted(leftWords, rightWords)) return "variant";
  const [leftRest, rightRest] = unmatchedWords(leftWords, rightWords);
  const rest = [...leftRest, ...rightRest];
  if (rest.some((word) => EDITION_WORDS.has(word)) || (rest.length === 1 && /^\d$/.test(rest[0]))) return "edition";
  if (leftRest.length > 0 && rightRest.length > 0) {
    const [x, y] = [leftRest.join(""), rightRest.join("")];
    if (x === y || (x.length > 5 && consonants(x) === consonants(y))) return "misspelt";
    if (sharedLetters(x, y) >= RESPELLED) return "lookalike";
    if (!overlapping && rest.length === left.length + right.length) return "unlike";
    return rest.length <= REPLACED_WORDS ? "replaced" : "reworded";
  }
  const pairs = leftWords.flatMap((x) => rightWords.map((y) => [x, y]));
  const typos = pairs.filter(([x, y]) => isTypo(x, y));
  const twoNames = ([x, y]: string[]): boolean => x[0] !== y[0] || areGendered(x, y) || [x, y].every(isEstablished);
  const feminine = ([x, y]: string[]): boolean =>
    x.length > 3 && abbreviates(x, y) && /^(?:in?a|ine|le)$/.test(y.slice(x.length));
  if (typos.some(twoNames) || pairs.some(([x, y]) => feminine([x, y]) || feminine([y, x]))) return "lookalike";
  return rest.length > 0 ? "added" : typos.length > 0 ? "misspelt" : undefined;
}

/** 1 TB is 1000 GB or 1024, and 0.5 l is 500 ml. */
function sameAmount(a: number, b: number): boolean {
  return [1, 1000, 1024].includes(Math.max(a, b) / Math.min(a, b)) || a === b;
}

/** Mario and Maria, Daniel and Daniela. */
function areGendered(a: string, b: string): boolean {
  return a.replace(/[aeo]$/, "") === b.replace(/[aeo]$/, "");
}

/** What transcriptions of one name keep: Mohammed and Muhammad. */
function consonants(word: string): string {
  return word.replace(/(?<=.)[aeiouy](?=.)/g, "").replace(/(.)\1/g, "$1");
}

function sharedLetters(a: string, b: string): number {
  const rest = [...b].reduce((own, letter) => own.replace(letter, ""), a);
  return (a.length - rest.length) / Math.max(a.length, b.length);
}
