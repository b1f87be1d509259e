// Whether a header or a label names a field.

import type { SchemaField } from "../../../core/schema.ts";
import { snakeCase, words } from "../../../core/text.ts";
import { conceptsIn } from "../../../values/concepts/vocabulary.ts";
import { valueType } from "../../../values/registry.ts";

const PROSE =
  /description|summary|synopsis|overview|abstract|body|text|notes?|comment|review|bio|ingredients|instructions/;

/** The words that may announce a field: its name's own, and weaker ones that go with its name or type. */
export interface Cue {
  own: string[];
  related: string[];
  /** Whether the name asks for sentences. */
  isProse: boolean;
  /** What a number of this name looks like. */
  looks?: RegExp;
}

export function cueOf({ name, type, aliases = [] }: SchemaField): Cue {
  const concept = conceptsIn(name)?.concepts[0];
  const phrases = [
    ...aliases,
    ...(concept ? [...concept.words, ...concept.hints, ...concept.translations.flat()] : []),
  ];
  const synonyms = phrases.map(words).flatMap((phrase) => (phrase.length === 1 ? phrase : []));
  return {
    own: wordsOfName(name),
    related: [...synonyms, ...(valueType(type).labels?.split(" ") ?? [])],
    isProse: PROSE.test(name.toLowerCase()),
    looks: type === "number" && concept?.name === "rating" ? /^\d[.,]\d\d?$/ : undefined,
  };
}

export function wordsOfName(name: string): string[] {
  return words(snakeCase(name));
}

/** From 0 to 1. "list price" names `price` less well than "price" does. */
export function naming(label: string[], { own, related }: Cue): number {
  const telling = label.filter((word) => word.length > 1 && !/^\d+$/.test(word));
  const matched = telling.filter((word) => own.some((other) => sameStem(word, other))).length;
  if (matched > 0) return 0.4 + (0.6 * matched) / Math.max(telling.length, own.length);
  const akin = telling.filter((word) => related.includes(word)).length;
  return akin > 0 ? 0.25 + (0.25 * akin) / telling.length : 0;
}

/** "bed" and "bedrooms", "directed" and "director", "Höhe" and "hoehe"; not "country" and "county". */
function sameStem(a: string, b: string): boolean {
  const [short, long] = [a, b]
    .map((word) => word.replace(/(?<=[aou])e/g, "").replace(/(?<=...)(?:ings?|ed|or|er|e?s)$/, ""))
    .sort((x, y) => x.length - y.length);
  return short === long || (short.length >= 3 && long.startsWith(short));
}
