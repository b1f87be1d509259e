import { decodeHTMLAttribute } from "entities/decode";
import { InputError } from "../errors.ts";
import { codeAt, EQUALS, endsName, GREATER_THAN, isSpace, lowerAscii, SLASH } from "./characters.ts";
import { MAX_ATTRIBUTES } from "./limits.ts";

export interface HtmlAttribute {
  name: string;
  value: string;
}

/** The attributes in what follows a tag's name, up to and with its `>`. */
export function parseAttributes(source: string): HtmlAttribute[] {
  const attributes: HtmlAttribute[] = [];
  scanAttributes(source, 0, attributes);
  return attributes;
}

/**
 * Passes over a tag from the end of its name, and gives the place of its `>`, or of its `/>` if it closes itself.
 * Gives -1 where the text ends first.
 */
export function scanAttributes(html: string, from: number, found?: HtmlAttribute[]): number {
  const { length } = html;
  for (let at = from, seen = 0; at < length; ) {
    const code = codeAt(html, at);
    if (code === GREATER_THAN || (code === SLASH && codeAt(html, at + 1) === GREATER_THAN)) return at;
    const nameStart = at++;
    if (code === SLASH || isSpace(code)) continue;
    if (++seen > MAX_ATTRIBUTES) throw tooManyAttributes();
    while (at < length && !endsName(codeAt(html, at)) && codeAt(html, at) !== EQUALS) at++;
    const nameEnd = at;
    at = skipSpace(html, at);
    let valueStart = at;
    let valueEnd = at;
    if (codeAt(html, at) === EQUALS) {
      valueStart = skipSpace(html, at + 1);
      const quote = codeAt(html, valueStart);
      const quoted = quote === 0x22 || quote === 0x27;
      valueEnd = quoted ? html.indexOf(String.fromCharCode(quote), ++valueStart) : unquotedEnd(html, valueStart);
      if (valueEnd < 0) return -1;
      at = quoted ? valueEnd + 1 : valueEnd;
    }
    if (found) add(found, html.slice(nameStart, nameEnd), html.slice(valueStart, valueEnd));
  }
  return -1;
}

function skipSpace(html: string, from: number): number {
  let at = from;
  while (isSpace(codeAt(html, at))) at++;
  return at;
}

function unquotedEnd(html: string, from: number): number {
  for (let at = from; at < html.length; at++) {
    const code = codeAt(html, at);
    if (code === GREATER_THAN || isSpace(code)) return at;
  }
  return -1;
}

/** The first of several attributes with one name counts. */
function add(found: HtmlAttribute[], written: string, value: string): void {
  const name = lowerAscii(written);
  for (const earlier of found) if (earlier.name === name) return;
  found.push({ name, value: value.includes("&") ? decodeHTMLAttribute(value) : value });
}

export function tooManyAttributes(): InputError {
  return new InputError(`has a tag with more than the limit of ${MAX_ATTRIBUTES} attributes`);
}
