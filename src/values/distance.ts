import { words } from "../core/text.ts";
import { isNumeric, type ValueType } from "./types.ts";

/** How far apart two normal forms are, from 0 (the same) to 1 (nothing in common). */
export function distance(type: ValueType, a: string, b: string): number {
  if (a === b) return 0;
  if (isNumeric(type)) return numberDistance(Number(a), Number(b));
  if (type === "date") return a.startsWith(b) || b.startsWith(a) ? 0 : 1;
  return type === "text" ? textDistance(words(a), words(b)) : 1;
}

/** The difference as a share of the larger number. */
export function numberDistance(a: number, b: number): number {
  if (a === b) return 0;
  const relative = Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b));
  return Number.isNaN(relative) ? 1 : Math.min(relative, 1);
}

/** One minus the Dice coefficient of two texts' words, so word order does not count. */
function textDistance(a: readonly string[], b: readonly string[]): number {
  const [left, right] = [new Set(a), new Set(b)];
  let shared = 0;
  for (const word of left) if (right.has(word)) shared++;
  return shared === 0 ? 1 : 1 - (2 * shared) / (left.size + right.size);
}
