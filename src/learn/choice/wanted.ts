// A column that is looked for, with all that is known of it beforehand.
import { share } from "../../core/collections.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { fold } from "../../core/text.ts";
import { shapeOf } from "../../values/concepts/shapes.ts";
import { termsOf } from "../../values/concepts/terms.ts";
import { allConcepts, type Concept, conceptsIn, conceptsOf } from "../../values/concepts/vocabulary.ts";
import type { Find } from "../../values/recognise/model.ts";
import { valueType } from "../../values/registry.ts";
import { compilePattern } from "../../wrapper/pattern.ts";
import { type Wording, wordingOf } from "./wording.ts";

export interface Wanted extends SchemaField {
  concept?: Concept;
  /** How a label bears on it. */
  wording: (label: string) => Wording;
  /** From 0 to 1: whether it is what the entity is called. */
  subject: number;
  /** The user's examples and the concept's, as they are spelled and folded. */
  known: Map<string, string>;
  /** What a whole value usually looks like. */
  shape?: RegExp;
  /** Whether a whole value matches the user's pattern. */
  allows?: (value: string) => boolean;
  find?: Find;
}

/** Words of a column's name that do not change what it holds. */
const INCIDENTAL = new Set("product item current main list num number usd eur gbp cm mm kg min minute".split(" "));
const NAMING_TYPES = ["text", "person", "organisation", "country", "city"];

/** The schema's fields, with the recognisers that need no library. */
export function wantedOf({ fields }: Schema): Wanted[] {
  const concepts = fields.map(conceptOf);
  const isNamed = concepts.some((concept) => concept?.name === "name");
  return fields.map((field, at) => {
    const concept = concepts[at];
    // People put first what the thing is called: "company", "recipe", "scientific_name".
    const mayName = NAMING_TYPES.includes(field.type) && !field.examples && (concept?.hints.includes("name") ?? true);
    return wanted(field, concept, concept?.name === "name" ? 1 : at === 0 && !isNamed && mayName ? 0.8 : 0);
  });
}

/** The same, with every recogniser of their types. */
export async function loadWanted(schema: Schema): Promise<Wanted[]> {
  return Promise.all(
    wantedOf(schema).map(async (field) => {
      const { find, load } = valueType(field.type);
      return { ...field, find: find ?? (await load?.()) };
    }),
  );
}

const byConcept = new Map<Concept, Wanted>();

/** A concept, as a run without a schema looks for it. */
export function wantedConcept(concept: Concept): Wanted {
  const { name, type, list } = concept;
  const known = byConcept.get(concept) ?? wanted({ name, type, multiple: list }, concept, Number(name === "name"));
  byConcept.set(concept, known);
  return known;
}

/** The concept that a field's name or one of its aliases says, where that goes with its type. */
export function conceptOf({ name, type, aliases = [] }: SchemaField): Concept | undefined {
  const plain = termsOf(name).filter((term) => !INCIDENTAL.has(term));
  const named = [name, plain.join(" "), ...aliases].map(conceptsOf).find((found) => found.length > 0) ?? [];
  const isWords = (other: string): boolean => (valueType(other).writtenAs ?? "text") === "text";
  return (
    named.find((concept) => concept.type === type) ??
    named.find((concept) => type === "text" || isWords(concept.type) === isWords(type))
  );
}

function wanted(field: SchemaField, concept: Concept | undefined, subject: number): Wanted {
  const { name, aliases = [], examples = [], description = "" } = field;
  // Examples say which "status" or "type" is meant.
  const exemplified = [...allConcepts().values()].filter(
    (other) => share(examples, (example) => other.examples.includes(example.toLowerCase())) >= 0.5,
  );
  const concepts = concept ? [concept, ...exemplified] : exemplified;
  const related = concept
    ? []
    : [name, description]
        .flatMap((text) => conceptsIn(text)?.concepts[0].name ?? [])
        .filter((one) => one !== field.type);
  const hints = [...concepts.flatMap((one) => one.hints), ...related].filter((hint) => hint !== "name");
  const pattern = field.pattern === undefined ? undefined : compilePattern(field.pattern);
  const known = [...examples, ...concepts.flatMap((one) => one.examples)];
  return {
    ...field,
    concept,
    subject,
    wording: wordingOf({
      names: [name, ...aliases],
      concepts,
      hints: subject > 0 ? [...hints, "name"] : hints,
      description,
    }),
    known: new Map(known.map((example) => [fold(example), example])),
    shape: concept && shapeOf(concept),
    allows: pattern && ((value) => pattern.matches(value)),
    find: valueType(field.type).find,
  };
}
