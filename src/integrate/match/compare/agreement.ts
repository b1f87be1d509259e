// How far two fields agree on aligned records, beyond what any two records would.
import { share, spread } from "../../../core/collections.ts";
import { fold } from "../../../core/text.ts";
import { abbreviates } from "../../../values/abbreviation.ts";
import type { RowPair } from "../alignment.ts";
import type { Profile } from "../profile.ts";
import { CATEGORY_LENGTH, CHANCE_ROWS, NEAR_UNIQUE, PROBE_ROWS } from "../tuning.ts";
import { bothFilled, type Measure, measureOf } from "./measure.ts";

export interface Agreement {
  /** 1 for equal values, 0 for no more than chance. */
  score: number;
  /** How many records could have shown a difference. A column of one value has none, however long it is. */
  evidence: number;
}

export function agreement(a: Profile, b: Profile, rows: RowPair[]): Agreement {
  const measure = measureOf(a, b);
  if (!measure || ((a.textual || b.textual) && startsApart(a, b, rows, measure))) {
    return { score: 0, evidence: rows.length * a.coverage * b.coverage };
  }
  const filled = bothFilled(a, b, rows);
  if (filled.length === 0) return { score: 0, evidence: 0 };
  const literal = beyondChance(a, b, filled, measure);
  if (literal.score > 0.9 || !areCategories(a, b)) return literal;
  return { ...literal, score: Math.max(literal.score, prediction(a, b, filled, literal.score)) };
}

/** Most pairs of text fields are unrelated, and a few rows show it. Categories may match without a shared letter. */
function startsApart(a: Profile, b: Profile, rows: RowPair[], measure: Measure): boolean {
  if (areCategories(a, b)) return false;
  let seen = 0;
  for (const pair of rows) {
    if (!a.typed.normals[pair[0]] || !b.typed.normals[pair[1]]) continue;
    if (measure(pair[0], pair[1]) <= 0.7) return false;
    if (++seen === PROBE_ROWS) return true;
  }
  return false;
}

/** The score, less what so few records leave in doubt. */
export function certain({ score, evidence }: Agreement): number {
  if (evidence === 0) return 0;
  return Math.max(0, score - (0.5 * (1 - score)) / Math.sqrt(evidence)) * (1 - Math.exp(-0.6 * evidence));
}

/** Cohen's kappa for distances: the aligned rows against the same rows paired wrongly. */
function beyondChance(a: Profile, b: Profile, rows: RowPair[], measure: Measure): Agreement {
  const nonMatches = new Array<number>(Math.min(Math.max(rows.length, CHANCE_ROWS.least), CHANCE_ROWS.most));
  // Few aligned rows would give a poor idea of chance, so then the rest of the column helps.
  const few = rows.length < CHANCE_ROWS.least;
  let scale = 0;
  for (let at = 0; at < nonMatches.length; at++) {
    const other = few ? b.filled[(at * 7) % b.filled.length] : rows[(at + (rows.length >> 1)) % rows.length][1];
    nonMatches[at] = measure(rows[at % rows.length][0], other);
    scale += nonMatches[at] / nonMatches.length;
  }
  if (scale === 0) return { score: 0, evidence: 0 };
  const numeric = !a.textual && !b.textual;
  let [observed, chance] = [0, 0];
  for (const distance of nonMatches) chance += (numeric ? graded(distance / scale) : distance) / nonMatches.length;
  for (const pair of rows) {
    const distance = measure(pair[0], pair[1]);
    observed += (numeric ? graded(distance / scale) : distance) / rows.length;
  }
  return { score: Math.max(0, 1 - observed / chance), evidence: rows.length * Math.max(chance, observed) };
}

/**
 * Any two heights are within a tenth of each other, so numbers are judged by their share of the distance of non-matches.
 * The power of 3/4 keeps an equal number well ahead of a close one: a day's close from its high.
 */
function graded(share: number): number {
  const root = Math.sqrt(Math.min(1, share));
  return root * Math.sqrt(root);
}

/**
 * "USA" and "United States" differ as text but group the records alike, which the adjusted Rand index measures.
 * So do a team and its coach, so it counts in full only if the values also look related.
 */
function prediction(a: Profile, b: Profile, rows: RowPair[], literal: number): number {
  if (rows.length < 8) return 0;
  const [left, right] = [a.keys, b.keys];
  const inLeft = equalPairs(rows.map(([i]) => left[i]));
  const inRight = equalPairs(rows.map(([, j]) => right[j]));
  const inBoth = equalPairs(rows.map(([i, j]) => Math.imul(left[i], 31) ^ right[j]));
  const expected = (inLeft * inRight) / ((rows.length * (rows.length - 1)) / 2);
  const index = (inBoth - expected) / ((inLeft + inRight) / 2 - expected + 2);
  if (index < 0.3) return 0;
  const shortened = share(spread(rows, 20), ([i, j]) => {
    const [short, long] = [fold(a.text(i)), fold(b.text(j))].sort((x, y) => x.length - y.length);
    return long.startsWith(short) || abbreviates(short, long);
  });
  return index * (0.45 + 0.45 * Math.min(1, 1.5 * Math.max(literal, shortened)));
}

export function areCategories(a: Profile, b: Profile): boolean {
  const short = a.typed.type === "text" && b.typed.type === "text" && Math.max(a.size, b.size) <= CATEGORY_LENGTH;
  return short && Math.max(a.variety, b.variety) < NEAR_UNIQUE;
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
