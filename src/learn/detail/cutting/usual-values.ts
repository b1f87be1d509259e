import { commonest, count } from "../../../core/collections.ts";
import { fold } from "../../../core/text.ts";
import { allConcepts, type Concept } from "../../../values/concepts/vocabulary.ts";

let byValue: Map<string, Concept> | undefined;

/** The concept among whose usual values most of these are, and their share: "Endangered (EN)" is a status. */
export function conceptOfValues(values: readonly string[]): { concept?: Concept; share: number } {
  byValue ??= new Map(
    [...allConcepts().values()].flatMap((concept) => concept.examples.map((one) => [fold(one), concept] as const)),
  );
  const concepts = values.flatMap((value) => byValue?.get(fold(value.split(/ \| | \(/)[0])) ?? []);
  const concept = commonest(concepts);
  return { concept, share: count(concepts, (other) => other === concept) / Math.max(1, values.length) };
}
