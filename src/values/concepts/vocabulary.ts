// The vocabulary: what columns are commonly about, after schema.org's properties, and the words for each.
// It is evidence and never a veto. An entry in tables/ reads:
//
//   name type [list]: other English words, with schema.org's and Open Graph's
//     German | French | Spanish | Italian | Portuguese | Dutch | Polish | Russian | Japanese | Chinese
//     ~ words or concepts that sometimes stand for it
//     = some of its usual values
import { lazily } from "../../core/lazily.ts";
import { type Concept, conceptIndex, conceptList } from "../precomputed/concepts.ts";
import { keysOf, stretchesOf, termsOf } from "./terms.ts";

export type { Concept };

/** The concepts that a label speaks of, by the longest phrase of the vocabulary in it. */
export interface ConceptMatch {
  /** The likeliest first. */
  concepts: readonly Concept[];
  /** How much of the label the phrase is: 1 for "Preis", 0.5 for "price box". */
  share: number;
}

const list = lazily(conceptList);
const index = lazily(conceptIndex);

export const allConcepts: () => ReadonlyMap<string, Concept> = lazily(
  () => new Map(list().map((concept) => [concept.name, concept])),
);

/** The concepts that a whole label may mean, the likeliest first: "Größe" is a height or a size. */
export function conceptsOf(label: string): readonly Concept[] {
  return lookUp(keysOf(termsOf(label))) ?? [];
}

/** The same for a label with other words in it: "prodprice", "product-card__old-price", "Revenue (ttm)". */
export function conceptsIn(label: string): ConceptMatch | undefined {
  const terms = termsOf(label);
  for (const { keys, size } of stretchesOf(terms)) {
    const found = lookUp(keys);
    if (found) return { concepts: found, share: size / terms.length };
  }
  return undefined;
}

/** Whether two labels may mean one concept, as "Team" and "Verein" do. */
export function shareConcept(a: string, b: string): boolean {
  const others = conceptsOf(b);
  return conceptsOf(a).some((concept) => others.includes(concept));
}

function lookUp(keys: string[]): Concept[] | undefined {
  for (const key of keys) if (Object.hasOwn(index(), key)) return index()[key].map((at) => list()[at]);
  return undefined;
}
