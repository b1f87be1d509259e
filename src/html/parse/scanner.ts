// The HTML standard's tokenizer (section 13.2.5). It makes no strings: a token is a range of the page.
// parse.test.ts proves that the tree is the one that parse5 builds alone.
import { TokenizerMode } from "parse5";
import { InputError } from "../../core/errors.ts";
import { ANY_ATTRIBUTE, initialBit, tooManyAttributes } from "../attributes.ts";
import { isLetter, isSpace, lowerAscii } from "../characters.ts";
import { MAX_ATTRIBUTES, MAX_NODES } from "../limits.ts";
import { ATTRIBUTE_PLACES, type PageSource, RAW_TEXT, VISIBLE } from "../source.ts";
import { knownTag, type Tag, tagNamed } from "../tags.ts";
import type { Builder, Mode } from "./builder.ts";
import { rawTextEnd } from "./raw-text.ts";

const FORM_FEED = 0x0c;
const DOUBLE_QUOTE = 0x22;
const QUOTE = 0x27;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;

// The classes of a byte, as bits.
const SPACE = 1;
/** A form feed is whitespace in HTML, but not in XPath. */
const XML_SPACE = 2;
const ENDS_TAG_NAME = 4;
const ENDS_NAME = 8;
const ENDS_VALUE = 16;
/** A capital, or a part of a character beyond ASCII. */
const RESPELLED = 32;

const CLASSES = new Uint8Array(256).map((_, code) => {
  if (isSpace(code)) return SPACE | (code === FORM_FEED ? 0 : XML_SPACE) | ENDS_TAG_NAME | ENDS_NAME | ENDS_VALUE;
  if (code === GREATER_THAN || code === 0) return ENDS_TAG_NAME | ENDS_NAME | ENDS_VALUE;
  if (code === SLASH) return ENDS_TAG_NAME | ENDS_NAME;
  if (code === EQUALS) return ENDS_NAME;
  return code >= 0x80 || (code >= 0x41 && code <= 0x5a) ? RESPELLED : 0;
});

const COMMENT_END = /--!?>|(?:--!|--?)?$/g;

/** These serve every page of ordinary size in turn. */
const SHARED_CODES = new Uint8Array(2 ** 21);
const SHARED_PLACES = new Int32Array(ATTRIBUTE_PLACES * 2 ** 15);

/** NULs stand for the end. */
function codesOf(bytes: Buffer): Uint8Array {
  const size = bytes.length + 3;
  const codes = size <= SHARED_CODES.length ? SHARED_CODES : new Uint8Array(size);
  codes.set(bytes);
  return codes.fill(0, bytes.length, size);
}

/** Reads a page that has no NUL. */
export class Scanner {
  readonly #source: PageSource;
  readonly #html: string;
  readonly #codes: Uint8Array;
  readonly #length: number;
  readonly #builder: Builder;
  readonly #customTags = new Map<string, Tag>();
  #placesUsed = 0;
  /** Of the attributes that were last read. */
  #initials = 0;

  constructor(bytes: Buffer, source: PageSource, builder: Builder) {
    this.#source = source;
    this.#html = source.written;
    this.#codes = codesOf(bytes);
    this.#length = bytes.length;
    this.#builder = builder;
  }

  run(): void {
    const source = this.#source;
    source.attributePlaces = SHARED_PLACES;
    for (let at = 0; at < this.#length; ) at = this.#next(at);
    this.#builder.end();
    source.attributePlaces = source.attributePlaces.slice(0, this.#placesUsed);
  }

  /** Reads a text and the markup after it. Like the methods that it calls, it gives the place where it stopped. */
  #next(start: number): number {
    const codes = this.#codes;
    const nonBlank = pass(codes, XML_SPACE, start);
    let open = codes[nonBlank] === LESS_THAN ? nonBlank : this.#find("<", nonBlank);
    while (codes[open] !== 0 && !opensMarkup(codes, open)) open = this.#find("<", open + 1);
    const closing = codes[open + 1] === SLASH;
    const name = closing ? open + 2 : open + 1;
    const form = open > nonBlank ? VISIBLE : 0;
    if (!isLetter(codes[name])) return this.#other(start, open, form);
    if (open > start) this.#builder.text(start, open, form);
    return this.#tag(name, closing);
  }

  #tag(start: number, closing: boolean): number {
    const codes = this.#codes;
    const nameEnd = reach(codes, ENDS_TAG_NAME, start + 1);
    const firstPlace = this.#placesUsed;
    this.#initials = 0;
    const close = codes[nameEnd] === GREATER_THAN ? nameEnd : this.#attributes(nameEnd);
    if (codes[close] === 0) return close;
    const selfClosing = codes[close] === SLASH;
    const end = close + (selfClosing ? 2 : 1);
    const tag = knownTag(codes, start, nameEnd) ?? this.#customTag(start, nameEnd);
    if (closing) {
      this.#builder.endTag(tag);
      return end;
    }
    const mode = this.#builder.startTag(tag, firstPlace, this.#placesUsed, this.#initials, selfClosing);
    return mode === TokenizerMode.DATA ? end : this.#rawText(end, tag.name, mode);
  }

  #customTag(start: number, end: number): Tag {
    const name = lowerAscii(this.#source.characters(start, end));
    if (!this.#customTags.has(name)) this.#customTags.set(name, tagNamed(name));
    return this.#customTags.get(name) as Tag;
  }

  /** Stops at the tag's `>` or `/>`, or at the end of the page. */
  #attributes(from: number): number {
    const codes = this.#codes;
    let at = from;
    let initials = 0;
    for (let seen = 0; codes[at] !== GREATER_THAN && codes[at] !== 0; ) {
      const code = codes[at];
      if (code === SLASH && codes[at + 1] === GREATER_THAN) break;
      const name = at++;
      if (code === SLASH || CLASSES[code] & SPACE) continue;
      if (++seen > MAX_ATTRIBUTES) throw tooManyAttributes();
      let classes = CLASSES[code];
      while ((CLASSES[codes[at]] & ENDS_NAME) === 0) classes |= CLASSES[codes[at++]];
      initials |= classes & RESPELLED ? ANY_ATTRIBUTE : initialBit(code);
      const nameEnd = at;
      at = pass(codes, SPACE, at);
      let value = at;
      let valueEnd = at;
      if (codes[at] === EQUALS) {
        value = pass(codes, SPACE, at + 1);
        const quote = codes[value] === DOUBLE_QUOTE ? '"' : codes[value] === QUOTE ? "'" : undefined;
        valueEnd = quote ? this.#find(quote, ++value) : reach(codes, ENDS_VALUE, value);
        at = quote && codes[valueEnd] !== 0 ? valueEnd + 1 : valueEnd;
      }
      this.#note(name, nameEnd, value, valueEnd);
    }
    this.#initials = initials;
    return at;
  }

  #note(name: number, nameEnd: number, value: number, valueEnd: number): void {
    const at = this.#placesUsed;
    let places = this.#source.attributePlaces;
    if (at === places.length) {
      if (at === ATTRIBUTE_PLACES * MAX_NODES)
        throw new InputError(`has more than the limit of ${MAX_NODES} attributes`);
      places = new Int32Array(Math.min(2 * at, ATTRIBUTE_PLACES * MAX_NODES));
      places.set(this.#source.attributePlaces);
      this.#source.attributePlaces = places;
    }
    places[at] = name;
    places[at + 1] = nameEnd;
    places[at + 2] = value;
    places[at + 3] = valueEnd;
    this.#placesUsed = at + ATTRIBUTE_PLACES;
  }

  /** The place of the next such text, or the end. */
  #find(text: string, from: number): number {
    const found = this.#html.indexOf(text, from);
    return found < 0 ? this.#length : found;
  }

  #rawText(start: number, tag: string, mode: Mode): number {
    const end = mode === TokenizerMode.PLAINTEXT ? this.#length : rawTextEnd(this.#html, start, tag);
    if (end > start) this.#builder.text(start, end, mode === TokenizerMode.RCDATA ? VISIBLE : VISIBLE | RAW_TEXT);
    return end;
  }

  /** A text, and after it anything but a tag. */
  #other(start: number, open: number, form: number): number {
    const html = this.#html;
    const builder = this.#builder;
    // The standard drops it, so the text may go on.
    if (html.startsWith("</>", open)) {
      if (open > start) builder.fullText(start, open, form);
      return open + 3;
    }
    if (open > start) builder.text(start, open, form);
    if (open === this.#length) return open;
    if (html.startsWith("<!--", open)) return this.#comment(open + 4);
    if (html.startsWith("<![CDATA[", open) && builder.inForeignContent) {
      const close = this.#find("]]>", open);
      if (close > open + 9) builder.fullText(open + 9, close, VISIBLE | RAW_TEXT);
      return close + 3;
    }
    const close = this.#find(">", open);
    if (/^<!doctype/i.test(html.slice(open, close))) builder.doctype(this.#source.characters(open, close + 1));
    else builder.comment(html[open + 1] === "?" ? open + 1 : open + 2, close);
    return close + 1;
  }

  #comment(start: number): number {
    const html = this.#html;
    const abrupt = html.startsWith(">", start) ? 1 : html.startsWith("->", start) ? 2 : 0;
    COMMENT_END.lastIndex = start;
    this.#builder.comment(start, abrupt > 0 ? start : (COMMENT_END.exec(html) as RegExpExecArray).index);
    return abrupt > 0 ? start + abrupt : COMMENT_END.lastIndex;
  }
}

function opensMarkup(codes: Uint8Array, open: number): boolean {
  const code = codes[open + 1];
  return isLetter(code) || (code === SLASH ? codes[open + 2] !== 0 : code === 0x21 || code === 0x3f);
}

/** The place of the next byte of a class. */
function reach(codes: Uint8Array, wanted: number, from: number): number {
  let at = from;
  while ((CLASSES[codes[at]] & wanted) === 0) at++;
  return at;
}

/** The place of the next byte of another class. */
function pass(codes: Uint8Array, passed: number, from: number): number {
  let at = from;
  while ((CLASSES[codes[at]] & passed) !== 0) at++;
  return at;
}
