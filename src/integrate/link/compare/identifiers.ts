// Which columns hold codes that name one thing each.
import { share, spread } from "../../../core/collections.ts";
import { VALUE_TYPES } from "../../../values/registry.ts";

/** Contact details look like codes, but one thing has several and changes them. */
const CONTACT = /phone|tel(?:_|$)|fax|mobile|zip|post|plz/;
const PHONE = /^\+|^\(?\d{2,5}\)?[-./ ] ?\d{3,4}[-./ ]?\d{3,5}$/;

const IDENTIFYING = VALUE_TYPES.flatMap(({ identify }) => identify ?? []);

/** How a column's values name their things, if they are of a type that does, such as ISBNs. */
export function identifierOf(
  values: readonly (string | undefined)[],
): ((text: string) => string | undefined) | undefined {
  const sample = spread(values.filter(Boolean) as string[], 50);
  return IDENTIFYING.find((identify) => {
    // Most columns are of no such type, which their first values show.
    let left = sample.length;
    return left > 0 && sample.every((text) => identify(text) || --left / sample.length >= 0.7);
  });
}

/** Whether a column's values look like identifiers: one word each, with a digit in it. */
export function looksLikeCodes(name: string, values: string[]): boolean {
  const sample = spread(values, 100);
  const code = (value: string): boolean => /^[\p{L}\d][\p{L}\d./_-]{3,39}$/u.test(value) && /\d/.test(value);
  return !CONTACT.test(name) && share(sample, code) >= 0.8 && share(sample, (value) => PHONE.test(value)) < 0.5;
}

/** Numbers are identifiers only by their column's name: most are amounts. */
export function namesCode(name: string): boolean {
  return /(?:^|_)(?:id|sku|code|isbn|ean|upc|gtin|mpn|ref|reference)(?:_|\d|$)/.test(name);
}
