// Where the HTML standard's tree construction (section 13.2.6) does no more than add a child to the open element.
// A context is the set of kinds for which that holds at some point of a page, as bits.
import { html, InsertionMode, type Parser, type TreeAdapterTypeMap } from "parse5";

const { TAG_ID } = html;

export const BLANK = 1 << 0;
export const TEXT = 1 << 1;
const EMBEDDED = 1 << 2;
const CODE = 1 << 3;
const INLINE = 1 << 4;
const BLOCK = 1 << 5;
const HEADING = 1 << 6;
const ITEM = 1 << 7;
const BUTTON = 1 << 8;
export const ROWS = 1 << 9;
export const ROW = 1 << 10;
const CELL = 1 << 11;
const OPTION = 1 << 12;
const METADATA = 1 << 13;
const TABLE = 1 << 14;
const RULE = 1 << 15;
const DEFINITION = 1 << 16;
const FORM = 1 << 17;
/** An element of SVG. */
export const GRAPHIC = 1 << 18;

/** An element that allows only this holds raw text up to its end tag. */
export const CHARACTERS = BLANK | TEXT;
/** The elements that hold nothing. */
export const VOID = EMBEDDED | METADATA | RULE;
/** Those whose end tag also ends the elements in them that need none. */
export const CONTAINER = BLOCK | ITEM | DEFINITION | TABLE | ROWS | ROW | CELL;

/** Each is a kind of its own, since the standard treats one specially inside another of its name. */
const FORMATTING_NAMES = "a b big code em font i s small strike strong tt u".split(" ");
const FIRST_FORMATTING = 1 << 19;
const FORMATTING = FIRST_FORMATTING * (2 ** FORMATTING_NAMES.length - 1);

/** What icons are drawn with. The standard respells the names of some others, and lets HTML into some. */
export const GRAPHIC_NAMES = "circle defs ellipse g line mask path polygon polyline rect stop symbol use".split(" ");

const PHRASING = CHARACTERS | EMBEDDED | METADATA | CODE | INLINE;
const ITEMS = ITEM | DEFINITION;
const CLOSES_PARAGRAPH = BLOCK | RULE | TABLE | HEADING | ITEMS;
const FLOW = PHRASING | BLOCK | RULE | TABLE | HEADING | BUTTON | FORMATTING;
const EVERYTHING = -1;

export interface Nesting {
  /** 0 for a tag that always needs the full rules. */
  kind: number;
  /** How the context inside it differs from that around it. */
  forbids: number;
  allows: number;
  /** The kinds that end it where it has no end tag. */
  endedBy: number;
}

const NESTINGS = new Map<string, Nesting>();

function define(names: string, kind: number, forbids = 0, allows = 0, endedBy = 0): void {
  for (const name of names.split(" ")) NESTINGS.set(name, { kind, forbids, allows, endedBy });
}

define("area br embed img input source wbr", EMBEDDED);
define("hr", RULE);
define("link meta", METADATA);
define("script style", CODE, EVERYTHING, CHARACTERS);
define("iframe", INLINE, EVERYTHING, CHARACTERS);
define("svg", INLINE | GRAPHIC, EVERYTHING, CHARACTERS | GRAPHIC);
define(GRAPHIC_NAMES.join(" "), GRAPHIC);
define("label noscript span sub sup var", INLINE);
define("address article aside blockquote center details div fieldset figcaption figure", BLOCK);
define("footer header main nav section summary", BLOCK);
define("form", FORM, FORM);
// In quirks mode a paragraph may hold a table, and a form inside another is dropped.
define("p", BLOCK, CLOSES_PARAGRAPH | FORM, 0, CLOSES_PARAGRAPH & ~TABLE);
define("h1 h2 h3 h4 h5 h6", HEADING, HEADING);
define("dl ol ul", BLOCK, 0, ITEMS);
define("li", ITEM, ITEMS, 0, ITEM);
define("dd dt", DEFINITION, ITEMS, 0, DEFINITION);
define("button", BUTTON, BUTTON);
define("select", INLINE, EVERYTHING, CHARACTERS | OPTION);
define("option", OPTION, OPTION, 0, OPTION);
define("table", TABLE, EVERYTHING, BLANK | ROWS);
define("tbody tfoot thead", ROWS, EVERYTHING, BLANK | ROW, ROWS);
define("tr", ROW, EVERYTHING, BLANK | CELL, ROWS | ROW);
define("td th", CELL, EVERYTHING, FLOW, ROWS | ROW | CELL);
for (const [at, name] of FORMATTING_NAMES.entries()) define(name, FIRST_FORMATTING << at, FIRST_FORMATTING << at);

/** `named` says whether tree construction mentions the tag at all. */
export function nestingOf(name: string, named: boolean): Nesting {
  return NESTINGS.get(name) ?? { kind: named ? 0 : INLINE, forbids: 0, allows: 0, endedBy: 0 };
}

const TABLE_MODES = new Set([InsertionMode.IN_TABLE, InsertionMode.IN_TABLE_BODY, InsertionMode.IN_ROW]);
const TABLE_PARTS = new Map([
  [TAG_ID.TABLE, ROWS],
  [TAG_ID.TBODY, ROW],
  [TAG_ID.THEAD, ROW],
  [TAG_ID.TFOOT, ROW],
  [TAG_ID.TR, CELL],
]);

/** The context in parse5's current element. Where there is doubt, it allows less. */
export function contextOf<T extends TreeAdapterTypeMap>(parser: Parser<T>): number {
  const { insertionMode: mode, openElements: open } = parser;
  if (parser.skipNextNewLine || open.tmplCount > 0) return 0;
  const current = open.currentTagId as html.TAG_ID;
  if (mode === InsertionMode.IN_HEAD) return BLANK | METADATA | CODE;
  if (parser.framesetOk) return 0;
  const namespace = parser.treeAdapter.getNamespaceURI(open.current);
  if (namespace !== html.NS.HTML)
    return namespace === html.NS.SVG && parser.tokenizer.inForeignNode ? CHARACTERS | GRAPHIC : 0;
  if (mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL) return contextInBody(parser);
  if (!TABLE_MODES.has(mode)) return 0;
  const parts = TABLE_PARTS.get(current);
  // An element that strayed between a table's cells is filled as any other, but for tables and forms.
  return parts === undefined ? contextInBody(parser) & ~(TABLE | FORM) : BLANK | parts;
}

function contextInBody<T extends TreeAdapterTypeMap>(parser: Parser<T>): number {
  const { openElements: open } = parser;
  const current = open.currentTagId as html.TAG_ID;
  const formatting = parser.activeFormattingElements.newest;
  const formatted = formatting !== null && "element" in formatting;
  // One that was closed too early is opened again before the next text.
  if (formatted && !open.contains(formatting.element)) return 0;
  let context = formatted ? PHRASING : PHRASING | FORMATTING;
  if (!open.hasInScope(TAG_ID.BUTTON)) context |= BUTTON;
  if (open.hasInButtonScope(TAG_ID.P)) return context;
  if (parser.formElement === null) context |= FORM;
  context |= html.NUMBERED_HEADERS.has(current) ? BLOCK | RULE | TABLE : BLOCK | RULE | TABLE | HEADING;
  return current === TAG_ID.UL || current === TAG_ID.OL || current === TAG_ID.DL ? context | ITEMS : context;
}
