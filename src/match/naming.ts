import { maxBy, share, spread, sum } from "../collections.ts";
import { snakeCase } from "../text.ts";
import type { ValueType } from "../values/types.ts";
import { sharedWords } from "./label-similarity.ts";
import { type Caption, contentWords } from "./labels.ts";
import { areYears } from "./measure.ts";
import type { Mapping } from "./profile.ts";
import { NAME_LENGTH, NAME_SUPPORT } from "./tuning.ts";

const ROLES: [name: string, pattern: RegExp][] = [
  ["email", /^[^\s@]+@[^\s@]+$/],
  ["image", /\.(?:jpe?g|png|gif|webp|svg|avif)(?:\?|$)/i],
  ["isbn", /^97[89][\d-]{10,14}$/],
  ["phone", /^\+?\(?\d{1,4}\)?(?:[ ./-]{1,2}\d{2,5}){2,4}$/],
  ["address", /^\d{1,5} \p{Lu}.* (?:St|Street|Ave|Avenue|Rd|Road|Blvd|Dr|Drive|Lane)\b/u],
  ["code", /^(?=\D*\d)[A-Z\d-]+$/],
  ["description", /^.{120}/],
];

/** A column name from the labels that most of the sites' pages bear out, or else from what the values are. */
export function nameOf(mapping: Mapping, type: ValueType, leads: boolean): string {
  const fields = spread(mapping, 30);
  const candidates = fields.flatMap(({ captions }) => captions);
  const merit = (candidate: Caption): number =>
    fluency(candidate) * (candidate.trust / 4 + sum(fields.map(({ captions }) => support(candidate, captions))));
  const best = maxBy(candidates, merit);
  // Whatever stands above a page's heading is seldom its label, so there one page's word is not enough.
  const needed = leads && mapping[0].column.rule ? NAME_SUPPORT.heading : NAME_SUPPORT.field;
  const name = best && merit(best) >= needed ? shortened(snakeCase(best.text)) : "";
  return name || (leads ? "name" : roleOf(mapping, type));
}

function support({ words }: Caption, captions: Caption[]): number {
  let best = 0;
  for (const caption of captions) {
    // A site that says "Date of birth" bears out "Birth", but one that says "Date" only part of "Date of birth".
    const part = Math.min(1, caption.words.length / words.length);
    best = Math.max(best, sharedWords(words, caption.words) * Math.sqrt(part) * caption.trust);
  }
  return best;
}

/** A few whole words make the best name. */
function fluency({ text, words }: Caption): number {
  if (words.length === 0) return 0;
  const abbreviated = /^[a-z\d]{1,3}$/.test(words.join("")) ? 0.9 : 1;
  const dangling = contentWords(text.slice(text.lastIndexOf(" ") + 1)).length === 0 ? 0.6 : 1;
  return abbreviated * dangling * (words.length <= 2 ? 1 : 0.97 ** Math.min(words.length, 10));
}

/** Cuts from the middle, as the last words of a long label are what tell it from its neighbours. */
function shortened(name: string): string {
  const parts = name.slice(0, 10 * NAME_LENGTH).split("_");
  while (parts.length > 2 && parts.join("_").length > NAME_LENGTH) parts.splice(parts.length >> 1, 1);
  return parts.join("_").slice(0, NAME_LENGTH);
}

function roleOf(mapping: Mapping, type: ValueType): string {
  if (type === "money") return "price";
  if (type === "integer" || type === "decimal") return mapping.every(areYears) ? "year" : "number";
  if (type !== "text" && type !== "url") return type;
  const texts = spread(mapping, 5).flatMap((field) =>
    spread(field.filled, 10).map((row) => field.text(row).slice(-200)),
  );
  return ROLES.find(([, pattern]) => share(texts, (text) => pattern.test(text)) > 0.5)?.[0] ?? type;
}
