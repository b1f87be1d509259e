// How alike two fields look without any aligned record: by label, type and distribution.
import { mean, share, sum, tally } from "../collections.ts";
import { words } from "../text.ts";
import { isNumeric } from "../values/types.ts";
import { type Wording, wordingOf, wordingSimilarity } from "./label-similarity.ts";
import { scaleBetween } from "./measure.ts";
import type { Profile } from "./profile.ts";

export interface Look {
  profile: Profile;
  wording: Wording;
  /** Numbers, dates and times: the values in order. */
  sorted: number[];
  /** Text: a unit vector of the words used. */
  vocabulary: Map<string, number>;
  /** Text: measures of its form, each scaled so that a difference of 1 is a large one. */
  form: number[];
}

export interface Resemblance {
  /** From 0 to 1, as is `labels`. */
  score: number;
  labels: number;
}

export function lookOf(profile: Profile): Look {
  const rows = profile.sample();
  const wording = wordingOf(profile.column.labels);
  if (!profile.textual) {
    const sorted = rows.map((row) => profile.numbers[row]).filter((number) => !Number.isNaN(number));
    return { profile, wording, sorted: sorted.sort((a, b) => a - b), vocabulary: new Map(), form: [] };
  }
  const texts = rows.map((row) => profile.text(row).slice(0, 80));
  return { profile, wording, sorted: [], vocabulary: vocabularyOf(texts), form: formOf(texts, profile.size) };
}

export function resemblance(a: Look, b: Look): Resemblance {
  const labels = wordingSimilarity(a.wording, b.wording);
  const { kind, distribution } = valueResemblance(a, b);
  // A label is believed as far as the values are of one kind, and values alone can at most suggest a match.
  const byLabel = labels * (0.45 + 0.55 * kind);
  return { score: 1 - (1 - byLabel) * (1 - 0.75 * distribution), labels };
}

/** `kind`: whether the two could be one thing. `distribution`: whether the values alone suggest that they are. */
function valueResemblance(a: Look, b: Look): { kind: number; distribution: number } {
  const [left, right] = [a.profile, b.profile];
  if ((left.typed.type === "url") !== (right.typed.type === "url")) return { kind: -1, distribution: 0 };
  if (left.textual !== right.textual) return { kind: 0.2, distribution: 0 };
  if (left.textual) {
    const form = Math.exp(-sum(a.form.map((measure, at) => (measure - b.form[at]) ** 2)));
    const shared = cosine(a.vocabulary, b.vocabulary);
    return {
      kind: Math.max(0.5 + 0.5 * form, shared),
      distribution: Math.min(1, shared + 0.5 * form * (0.5 + shared)),
    };
  }
  const numbers = isNumeric(left.typed.type) && isNumeric(right.typed.type);
  const scale = numbers ? scaleBetween(left, right) : left.typed.type === right.typed.type ? 1 : undefined;
  if (scale === undefined) return { kind: left.typed.type === right.typed.type ? 0.5 : 0.2, distribution: 0 };
  const overlap = 1 - largestGap(a.sorted, b.sorted, scale);
  // Two bare numbers with one range are common. Two weights or two dates are more likely one thing.
  const telling =
    !numbers || (left.typed.unit && right.typed.unit) ? 1 : left.typed.unit || right.typed.unit ? 0.85 : 0.7;
  return { kind: 0.8 + 0.2 * overlap, distribution: telling * (0.5 + 0.5 * overlap) };
}

function vocabularyOf(texts: string[]): Map<string, number> {
  // The root keeps "the" from being all that is compared.
  const counts = tally(words(texts.join(" ")));
  const total = sum(counts.values());
  for (const [word, count] of counts) counts.set(word, Math.sqrt(count / total));
  return counts;
}

function formOf(texts: string[], length: number): number[] {
  const all = texts.join("");
  const part = (pattern: RegExp): number => 1 - all.replace(pattern, "").length / (all.length || 1);
  const spread = mean(texts.map((text) => Math.abs(Math.log((text.length + 1) / (Math.min(length, 80) + 1)))));
  return [
    Math.log(length + 2),
    3 * spread,
    3 * part(/\d+/g),
    5 * part(/ /g),
    5 * part(/[!-/:-@|]+/g),
    1.5 * (new Set(texts).size / (texts.length || 1)),
    share(texts, (text) => /^\d/.test(text)),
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
function largestGap(a: number[], b: number[], scale: number): number {
  let gap = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const value = Math.min(a[i], b[j] * scale);
    while (a[i] <= value) i++;
    while (b[j] * scale <= value) j++;
    gap = Math.max(gap, Math.abs(i / a.length - j / b.length));
  }
  return gap;
}
