import { addTo, count, maxBy, share, spread, sum } from "../../core/collections.ts";
import { snakeCase } from "../../core/text.ts";
import { conceptsOf } from "../../values/concepts/vocabulary.ts";
import { ANY_DATE, conceptOfMapping } from "../columns/join.ts";
import { nameByValues, saysConcept } from "../columns/names.ts";
import type { ProposedName } from "../columns/namesakes.ts";
import { sharedWords, wordingSimilarity } from "./compare/label-similarity.ts";
import { type Caption, contentWords } from "./compare/labels.ts";
import type { Mapping } from "./profile.ts";
import { NAME_LENGTH, NAME_SUPPORT } from "./tuning.ts";

const VAGUE = /^(?:date|time|text|total|note|type|info|details)$/;

/** Properties of schema.org that sites stretch over whatever has none of its own: a rank, a role, a club. */
const STOPGAP = /^(?:job[ _]?title|affiliation|memberOf|additionalType|alternateName|identifier|about|mainEntity)$/i;

export interface MappingName extends Omit<ProposedName, "values"> {
  /** The fullest such label, for when another column has the same name: "Urban" twice. */
  full: string;
  concept?: string;
}

interface Company {
  /** The mapping holds the entity's name. */
  leads: boolean;
  /** See `standingOf`. */
  standing: Map<number, number>;
  /** What any of the mappings was judged to be. */
  concepts: Set<string | undefined>;
}

/** A column name from the label that the sites' pages bear out best, or else from its concept or its values. */
export function nameOf(mapping: Mapping, { leads, standing, concepts }: Company): MappingName {
  const concept = conceptOfMapping(mapping);
  const [name, full] = labelsOf(mapping, leads, standing) ?? [];
  const holders = count(mapping, ({ column }) => column.concept === concept);
  const isAnothers = conceptsOf(name ?? "").some((meant) => meant.name !== concept && concepts.has(meant.name));
  const outranksLabel =
    (holders >= mapping.length / 2 || isAnothers) && concept !== ANY_DATE && !STOPGAP.test(concept ?? "");
  // Where every site has a word of its own, the vocabulary's is the one that a reader expects.
  const bearers = count(mapping, ({ captions }) => stemsOf(captions[0]?.text ?? "") === stemsOf(name ?? ""));
  if (
    concept &&
    (!name ||
      (outranksLabel && (bearers <= mapping.length / 2 || !saysConcept(name, { text: name, distance: 0 }, concept))))
  )
    return { name: concept, full: concept, concept, isSure: true, isVague: false };
  if (name && full)
    return {
      name,
      full,
      concept,
      isSure: concept !== undefined,
      isVague: mapping.every(({ column }) => column.labels[0]?.distance >= 2),
    };
  const guessed = leads ? "name" : nameByValues(mapping[0].column.values, concepts.has("price"));
  return { name: guessed, full: guessed, isSure: false, isVague: !leads };
}

/** The same for "Favourites" and "favorite". */
function stemsOf(label: string): string {
  return contentWords(label)
    .map((word) => word.slice(0, 4))
    .join();
}

function labelsOf(mapping: Mapping, leads: boolean, standing: Map<number, number>): [string, string] | undefined {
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
      sum(fields.map((field) => support(candidate.words, field.captions))));
  const first = maxBy(candidates, merit);
  const own = first && STOPGAP.test(first.text) ? maxBy(candidates.filter(isOwnWord), merit) : undefined;
  const best = own && merit(own) >= NAME_SUPPORT ? own : first;
  if (!best || merit(best) < NAME_SUPPORT) return undefined;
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

function support(words: string[], captions: Caption[]): number {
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
