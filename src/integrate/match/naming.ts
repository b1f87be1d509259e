import { addTo, commonest, count, maxBy, share, spread, sum } from "../../core/collections.ts";
import { snakeCase } from "../../core/text.ts";
import type { ColumnType } from "../../values/types.ts";
import { sharedWords, wordingSimilarity } from "./compare/label-similarity.ts";
import { type Caption, contentWords } from "./compare/labels.ts";
import { areYears } from "./compare/measure.ts";
import { roleOf } from "./compare/roles.ts";
import type { Mapping } from "./profile.ts";
import { NAME_LENGTH, NAME_SUPPORT, PROSE_LENGTH } from "./tuning.ts";

const VAGUE = /^(?:date|time|text|total|note|type|info|details)$/;

/** Properties of schema.org that sites stretch over whatever has none of its own: a rank, a role, a club. */
const STOPGAP = /^(?:jobTitle|affiliation|memberOf|additionalType|alternateName|identifier|about|mainEntity)$/;

/**
 * A column name from the label that the sites' pages bear out best, or else from what the values are.
 * The second name is the fullest such label, for when another column has the same first: "Urban" twice.
 */
export function namesOf(
  mapping: Mapping,
  type: ColumnType,
  leads: boolean,
  standing: Map<number, number>,
): [string, string] {
  const fields = spread(
    mapping.toSorted((a, b) => a.site - b.site),
    30,
  );
  const favour = new Map(
    fields.flatMap(({ site, captions }) => captions.map((caption) => [caption, standing.get(site) ?? 0])),
  );
  const captions = fields.flatMap((field) => field.captions);
  // Whatever stands above a page's heading is seldom its label, so one site's word for it is not enough.
  const headings = captions.filter(({ text }) => /^(?:name|title)$/i.test(text));
  const agreed = (caption: Caption): boolean =>
    caption.trust === 1 && caption.words.length <= 2 && count(captions, ({ text }) => text === caption.text) > 1;
  const candidates =
    !leads || !mapping[0].column.rule ? captions : headings.length > 0 ? headings : captions.filter(agreed);
  const merit = (candidate: Caption): number =>
    fluency(candidate) *
    ((candidate.trust * (1 + (favour.get(candidate) ?? 0))) / 4 +
      sum(fields.map((field) => support(candidate, field.captions))));
  const first = maxBy(candidates, merit);
  const own = first && STOPGAP.test(first.text) ? maxBy(candidates.filter(isOwnWord), merit) : undefined;
  const best = own && merit(own) >= NAME_SUPPORT ? own : first;
  if (!best || merit(best) < NAME_SUPPORT) {
    const name = leads ? "name" : nameByValues(mapping, type);
    return [name, name];
  }
  const fuller = candidates.filter(
    ({ words, trust }) => trust > 0.7 && best.words.every((word) => words.includes(word)),
  );
  const fullest = maxBy([best, ...fuller], ({ words }) => words.length) ?? best;
  return [shortened(best.text), shortened(fullest.text)];
}

/** By site, the share of its labels that another site bears out. Ties go to the best, so names keep to one language. */
export function standingOf(mappings: Mapping[]): Map<number, number> {
  const borne = new Map<number, boolean[]>();
  for (const mapping of mappings) {
    const sample = spread(mapping, 10);
    for (const field of mapping) {
      const others = sample.filter((other) => other !== field);
      addTo(
        borne,
        field.site,
        others.some((other) => wordingSimilarity(field.captions.slice(0, 1), other.captions) > 0.5),
      );
    }
  }
  return new Map([...borne].map(([site, labels]) => [site, share(labels, Boolean)]));
}

/** A site's own word for a value: printed near it, or a class of the element that holds it. */
function isOwnWord({ text, trust }: Caption): boolean {
  return trust >= 0.7 && !STOPGAP.test(text);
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
  const vague = words.length === 1 && VAGUE.test(words[0]) ? 0.7 : 1;
  return abbreviated * dangling * vague * (words.length <= 2 ? 1 : 0.97 ** Math.min(words.length, 10));
}

/** Cuts from the middle, as the last words of a long label are what tell it from its neighbours. */
function shortened(label: string): string {
  const parts = snakeCase(label.slice(0, 10 * NAME_LENGTH).replace(/['’]s\b|\(s\)/g, "")).split("_");
  while (parts.length > 2 && parts.join("_").length > NAME_LENGTH) parts.splice(parts.length >> 1, 1);
  return parts.join("_").slice(0, NAME_LENGTH);
}

function nameByValues(mapping: Mapping, type: ColumnType): string {
  if (type === "money") return "price";
  if (type === "integer" || type === "decimal") return mapping.every(areYears) ? "year" : "number";
  if (type !== "text" && type !== "url") return type;
  const role = commonest(mapping.map(roleOf));
  if (role || type === "url") return role || type;
  const [field] = mapping;
  if (share(field.sample(), (row) => /^(?=\D*\d)[A-Z\d-]{2,30}$/.test(field.text(row))) > 0.5) return "code";
  return field.size > PROSE_LENGTH ? "description" : field.distinct < field.filled.length / 5 ? "category" : "text";
}
