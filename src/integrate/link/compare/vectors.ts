import type { Pairs } from "../records.ts";
import { LEVELS } from "../tuning.ts";
import type { Comparison } from "./comparisons.ts";
import { similarityOf } from "./similarity.ts";

/** Levels below this are steps of similarity. */
export const EQUAL = LEVELS;
export const MISSING = LEVELS + 1;

/** From this level two values may be spellings of one. */
export const NEAR = Math.round(0.7 * LEVELS);

/** Below this level two values have next to nothing in common. */
export const UNLIKE = Math.round(0.2 * LEVELS);

/** Pairs with how they compare. `levels` and `chances` hold one entry for each comparison of each pair. */
export interface ComparisonVectors extends Pairs {
  levels: Uint8Array;
  /** For near or equal values: the probability that some other thing has the commoner one. */
  chances: Float32Array;
}

export function levelOf(comparison: Comparison, a: number, b: number, similarity = similarityOf(comparison)): number {
  const { at, type, derivedFrom } = comparison;
  if (at[a] < 0 || at[b] < 0) return MISSING;
  // Equal codes say little unless they are rare, which their similarity takes into account.
  if (at[a] === at[b] && !derivedFrom) return EQUAL;
  // Each site has its own addresses for one thing's page and picture, so two that differ say nothing.
  if (type === "url") return MISSING;
  return Math.min(LEVELS - 1, Math.floor(similarity(at[a], at[b]) * LEVELS));
}

/** A quick look at the leading comparisons: whether more of them agree than are far apart. */
export function mostlyAlike(comparisons: Comparison[], a: number, b: number): boolean {
  let balance = 0;
  for (const comparison of comparisons.slice(0, 6)) {
    const level = levelOf(comparison, a, b);
    if (level !== MISSING && !comparison.derivedFrom) balance += level >= NEAR ? 1 : -1;
  }
  return balance >= 0;
}

/** A pure function of plain data: the pairs can be divided in any way, and the results joined. */
export function comparePairs(comparisons: Comparison[], { a, b }: Pairs): ComparisonVectors {
  const levels = new Uint8Array(a.length * comparisons.length);
  const chances = new Float32Array(levels.length);
  for (const [k, comparison] of a.length > 0 ? comparisons.entries() : []) {
    const { at, chance } = comparison;
    const similarity = similarityOf(comparison);
    for (let pair = 0, cell = k; pair < a.length; pair++, cell += comparisons.length) {
      const level = levelOf(comparison, a[pair], b[pair], similarity);
      levels[cell] = level;
      if (level >= NEAR && level !== MISSING) chances[cell] = Math.max(chance[at[a[pair]]], chance[at[b[pair]]]);
    }
  }
  return { a, b, levels, chances };
}

export function joinVectors(first: ComparisonVectors, second: ComparisonVectors): ComparisonVectors {
  const levels = new Uint8Array(first.levels.length + second.levels.length);
  const chances = new Float32Array(levels.length);
  levels.set(first.levels);
  levels.set(second.levels, first.levels.length);
  chances.set(first.chances);
  chances.set(second.chances, first.levels.length);
  return { a: first.a.concat(second.a), b: first.b.concat(second.b), levels, chances };
}
