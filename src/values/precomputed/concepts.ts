// The vocabulary's tables, parsed and indexed.
import { addTo } from "../../core/collections.ts";
import { GENERAL } from "../concepts/tables/general.ts";
import { LIVING } from "../concepts/tables/living.ts";
import { PLACES } from "../concepts/tables/places.ts";
import { TRADE } from "../concepts/tables/trade.ts";
import { WORKS } from "../concepts/tables/works.ts";
import { keysOf, termsOf } from "../concepts/terms.ts";

export interface Concept {
  /** A column name, such as "old_price". */
  name: string;
  /** One of a schema's types. */
  type: string;
  /** Whether a thing often has several. */
  list: boolean;
  /** In English. The first is its name. */
  words: string[];
  /** By language, in the order of the tables. */
  translations: string[][];
  /** Words, and names of concepts, that sometimes stand for it. */
  hints: string[];
  examples: string[];
}

const NAMED_TYPES = ["person", "organisation", "city"];

export function conceptList(): Concept[] {
  const entries = [GENERAL, TRADE, WORKS, LIVING, PLACES].flatMap((table) => table.trim().split(/\n(?! )/));
  return [...new Map(entries.map(parseEntry).map((concept) => [concept.name, concept])).values()];
}

/** From a word's key to places in that list: first the concept that it names, then those that it is English for. */
export function conceptIndex(): Record<string, number[]> {
  const index = new Map<string, number[]>();
  const tiers: ((concept: Concept) => string[])[] = [
    ({ name }) => [name],
    ({ words }) => words,
    ({ translations }) => translations.flat(),
  ];
  const concepts = conceptList();
  for (const wordsOf of tiers)
    for (const [at, concept] of concepts.entries())
      for (const word of wordsOf(concept))
        for (const key of keysOf(termsOf(word))) if (!index.get(key)?.includes(at)) addTo(index, key, at);
  return Object.fromEntries(index);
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
