// Conditional logit: the options of one choice compete with each other, and with choosing none.
import { groupBy, range } from "../src/core/collections.ts";
import { shares, type Weights } from "../src/core/scorer.ts";
import { type Observation, solve } from "./regression.ts";

export interface ChoicePriors {
  /** The precision of a normal prior on each weight. */
  penalty?: number;
  /** The centres of the priors that are not 0. Such a feature can count only on that side. */
  signs?: Readonly<Record<string, number | undefined>>;
}

const MOST_STEPS = 40;
const CONVERGED = 1e-2;
const DIGITS = 3;

interface Option {
  places: number[];
  values: number[];
  /** From 0 to 1. */
  right: number;
  offset: number;
}

/**
 * Maximises the probability that a right option is chosen, or none where none is right. Any right option will do, so
 * each Newton step aims at those that are likeliest so far (EM).
 */
export function fitChoices(observations: Observation[], { penalty = 1, signs = {} }: ChoicePriors = {}): Weights {
  const names = [...new Set(observations.flatMap(({ features }) => Object.keys(features)))].sort();
  const placeOf = new Map(names.map((name, at) => [name, at + 1]));
  const choices = [...groupBy(observations, ({ choice }) => choice).values()].map((options) => ({
    weight: options[0].weight ?? 1,
    options: options.map(({ features, label, credit = 1, offset = 0 }): Option => {
      const entries = Object.entries(features).filter(([, value]) => value);
      return {
        places: [0, ...entries.map(([name]) => placeOf.get(name) as number)],
        values: [1, ...entries.map(([, value]) => Number(value))],
        right: label ? credit : 0,
        offset,
      };
    }),
  }));
  const centres = [0, ...names.map((name) => signs[name] ?? 0)];
  const penalties = [penalty / 1000, ...names.map(() => penalty)];
  const fitted = [...centres];
  for (let round = 0; round < MOST_STEPS; round++) {
    const gradient = fitted.map((weight, at) => -penalties[at] * (weight - centres[at]));
    const hessian = penalties.map((own, at) => penalties.map((_, other): number => (other === at ? own : 0)));
    for (const { options, weight } of choices) accumulate(options, weight, fitted, gradient, hessian);
    // A weight at zero that pulls to the wrong side stays there.
    const free = range(fitted.length).filter((at) => fitted[at] !== 0 || gradient[at] * centres[at] >= 0);
    const step = solve(
      free.map((a) => free.map((b) => hessian[a][b])),
      free.map((at) => gradient[at]),
    );
    const longest = Math.max(...step.map(Math.abs));
    for (const [nth, at] of free.entries()) {
      fitted[at] += step[nth] / Math.max(1, longest / 2);
      if (fitted[at] * centres[at] < 0) fitted[at] = 0;
    }
    if (longest < CONVERGED) break;
  }
  const [bias, ...weights] = fitted.map((weight) => Number(weight.toFixed(DIGITS)));
  return { bias, features: Object.fromEntries(names.map((name, at) => [name, weights[at]])) };
}

function accumulate(
  options: Option[],
  weight: number,
  fitted: number[],
  gradient: number[],
  hessian: number[][],
): void {
  const odds = options.map(({ places, values, offset }) =>
    places.reduce((total, at, nth) => total + fitted[at] * values[nth], offset),
  );
  const chances = shares(odds);
  const rightChance = options.reduce((total, { right }, at) => total + right * chances[at], 0);
  const expected = fitted.map(() => 0);
  for (const [nth, { places, values, right }] of options.entries()) {
    const chance = chances[nth];
    const aim = right > 0 ? (right * chance) / rightChance : 0;
    if (chance + aim < 1e-5) continue;
    for (let a = 0; a < places.length; a++) {
      gradient[places[a]] += weight * (aim - chance) * values[a];
      expected[places[a]] += chance * values[a];
      const row = hessian[places[a]];
      for (let b = 0; b < places.length; b++) row[places[b]] += weight * chance * values[a] * values[b];
    }
  }
  const used = range(fitted.length).filter((at) => expected[at] !== 0);
  for (const a of used) for (const b of used) hessian[a][b] -= weight * expected[a] * expected[b];
}
