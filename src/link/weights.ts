// Fellegi and Sunter's model, fitted without labels, with a third kind of pair beside matches and strangers:
// relatives, such as two books by one author, which agree on several things at once and are still not one thing.
import { range, sum } from "../collections.ts";
import type { Clue } from "./clues.ts";
import { type Comparisons, EQUAL, MISSING, UNLIKE } from "./compare.ts";
import { ASSUMED_EQUAL, ASSUMED_PAIRS, ASSUMED_UNLIKE, LEVELS } from "./tuning.ts";

const WIDTH = MISSING + 1;

/** For each kind of pair, the probability of each level of each clue. A missing value has 1, and so says nothing. */
export interface Weights {
  match: Float64Array;
  relative: Float64Array;
  stranger: Float64Array;
  /** The share of non-matches that are relatives. */
  relatives: number;
}

/** By pair. */
export interface Likelihoods {
  /** How much likelier its values are for a match than for a non-match. */
  ratios: Float64Array;
  /** The probability that it is a pair of relatives, if it is no match. */
  related: Float64Array;
}

export function likelihoods({ a, levels, chances }: Comparisons, weights: Weights): Likelihoods {
  const ratios = new Float64Array(a.length);
  const related = new Float64Array(a.length);
  const size = weights.match.length;
  for (let pair = 0, cell = 0; pair < a.length; pair++) {
    let match = 1;
    let relative = weights.relatives;
    let stranger = 1 - weights.relatives;
    for (let row = 0; row < size; row += WIDTH, cell++) {
      const entry = row + levels[cell];
      match *= weights.match[entry];
      relative *= weights.relative[entry];
      // Two spellings of a common value say no more than that value would.
      const common = (chances[cell] * weights.match[entry]) / weights.match[row + EQUAL];
      stranger *= levels[cell] === EQUAL ? common : Math.max(common, weights.stranger[entry]);
    }
    ratios[pair] = match / (relative + stranger);
    related[pair] = relative / (relative + stranger);
  }
  return { ratios, related };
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
export type Counts = Record<"match" | "relative" | "stranger", number[][]>;

export function estimateWeights(clues: Clue[], counts: Counts, relatives: number): Weights {
  const [match, relative, stranger] = range(3).map(() => new Float64Array(clues.length * WIDTH).fill(1));
  clues.forEach((clue, k) => {
    const strangers = shares(
      counts.stranger[k],
      range(MISSING).map((level) => (level < UNLIKE ? 0.2 : 0.01)),
    );
    const matches = rising(shares(counts.match[k], assumedOfMatches(clue)), strangers);
    stranger.set(strangers, k * WIDTH);
    match.set(matches, k * WIDTH);
    relative.set(
      shares(
        counts.relative[k],
        matches.map((own, level) => (own + strangers[level]) / 2),
      ),
      k * WIDTH,
    );
  });
  return { match, relative, stranger, relatives };
}

function assumedOfMatches({ distinct }: Clue): number[] {
  const unlike = distinct ? ASSUMED_UNLIKE.distinct : ASSUMED_UNLIKE.other;
  const ramp = range(LEVELS).map((level) => (level < UNLIKE ? 0 : (level - UNLIKE + 1) ** 2));
  const alike = (1 - ASSUMED_EQUAL - unlike) / sum(ramp);
  return [...ramp.map((step, level) => (level < UNLIKE ? unlike / UNLIKE : step * alike)), ASSUMED_EQUAL];
}

/** Counts as shares. Neighbouring steps of similarity lend each other counts, as any one of them has few. */
function shares(counts: number[], assumed: number[]): number[] {
  const step = (level: number): number => counts[Math.max(0, Math.min(LEVELS - 1, level))];
  const total = sum(counts) + ASSUMED_PAIRS;
  return counts.map((own, level) => {
    const smooth = level === EQUAL ? own : (step(level - 1) + 2 * own + step(level + 1)) / 4;
    return (smooth + ASSUMED_PAIRS * assumed[level]) / total;
  });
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
  return [...ratios.map((ratio, level) => ratio * strangers[level]), matches[EQUAL]];
}
