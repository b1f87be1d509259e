// The HTML standard's tokenizer (section 13.2.5), by searching instead of a step per character. It feeds parse5's
// tree construction, and parse.test.ts proves that the tree is the one that parse5 builds alone.
// parse5 calls that interface internal, so package.json pins its version.
import { decodeHTML } from "entities/decode";
import { InsertionMode, type Parser, Token, type TokenHandler, Tokenizer, TokenizerMode } from "parse5";
import { type HtmlAttribute, parseAttributes, scanAttributes } from "./attributes.ts";
import { codeAt, endsName, GREATER_THAN, isBlank, isLetter, SLASH } from "./characters.ts";
import { rawTextEnd } from "./raw-text.ts";
import { type Tag, tagAt } from "./tags.ts";
import { checkDepth, NO_ATTRIBUTES, type TreeTypes, UNPARSED } from "./tree.ts";

const { TokenType } = Token;
const COMMENT_END = /--!?>/g;
const RUNS = /[\t\n\f\r ]+|[^\t\n\f\r ]+/g;

/** Nearly every tag's attributes, which one native match passes over faster than `scanAttributes` does. */
const PLAIN_ATTRIBUTES = /(?:[ \n]+[\w:-]+="[^"]*"){0,30} ?(?=\/?>)/y;

/** Reads a page that has no carriage return or NUL. */
export class Scanner {
  readonly #html: string;
  readonly #length: number;
  readonly #parser: Parser<TreeTypes>;
  /** The first `&` at or after the text in hand, so that most text needs no search for one. */
  #ampersand = -1;

  constructor(html: string, parser: Parser<TreeTypes>) {
    this.#html = html;
    this.#length = html.length;
    this.#parser = parser;
  }

  run(): void {
    const html = this.#html;
    for (let at = 0; at < this.#length; ) {
      let open = html.indexOf("<", at);
      while (open >= 0 && !this.#opensMarkup(open)) open = html.indexOf("<", open + 1);
      if (open < 0) open = this.#length;
      if (open > at) this.#text(this.#decoded(at, open));
      at = open < this.#length ? this.#markup(open) : open;
    }
    this.#parser.onEof({ type: TokenType.EOF, location: null });
  }

  #opensMarkup(open: number): boolean {
    const code = codeAt(this.#html, open + 1);
    return isLetter(code) || (code === SLASH ? open + 2 < this.#length : code === 0x21 || code === 0x3f);
  }

  /** Like the methods that it calls, it gives the place after what it has read. */
  #markup(open: number): number {
    const html = this.#html;
    const code = codeAt(html, open + 1);
    if (isLetter(code)) return this.#tag(open + 1, TokenType.START_TAG);
    if (code === SLASH && isLetter(codeAt(html, open + 2))) return this.#tag(open + 2, TokenType.END_TAG);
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
    while (nameEnd < this.#length && !endsName(codeAt(html, nameEnd))) nameEnd++;
    const close = this.#close(nameEnd);
    if (close < 0) return this.#length;
    const selfClosing = codeAt(html, close) === SLASH;
    const end = close + (selfClosing ? 2 : 1);
    const tag = tagAt(html, start, nameEnd);
    const attrs = type === TokenType.START_TAG && close > nameEnd ? this.#attributes(tag, nameEnd, end) : NO_ATTRIBUTES;
    const token = { type, tagName: tag.name, tagID: tag.id, selfClosing, ackSelfClosing: false, attrs, location: null };
    if (type === TokenType.END_TAG) parser.onEndTag(token);
    else parser.onStartTag(token);
    checkDepth(parser.openElements.stackTop);
    return parser.tokenizer.state === TokenizerMode.DATA ? end : this.#rawText(end, tag.name);
  }

  #close(nameEnd: number): number {
    if (nameEnd < this.#length && codeAt(this.#html, nameEnd) === GREATER_THAN) return nameEnd;
    PLAIN_ATTRIBUTES.lastIndex = nameEnd;
    return PLAIN_ATTRIBUTES.test(this.#html) ? PLAIN_ATTRIBUTES.lastIndex : scanAttributes(this.#html, nameEnd);
  }

  #attributes(tag: Tag, start: number, end: number): HtmlAttribute[] {
    const source = this.#html.slice(start, end);
    const inspected = tag.inspected || this.#parser.tokenizer.inForeignNode;
    return inspected ? parseAttributes(source) : [{ name: UNPARSED, value: source }];
  }

  #rawText(start: number, tag: string): number {
    const html = this.#html;
    const { tokenizer } = this.#parser;
    const end = tokenizer.state === TokenizerMode.PLAINTEXT ? this.#length : rawTextEnd(html, start, tag);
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
    return close ? COMMENT_END.lastIndex : this.#length;
  }

  #emitComment(data: string): void {
    this.#parser.onComment({ type: TokenType.COMMENT, data, location: null });
  }

  /** parse5 expects runs of spaces and runs of other characters. Where it treats both alike, it gets the text whole. */
  #text(text: string): void {
    const parser = this.#parser;
    const blank = isBlank(text);
    const mode = parser.insertionMode;
    const alike = mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL || mode === InsertionMode.TEXT;
    if (blank || (alike && !parser.skipNextNewLine)) this.#emitText(text, blank);
    else for (const [run] of text.matchAll(RUNS)) this.#emitText(run, isBlank(run));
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
    return at < 0 ? this.#length : at;
  }
}
