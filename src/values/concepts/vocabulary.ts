// The vocabulary: what columns are commonly about, after schema.org's properties, and the words for each.
// It is evidence and never a veto. An entry in tables/ reads:
//
//   name type [list]: other English words, with schema.org's and Open Graph's
//     German | French | Spanish | Italian | Portuguese | Dutch | Polish | Russian | Japanese | Chinese
//     ~ words or concepts that sometimes stand for it
//     = some of its usual values
import { addTo } from "../../core/collections.ts";
import { GENERAL } from "./tables/general.ts";
import { LIVING } from "./tables/living.ts";
import { PLACES } from "./tables/places.ts";
import { TRADE } from "./tables/trade.ts";
import { WORKS } from "./tables/works.ts";
import { keysOf, stretchesOf, termsOf } from "./terms.ts";

export interface Concept {
  /** A column name, such as "old_price". */
  name: string;
  /** One of a schema's types. */
  type: string;
  /** Whether a thing often has several. */
  list: boolean;
  /** In English. The first is its name. */
  words: string[];
  /** By language, in the order above. */
  translations: string[][];
  /** Words, and names of concepts, that sometimes stand for it. */
  hints: string[];
  examples: string[];
}

/** The concepts that a label speaks of, by the longest phrase of the vocabulary in it. */
export interface ConceptMatch {
  /** The likeliest first. */
  concepts: readonly Concept[];
  /** How much of the label the phrase is: 1 for "Preis", 0.5 for "price box". */
  share: number;
}

const NAMED_TYPES = ["person", "organisation", "city"];

let concepts: Map<string, Concept> | undefined;
let index: Map<string, Concept[]> | undefined;

export function allConcepts(): ReadonlyMap<string, Concept> {
  concepts ??= new Map(
    [GENERAL, TRADE, WORKS, LIVING, PLACES]
      .flatMap((table) => table.trim().split(/\n(?! )/))
      .map(parseEntry)
      .map((concept) => [concept.name, concept]),
  );
  return concepts;
}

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
  index ??= buildIndex();
  for (const key of keys) if (index.has(key)) return index.get(key);
  return undefined;
}

/** A word means first the concept that it names, then those that it is English for. */
function buildIndex(): Map<string, Concept[]> {
  const built = new Map<string, Concept[]>();
  const tiers: ((concept: Concept) => string[])[] = [
    ({ name }) => [name],
    ({ words }) => words,
    ({ translations }) => translations.flat(),
  ];
  for (const wordsOf of tiers)
    for (const concept of allConcepts().values())
      for (const word of wordsOf(concept))
        for (const key of keysOf(termsOf(word))) if (!built.get(key)?.includes(concept)) addTo(built, key, concept);
  return built;
}

function parseEntry(entry: string): Concept {
  const [head, translations, ...notes] = entry.split("\n  ");
  const [signature, english] = head.split(":");
  const [name, type, list] = signature.split(" ");
  const items = (text = ""): string[] => (text.trim() === "" ? [] : text.trim().split(", "));
  const note = (mark: string): string[] => items(notes.find((line) => line.startsWith(mark))?.slice(1));
  const words = [name.replaceAll("_", " "), ...items(english)];
  // A "seller name" is the seller, and not what the page's entity is called.
  if (NAMED_TYPES.includes(type)) words.push(`${words[0]} name`);
  return {
    name,
    type,
    list: list !== undefined,
    words: [...new Set(words)],
    translations: translations.split("|").map((language) => items(language)),
    hints: note("~"),
    examples: note("="),
  };
}
