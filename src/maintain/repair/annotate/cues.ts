// Whether a header or a label names a field.

import type { SchemaField } from "../../../core/schema.ts";
import { snakeCase, words } from "../../../core/text.ts";
import { valueType } from "../../../values/registry.ts";

const SYNONYMS = [
  "title name headline heading",
  "description summary synopsis overview about details",
  "reference ref sku code id",
  "company employer",
  "category genre type kind",
  "author writer",
  "location place where",
  "servings serves yield portions",
  "bedrooms beds bd br",
  "bathrooms baths ba",
  "rooms zimmer zi pieces",
  "area size sq sqft sqm qm m2 flache flaeche wohnflache surface",
  "mileage odometer miles mi km",
  "calories energy kcal cal",
  "rating stars score",
  "reviews votes ratings",
  "old was original regular rrp",
  "start from begins",
  "end until closes closing deadline",
].map((group) => group.split(" "));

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

export function cueOf({ name, type }: SchemaField): Cue {
  const own = wordsOfName(name);
  const synonyms = SYNONYMS.filter((group) => group.some((word) => own.includes(word))).flat();
  const related = [...synonyms, ...(valueType(type).labels?.split(" ") ?? [])];
  const isRating = type === "number" && [...own, ...synonyms].includes("rating");
  return { own, related, isProse: PROSE.test(name.toLowerCase()), looks: isRating ? /^\d[.,]\d\d?$/ : undefined };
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
