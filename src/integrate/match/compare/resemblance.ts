// How alike two fields' values look when no records align: by type and distribution.
import { mean, share, sum, tally } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import { isNumeric } from "../../../values/types.ts";
import { memoised, type Profile } from "../profile.ts";
import { areYears, scaleBetween } from "./measure.ts";
import { roleOf } from "./roles.ts";

export interface Resemblance {
  /** Whether the two could be one thing, from 0 to 1. */
  kind: number;
  /** Whether the values alone suggest that they are, from 0 to 1. */
  distribution: number;
}

export function resemblance(a: Profile, b: Profile): Resemblance {
  const [left, right] = [a.typed.type, b.typed.type];
  if (left === "url" || right === "url") {
    // Every site's addresses look alike, but a team's logo repeats where a player's photo does not.
    return { kind: left === right ? 0.95 - 0.6 * Math.abs(a.variety - b.variety) : 0, distribution: 0 };
  }
  if (a.textual !== b.textual) return { kind: 0.45, distribution: 0 };
  return a.textual ? textResemblance(a, b) : numberResemblance(a, b);
}

function textResemblance(a: Profile, b: Profile): Resemblance {
  const [left, right] = [lookOf(a), lookOf(b)];
  let apart = 0;
  for (let at = 0; at < left.form.length; at++) apart += (left.form[at] - right.form[at]) ** 2;
  const form = Math.exp(-apart);
  if (roleOf(a) !== "" && roleOf(a) === roleOf(b)) return { kind: 1, distribution: 0.8 + 0.2 * form };
  const shared = cosine(left.vocabulary, right.vocabulary);
  return { kind: 0.8 + 0.2 * Math.max(form, shared), distribution: Math.min(1, shared + 0.5 * form * (0.6 + shared)) };
}

function numberResemblance(a: Profile, b: Profile): Resemblance {
  const [left, right] = [a.typed, b.typed];
  const numbers = isNumeric(left.type) && isNumeric(right.type);
  // Any number in the thousands is close to a year.
  const comparable = numbers && holdsYears(a) === holdsYears(b);
  const scale = comparable ? scaleBetween(a, b) : !numbers && left.type === right.type ? 1 : undefined;
  if (scale === undefined) {
    const dates = [a, b].every((field) => field.typed.type === "date" || areYears(field));
    return { kind: dates ? 0.9 : left.type === right.type ? 0.7 : 0.45, distribution: 0 };
  }
  const overlap = 1 - largestGap(sortedNumbers(a), sortedNumbers(b), scale);
  // Two bare numbers with one range are common. Two weights or two dates are more likely one thing.
  const measured = [left.type, right.type].some((type) => type === "length" || type === "weight");
  const telling = !numbers || (left.unit && right.unit) || areYears(a) ? 1 : measured ? 0.85 : 0.75;
  return { kind: 0.85 + 0.15 * overlap, distribution: telling * (0.5 + 0.5 * overlap) };
}

function holdsYears(field: Profile): boolean {
  return areYears(field) && share(field.sample(), (row) => Math.abs(field.numbers[row] - field.size) < 150) > 0.9;
}

const sortedNumbers = memoised((field): Float64Array => {
  const numbers = field.sample().map((row) => field.numbers[row]);
  return Float64Array.from(numbers.filter(Number.isFinite)).sort();
});

const lookOf = memoised((field): { vocabulary: Map<string, number>; form: number[] } => {
  const texts = field.sample().map((row) => field.text(row).slice(0, 60));
  return { vocabulary: vocabularyOf(texts), form: formOf(texts, field.size) };
});

/** A unit vector of the words used. The root keeps "the" from being all that is compared. */
function vocabularyOf(texts: string[]): Map<string, number> {
  const counts = tally(words(texts.join(" ")));
  const total = sum(counts.values());
  counts.forEach((count, word) => void counts.set(word, Math.sqrt(count / total)));
  return counts;
}

/** Measures of the texts' form, each scaled so that a difference of 1 is a large one. */
function formOf(texts: string[], length: number): number[] {
  const all = texts.join("");
  const part = (pattern: RegExp): number => 1 - all.replace(pattern, "").length / (all.length || 1);
  const spread = mean(texts.map((text) => Math.abs(Math.log((text.length + 1) / (Math.min(length, 60) + 1)))));
  return [
    Math.log(length + 2),
    3 * spread,
    3 * part(/\d+/g),
    5 * part(/ /g),
    5 * part(/[!-/:-?|]+/g),
    1.5 * (new Set(texts).size / texts.length),
    share(texts, (text) => /^\d/.test(text)),
    2 * share(texts, (text) => text.includes("@")),
  ];
}

function cosine(a: Map<string, number>, b: Map<string, number>): number {
  if (a.size > b.size) return cosine(b, a);
  let total = 0;
  a.forEach((weight, word) => {
    total += weight * (b.get(word) ?? 0);
  });
  return total;
}

/** The Kolmogorov-Smirnov statistic of two sorted samples. */
function largestGap(a: Float64Array, b: Float64Array, scale: number): number {
  let gap = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const value = Math.min(a[i], b[j] * scale);
    while (i < a.length && !(a[i] > value)) i++;
    while (j < b.length && !(b[j] * scale > value)) j++;
    gap = Math.max(gap, Math.abs(i / a.length - j / b.length));
  }
  return gap;
}
