import type { Pairs } from "../records.ts";
import type { Comparator } from "./comparator.ts";
import { EQUAL, NEAR } from "./levels.ts";

/** How some pairs compare, with one entry for each comparison of each pair. */
export interface Grades {
  levels: Uint8Array;
  /** For near or equal values: the probability that some other thing has the commoner one. */
  chances: Float32Array;
}

export interface ComparisonVectors extends Pairs, Grades {}

export function roomForGrades(cells: number): Grades {
  return { levels: new Uint8Array(cells), chances: new Float32Array(cells) };
}

/** Writes how two records compare, from the cell `first` on. */
export function comparePair(comparators: Comparator[], a: number, b: number, into: Grades, first: number): void {
  const { levels, chances } = into;
  for (let k = 0; k < comparators.length; k++) {
    const level = comparators[k].level(a, b);
    levels[first + k] = level;
    chances[first + k] = comparators[k].chance(a, b, level);
  }
}

export function comparePairs(comparators: Comparator[], { a, b }: Pairs): Grades {
  const grades = roomForGrades(a.length * comparators.length);
  for (let pair = 0; pair < a.length; pair++)
    comparePair(comparators, a[pair], b[pair], grades, pair * comparators.length);
  return grades;
}

/** The leading comparisons, at which a quick look is taken. */
export const GLANCED = 6;

/** Whether as many of the leading comparisons agree as are far apart. It grades only as many as it takes to tell. */
export function mostlyAlike(comparators: Comparator[], a: number, b: number): boolean {
  const glanced = Math.min(GLANCED, comparators.length);
  let balance = 0;
  let open = 0;
  for (let k = 0; k < glanced; k++) {
    const level = comparators[k].plainLevel(a, b);
    if (level === EQUAL) balance++;
    else if (level === undefined && !comparators[k].isDerived) open++;
  }
  for (let k = 0; balance - open < 0 && balance + open >= 0; k++) {
    if (comparators[k].isDerived || comparators[k].plainLevel(a, b) !== undefined) continue;
    balance += comparators[k].level(a, b) >= NEAR ? 1 : -1;
    open--;
  }
  return balance - open >= 0;
}
