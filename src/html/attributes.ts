import { InputError } from "../core/errors.ts";
import { MAX_ATTRIBUTES } from "./limits.ts";

export interface HtmlAttribute {
  name: string;
  value: string;
}

export const NO_ATTRIBUTES: HtmlAttribute[] = [];

export function attributeValue(attributes: readonly HtmlAttribute[], name: string): string | undefined {
  for (let at = 0; at < attributes.length; at++) if (attributes[at].name === name) return attributes[at].value;
  return undefined;
}

/** One of 30 bits, by the first character of an attribute's name. */
export function initialBit(code: number): number {
  return 1 << (code % 30);
}

/** In place of the initials, where a name is not written as it is read: in ASCII and in lower case. */
export const ANY_ATTRIBUTE = -1;

export function tooManyAttributes(): InputError {
  return new InputError(`has a tag with more than the limit of ${MAX_ATTRIBUTES} attributes`);
}
