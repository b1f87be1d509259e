import type { Label } from "../model.ts";
import { abbreviates } from "./agreement.ts";
import { labelWords, meaningfulLabels } from "./labels.ts";

/** A field's best labels as words, each with how far it can be trusted. */
export type Wording = { words: string[]; weight: number }[];

/** Words that say the same of any kind of thing. */
const SYNONYMS = new Map([
  ["title", "name"],
  ["headline", "name"],
  ["cost", "price"],
  ["tel", "phone"],
  ["telephone", "phone"],
  ["born", "birth"],
  ["dob", "birth"],
  ["summary", "description"],
  ["overview", "description"],
  ["photo", "image"],
  ["picture", "image"],
  ["img", "image"],
]);

export function wordingOf(labels: Label[]): Wording {
  return meaningfulLabels(labels)
    .slice(0, 3)
    .map(({ text, distance }, rank) => ({
      words: labelWords(text).map((word) => SYNONYMS.get(word) ?? word),
      weight: (distance < 2 ? 1 : 0.85) * (rank === 0 ? 1 : 0.8),
    }));
}

/** From 0 to 1, which only the same words beside the values on both sites reach. */
export function wordingSimilarity(a: Wording, b: Wording): number {
  let best = 0;
  for (const left of a) {
    for (const right of b) best = Math.max(best, sharedWords(left.words, right.words) * left.weight * right.weight);
  }
  return best;
}

function sharedWords(a: string[], b: string[]): number {
  let shared = 0;
  for (const word of a) {
    if (b.includes(word)) shared += 1;
    else if (b.some((other) => areRelated(word, other))) shared += 0.7;
  }
  return Math.min(1, (2 * shared) / (a.length + b.length));
}

/** An abbreviation or another ending: "ht" and "height", "published" and "publication". */
function areRelated(a: string, b: string): boolean {
  if (a[0] !== b[0] || a[0] <= "9" || a.length < 2 || b.length < 2) return false;
  return Math.min(a.length, b.length) <= 4 ? abbreviates(a, b) : a.startsWith(b.slice(0, 5));
}
