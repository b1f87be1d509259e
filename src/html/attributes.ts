import { decodeHTMLAttribute } from "entities/decode";
import { InputError } from "../core/errors.ts";
import { lowerAscii, withLineFeeds } from "./characters.ts";
import { MAX_ATTRIBUTES } from "./limits.ts";

export interface HtmlAttribute {
  name: string;
  value: string;
}

export const NO_ATTRIBUTES: HtmlAttribute[] = [];

const ATTRIBUTE = /([^\t\n\f />][^\t\n\f />=]*)(?:[\t\n\f ]*=[\t\n\f ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f >]*)))?/g;

/** The attributes in what lies between a tag's name and its `>`. The first of several with one name counts. */
export function parseAttributes(written: string): HtmlAttribute[] {
  const source = withLineFeeds(written);
  const found: HtmlAttribute[] = [];
  ATTRIBUTE.lastIndex = 0;
  for (let match = ATTRIBUTE.exec(source); match; match = ATTRIBUTE.exec(source)) {
    const name = lowerAscii(match[1]);
    const value = match[2] ?? match[3] ?? match[4] ?? "";
    if (attributeValue(found, name) === undefined)
      found.push({ name, value: value.includes("&") ? decodeHTMLAttribute(value) : value });
  }
  return found;
}

export function attributeValue(attributes: readonly HtmlAttribute[], name: string): string | undefined {
  for (let at = 0; at < attributes.length; at++) if (attributes[at].name === name) return attributes[at].value;
  return undefined;
}

/** One of 32 bits, by the first character of an attribute's name in either case. */
export function initialBit(code: number): number {
  return 1 << (code % 32);
}

export function tooManyAttributes(): InputError {
  return new InputError(`has a tag with more than the limit of ${MAX_ATTRIBUTES} attributes`);
}
