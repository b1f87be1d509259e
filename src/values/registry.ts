// The one list of value types. Typing, learning, matching, linkage, repair and the exports all go by it.
import { share } from "../core/collections.ts";
import { city, postcode, region, streetAddress } from "./types/address.ts";
import { country } from "./types/country.ts";
import { date, year } from "./types/date.ts";
import { duration } from "./types/duration.ts";
import { email } from "./types/email.ts";
import { isbn } from "./types/isbn.ts";
import { length, percent, weight } from "./types/measures.ts";
import { money } from "./types/money.ts";
import { number } from "./types/number.ts";
import { organisation } from "./types/organisation.ts";
import { person } from "./types/person.ts";
import { phone } from "./types/phone.ts";
import { text } from "./types/text.ts";
import { time } from "./types/time.ts";
import { image, url } from "./types/url.ts";
import type { ColumnType, ValueType } from "./types.ts";

export const VALUE_TYPES: readonly ValueType[] = [
  ...[text, number, money, length, weight, percent, duration, date, time, year],
  ...[person, organisation, streetAddress, city, region, postcode, country, phone, email, url, image, isbn],
];

/** The names of the types that a schema can ask for: text, and those that can be found inside it. */
export const SCHEMA_TYPES: readonly string[] = VALUE_TYPES.filter(
  (type) => type === text || type.find || type.load,
).map(({ name }) => name);

const BY_NAME = new Map([
  ...VALUE_TYPES.map((type) => [type.name, type] as const),
  ["integer", number],
  ["decimal", number],
]);

/** By its name or that of its columns. The type of a user's own recogniser is text. */
export function valueType(name: string): ValueType {
  return BY_NAME.get(name) ?? text;
}

/** The type that half of these values look like, if any. */
export function lookalikeType(values: readonly string[]): ValueType | undefined {
  return VALUE_TYPES.findLast(({ looks }) => looks && share(values, (value) => looks.test(value)) >= 0.5);
}

/** How far apart two normal forms are, from 0 (the same) to 1 (nothing in common). */
export function distance(type: ColumnType, a: string, b: string): number {
  return a === b ? 0 : (valueType(type).compare?.(a, b) ?? 1);
}
