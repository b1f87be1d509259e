// Fellegi and Sunter's model: how much likelier a pair's levels are for a match than for a non-match.
import { EQUAL, MISSING } from "../compare/levels.ts";
import type { ComparisonVectors, Grades } from "../compare/vectors.ts";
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

/** The entries that a comparison has in a table by comparison and level. */
export const STRIDE = MISSING + 1;

/** Match weights as flat tables. A missing value says nothing. */
export class Likelihood {
  readonly #width: number;
  readonly #match: Float64Array;
  readonly #nonMatch: Float64Array;
  /** By kind of relatives. */
  readonly #relatives: Float64Array[];
  readonly #shares: Float64Array;
  /** By kind of relatives: the probability that the last pair is one, if it is no match. */
  readonly #related: Float64Array;
  /** By comparison: the one that it depends on, or -1, and how often it then agrees for a non-match. */
  readonly #impliedBy: Int32Array;
  readonly #implied: Float64Array;

  constructor({ match, nonMatch, relatives, dependencies }: MatchWeights) {
    const implying = match.map((_, k) => dependencies.find(({ comparison }) => comparison === k));
    this.#width = match.length;
    this.#match = flattened(match);
    this.#nonMatch = flattened(nonMatch);
    this.#relatives = relatives.map(({ levels }) => flattened(levels));
    this.#shares = new Float64Array(relatives.map(({ share }) => share));
    this.#related = new Float64Array(relatives.length);
    this.#impliedBy = new Int32Array(implying.map((dependency) => dependency?.on ?? -1));
    this.#implied = new Float64Array(implying.map((dependency, k) => (dependency?.share ?? 0) * match[k][EQUAL]));
  }

  /** Estimation gives the same arrays to write `into` in each round. */
  ofPairs(vectors: ComparisonVectors, into = roomFor(vectors.a.length, 0)): Likelihoods {
    const { ratios, related } = into;
    for (let pair = 0; pair < ratios.length; pair++) {
      ratios[pair] = this.ratio(vectors, pair * this.#width);
      for (let kind = 0; kind < related.length; kind++) related[kind][pair] = this.#related[kind];
    }
    return into;
  }

  /** The Bayes factor of the pair whose grades start at the cell `first`. */
  ratio({ levels, chances }: Grades, first: number): number {
    const match = this.#match;
    const related = this.#related;
    const width = this.#width;
    let ofMatch = 1;
    let other = 1;
    for (let k = 0, row = 0; k < width; k++, row += STRIDE) {
      const level = levels[first + k];
      if (level === MISSING) continue;
      const chance = chances[first + k];
      ofMatch *= match[row + level];
      // Two spellings of a common value say no more than that value would.
      if (level !== EQUAL)
        other *= Math.max((chance * match[row + level]) / match[row + EQUAL], this.#nonMatch[row + level]);
      else {
        // An equal town adds little to an equal postcode.
        const on = this.#impliedBy[k];
        other *= on >= 0 && levels[first + on] === EQUAL ? Math.max(chance, this.#implied[k]) : chance;
      }
    }
    for (let kind = 0; kind < related.length; kind++) {
      const table = this.#relatives[kind];
      let ofKind = this.#shares[kind];
      for (let k = 0; k < width; k++) ofKind *= table[k * STRIDE + levels[first + k]];
      related[kind] = ofKind;
      other += ofKind;
    }
    for (let kind = 0; kind < related.length; kind++) related[kind] /= other;
    return ofMatch / other;
  }
}

function flattened(rows: number[][]): Float64Array {
  const table = new Float64Array(rows.length * STRIDE).fill(1);
  for (const [k, row] of rows.entries()) table.set(row, k * STRIDE);
  return table;
}
