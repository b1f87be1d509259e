// Logistic regression: every decision without an exact answer is named features and one probability.
// The weights are in weights/, and `npm run fit` rebuilds them.

/** Each about 0 to 1. One that is left out counts as 0. */
export type Features = Readonly<Record<string, number | boolean | undefined>>;

export interface Weights {
  bias: number;
  /** The log-odds that each feature adds, by its name. */
  features: Readonly<Record<string, number | undefined>>;
}

export function logOdds({ bias, features: weights }: Weights, features: Features): number {
  let total = bias;
  for (const name in features) total += (weights[name] ?? 0) * Number(features[name] ?? 0);
  return total;
}

export function probability(weights: Weights, features: Features): number {
  return logistic(logOdds(weights, features));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The probabilities of options that exclude each other, from their log-odds against choosing none. */
export function shares(logOdds: readonly number[]): number[] {
  const highest = logOdds.reduce((most, one) => Math.max(most, one), 0);
  const odds = logOdds.map((one) => Math.exp(one - highest));
  const total = odds.reduce((all, one) => all + one, Math.exp(-highest));
  return odds.map((one) => one / total);
}
