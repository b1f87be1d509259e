import type { Pairs } from "../records.ts";
import { LEVELS } from "../tuning.ts";
import type { ComparedValues, Comparison } from "./comparisons.ts";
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

export function levelOf(comparison: ComparedValues, a: number, b: number): number {
  const { at, type, derivedFrom } = comparison;
  if (at[a] < 0 || at[b] < 0) return MISSING;
  // Equal codes say little unless they are rare, which their similarity takes into account.
  if (at[a] === at[b] && !derivedFrom) return EQUAL;
  // Each site has its own addresses for one thing's page and picture, so two that differ say nothing.
  if (type === "url") return MISSING;
  return Math.min(LEVELS - 1, Math.floor(similarityOf(comparison)(at[a], at[b]) * LEVELS));
}

/** The leading comparisons, at which a quick look is taken. */
export const GLANCED = 6;

/** Whether more of the leading comparisons agree than are far apart. */
export function mostlyAlike(comparisons: Comparison[], a: number, b: number): boolean {
  return areMostlyAlike(comparisons.slice(0, GLANCED), (k) => levelOf(comparisons[k], a, b));
}

/** The same, from the levels of these comparisons. */
export function areMostlyAlike(glanced: Comparison[], levelAt: (k: number) => number): boolean {
  let balance = 0;
  for (let k = 0; k < glanced.length; k++) {
    const level = glanced[k].derivedFrom ? MISSING : levelAt(k);
    if (level !== MISSING) balance += level >= NEAR ? 1 : -1;
  }
  return balance >= 0;
}

/** A pure function of plain data: the pairs can be divided in any way, and the results joined. */
export function comparePairs(comparisons: ComparedValues[], { a, b }: Pairs): ComparisonVectors {
  const levels = new Uint8Array(a.length * comparisons.length);
  const chances = new Float32Array(levels.length);
  for (let k = 0; k < comparisons.length; k++) {
    const comparison = comparisons[k];
    const { at, chance } = comparison;
    for (let pair = 0, cell = k; pair < a.length; pair++, cell += comparisons.length) {
      const level = levelOf(comparison, a[pair], b[pair]);
      levels[cell] = level;
      if (level >= NEAR && level !== MISSING) chances[cell] = Math.max(chance[at[a[pair]]], chance[at[b[pair]]]);
    }
  }
  return { a, b, levels, chances };
}
