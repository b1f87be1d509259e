import { abbreviates } from "../../../values/abbreviation.ts";
import type { Profile } from "../profile.ts";
import { type Caption, contentWords } from "./labels.ts";

/** Words that say the same of any kind of thing. */
const SYNONYMS = new Map([
  ["title", "name"],
  ["headline", "name"],
  ["cost", "price"],
  ["tel", "phone"],
  ["telephone", "phone"],
  ["born", "birthdate"],
  ["dob", "birthdate"],
  ["birthday", "birthdate"],
  ["summary", "description"],
  ["synopsis", "description"],
  ["photo", "image"],
  ["picture", "image"],
  ["img", "image"],
]);

/** A field's most trusted captions, ready to compare. The word after its numbers counts too: "26 City", "31 Hwy". */
export function wordingOf({ captions, typed }: Pick<Profile, "captions"> & Partial<Profile>): Caption[] {
  const counted = typed?.type === "integer" || typed?.type === "decimal";
  const unit = counted && typed.unit ? contentWords(typed.unit) : [];
  const withUnit =
    unit.length > 0 ? [{ text: "", words: [...new Set([...(captions[0]?.words ?? []), ...unit])], trust: 0.9 }] : [];
  return [...captions.filter(({ trust }) => trust >= 0.4).slice(0, 3), ...withUnit]
    .map((caption) => ({
      ...caption,
      words: caption.words.flatMap((word) => (word === "url" ? [] : (SYNONYMS.get(word) ?? word))),
    }))
    .filter(({ words }) => words.length > 0);
}

/** From 0 to 1, which only the same words beside the values on both sites reach. */
export function wordingSimilarity(a: Caption[], b: Caption[]): number {
  let best = 0;
  for (const left of a) {
    for (const right of b)
      best = Math.max(best, sharedWords(left.words, right.words) * Math.min(left.trust, right.trust));
  }
  return best;
}

/** "Address" is close to "Street address", but "Male population" is not to "Female population". */
export function sharedWords(a: string[], b: string[]): number {
  if (a.length > b.length) return sharedWords(b, a);
  let shared = 0;
  for (const word of a) {
    let best = 0;
    for (const other of b) best = word === other ? 1 : best === 0 && areRelated(word, other) ? 0.9 : best;
    shared += best;
  }
  return shared === 0 ? 0 : (shared / a.length) ** 2 * ((2 * a.length) / (a.length + b.length)) ** 0.4;
}

/** An abbreviation or another ending: "ht" and "height", "published" and "publication". */
function areRelated(a: string, b: string): boolean {
  if (a.charCodeAt(0) !== b.charCodeAt(0) || a[0] <= "9" || a.length < 2 || b.length < 2) return false;
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length > 4) return long.startsWith(short.slice(0, 5));
  return long.startsWith(short) || abbreviates(short, long);
}
