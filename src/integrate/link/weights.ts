// Fellegi and Sunter's model, fitted without labels, with a third kind of pair beside matches and strangers:
// relatives, such as two books by one author, which agree on several things at once and are still not one thing.
import { range, sum } from "../../core/collections.ts";
import { isNumeric } from "../../values/types.ts";
import type { Clue } from "./clues.ts";
import { type Comparisons, EQUAL, MISSING, UNLIKE } from "./compare.ts";
import { ASSUMED_EQUAL, ASSUMED_PAIRS, ASSUMED_UNLIKE, LEVELS } from "./tuning.ts";

const WIDTH = MISSING + 1;

/** For each kind of pair, the probability of each level of each clue. A missing value has 1, and so says nothing. */
export interface Weights {
  match: Float64Array;
  stranger: Float64Array;
  /** Each kind of relatives, with its share of all non-matches. */
  relatives: { levels: Float64Array; share: number }[];
}

/** By pair. */
export interface Likelihoods {
  /** How much likelier its values are for a match than for a non-match. */
  ratios: Float64Array;
  /** For each kind of relatives: the probability that it is one, if it is no match. */
  related: Float64Array[];
}

export function likelihoods({ a, levels, chances }: Comparisons, weights: Weights): Likelihoods {
  const size = weights.match.length;
  const products = (table: Float64Array, share: number): Float64Array => {
    const result = new Float64Array(a.length);
    for (let pair = 0, cell = 0; pair < a.length; pair++) {
      let product = share;
      for (let row = 0; row < size; row += WIDTH) product *= table[row + levels[cell++]];
      result[pair] = product;
    }
    return result;
  };
  const ratios = products(weights.match, 1);
  const related = weights.relatives.map((kind) => products(kind.levels, kind.share));
  for (let pair = 0, cell = 0; pair < a.length; pair++) {
    let other = 1;
    for (let row = 0; row < size; row += WIDTH, cell++) {
      const entry = row + levels[cell];
      // Two spellings of a common value say no more than that value would.
      const common = (chances[cell] * weights.match[entry]) / weights.match[row + EQUAL];
      other *= levels[cell] === EQUAL ? common : Math.max(common, weights.stranger[entry]);
    }
    for (const kind of related) other += kind[pair];
    ratios[pair] /= other;
    for (const kind of related) kind[pair] /= other;
  }
  return { ratios, related };
}

/** The probability of one level of one clue, for a match and for strangers. */
export function levelShares(weights: Weights, clue: number, level: number): { match: number; stranger: number } {
  return { match: weights.match[clue * WIDTH + level], stranger: weights.stranger[clue * WIDTH + level] };
}

/** By clue: how often each level occurs, with each pair counting as much as it is told to. */
export function countLevels({ a, levels }: Comparisons, clues: number, counts: (pair: number) => number): number[][] {
  const totals = new Float64Array(clues * WIDTH);
  for (let pair = 0; pair < a.length; pair++) {
    const weight = counts(pair);
    if (weight < 1e-4) continue;
    for (let clue = 0; clue < clues; clue++) totals[clue * WIDTH + levels[pair * clues + clue]] += weight;
  }
  return range(clues).map((clue) => Array.from(totals.subarray(clue * WIDTH, clue * WIDTH + MISSING)));
}

/** Counts of levels by clue, for each kind of pair. */
export interface Counts {
  match: number[][];
  stranger: number[][];
  relatives: { levels: number[][]; share: number }[];
}

export function estimateWeights(clues: Clue[], counts: Counts): Weights {
  const table = (rows: number[][]): Float64Array => Float64Array.from(rows.flatMap((row) => [...row, 1]));
  const unlike = range(MISSING).map((level) => (level < UNLIKE ? 0.2 : 0.01));
  const strangers = counts.stranger.map((own) => shares(own, unlike));
  const seen = clues.map((clue, k) => shares(counts.match[k], assumedOfMatches(clue)));
  const matches = seen.map((own, k) => rising(own, strangers[k]));
  // A level that pooling made rarer for matches gets as much rarer for relatives, or it would seem to speak for them.
  const pooled = (row: number[], k: number): number[] =>
    row.map((own, level) => own * Math.min(1, matches[k][level] / seen[k][level]));
  // Each kind of relatives starts out as pairs that share one of the leading clues, and perhaps others.
  const relatives = counts.relatives.map(({ levels, share }, kind) => {
    const assumed = (k: number): number[] => {
      const alike = k === kind ? 0.9 : 0.4;
      return matches[k].map((own, level) => alike * own + (1 - alike) * strangers[k][level]);
    };
    // Relatives do not share what no two records of a site share.
    const rows = levels.map((own, k) => pooled(shares(own, assumed(k)), k));
    return {
      levels: table(rows.map((row, k) => row.with(EQUAL, Math.min(row[EQUAL], clues[k].repeats / share)))),
      share,
    };
  });
  return { match: table(matches), stranger: table(strangers), relatives };
}

function assumedOfMatches({ distinct, type, derived }: Clue): number[] {
  // Sites measure and price things differently, but they call them much the same.
  const strict = distinct && !derived && !isNumeric(type);
  const unlike = strict ? ASSUMED_UNLIKE.distinct : ASSUMED_UNLIKE.other;
  const ramp = range(LEVELS).map((level) => (level < UNLIKE ? 0 : strict ? (level - UNLIKE + 1) ** 2 : 1));
  const alike = (1 - ASSUMED_EQUAL - unlike) / sum(ramp);
  return [...ramp.map((step, level) => (level < UNLIKE ? unlike / UNLIKE : step * alike)), ASSUMED_EQUAL];
}

/** Counts as shares. Neighbouring steps of similarity lend each other counts, as any one of them has few. */
function shares(counts: number[], assumed: number[]): number[] {
  const total = sum(counts) + ASSUMED_PAIRS;
  return [...blur(counts.slice(0, LEVELS)), counts[EQUAL]].map(
    (own, level) => (own + ASSUMED_PAIRS * assumed[level]) / total,
  );
}

function blur(steps: number[]): number[] {
  const once = (some: number[]): number[] =>
    some.map((own, i) => ((some[i - 1] ?? own) + own + (some[i + 1] ?? own)) / 3);
  return once(once(steps));
}

/** Pools neighbouring steps until more similar never counts for less. */
function rising(matches: number[], strangers: number[]): number[] {
  const pools: { match: number; stranger: number; steps: number }[] = [];
  for (const level of range(LEVELS)) {
    const pool = { match: matches[level], stranger: strangers[level], steps: 1 };
    for (
      let last = pools.at(-1);
      last && last.match / last.stranger > pool.match / pool.stranger;
      last = pools.at(-1)
    ) {
      pool.match += last.match;
      pool.stranger += last.stranger;
      pool.steps += last.steps;
      pools.pop();
    }
    pools.push(pool);
  }
  const ratios = pools.flatMap(({ match, stranger, steps }) => range(steps).map(() => match / stranger));
  return [...blur(ratios.map(Math.log)).map((weight, level) => Math.exp(weight) * strangers[level]), matches[EQUAL]];
}
