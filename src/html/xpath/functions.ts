// The core function library of XPath 1.0.
import { sum } from "../../core/collections.ts";
import { NONE, type Page } from "../page.ts";
import { type Item, inOrder, nameOf, nodeOf } from "./items.ts";
import type { NodeKeys, PageIndex } from "./page-index.ts";
import {
  asBoolean,
  asNumber,
  asString,
  type Compiled,
  combined,
  type Evaluate,
  mapped,
  type NodeSet,
  normalizeSpace,
  stringToNumber,
  tokensOf,
} from "./values.ts";

export interface XPathFunction {
  /** The fewest and the most arguments. */
  arity: [number, number];
  /** Whether the first argument has to be a node-set. */
  ofNodes?: boolean;
  compile: (args: Compiled[]) => Compiled;
}

export type Library = Readonly<Record<string, XPathFunction>>;

/** What a missing argument stands for. */
export const CONTEXT: NodeSet = {
  type: "nodes",
  run: (_, item) => [item],
  string: (index, item) => index.stringValue(item),
};

export const string = (run: Evaluate<string>): Compiled => ({ type: "string", run });
const number = (run: Evaluate<number>): Compiled => ({ type: "number", run });
export const boolean = (run: Evaluate<boolean>): Compiled => ({ type: "boolean", run });

function nullary(value: Compiled): XPathFunction {
  return { arity: [0, 0], compile: () => value };
}

export function unary(fewest: 0 | 1, compile: (arg: Compiled) => Compiled): XPathFunction {
  return { arity: [fewest, 1], compile: ([arg = CONTEXT]) => compile(arg) };
}

export function ofNodes(fewest: 0 | 1, compile: (arg: NodeSet) => Compiled): XPathFunction {
  return { ...unary(fewest, (arg) => compile(arg as NodeSet)), ofNodes: true };
}

function ofTwoStrings<T>(type: (run: Evaluate<T>) => Compiled, apply: (a: string, b: string) => T): XPathFunction {
  return { arity: [2, 2], compile: ([a, b]) => type(combined(asString(a), asString(b), apply)) };
}

/** A function from strings to a string. */
export function ofStrings(
  arity: XPathFunction["arity"],
  apply: (texts: string[], index: PageIndex) => string,
): XPathFunction {
  return { arity, compile: (args) => string(mapped(together(args.map(asString)), apply)) };
}

export function together<T>(runs: Evaluate<T>[]): Evaluate<T[]> {
  return (index, item, position, size) => runs.map((run) => run(index, item, position, size));
}

function rounding(round: (value: number) => number): XPathFunction {
  return unary(1, (arg) => number(mapped(asNumber(arg), round)));
}

const name = ofNodes(0, ({ run }) =>
  string(mapped(run, (items, { page }) => (items.length > 0 ? nameOf(page, items[0]) : ""))),
);

export const CORE: Library = {
  last: nullary(number((_index, _item, _position, size) => size)),
  position: nullary(number((_index, _item, position) => position)),
  count: ofNodes(1, (arg) => number(arg.count ?? mapped(arg.run, (items) => items.length))),
  id: unary(1, (arg) => ({ type: "nodes", run: mapped(stringsOf(arg), elementsWithIds) })),
  name,
  "local-name": name,
  "namespace-uri": ofNodes(0, () => string(() => "")),

  string: unary(0, (arg) => string(asString(arg))),
  concat: ofStrings([2, Number.POSITIVE_INFINITY], (texts) => texts.join("")),
  "starts-with": ofTwoStrings(boolean, (text, start) => text.startsWith(start)),
  contains: ofTwoStrings(boolean, (text, part) => text.includes(part)),
  "substring-before": ofTwoStrings(string, (text, mark) => text.slice(0, Math.max(text.indexOf(mark), 0))),
  "substring-after": ofTwoStrings(string, textAfter),
  substring: {
    arity: [2, 3],
    compile: ([text, ...bounds]) => string(combined(asString(text), together(bounds.map(asNumber)), substring)),
  },
  "string-length": unary(0, (arg) => number(mapped(asString(arg), (text) => [...text].length))),
  "normalize-space": unary(0, (arg) => ({
    type: "string",
    run: mapped(asString(arg), normalizeSpace),
    filled: mapped(asString(arg), (text) => /[^ \t\r\n]/.test(text)),
  })),
  translate: {
    arity: [3, 3],
    compile: (args) => {
      const [, from, to] = args.map((arg) => (arg.type === "string" ? arg.constant : undefined));
      if (from !== undefined && to !== undefined) return string(mapped(asString(args[0]), translation(from, to)));
      return ofStrings([3, 3], ([text, sources, targets]) => translation(sources, targets)(text)).compile(args);
    },
  },

  boolean: unary(1, (arg) => boolean(asBoolean(arg))),
  not: unary(1, (arg) => boolean(mapped(asBoolean(arg), (value) => !value))),
  true: nullary(boolean(() => true)),
  false: nullary(boolean(() => false)),
  lang: unary(1, (arg) => {
    const language: Evaluate<string | undefined> = ({ page }, item) => languageOf(page, item);
    const within = (own: string | undefined, wanted: string): boolean =>
      own !== undefined && `${own}-`.toLowerCase().startsWith(`${wanted}-`.toLowerCase());
    return boolean(combined(language, asString(arg), within));
  }),

  number: unary(0, (arg) => number(asNumber(arg))),
  sum: ofNodes(1, (arg) => number(mapped(stringsOf(arg), (texts) => sum(texts.map(stringToNumber))))),
  floor: rounding(Math.floor),
  ceiling: rounding(Math.ceil),
  round: rounding(Math.round),
};

/** The string-value of each node, or the one string that any other value is. */
function stringsOf(value: Compiled): Evaluate<string[]> {
  if (value.type !== "nodes") return mapped(asString(value), (text) => [text]);
  return mapped(value.run, (items, index) => items.map((item) => index.stringValue(item)));
}

/** What follows the first occurrence of a mark; nothing if there is none. */
export function textAfter(text: string, mark: string): string {
  const at = text.indexOf(mark);
  return at < 0 ? "" : text.slice(at + mark.length);
}

function elementsWithIds(lists: string[], index: PageIndex): Item[] {
  const readId: NodeKeys = ({ page }, node) => page.attribute(node, "id");
  const byId = index.byValue("id()", () => index.page.elements("id"), readId);
  return inOrder(lists.flatMap(tokensOf).flatMap((id) => byId.get(id)?.[0] ?? []));
}

function substring(text: string, [start, length]: number[]): string {
  const from = Math.round(start);
  const to = length === undefined ? Number.POSITIVE_INFINITY : from + Math.round(length);
  if (!(from < to && to > 1)) return "";
  return [...text].slice(Math.max(from - 1, 0), to - 1).join("");
}

function translation(from: string, to: string): (text: string) => string {
  const [sources, targets] = [[...from], [...to]];
  const anySource = new RegExp(`[${sources.map((one) => `\\u{${one.codePointAt(0)?.toString(16)}}`).join("")}]`, "gu");
  if (to === "") return (text) => text.replace(anySource, "");
  return (text) => text.replace(anySource, (character) => targets[sources.indexOf(character)] ?? "");
}

function languageOf(page: Page, item: Item): string | undefined {
  for (let node = nodeOf(item); node !== NONE; node = page.parent(node)) {
    const language = page.attribute(node, "xml:lang") ?? page.attribute(node, "lang");
    if (language !== undefined) return language;
  }
  return undefined;
}
