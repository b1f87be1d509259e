// OXPath's functions beyond XPath 1.0. Where they differ from their namesakes in XPath 2.0, so does its own engine.
import type { RE2JS } from "re2js";
import { InputError } from "../../../core/errors.ts";
import { joinList } from "../../../core/text.ts";
import type { Page } from "../../../html/page.ts";
import {
  boolean,
  CORE,
  type Library,
  ofNodes,
  ofStrings,
  string,
  together,
  unary,
  type XPathFunction,
} from "../../../html/xpath/functions.ts";
import { textOf } from "../../../html/xpath/index.ts";
import { type Item, isAttribute, nodeOf } from "../../../html/xpath/items.ts";
import { indexOf } from "../../../html/xpath/page-index.ts";
import {
  asString,
  type Compiled,
  combined,
  type Evaluate,
  mapped,
  type NodeSet,
  normalizeSpace,
} from "../../../html/xpath/values.ts";
import { parseSteps } from "../../file.ts";
import { compilePattern } from "../../pattern.ts";
import { compileSteps, resolveUrl } from "../../steps.ts";
import { markupOf, pageMarkup } from "../html.ts";
import { isVisible } from "../rendering.ts";

type Reader = (page: Page, item: Item) => string;

const stringValue: Reader = (page, item) => indexOf(page).stringValue(item);

const READERS = new Map<string, Reader>([
  ["normalize-space", (page, item) => normalizeSpace(stringValue(page, item))],
  ["select-text", textOf],
  ["innerhtml", (page, item) => (isAttribute(item) ? "" : markupOf(page, item + 1, page.end(item)))],
  ["outerhtml", (page, item) => (isAttribute(item) ? "" : markupOf(page, item, page.end(item)))],
]);

function reading(name: string): XPathFunction {
  const read = READERS.get(name) as Reader;
  return ofNodes(0, ({ run }) =>
    string(mapped(run, (items, { page }) => (items.length > 0 ? read(page, items[0]) : ""))),
  );
}

/** Compiles a text argument: at once if it is written out, so that a fault in it is found before anything runs. */
function prepared<T>(arg: Compiled, compile: (text: string) => T): Evaluate<T> {
  if (arg.type !== "string" || arg.constant === undefined) return mapped(asString(arg), compile);
  const compiled = compile(arg.constant);
  return () => compiled;
}

function readerNamed(name: string): Reader {
  const reader = READERS.get(name);
  if (!reader) throw new InputError(`string-join() reads nodes with ${[...READERS.keys()].join(", ")}, not "${name}"`);
  return reader;
}

function replaceFirst(pattern: RE2JS, [text, replacement]: string[]): string {
  const matcher = pattern.matcher(text);
  if (!matcher.find()) return text;
  const filled = replacement.replace(
    /\\(.)|\$(\d)/gs,
    (_, escaped?: string, group?: string) =>
      escaped ?? (Number(group) > pattern.groupCount() ? "" : (matcher.group(Number(group)) ?? "")),
  );
  return text.slice(0, matcher.start()) + filled + text.slice(matcher.end());
}

/** The text on one side of the nth occurrence of a mark, counted from the start or from the end. */
function cut(side: "before" | "after", reverse: boolean): XPathFunction {
  return ofStrings([2, 3], ([text, mark, ordinal = "1"]) => {
    let at = reverse ? text.length : -1;
    for (let left = Math.min(Number(ordinal), text.length + 1); left >= 1; left--) {
      at = reverse ? (at > 0 ? text.lastIndexOf(mark, at - 1) : -1) : text.indexOf(mark, at + 1);
      if (at < 0) return "";
    }
    return at < 0 ? "" : side === "before" ? text.slice(0, at) : text.slice(at + mark.length);
  });
}

/** Applies the steps of a sitefuse wrapper, given as JSON, to what an expression selects. */
function withSteps(cell: (texts: string[]) => string): XPathFunction {
  return {
    arity: [2, 2],
    compile: ([source, steps]) => {
      const texts: Evaluate<string[]> =
        source.type === "nodes"
          ? mapped(source.run, (items, { page }) => items.map((item) => textOf(page, item)))
          : mapped(asString(source), (text) => [text]);
      const transform = prepared(steps, (json) => compileSteps(parseSteps(json)));
      return string((index, item, position, size) => {
        const found = texts(index, item, position, size).filter(Boolean);
        return cell(transform(index, item, position, size)(found, index.page));
      });
    },
  };
}

const visible = ({ run }: NodeSet): Evaluate<boolean> =>
  mapped(run, (items, { page }) => items.length > 0 && isVisible(page, nodeOf(items[0])));

export const OXPATH: Library = {
  ...CORE,
  "current-url": ofStrings([0, 0], (_, { page }) => page.url ?? ""),
  "qualify-url": unary(0, (arg) =>
    string(mapped(asString(arg), (address, { page }) => address.trim() && resolveUrl(page, address.trim()))),
  ),
  "page-content": ofStrings([0, 0], (_, { page }) => pageMarkup(page)),
  "select-text": reading("select-text"),
  innerhtml: reading("innerhtml"),
  outerhtml: reading("outerhtml"),
  "is-visible": ofNodes(0, (arg) => boolean(visible(arg))),
  "is-invisible": ofNodes(0, (arg) => boolean(mapped(visible(arg), (shown) => !shown))),

  matches: {
    arity: [2, 2],
    compile: ([text, pattern]) =>
      boolean(combined(prepared(pattern, compilePattern), asString(text), (whole, subject) => whole.matches(subject))),
  },
  replace: {
    arity: [3, 3],
    compile: ([text, pattern, replacement]) =>
      string(combined(prepared(pattern, compilePattern), together([text, replacement].map(asString)), replaceFirst)),
  },
  "string-join": {
    arity: [2, 3],
    ofNodes: true,
    compile: ([nodes, separator, reader]) => {
      const read = reader ? prepared(reader, readerNamed) : () => stringValue;
      const texts = combined((nodes as NodeSet).run, read, (items, text, { page }) =>
        items.map((item) => text(page, item)),
      );
      return string(combined(texts, asString(separator), (parts, between) => parts.join(between)));
    },
  },
  "substring-before": cut("before", false),
  "substring-after": cut("after", false),
  "substring-before-reverse": cut("before", true),
  "substring-after-reverse": cut("after", true),

  "sitefuse:value": withSteps((texts) => texts[0] ?? ""),
  "sitefuse:list": withSteps(joinList),
};
