import { anyOf, matching } from "../recognise/finders.ts";
import type { ValueType } from "../types.ts";

const ISBN_13 = String.raw`97[89](?:[ -]?\d){10}`;
const ISBN_10 = String.raw`\d(?:-?\d){8}-?[\dXx]`;

/** An ISBN, EAN or UPC as 14 digits, if its check digit is right: so a typo is not taken for another edition. */
export function tradeNumber(text: string): string | undefined {
  const digits = text.replace(/[- ]/g, "").toUpperCase();
  if (/^\d{9}[\dX]$/.test(digits) && weighted(digits, (place) => 10 - place) % 11 === 0) {
    const body = `0978${digits.slice(0, 9)}`;
    return body + check(body);
  }
  if (!/^\d{12,14}$/.test(digits)) return undefined;
  const padded = digits.padStart(14, "0");
  return check(padded.slice(0, 13)) === Number(padded[13]) ? padded : undefined;
}

function weighted(digits: string, weight: (place: number) => number): number {
  let total = 0;
  for (let place = 0; place < digits.length; place++)
    total += (digits[place] === "X" ? 10 : Number(digits[place])) * weight(place);
  return total;
}

function check(body: string): number {
  return (10 - (weighted(body, (place) => (place % 2 ? 1 : 3)) % 10)) % 10;
}

/** A wrong check digit is still an ISBN, misprinted. */
const find = anyOf(
  matching(ISBN_13, ([text]) => (tradeNumber(text) ? 0.99 : 0.7)),
  matching(`(?<!-)${ISBN_10}`, ([text]) => (tradeNumber(text) ? 0.85 : 0.25)),
);

export const isbn: ValueType = {
  name: "isbn",
  labels: "isbn ean",
  find,
  spot: { gate: new RegExp(ISBN_13), least: 0.9, patterns: [String.raw`\b${ISBN_13}\b`] },
  looks: new RegExp(`^${ISBN_13}$`),
  identify: tradeNumber,
};
