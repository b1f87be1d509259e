// Names that a reader can explain: the page's own label, or else the concept, the markup's word, or the kind of value.
import { maxBy, share, spread, tally } from "../../core/collections.ts";
import type { Label } from "../../core/records.ts";
import { snakeCase } from "../../core/text.ts";
import { isWhole } from "../../learn/choice/forms.ts";
import { wantedConcept } from "../../learn/choice/wanted.ts";
import { strengthOf } from "../../learn/choice/wording.ts";
import { typeColumn } from "../../values/column.ts";
import { allConcepts, conceptsIn, conceptsOf } from "../../values/concepts/vocabulary.ts";
import { lookalikeType } from "../../values/registry.ts";
import { unitOf } from "../../values/units.ts";
import type { Field } from "../../wrapper/site.ts";
import type { Attribute } from "../model.ts";
import { areYears, distinctNames } from "./namesakes.ts";

/** Words of markup that name a part of the page, or an icon, and not what it holds. */
const INTERFACE_WORDS = new Set(
  `accordion action actions alt anchor arrow avatar badge banner bar base btn button calendar card caret carousel chevron chip
  circle click clock collapse component control cta danger default desktop display dropdown entry expand flex font footer gray grey grid
  head header hero highlight hover ico icon js layout media menu meta mobile modal muted nav normal overlay pill popup
  primary prose pure result rounded secondary shadow side sidebar slide slider small stat strong style success sub subheader subheading tab table theme tile
  tippy toggle tooltip ui view warning widget`.split(/\s+/),
);
/** Longer words of markup are several run together. */
const WORD_LENGTH = 12;
/** A class that this many fields have says nothing about any of them. */
const COMMON_CLASS = 3;
/** A host that all the values begin with is no label. */
const ADDRESS = /^(?:https?:\S*|www\.\S+)$/i;
const SAMPLE = 30;
const PROSE_LENGTH = 80;
const NAME_LENGTH = 60;
/** Durations are written in minutes. */
const TIME_UNITS = /^(?:h|hrs?|hours?|s|secs?|seconds?)$/;

/** The concepts that no other column may be named after: `price` is what the buyer pays. */
const RESERVED = new Set(["price", "name"]);
/** What a field is called in place of such a name, where only its markup suggests it. */
const STAND_INS = new Map(Object.entries({ price: "", name: "", url: "link" }));

/**
 * Names the fields that were learned. One without a setting is a user's, and is left alone. `lent` has the names that
 * other sites give to some, which are better than any but the page's own label.
 */
export function nameFields(fields: Field[], lent = new Map<Field, string>()): Field[] {
  const uses = tally(fields.flatMap(({ labels }) => [...new Set(labels.map(({ text }) => text))]));
  const concepts = new Set(fields.map(({ concept }) => concept));
  const labelled = fields.map((field) => (field.setting ? withReadableLabels(field, uses) : field));
  const stated = labelled.map(({ name, setting, concept, labels: [label] }, at) => {
    if (!setting) return name;
    const own = nameOfLabel(label?.text ?? "");
    if (label?.distance === 0) return own;
    const isUsurping = !concept && !isShown(label) && concepts.has(own);
    return lent.get(fields[at]) ?? (isUsurping ? (STAND_INS.get(own) ?? own) : own);
  });
  const names = distinctNames(
    labelled.map(({ values, concept, setting, labels }, at) => ({
      name: stated[at] || nameByValues(values, concepts.has("price")),
      isSure: !setting || Boolean(concept),
      isVague: !isShown(labels[0]) && !lent.has(fields[at]),
      values,
      after: stated[at] ? undefined : nameBefore(fields, stated, at),
    })),
  );
  return labelled.map((field, at) => ({ ...field, name: names[at] }));
}

/** A concept is the first label of its field, unless the page's own says as much. */
function withReadableLabels(field: Field, uses: Map<string, number>): Field {
  const { concept } = field;
  const labels = field.labels.filter((label) => isReadable(label, field, uses.get(label.text) ?? 0));
  if (!concept || saysConcept(nameOfLabel(labels[0]?.text ?? ""), labels[0], concept)) return { ...field, labels };
  const label = { text: concept.replaceAll("_", " "), distance: 1 };
  return { ...field, labels: [label, ...labels.filter((other) => !isShown(other))] };
}

/** The name of the nearest field above this one on the page that has a name. */
function nameBefore(fields: Field[], names: string[], at: number): string | undefined {
  const places = fields.map(({ setting }) => {
    const { near = 0, beforeHeading = 0 } = setting?.traits ?? {};
    return near > 0 ? (1 - near) * (beforeHeading > 0.5 ? -1 : 1) : Number.NaN;
  });
  const above = [...fields.keys()].filter((other) => names[other] && places[other] < places[at]);
  return names[maxBy(above, (other) => places[other]) ?? -1];
}

function isShown(label: Label | undefined): boolean {
  return label !== undefined && label.distance < 2;
}

function isReadable(label: Label, { setting }: Field, uses: number): boolean {
  if (ADDRESS.test(label.text)) return false;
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
  const plain = text.replace(/['’](?=\p{L})|\(e?s\)/gu, "").replace(/\b(\w+) \1\b/gi, "$1");
  return snakeCase(plain).slice(0, NAME_LENGTH).replace(/_$/, "");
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
  if (type === "integer" || type === "decimal") return areYears(sample) ? "year" : "number";
  const lookalike = type === "text" || type === "url" ? lookalikeType(sample) : undefined;
  if (lookalike || type !== "text") return lookalike?.called ?? lookalike?.name ?? type;
  if (usually((value) => /^(?=\D*\d)[A-Z\d-]{2,30}$/.test(value))) return "code";
  if (usually((value) => value.length > PROSE_LENGTH)) return "description";
  return new Set(filled).size < filled.length / 5 ? "category" : "text";
}

/** A column of kilograms is not called `weight_lbs`, whatever its label. */
export function withoutOtherUnit(name: string, { type, unit }: Pick<Attribute, "type" | "unit">): string {
  const isOther = (word = ""): boolean =>
    unit === "min" ? TIME_UNITS.test(word) : unitOf(word)?.type === type && unitOf(word) !== unitOf(unit ?? "");
  const words = name.split("_");
  if (!unit || !isOther(words.at(-1))) return name;
  while (isOther(words.at(-1)) || words.at(-1) === "in") words.pop();
  return words.join("_") || name;
}
