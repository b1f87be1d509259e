// What to call a proposed field.
import { share } from "../../../core/collections.ts";
import { fold, snakeCase } from "../../../core/text.ts";
import { allConcepts, conceptsIn, conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { valueType } from "../../../values/registry.ts";
import { cueOf, naming, wordsOfName } from "../annotate/cues.ts";

/** Whether a header only numbers its column: "c2", or "fact_2" beside "fact_1". */
export function isMeaningless(name: string, header: string[]): boolean {
  const stemOf = (column: string): string => snakeCase(column).replace(/_?\d+$/, "");
  const stem = stemOf(name);
  const isNumbered = stem !== snakeCase(name) && header.some((other) => other !== name && stemOf(other) === stem);
  return (
    /^(?:\p{L}|col(?:umn)?|attr(?:ibute)?|field|value|text)?$/u.test(stem) ||
    (isNumbered && conceptsOf(stem).length === 0)
  );
}

/** How well a header or label says that its values are of a type, from 0 to 1. */
export function namesType(label: string, type: string): number {
  const isItsConcept = type !== "text" && conceptsIn(label)?.concepts[0].type === type;
  return Math.max(naming(wordsOfName(label), cueOf({ name: type, type })), isItsConcept ? 0.5 : 0);
}

/** A label, unless it is only short for a type's name, as "Tel." is. */
export function nameFromLabel(label: string, type: string): string {
  const name = snakeCase(label);
  const isShort = name.length <= 4 && name !== type && valueType(type).labels?.split(" ").includes(name);
  return isShort ? nameFromValues(type, []) : name;
}

/** The concept that has most of the values among its usual ones, or else the first concept of the type. */
export function nameFromValues(type: string, values: string[]): string {
  const concepts = [...allConcepts().values()].filter((concept) => concept.type === type);
  const known = concepts.find(({ examples }) => {
    const usual = new Set(examples.map(fold));
    return share(values, (value) => usual.has(fold(value))) >= 0.5;
  });
  // The first concepts of these types, such as a rating and a founder, are no likelier than the others.
  return known?.name ?? (type === "money" || type === "text" ? concepts[0].name : snakeCase(type));
}
