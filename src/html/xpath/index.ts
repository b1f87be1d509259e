import { memoised } from "../../core/collections.ts";
import { collapse } from "../../core/text.ts";
import { DOCUMENT, type Page } from "../page.ts";
import { readText } from "../reading.ts";
import { Compiler } from "./compile.ts";
import { attributeOf, type Item, isAttribute } from "./items.ts";
import { indexOf, NOTHING } from "./page-index.ts";
import { parseXPath } from "./parser.ts";
import { MAX_REMEMBERED } from "./tuning.ts";
import { asBoolean, asString } from "./values.ts";

export { literal } from "./printer.ts";
export { XPathError } from "./scanner.ts";

/** A compiled expression. The context is the document unless another is given. */
export interface XPath {
  /** Whether the result is a node-set, rather than a string, a number or a boolean. */
  readonly selectsNodes: boolean;
  /** The selected nodes in document order. An attribute is its element's id plus a fraction. */
  nodes(page: Page, context?: Item): readonly Item[];
  /** The text of each selected node, or the result as one text. Empty texts are left out. */
  texts(page: Page, context?: Item): string[];
  /** The first of `texts`, without reading the others; empty if there is none. */
  text(page: Page, context?: Item): string;
  /** The result as a boolean. */
  holds(page: Page, context?: Item): boolean;
}

const compiler = new Compiler();

/**
 * Compiles XPath 1.0, or throws an `XPathError`.
 *
 *     compileXPath("//th[.='Height']/following-sibling::td[1]").texts(page) // ["203 cm"]
 */
export function compileXPath(source: string): XPath {
  return compileOnce(source);
}

const compileOnce = memoised(compile, MAX_REMEMBERED);

function compile(source: string): XPath {
  const compiled = compiler.expression(parseXPath(source));
  const selectsNodes = compiled.type === "nodes";
  const [string, boolean] = [asString(compiled), asBoolean(compiled)];
  const nodes: XPath["nodes"] = (page, context = DOCUMENT) =>
    selectsNodes ? compiled.run(indexOf(page), context, 1, 1) : NOTHING;
  const text: XPath["text"] = (page, context = DOCUMENT) => {
    if (!selectsNodes) return collapse(string(indexOf(page), context, 1, 1));
    for (const item of nodes(page, context)) {
      const found = textOf(page, item);
      if (found !== "") return found;
    }
    return "";
  };
  const texts: XPath["texts"] = (page, context) =>
    (selectsNodes ? nodes(page, context).map((item) => textOf(page, item)) : [text(page, context)]).filter(Boolean);
  const holds: XPath["holds"] = (page, context = DOCUMENT) => boolean(indexOf(page), context, 1, 1);
  return { selectsNodes, nodes, text, texts, holds };
}

/** What a reader sees of a node. A script is given as it stands, for the steps that read JSON. */
export function textOf(page: Page, item: Item): string {
  if (isAttribute(item)) return collapse(attributeOf(page, item).value);
  return page.tag(item) === "script" ? page.stringValue(item).trim() : readText(page, item);
}
