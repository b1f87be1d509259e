import type { Clue } from "./clues.ts";
import type { Pairs } from "./records.ts";
import { LEVELS } from "./tuning.ts";

/** Levels below this are steps of similarity. */
export const EQUAL = LEVELS;
export const MISSING = LEVELS + 1;

/** From this level two values may be spellings of one. */
export const NEAR = Math.round(0.7 * LEVELS);

/** Below this level two values have next to nothing in common. */
export const UNLIKE = Math.round(0.2 * LEVELS);

/** Pairs with how they compare. `levels` and `chances` hold one entry for each clue of each pair. */
export interface Comparisons extends Pairs {
  levels: Uint8Array;
  /** For near or equal values: the probability that some other thing has the commoner one. */
  chances: Float32Array;
}

export function levelOf({ at, similarity, derived }: Clue, a: number, b: number): number {
  if (at[a] < 0 || at[b] < 0) return MISSING;
  // Equal codes say little unless they are rare, which their similarity takes into account.
  return at[a] === at[b] && !derived ? EQUAL : Math.min(LEVELS - 1, Math.floor(similarity(at[a], at[b]) * LEVELS));
}

/** A quick look at the leading clues: whether more of them agree than are far apart. */
export function mostlyAlike(clues: Clue[], a: number, b: number): boolean {
  let balance = 0;
  for (const clue of clues.slice(0, 6)) {
    const level = levelOf(clue, a, b);
    if (level !== MISSING && !clue.derived) balance += level >= NEAR ? 1 : -1;
  }
  return balance >= 0;
}

export function compare(clues: Clue[], { a, b }: Pairs): Comparisons {
  const levels = new Uint8Array(a.length * clues.length);
  const chances = new Float32Array(levels.length);
  clues.forEach((clue, k) => {
    for (let pair = 0, cell = k; pair < a.length; pair++, cell += clues.length) {
      const level = levelOf(clue, a[pair], b[pair]);
      levels[cell] = level;
      if (level < NEAR || level === MISSING) continue;
      chances[cell] = Math.max(clue.chance[clue.at[a[pair]]], clue.chance[clue.at[b[pair]]]);
    }
  });
  return { a, b, levels, chances };
}

export function joinComparisons(first: Comparisons, second: Comparisons): Comparisons {
  const levels = new Uint8Array(first.levels.length + second.levels.length);
  const chances = new Float32Array(levels.length);
  levels.set(first.levels);
  levels.set(second.levels, first.levels.length);
  chances.set(first.chances);
  chances.set(second.chances, first.levels.length);
  return { a: first.a.concat(second.a), b: first.b.concat(second.b), levels, chances };
}
