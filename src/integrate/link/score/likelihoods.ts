// Fellegi and Sunter's model: how much likelier a pair's levels are for a match than for a non-match.
import { type ComparisonVectors, EQUAL, MISSING } from "../compare/vectors.ts";
import type { MatchWeights } from "../model.ts";

/** By pair. */
export interface Likelihoods {
  /** The Bayes factor: two to the power of the match weight. */
  ratios: Float64Array;
  /** For each kind of relatives that is wanted: the probability that it is one, if it is no match. */
  related: Float64Array[];
}

export function roomFor(pairs: number, kinds: number): Likelihoods {
  return { ratios: new Float64Array(pairs), related: Array.from({ length: kinds }, () => new Float64Array(pairs)) };
}

/** A missing value says nothing. Estimation gives the same arrays to write `into` in each round. */
export function likelihoods(
  { a, levels, chances }: ComparisonVectors,
  { match, nonMatch, relatives, dependencies }: MatchWeights,
  into = roomFor(a.length, 0),
): Likelihoods {
  const { ratios, related } = into;
  const width = match.length;
  const implied = match.map((_, k) => dependencies.find(({ comparison }) => comparison === k));
  const ofKinds = relatives.map(({ share }) => share);
  for (let pair = 0, first = 0; pair < a.length; pair++, first += width) {
    let ofMatch = 1;
    let other = 1;
    for (let kind = 0; kind < relatives.length; kind++) ofKinds[kind] = relatives[kind].share;
    for (let k = 0; k < width; k++) {
      const level = levels[first + k];
      if (level === MISSING) continue;
      const chance = chances[first + k];
      ofMatch *= match[k][level];
      for (let kind = 0; kind < relatives.length; kind++) ofKinds[kind] *= relatives[kind].levels[k][level];
      // Two spellings of a common value say no more than that value would.
      if (level !== EQUAL) other *= Math.max((chance * match[k][level]) / match[k][EQUAL], nonMatch[k][level]);
      else {
        // An equal town adds little to an equal postcode.
        const dependency = implied[k];
        const follows = dependency && levels[first + dependency.on] === EQUAL;
        other *= Math.max(chance, follows ? dependency.share * match[k][EQUAL] : 0);
      }
    }
    for (let kind = 0; kind < relatives.length; kind++) other += ofKinds[kind];
    ratios[pair] = ofMatch / other;
    for (let kind = 0; kind < related.length; kind++) related[kind][pair] = ofKinds[kind] / other;
  }
  return into;
}
