// A page as it is written, in UTF-8. Most of it is never read, so a part is decoded only when it is asked for.
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { attributeValue, type HtmlAttribute } from "./attributes.ts";
import { AMPERSAND, codeAt, hashOn, isXmlSpace, lowerAscii } from "./characters.ts";

/** Flags of a text or comment: it may hold more than whitespace; `&` in it is no character reference. */
export const VISIBLE = 1;
export const RAW_TEXT = 2;

/** An attribute is four places: where its name begins and ends, and where its value does. */
export const ATTRIBUTE_PLACES = 4;

/** Whether a part may differ from what it stands for. */
const ENCODED = /[&\r\x80-\xff]/;
const NOT_ASCII = /[\x80-\xff]/;

export class PageSource {
  /** A character for each byte. Markup is ASCII, so this can be searched as it is. */
  readonly written: string;
  /** The places of all attributes, in the order in which they are written. */
  attributePlaces: Int32Array = new Int32Array(0);

  constructor(bytes: Buffer = Buffer.alloc(0)) {
    this.written = bytes.toString("latin1");
  }

  /** With every line end as a line feed, as the standard reads it. */
  characters(from: number, to: number): string {
    return decode(this.written.slice(from, to));
  }

  /** A text or a comment. */
  data(from: number, to: number, flags: number): string {
    const part = this.written.slice(from, to);
    if (!ENCODED.test(part)) return part;
    return flags === VISIBLE && part.includes("&") ? decodeHTML(decode(part)) : decode(part);
  }

  /** The `openingHash` of a text, unless its opening has to be decoded. */
  opening(from: number, to: number, count: number): number | undefined {
    let hash = 0;
    for (let at = from, left = count; at < to && left > 0; at++) {
      const code = codeAt(this.written, at);
      if (isXmlSpace(code)) continue;
      if (code === AMPERSAND || code >= 0x80) return undefined;
      hash = hashOn(hash, code);
      left--;
    }
    return hash;
  }

  /** The attributes in a range of `attributePlaces`. The first of several with one name counts. */
  attributes(from: number, to: number): HtmlAttribute[] {
    const places = this.attributePlaces;
    const found: HtmlAttribute[] = [];
    for (let at = from; at < to; at += ATTRIBUTE_PLACES) {
      const name = lowerAscii(this.characters(places[at], places[at + 1]));
      if (attributeValue(found, name) === undefined) found.push({ name, value: this.#value(at) });
    }
    return found;
  }

  /** One of them, where all their names are written in ASCII and in lower case. */
  attribute(from: number, to: number, name: string): string | undefined {
    const places = this.attributePlaces;
    for (let at = from; at < to; at += ATTRIBUTE_PLACES) {
      if (places[at + 1] - places[at] === name.length && this.written.startsWith(name, places[at]))
        return this.#value(at);
    }
    return undefined;
  }

  #value(at: number): string {
    const part = this.written.slice(this.attributePlaces[at + 2], this.attributePlaces[at + 3]);
    if (!ENCODED.test(part)) return part;
    return part.includes("&") ? decodeHTMLAttribute(decode(part)) : decode(part);
  }
}

function decode(part: string): string {
  const text = NOT_ASCII.test(part) ? Buffer.from(part, "latin1").toString() : part;
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
