// The default matcher's score for two fields: their agreement, with labels and distributions making up for it.

import type { RowPair } from "../alignment.ts";
import { memoised, type Profile } from "../profile.ts";
import * as tuning from "../tuning.ts";
import { type Agreement, agreement, areCategories, certain } from "./agreement.ts";
import { wordingOf, wordingSimilarity } from "./label-similarity.ts";
import { resemblance } from "./resemblance.ts";

export interface Pair {
  a: Profile;
  b: Profile;
  /** From 0 to 1. */
  score: number;
}

interface Evidence extends Omit<Pair, "score"> {
  values: Agreement;
  doubt: number;
  /** How alike the labels are. */
  wording: number;
  /** The same, as far as the values are of one kind. */
  labels: number;
  distribution: number;
}

const wordingFor = memoised(wordingOf);

/** Scores each field of one site against each of another. Pairs with nothing in their favour are left out. */
export function scoreSites(left: Profile[], right: Profile[], rows: RowPair[]): Pair[] {
  const promise = ({ values, labels, distribution }: Evidence): number => values.score + labels + distribution / 2;
  const pairs = left.flatMap((a) => {
    const own = right.map((b) => evidenceFor(a, b, rows)).filter((evidence) => evidence !== undefined);
    return own.length > tuning.PARTNERS ? own.sort((x, y) => promise(y) - promise(x)).slice(0, tuning.PARTNERS) : own;
  });
  const labelRival = rivalry(pairs, (pair) => pair.labels);
  const distributionRival = rivalry(pairs, (pair) => pair.distribution);
  return pairs.map((pair) => ({
    a: pair.a,
    b: pair.b,
    score: combine(pair, labelRival(pair), distributionRival(pair)),
  }));
}

function evidenceFor(a: Profile, b: Profile, rows: RowPair[]): Evidence | undefined {
  if (a.filled.length === 0 || b.filled.length === 0) return undefined;
  const values = agreement(a, b, rows);
  const wording = wordingSimilarity(wordingFor(a), wordingFor(b));
  const doubt = doubtOf(a, b, values);
  if (doubt === 0 && values.score < 0.2 && wording < 0.5) return undefined;
  const { kind, distribution } = doubt === 0 && wording === 0 ? { kind: 0, distribution: 0 } : resemblance(a, b);
  if (values.score === 0 && wording * kind === 0 && distribution < 0.3) return undefined;
  // A field that is nearly always filled is seldom the same as one that is nearly always empty.
  const alike = Math.min(a.coverage / b.coverage, b.coverage / a.coverage) ** 0.15;
  return { a, b, values, doubt, wording, labels: wording * kind * alike, distribution: distribution * alike * doubt };
}

/** How much the aligned records leave open. Categories, prices and prose agree only in part even where they match. */
function doubtOf(a: Profile, b: Profile, { score, evidence }: Agreement): number {
  const doubt = evidence >= tuning.AMPLE_EVIDENCE ? 0 : Math.exp(-evidence / 4);
  const prices = a.typed.type === "money" && b.typed.type === "money";
  const prose = a.textual && b.textual && Math.min(a.size, b.size) > tuning.PROSE_LENGTH;
  const loose = score >= 0.2 && (areCategories(a, b) || prices || prose);
  return loose ? Math.max(doubt, 0.6) : doubt;
}

/** For each pair, the best that either of its fields does with a third, as a multiple of what the pair does. */
function rivalry(pairs: Evidence[], measure: (pair: Evidence) => number): (pair: Evidence) => number {
  const top = new Map<Profile, [first: number, second: number]>();
  const enter = (field: Profile, value: number): void => {
    const best = top.get(field);
    if (!best || value > best[0]) top.set(field, [value, best?.[0] ?? 0]);
    else best[1] = Math.max(best[1], value);
  };
  for (const pair of pairs) {
    if (measure(pair) === 0) continue;
    enter(pair.a, measure(pair));
    enter(pair.b, measure(pair));
  }
  return (pair) => {
    const value = measure(pair);
    const [left, right] = [top.get(pair.a), top.get(pair.b)];
    if (value === 0 || !left || !right) return 0;
    return Math.max(left[left[0] === value ? 1 : 0], right[right[0] === value ? 1 : 0]) / value;
  };
}

/** Each kind of evidence closes a share of what the others leave open. */
function combine(
  { a, b, values, doubt, wording, ...looks }: Evidence,
  labelRival: number,
  distributionRival: number,
): number {
  // Two shops' descriptions or ratings need not agree at all, so much the same label counts even against the values.
  const labels =
    looks.labels * Math.max(1, labelRival) ** -2 * (wording >= (a.textual ? 0.9 : 0.8) ? 1 : 0.7 + 0.3 * doubt);
  // Among many fields some look alike by chance. It means little unless the pair stands out, and less under two labels.
  const contradicted = wording < 0.3 && wordingFor(a)[0]?.trust === 1 && wordingFor(b)[0]?.trust === 1;
  const distribution = looks.distribution * (contradicted ? 0.85 : 1) * (1 - 0.5 * Math.min(1, distributionRival) ** 6);
  // Sites draw categories differently, so fair agreement is much. Unrelated numbers often rise together, so it is little.
  const power = areCategories(a, b) ? 0.6 : contradicted && !a.textual ? 1.6 : 1;
  const open =
    (1 - certain(values) ** power) *
    (1 - tuning.LABEL_WEIGHT * labels) *
    (1 - tuning.DISTRIBUTION_WEIGHT * distribution);
  // The same label and much the same values outrank a neighbouring column that happens to be closer.
  return 1 - (wording === 1 && values.score > 0.5 ? open / 50 : open);
}
