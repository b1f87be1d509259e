// The HTML standard's tokenizer (section 13.2.5), by searching instead of a step per character. It feeds parse5's
// tree construction, and parse.test.ts proves that the tree is the one that parse5 builds alone.
// parse5 calls that interface internal, so package.json pins its version.
import { decodeHTML } from "entities/decode";
import { InsertionMode, type Parser, html as spec, Token, type TokenHandler, Tokenizer, TokenizerMode } from "parse5";
import { type HtmlAttribute, parseAttributes, scanAttributes } from "./attributes.ts";
import { endsName, isLetter, isSpace, lowerAscii, SLASH } from "./characters.ts";
import { rawTextEnd } from "./raw-text.ts";
import { checkDepth, NO_ATTRIBUTES, type TreeTypes, UNPARSED } from "./tree.ts";

const { TokenType } = Token;
const COMMENT_END = /--!?>/g;
const RUNS = /[\t\n\f\r ]+|[^\t\n\f\r ]+/g;

/** Tree construction looks at the attributes of these. Those of other tags are parsed if a rule asks for them. */
const INSPECTED = new Set(
  "b big body code em font html i input malignmark math mglyph nobr s small strike strong svg tt u".split(" "),
);

interface Tag {
  name: string;
  id: spec.TAG_ID;
  inspected: boolean;
}

/** The standard's names, by their usual spellings. Sharing each name's string makes comparing it cheap. */
const KNOWN_TAGS = new Map<string, Tag>();
for (const name of Object.values(spec.TAG_NAMES)) {
  if (name === lowerAscii(name)) KNOWN_TAGS.set(name, tagNamed(name)).set(name.toUpperCase(), tagNamed(name));
}

function tagNamed(name: string): Tag {
  return { name, id: spec.getTagID(name), inspected: INSPECTED.has(name) };
}

/** Reads a page that has no carriage return or NUL. */
export class Scanner {
  readonly #html: string;
  readonly #parser: Parser<TreeTypes>;
  /** The first `&` at or after the text in hand, so that most text needs no search for one. */
  #ampersand = -1;

  constructor(html: string, parser: Parser<TreeTypes>) {
    this.#html = html;
    this.#parser = parser;
  }

  run(): void {
    const html = this.#html;
    for (let at = 0; at < html.length; ) {
      let open = html.indexOf("<", at);
      while (open >= 0 && !this.#opensMarkup(open)) open = html.indexOf("<", open + 1);
      if (open < 0) open = html.length;
      if (open > at) this.#text(this.#decoded(at, open));
      at = open < html.length ? this.#markup(open) : open;
    }
    this.#parser.onEof({ type: TokenType.EOF, location: null });
  }

  #opensMarkup(open: number): boolean {
    const code = this.#html.charCodeAt(open + 1);
    return isLetter(code) || (code === SLASH ? open + 2 < this.#html.length : code === 0x21 || code === 0x3f);
  }

  /** Like the methods that it calls, it gives the place after what it has read. */
  #markup(open: number): number {
    const html = this.#html;
    const code = html.charCodeAt(open + 1);
    if (isLetter(code)) return this.#tag(open + 1, TokenType.START_TAG);
    if (code === SLASH && isLetter(html.charCodeAt(open + 2))) return this.#tag(open + 2, TokenType.END_TAG);
    if (html.startsWith("</>", open)) return open + 3;
    if (html.startsWith("<!--", open)) return this.#comment(open + 4);
    if (html.startsWith("<![CDATA[", open) && this.#parser.tokenizer.inForeignNode) {
      const close = this.#find("]]>", open);
      if (close > open + 9) this.#text(html.slice(open + 9, close));
      return close + 3;
    }
    const close = this.#find(">", open);
    if (/^<!doctype/i.test(html.slice(open, close))) this.#doctype(html.slice(open, close + 1));
    else this.#emitComment(html.slice(html[open + 1] === "?" ? open + 1 : open + 2, close));
    return close + 1;
  }

  #tag(start: number, type: Token.TagToken["type"]): number {
    const html = this.#html;
    const parser = this.#parser;
    let nameEnd = start + 1;
    while (nameEnd < html.length && !endsName(html.charCodeAt(nameEnd))) nameEnd++;
    const close = scanAttributes(html, nameEnd);
    if (close < 0) return html.length;
    const selfClosing = html.charCodeAt(close) === SLASH;
    const end = close + (selfClosing ? 2 : 1);
    const written = html.slice(start, nameEnd);
    const tag = KNOWN_TAGS.get(written) ?? tagNamed(lowerAscii(written));
    const attrs = type === TokenType.START_TAG && close > nameEnd ? this.#attributes(tag, nameEnd, end) : NO_ATTRIBUTES;
    const token = { type, tagName: tag.name, tagID: tag.id, selfClosing, ackSelfClosing: false, attrs, location: null };
    if (type === TokenType.END_TAG) parser.onEndTag(token);
    else parser.onStartTag(token);
    checkDepth(parser.openElements.stackTop);
    return parser.tokenizer.state === TokenizerMode.DATA ? end : this.#rawText(end, tag.name);
  }

  #attributes(tag: Tag, start: number, end: number): HtmlAttribute[] {
    const source = this.#html.slice(start, end);
    const inspected = tag.inspected || this.#parser.tokenizer.inForeignNode;
    return inspected ? parseAttributes(source) : [{ name: UNPARSED, value: source }];
  }

  #rawText(start: number, tag: string): number {
    const html = this.#html;
    const { tokenizer } = this.#parser;
    const end = tokenizer.state === TokenizerMode.PLAINTEXT ? html.length : rawTextEnd(html, start, tag);
    const text = tokenizer.state === TokenizerMode.RCDATA ? this.#decoded(start, end) : html.slice(start, end);
    if (text !== "") this.#text(text);
    tokenizer.state = TokenizerMode.DATA;
    return end;
  }

  /** A doctype is rare, and decides quirks mode by intricate rules: parse5's own tokenizer reads it. */
  #doctype(source: string): void {
    const handler = { onDoctype: (token: Token.DoctypeToken): void => this.#parser.onDoctype(token), onEof(): void {} };
    new Tokenizer({}, handler as Partial<TokenHandler> as TokenHandler).write(source, true);
  }

  #comment(start: number): number {
    const html = this.#html;
    const abrupt = html.startsWith(">", start) ? 1 : html.startsWith("->", start) ? 2 : 0;
    if (abrupt > 0) {
      this.#emitComment("");
      return start + abrupt;
    }
    COMMENT_END.lastIndex = start;
    const close = COMMENT_END.exec(html);
    this.#emitComment(close ? html.slice(start, close.index) : html.slice(start).replace(/(?:--!|--?)$/, ""));
    return close ? COMMENT_END.lastIndex : html.length;
  }

  #emitComment(data: string): void {
    this.#parser.onComment({ type: TokenType.COMMENT, data, location: null });
  }

  /** parse5 expects runs of spaces and runs of other characters. Where it treats both alike, it gets the text whole. */
  #text(text: string): void {
    const parser = this.#parser;
    let spaces = 0;
    while (spaces < text.length && isSpace(text.charCodeAt(spaces))) spaces++;
    const mode = parser.insertionMode;
    const alike = mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL || mode === InsertionMode.TEXT;
    if (spaces === text.length || (alike && !parser.skipNextNewLine)) this.#emitText(text, spaces === text.length);
    else for (const [run] of text.matchAll(RUNS)) this.#emitText(run, isSpace(run.charCodeAt(0)));
  }

  #emitText(chars: string, blank: boolean): void {
    if (blank) this.#parser.onWhitespaceCharacter({ type: TokenType.WHITESPACE_CHARACTER, chars, location: null });
    else this.#parser.onCharacter({ type: TokenType.CHARACTER, chars, location: null });
  }

  #decoded(start: number, end: number): string {
    if (this.#ampersand < start) this.#ampersand = this.#find("&", start);
    const text = this.#html.slice(start, end);
    return this.#ampersand < end ? decodeHTML(text) : text;
  }

  #find(text: string, from: number): number {
    const at = this.#html.indexOf(text, from);
    return at < 0 ? this.#html.length : at;
  }
}
