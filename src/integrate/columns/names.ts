// Names that a reader can explain: the page's own label, or else the concept, the markup's word, or the kind of value.
import { share, spread, tally } from "../../core/collections.ts";
import type { Label } from "../../core/records.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import { isWhole } from "../../learn/choice/forms.ts";
import { wantedConcept } from "../../learn/choice/wanted.ts";
import { strengthOf } from "../../learn/choice/wording.ts";
import { typeColumn } from "../../values/column.ts";
import { allConcepts, conceptsIn, conceptsOf } from "../../values/concepts/vocabulary.ts";
import { lookalikeType } from "../../values/registry.ts";
import type { Field } from "../../wrapper/site.ts";

/** Words of markup that name a part of the page, or an icon, and not what it holds. */
const INTERFACE_WORDS = new Set(
  `accordion action actions alt anchor arrow avatar badge banner bar btn button calendar card caret carousel chevron chip
  circle click clock collapse component control cta default desktop display dropdown entry expand flex font footer grid
  head header hero highlight hover ico icon js layout media menu meta mobile modal muted nav normal overlay pill popup
  primary pure result rounded secondary shadow side sidebar slide slider small stat strong style sub tab table theme tile
  toggle tooltip ui view widget`.split(/\s+/),
);
/** Longer words of markup are several run together. */
const WORD_LENGTH = 12;
/** A class that this many fields have says nothing about any of them. */
const COMMON_CLASS = 3;
const SAMPLE = 30;
const PROSE_LENGTH = 80;
const NAME_LENGTH = 60;

/** The concepts that no other column may be named after: `price` is what the buyer pays. */
const RESERVED = new Set(["price", "name"]);

/** Renames the fields that learning could only guess a name for. One without a setting is a user's, and is left alone. */
export function nameFields(fields: Field[]): Field[] {
  const uses = tally(fields.flatMap(({ labels }) => [...new Set(labels.map(({ text }) => text))]));
  const concepts = new Set(fields.map(({ concept }) => concept));
  const proposed = fields.map((field): [Field, isVague: boolean] => {
    if (!field.setting) return [field, false];
    const labels = field.labels.filter((label) => isReadable(label, field, uses.get(label.text) ?? 0));
    const own = isShown(labels[0]) && field.name ? field.name : nameOfLabel(labels[0]?.text ?? "");
    if (field.concept && !saysConcept(own, labels[0], field.concept)) {
      const label = { text: field.concept.replaceAll("_", " "), distance: 1 };
      return [{ ...field, name: field.concept, labels: [label, ...labels.filter((other) => !isShown(other))] }, false];
    }
    const isUsurping = !field.concept && !isShown(labels[0]) && RESERVED.has(own) && concepts.has(own);
    const name = isUsurping ? "" : own;
    return [{ ...field, labels, name: name || nameByValues(field.values, concepts.has("price")) }, !isShown(labels[0])];
  });
  const names = distinctNames(
    proposed.map(([{ name, concept }, isVague]) => ({ name, isVague, isSure: Boolean(concept) })),
  );
  return proposed.map(([field], at) => ({ ...field, name: names[at] }));
}

function isShown(label: Label | undefined): boolean {
  return label !== undefined && label.distance < 2;
}

function isReadable(label: Label, { setting }: Field, uses: number): boolean {
  if (isShown(label) || conceptsOf(label.text).length > 0) return true;
  const words = snakeCase(label.text).split("_");
  if (setting?.source !== "text") return words.every((word) => word.length <= 2 * WORD_LENGTH);
  const isWord = (word: string): boolean =>
    word.length <= WORD_LENGTH && !INTERFACE_WORDS.has(word) && !/^[a-z]?[^aeiouy\P{ASCII}]*$|^..$/u.test(word);
  // A label from further off is the page's own words.
  return (
    /\p{Lu}\p{Ll}+ |^\p{Lu}\p{Ll}+$/u.test(label.text) ||
    (uses < COMMON_CLASS && words.every(isWord) && !isRunTogether(label.text))
  );
}

/** "prodprice" has a word of the vocabulary in it, and is none. */
function isRunTogether(text: string): boolean {
  const { share: part = 1 } = (/^[a-z]+$/.test(text) && conceptsIn(text)) || {};
  return part < 1 && part > 0.5;
}

function nameOfLabel(text: string): string {
  return [...new Set(snakeCase(text).split("_"))].join("_").slice(0, NAME_LENGTH).replace(/_$/, "");
}

/** Whether a name, taken from a label, already tells a reader that the column is this concept. */
export function saysConcept(name: string, label: Label | undefined, conceptName: string): boolean {
  const concept = allConcepts().get(conceptName);
  if (!concept || name === "") return false;
  const wording = wantedConcept(concept).wording(name);
  if (conceptName === "price" && name !== "price" && /price|^now$/.test(name)) return false;
  if (!isShown(label))
    return conceptName === "name" ? /^(?:name|title)$/.test(name) : wording.names === 1 && !name.includes("_");
  // The name of a type, such as "date", says less than any label.
  const isOwn = label?.distance === 0 || conceptName === concept.type;
  return strengthOf(wording) > 0 || (isOwn && wording.rival < 1 && !RESERVED.has(conceptName));
}

/** What a column is called that has nothing but its values to go by. */
export function nameByValues(values: readonly string[], hasPrice: boolean): string {
  const filled = values.filter(Boolean);
  const sample = spread(filled, SAMPLE);
  const usually = (test: (value: string) => boolean): boolean => share(sample, test) > 0.5;
  const { type } = typeColumn(sample);
  if (type === "money") return hasPrice ? "amount" : "price";
  if (usually((value) => /\d ?[a-z]{2}/i.test(value) && isWhole("duration", value))) return "duration";
  if (type === "integer" || type === "decimal")
    return usually((value) => /^(?:1[89]|20)\d\d$/.test(value)) ? "year" : "number";
  const lookalike = type === "text" || type === "url" ? lookalikeType(sample) : undefined;
  if (lookalike || type !== "text") return lookalike?.called ?? lookalike?.name ?? type;
  if (usually((value) => /^(?=\D*\d)[A-Z\d-]{2,30}$/.test(value))) return "code";
  if (usually((value) => value.length > PROSE_LENGTH)) return "description";
  return new Set(filled).size < filled.length / 5 ? "category" : "text";
}

export interface ProposedName {
  name: string;
  /** No page shows it as the column's label. */
  isVague: boolean;
  /** The column was judged to be what the name says, and has the first claim to it. */
  isSure: boolean;
}

/** A second column of numbers is told by its place, as `number_after_weight`, which a reader can find. */
export function distinctNames(proposed: ProposedName[], taken = new Set<string>()): string[] {
  const names = proposed.map(({ name, isSure }) => (isSure ? claimName(name, taken) : ""));
  for (const [at, { name, isVague }] of proposed.entries()) if (!isVague) names[at] ||= claimName(name, taken);
  let landmark = "";
  for (const [at, { name }] of proposed.entries()) {
    names[at] ||= claimName(
      taken.has(name) && landmark && landmark !== name ? `${name}_after_${landmark}` : name,
      taken,
    );
    if (!names[at].includes("_after_")) landmark = names[at];
  }
  return names;
}
