// Fellegi and Sunter's model: how much likelier a pair's levels are for a match than for a non-match.
import { type ComparisonVectors, EQUAL, MISSING } from "../compare/vectors.ts";
import type { MatchWeights } from "../model.ts";

/** By pair. */
export interface Likelihoods {
  /** The Bayes factor: two to the power of the match weight. */
  ratios: Float64Array;
  /** For each kind of relatives: the probability that it is one, if it is no match. */
  related: Float64Array[];
}

/** A missing value says nothing. */
export function likelihoods({ a, levels, chances }: ComparisonVectors, weights: MatchWeights): Likelihoods {
  const { match, nonMatch } = weights;
  const width = match.length;
  const products = (table: number[][], share: number): Float64Array => {
    const result = new Float64Array(a.length);
    for (let pair = 0, cell = 0; pair < a.length; pair++) {
      let product = share;
      for (let k = 0; k < width; k++, cell++) if (levels[cell] !== MISSING) product *= table[k][levels[cell]];
      result[pair] = product;
    }
    return result;
  };
  const dependencies = match.map((_, k) => weights.dependencies.find(({ comparison }) => comparison === k));
  const ratios = products(match, 1);
  const related = weights.relatives.map((kind) => products(kind.levels, kind.share));
  for (let pair = 0, cell = 0; pair < a.length; pair++) {
    let other = 1;
    for (let k = 0; k < width; k++, cell++) {
      const level = levels[cell];
      if (level === MISSING) continue;
      // Two spellings of a common value say no more than that value would.
      if (level !== EQUAL) other *= Math.max((chances[cell] * match[k][level]) / match[k][EQUAL], nonMatch[k][level]);
      else {
        // An equal town adds little to an equal postcode.
        const dependency = dependencies[k];
        const implied = dependency && levels[pair * width + dependency.on] === EQUAL;
        other *= Math.max(chances[cell], implied ? dependency.share * match[k][EQUAL] : 0);
      }
    }
    for (const kind of related) other += kind[pair];
    ratios[pair] /= other;
    for (const kind of related) kind[pair] /= other;
  }
  return { ratios, related };
}
