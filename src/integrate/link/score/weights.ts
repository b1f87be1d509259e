// Match weights from counts of levels. Beside matches and non-matches at large there is a third kind of pair:
// relatives, such as two books by one author, which agree on several things at once and are still not one thing.
import { range, sum } from "../../../core/collections.ts";
import { isNumeric } from "../../../values/types.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { EQUAL, MISSING, UNLIKE } from "../compare/levels.ts";
import type { Grades } from "../compare/vectors.ts";
import type { MatchWeights } from "../model.ts";
import { significant } from "../records.ts";
import { ASSUMED_EQUAL, ASSUMED_PAIRS, ASSUMED_UNLIKE, LEADING_COMPARISONS, LEVELS } from "../tuning.ts";
import { STRIDE } from "./likelihoods.ts";

/** By comparison: how often each level occurs. `counts` say how much each pair counts. */
export function countLevels({ levels }: Grades, width: number, counts: Float64Array): number[][] {
  const totals = new Float64Array(width * STRIDE);
  for (let pair = 0; pair < counts.length; pair++) {
    const weight = counts[pair];
    if (weight < 1e-4) continue;
    for (let k = 0, first = pair * width; k < width; k++) totals[k * STRIDE + levels[first + k]] += weight;
  }
  return range(width).map((k) => Array.from(totals.subarray(k * STRIDE, k * STRIDE + MISSING)));
}

/** `counts` has counts of levels in place of their probabilities. */
export function estimateWeights(comparisons: Comparison[], counts: MatchWeights): MatchWeights {
  const rounded = (rows: number[][]): number[][] => rows.map((row) => row.map(significant));
  const unlike = range(MISSING).map((level) => (level < UNLIKE ? 0.2 : 0.01));
  const nonMatches = counts.nonMatch.map((own) => shares(own, unlike));
  const seen = comparisons.map((comparison, k) => shares(counts.match[k], assumedOfMatches(comparison, k)));
  const matches = seen.map((own, k) => rising(own, nonMatches[k]));
  // A level that pooling made rarer for matches gets as much rarer for relatives, or it would seem to speak for them.
  const pooled = (row: number[], k: number): number[] =>
    row.map((own, level) => own * Math.min(1, matches[k][level] / seen[k][level]));
  // Each kind of relatives starts out as pairs that share one of the leading comparisons, and perhaps others.
  const relatives = counts.relatives.map(({ levels, share }, kind) => {
    const assumed = (k: number): number[] => {
      const alike = k === kind ? 0.9 : 0.4;
      return matches[k].map((own, level) => alike * own + (1 - alike) * nonMatches[k][level]);
    };
    // Relatives do not share what no two records of a site share.
    const rows = levels
      .map((own, k) => pooled(shares(own, assumed(k)), k))
      .map((row, k) => row.with(EQUAL, Math.min(row[EQUAL], comparisons[k].frequencies.repeats / share)));
    return { levels: rounded(rows), share: significant(share) };
  });
  return { match: rounded(matches), nonMatch: rounded(nonMatches), relatives, dependencies: counts.dependencies };
}

function assumedOfMatches({ distinct, type, role, derivedFrom }: Comparison, rank: number): number[] {
  // Sites measure, price and describe things differently, but they call them much the same.
  const strict = distinct && !derivedFrom && !isNumeric(type) && (role !== "detail" || rank < LEADING_COMPARISONS);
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
function rising(matches: number[], nonMatches: number[]): number[] {
  const pools: { match: number; nonMatch: number; steps: number }[] = [];
  for (const level of range(LEVELS)) {
    const pool = { match: matches[level], nonMatch: nonMatches[level], steps: 1 };
    for (
      let last = pools.at(-1);
      last && last.match / last.nonMatch > pool.match / pool.nonMatch;
      last = pools.at(-1)
    ) {
      pool.match += last.match;
      pool.nonMatch += last.nonMatch;
      pool.steps += last.steps;
      pools.pop();
    }
    pools.push(pool);
  }
  const ratios = pools.flatMap(({ match, nonMatch, steps }) => range(steps).map(() => match / nonMatch));
  return [...blur(ratios.map(Math.log)).map((weight, level) => Math.exp(weight) * nonMatches[level]), matches[EQUAL]];
}
