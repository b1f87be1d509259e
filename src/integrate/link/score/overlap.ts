// The more two sites have in common, the likelier any two of their records match.
import { range, sum } from "../../../core/collections.ts";
import { numberIn } from "../../../core/columns.ts";
import type { LinkageModel, Overlaps } from "../model.ts";
import { type Pairs, type Records, significant, sitePairKey, sizesOf } from "../records.ts";
import { ASSUMED_OVERLAP, HIGHEST_OVERLAP, STORED_OVERLAPS } from "../tuning.ts";

/** The pairs of sites that candidates bring together. */
export class Meetings {
  /** By pair of records: its meeting. */
  readonly of: Int32Array;
  private readonly names: [string, string][];
  private readonly sizes: [number, number][];

  /** With `known` sites, these records are a part of what a model was fitted to. */
  constructor({ a, b }: Pairs, records: Records, known: LinkageModel["sites"] = []) {
    const { siteOf, siteNames } = records;
    const whole = new Map(known.map(({ name, records }) => [name, records]));
    const sizes = sizesOf(records).map((size, site) => whole.get(siteNames[site]) ?? size);
    const numbers = new Map<number, number>();
    this.of = new Int32Array(a.length);
    for (let pair = 0; pair < a.length; pair++)
      this.of[pair] = numberIn(numbers, siteOf[a[pair]] * sizes.length + siteOf[b[pair]]);
    const sites = [...numbers.keys()].map((key) => [Math.floor(key / sizes.length), key % sizes.length]);
    this.names = sites.map(([left, right]) => [siteNames[left], siteNames[right]]);
    this.sizes = sites.map(([left, right]) => [sizes[left], sizes[right]]);
  }

  get length(): number {
    return this.names.length;
  }

  /** By meeting: the matches that are assumed before any is seen. */
  assumed(): number[] {
    return this.recall({ largest: [], usual: ASSUMED_OVERLAP });
  }

  /** By meeting: the matches that the pairs add up to. */
  count(scores: Float64Array): number[] {
    const matches = this.sizes.map(() => 0.5);
    for (let pair = 0; pair < scores.length; pair++) matches[this.of[pair]] += scores[pair];
    return matches;
  }

  store(matches: number[]): Overlaps {
    const ranked = range(matches.length).sort((x, y) => matches[y] - matches[x]);
    const rest = ranked.slice(STORED_OVERLAPS);
    const pooled = rest.length > 0 ? rest : ranked;
    return {
      largest: ranked.slice(0, STORED_OVERLAPS).map((at) => [...this.names[at], significant(matches[at])]),
      usual: significant(sum(pooled.map((at) => matches[at])) / sum(pooled.map((at) => Math.min(...this.sizes[at])))),
    };
  }

  recall({ largest, usual }: Overlaps): number[] {
    const listed = new Map(largest.map(([site, other, matches]) => [sitePairKey(site, other), matches]));
    return this.names.map((names, at) => listed.get(sitePairKey(...names)) ?? usual * Math.min(...this.sizes[at]));
  }

  /** Turns each pair's Bayes factor, in place, into the odds of a match against both records having none. */
  toOdds(ratios: Float64Array, matches: number[]): Float64Array {
    const priors = this.sizes.map(([left, right], at) => {
      const shared = Math.min(matches[at], HIGHEST_OVERLAP * Math.min(left, right));
      return shared / Math.max(1, left - shared) / Math.max(1, right - shared);
    });
    for (let pair = 0; pair < ratios.length; pair++) ratios[pair] *= priors[this.of[pair]];
    return ratios;
  }
}
