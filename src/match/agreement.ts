// How far two fields agree on aligned records, beyond what any two records would.
import { mean, share, spread } from "../collections.ts";
import { fold } from "../text.ts";
import type { RowPair } from "./alignment.ts";
import { abbreviates } from "./label-similarity.ts";
import { bothFilled, type Measure, measureOf } from "./measure.ts";
import type { Profile } from "./profile.ts";
import { NEAR_UNIQUE, PROBE_ROWS } from "./tuning.ts";

export interface Agreement {
  /** 1 for equal values, 0 for no more than chance. */
  score: number;
  /** How many records could have shown a difference. A column of one value has none, however long it is. */
  evidence: number;
}

export function agreement(a: Profile, b: Profile, rows: RowPair[]): Agreement {
  const measure = measureOf(a, b);
  const filled = bothFilled(a, b, rows);
  if (filled.length === 0) return { score: 0, evidence: 0 };
  const literal = measure ? beyondChance(a, b, filled, measure) : { score: 0, evidence: filled.length };
  if (!a.textual || !b.textual || literal.score > 0.9) return literal;
  return { ...literal, score: Math.max(literal.score, prediction(a, b, filled, literal.score)) };
}

/** The score, less what so few records leave in doubt. */
export function certain({ score, evidence }: Agreement): number {
  if (evidence === 0) return 0;
  return Math.max(0, score - (0.5 * (1 - score)) / Math.sqrt(evidence)) * (1 - Math.exp(-0.6 * evidence));
}

/** Cohen's kappa for distances: the aligned rows against the same rows paired wrongly. */
function beyondChance(a: Profile, b: Profile, rows: RowPair[], measure: Measure): Agreement {
  const textual = a.textual || b.textual;
  if (rows.length > PROBE_ROWS && textual && spread(rows, PROBE_ROWS).every(([i, j]) => measure(i, j) > 0.75)) {
    return { score: 0, evidence: rows.length };
  }
  const strangers: number[] = [];
  for (let at = 0; at < Math.max(rows.length, 16); at++) {
    // Few aligned rows would give a poor idea of chance, so the rest of the column helps.
    const other =
      rows.length >= 16 ? rows[(at + (rows.length >> 1)) % rows.length][1] : b.filled[(at * 7) % b.filled.length];
    strangers.push(measure(rows[at % rows.length][0], other));
  }
  // Any two heights are within a tenth of each other, so numbers are judged on the scale of their own spread.
  // The root keeps an equal number well ahead of a close one: a day's high from its close.
  const scale = mean(strangers);
  if (scale === 0) return { score: 0, evidence: 0 };
  const graded = textual ? (d: number): number => d : (d: number): number => Math.min(1, d / scale) ** 0.7;
  let observed = 0;
  for (const pair of rows) observed += graded(measure(pair[0], pair[1])) / rows.length;
  const chance = mean(strangers.map(graded));
  return { score: Math.max(0, 1 - observed / chance), evidence: rows.length * Math.max(chance, observed) };
}

/**
 * "USA" and "United States" differ as text but group the records alike, which the adjusted Rand index measures.
 * So do a team and its coach, so it counts in full only if the values also look related.
 */
function prediction(a: Profile, b: Profile, rows: RowPair[], literal: number): number {
  if (rows.length < 8 || !areCategories(a, b)) return 0;
  const [left, right] = [a.keys, b.keys];
  const inLeft = equalPairs(rows.map(([i]) => left[i]));
  const inRight = equalPairs(rows.map(([, j]) => right[j]));
  const inBoth = equalPairs(rows.map(([i, j]) => Math.imul(left[i], 31) ^ right[j]));
  const expected = (inLeft * inRight) / ((rows.length * (rows.length - 1)) / 2);
  const index = (inBoth - expected) / ((inLeft + inRight) / 2 - expected + 2);
  if (index < 0.3) return 0;
  const shortened = share(spread(rows, 20), ([i, j]) => abbreviates(fold(a.text(i)), fold(b.text(j))));
  return index * (0.45 + 0.45 * Math.min(1, 1.5 * Math.max(literal, shortened)));
}

export function areCategories(a: Profile, b: Profile): boolean {
  return a.typed.type === "text" && b.typed.type === "text" && Math.max(a.variety, b.variety) < NEAR_UNIQUE;
}

function equalPairs(keys: number[]): number {
  const sorted = Int32Array.from(keys).sort();
  let pairs = 0;
  for (let at = 1, run = 0; at < sorted.length; at++) {
    run = sorted[at] === sorted[at - 1] ? run + 1 : 0;
    pairs += run;
  }
  return pairs;
}
