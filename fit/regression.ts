// Ridge logistic regression, by Newton's method.
import { range, sum } from "../src/core/collections.ts";
import { type Features, logistic, type Weights } from "../src/core/scorer.ts";

export interface Observation {
  features: Features;
  label: boolean;
  /** How much it counts, so that a large site does not outvote the small ones. By default 1. */
  weight?: number;
  /** For `fitChoices`: observations with the same one are the options of one choice. */
  choice?: string;
  /** For `fitChoices`: from 0 to 1, how right a right option is. By default 1. */
  credit?: number;
  /** For `fitChoices`: the log-odds that it has whatever the weights are. */
  offset?: number;
}

const MOST_STEPS = 50;
const CONVERGED = 1e-6;
const DIGITS = 3;

/** `penalty` is the precision of a normal prior about 0 on each weight. The bias has almost none. */
export function fitWeights(observations: Observation[], penalty = 1): Weights {
  const names = [...new Set(observations.flatMap(({ features }) => Object.keys(features)))].sort();
  const placeOf = new Map(names.map((name, at) => [name, at + 1]));
  const rows = observations.map(({ features }) => [
    { at: 0, value: 1 },
    ...Object.entries(features).flatMap(([name, value]) =>
      value ? { at: placeOf.get(name) as number, value: Number(value) } : [],
    ),
  ]);
  const penalties = [penalty / 1000, ...names.map(() => penalty)];
  const fitted = penalties.map(() => 0);
  for (let round = 0; round < MOST_STEPS; round++) {
    const gradient = fitted.map((weight, at) => -penalties[at] * weight);
    const hessian = penalties.map((own, at) => penalties.map((_, other) => (other === at ? own : 0)));
    for (const [nth, row] of rows.entries()) {
      const { label, weight = 1 } = observations[nth];
      const predicted = logistic(sum(row.map(({ at, value }) => fitted[at] * value)));
      for (const a of row) {
        gradient[a.at] += weight * (Number(label) - predicted) * a.value;
        for (const b of row) hessian[a.at][b.at] += weight * predicted * (1 - predicted) * a.value * b.value;
      }
    }
    const step = solve(hessian, gradient);
    // Far from the optimum, a whole step can overshoot it.
    const longest = Math.max(...step.map(Math.abs));
    for (const at of step.keys()) fitted[at] += step[at] / Math.max(1, longest / 2);
    if (longest < CONVERGED) break;
  }
  const [bias, ...weights] = fitted.map((weight) => Number(weight.toFixed(DIGITS)));
  return { bias, features: Object.fromEntries(names.map((name, at) => [name, weights[at]])) };
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
export function solve(matrix: number[][], vector: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, vector[at]]);
  for (const pivot of range(rows.length)) {
    for (const row of rows) {
      if (row === rows[pivot]) continue;
      const factor = row[pivot] / rows[pivot][pivot];
      for (let at = pivot; at < row.length; at++) row[at] -= factor * rows[pivot][at];
    }
  }
  return rows.map((row, at) => row[rows.length] / row[at]);
}
