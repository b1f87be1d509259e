// Text that a field's name says enough about: a schema has no type for a stock code or a dose.
import { DIGITS } from "../number.ts";
import { anyOf, matching } from "./finders.ts";
import type { Find } from "./model.ts";

const GROUPS = String.raw`[A-Z\d]{1,20}(?:[-_./][A-Z\d]{1,20}){0,5}`;

/** Capitals and digits, with some of each: "HX-1042", "B1.12", "7K22". */
export const findCode: Find = matching(`(?<!-)${GROUPS}`, ([text]) =>
  /\d/.test(text) && /[A-Z]/.test(text) && text.length > 2 ? 0.7 : 0,
);

/** "MATH 101". Only a field that asks for a code gets these, since "ISO 9001" and "BMW 320" look the same. */
const findSpacedCode = matching(String.raw`(?<!-)${GROUPS} \d{3}[\d-]{0,20}`, ([text]) =>
  /[A-Z]/.test(text) ? 0.7 : 0,
);

const findDoi = matching(String.raw`10\.\d{4,9}/[^\s"<>¦]*[^\s"<>¦.,;)]`, 0.95);
const findPages = matching(String.raw`\d{1,5} ?[-–] ?\d{1,5}`, 0.7);
const findContent = matching(`${DIGITS} ?(?:[mµμk]?g|mcg|[mcd]?[lL]|(?:fl\\.? )?oz|I[UE]|[KMGT]B|m?Ah|k?Wh?|%)`, 0.7);

/** By the last word of the name: "flight_code" is a code, and "code_of_conduct" is not. */
const BY_NAME: [names: string, find: Find][] = [
  ["sku code ref reference id mpn vin asin serial vat", anyOf(findCode, findSpacedCode)],
  ["doi", findDoi],
  ["pages", findPages],
  ["strength dose dosage volume capacity storage memory abv", findContent],
];

export function finderNamed(words: readonly string[]): Find | undefined {
  return BY_NAME.find(([names]) => names.split(" ").includes(words.at(-1) ?? ""))?.[1];
}
