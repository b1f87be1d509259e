// Takes the scanner's tokens. What nests plainly goes straight into the tree, and parse5 never hears of it. Anything
// else goes to parse5's tree construction, which is first told of the elements that were opened without it.
// parse5 calls that interface internal, so package.json pins its version.
import {
  foreignContent,
  html,
  InsertionMode,
  type Parser,
  Token,
  type TokenHandler,
  Tokenizer,
  TokenizerMode,
} from "parse5";
import { memoised } from "../../core/collections.ts";
import { type HtmlAttribute, NO_ATTRIBUTES } from "../attributes.ts";
import { isBlank } from "../characters.ts";
import { COMMENT_NAME, TEXT_NAME } from "../page.ts";
import { type PageSource, RAW_TEXT, VISIBLE } from "../source.ts";
import { type Tag, tagNamed } from "../tags.ts";
import { BLANK, CHARACTERS, CONTAINER, contextOf, GRAPHIC, ROW, ROWS, TEXT, VOID } from "./nesting.ts";
import { checkDepth, type Tree, type TreeTypes, UnreadAttributes } from "./tree.ts";

const { TokenType } = Token;
const TABLE_BODY = tagNamed("tbody");
const RUNS = /[\t\n\f\r ]+|[^\t\n\f\r ]+/g;

export type Mode = (typeof TokenizerMode)[keyof typeof TokenizerMode];

export class Builder {
  readonly #source: PageSource;
  readonly #parser: Parser<TreeTypes>;
  readonly #tree: Tree;
  /** The open elements that parse5 does not know of, and the context around each. */
  readonly #tags: Tag[] = [];
  readonly #contexts: number[] = [];
  #context = 0;
  #current = 0;

  constructor(source: PageSource, parser: Parser<TreeTypes>, tree: Tree) {
    this.#source = source;
    this.#parser = parser;
    this.#tree = tree;
  }

  get inForeignContent(): boolean {
    return (this.#context & GRAPHIC) !== 0 || this.#parser.tokenizer.inForeignNode;
  }

  /** Its attributes have the places from `from` to `to`. Gives the mode in which the scanner goes on. */
  startTag(tag: Tag, from: number, to: number, initials: number, selfClosing: boolean): Mode {
    if ((this.#context & tag.kind) === 0) this.#implyTags(tag);
    const context = this.#context;
    if ((context & tag.kind) === 0)
      return this.#fullStartTag(tag, this.#attributes(tag, from, to, initials), selfClosing);
    const name = tag.place < 0 ? this.#tree.placeOf(tag.name) : tag.place;
    const node =
      tag.kind & GRAPHIC ? this.#addGraphic(tag, from, to) : this.#tree.add(this.#current, name, from, to, initials);
    if (tag.kind & (selfClosing ? VOID | GRAPHIC : VOID)) return TokenizerMode.DATA;
    checkDepth(this.#tags.push(tag));
    this.#contexts.push(context);
    this.#context = (context & ~tag.forbids) | tag.allows;
    this.#current = node;
    return tag.allows === CHARACTERS ? TokenizerMode.RAWTEXT : TokenizerMode.DATA;
  }

  endTag(tag: Tag): void {
    const tags = this.#tags;
    let at = tags.length - 1;
    while (at > 0 && tags[at] !== tag && tags[at].endedBy !== 0 && tag.kind & CONTAINER) at--;
    if (at < 0 || tags[at] !== tag) this.#fullEndTag(tag);
    else while (tags.length > at) this.#close();
  }

  /** Its attributes are read at once, since the standard respells some of their names. */
  #addGraphic(tag: Tag, from: number, to: number): number {
    const token = tagToken(TokenType.START_TAG, tag, this.#source.attributes(from, to), false);
    foreignContent.adjustTokenSVGAttrs(token);
    foreignContent.adjustTokenXMLAttrs(token);
    const node = this.#tree.createElement(tag.name, html.NS.SVG, token.attrs);
    this.#tree.appendChild(this.#current, node);
    return node;
  }

  /** The tags that a page may leave out before this one. */
  #implyTags({ kind }: Tag): void {
    const tags = this.#tags;
    while (tags.length > 0 && tags[tags.length - 1].endedBy & kind) this.#close();
    if (kind === ROW && this.#context & ROWS) this.startTag(TABLE_BODY, 0, 0, 0, false);
  }

  #close(): void {
    this.#tags.pop();
    this.#context = this.#contexts.pop() as number;
    this.#current = this.#tree.parentOf(this.#current);
  }

  /** `form` holds the flags `VISIBLE` and `RAW_TEXT`. */
  text(from: number, to: number, form: number): void {
    const plain = (this.#context & (form & VISIBLE ? TEXT : BLANK)) !== 0;
    if (plain && !this.#tree.endsInText(this.#current)) this.#tree.add(this.#current, TEXT_NAME, from, to, form);
    else this.fullText(from, to, form);
  }

  comment(from: number, to: number): void {
    if (this.#context !== 0) this.#tree.add(this.#current, COMMENT_NAME, from, to, VISIBLE | RAW_TEXT);
    else {
      const data = this.#source.characters(from, to);
      this.#parser.onComment({ type: TokenType.COMMENT, data, location: null });
      this.#resume();
    }
  }

  doctype(source: string): void {
    this.#catchUp();
    this.#parser.onDoctype(doctypeToken(source));
    this.#resume();
  }

  end(): void {
    this.#parser.onEof({ type: TokenType.EOF, location: null });
  }

  /** parse5 expects runs of spaces and runs of other characters. Where it treats both alike, it gets the text whole. */
  fullText(from: number, to: number, form: number): void {
    this.#catchUp();
    const text = this.#source.data(from, to, form);
    const { insertionMode: mode, skipNextNewLine } = this.#parser;
    const alike = mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL || mode === InsertionMode.TEXT;
    if (!(form & VISIBLE) || (alike && !skipNextNewLine)) this.#emitText(text);
    else for (const [run] of text.matchAll(RUNS)) this.#emitText(run);
    this.#resume();
  }

  #emitText(chars: string): void {
    const parser = this.#parser;
    if (isBlank(chars)) parser.onWhitespaceCharacter({ type: TokenType.WHITESPACE_CHARACTER, chars, location: null });
    else parser.onCharacter({ type: TokenType.CHARACTER, chars, location: null });
  }

  #fullStartTag(tag: Tag, attributes: HtmlAttribute[], selfClosing: boolean): Mode {
    this.#catchUp();
    const { tokenizer } = this.#parser;
    this.#parser.onStartTag(tagToken(TokenType.START_TAG, tag, attributes, selfClosing));
    const mode = tokenizer.state as Mode;
    tokenizer.state = TokenizerMode.DATA;
    this.#resume();
    return mode;
  }

  #fullEndTag(tag: Tag): void {
    this.#catchUp();
    this.#parser.onEndTag(tagToken(TokenType.END_TAG, tag, NO_ATTRIBUTES, false));
    this.#resume();
  }

  #attributes(tag: Tag, from: number, to: number, initials: number): HtmlAttribute[] {
    if (from === to) return NO_ATTRIBUTES;
    const inspected = tag.inspected || this.inForeignContent;
    return inspected ? this.#source.attributes(from, to) : [new UnreadAttributes(from, to, initials)];
  }

  /** Plays the start tags of the open elements to parse5, while the tree hands it the nodes that it already has. */
  #catchUp(): void {
    const [tags, tree] = [this.#tags, this.#tree];
    if (tags.length === 0) return;
    const nodes = [this.#current];
    while (nodes.length < tags.length) nodes.push(tree.parentOf(nodes[nodes.length - 1]));
    for (const tag of tags) {
      const { from, to, initials } = tree.reuse(nodes.pop() as number);
      this.#parser.onStartTag(tagToken(TokenType.START_TAG, tag, this.#attributes(tag, from, to, initials), false));
    }
    tags.length = 0;
    this.#contexts.length = 0;
  }

  #resume(): void {
    const { openElements } = this.#parser;
    checkDepth(openElements.stackTop);
    this.#context = contextOf(this.#parser);
    this.#current = openElements.current as number;
  }
}

/** A doctype decides quirks mode by intricate rules, so parse5's own tokenizer reads it: once for a site's pages. */
const doctypeToken = memoised((source) => {
  const tokens: Token.DoctypeToken[] = [];
  const handler = { onDoctype: (token: Token.DoctypeToken): void => void tokens.push(token), onEof(): void {} };
  new Tokenizer({}, handler as Partial<TokenHandler> as TokenHandler).write(source, true);
  return tokens[0];
}, 1);

function tagToken(
  type: Token.TagToken["type"],
  { name, id }: Tag,
  attrs: HtmlAttribute[],
  selfClosing: boolean,
): Token.TagToken {
  return { type, tagName: name, tagID: id, selfClosing, ackSelfClosing: false, attrs, location: null };
}
