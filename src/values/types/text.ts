import { count } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import type { ValueType } from "../types.ts";

/** One minus the Dice coefficient of two texts' words, so word order does not count. */
function compare(a: string, b: string): number {
  const [left, right] = [new Set(words(a)), new Set(words(b))];
  const shared = count(left, (word) => right.has(word));
  return shared === 0 ? 1 : 1 - (2 * shared) / (left.size + right.size);
}

export const text: ValueType = { name: "text", compare };
