// The predicates that rules are anchored with: an attribute's value, a word of it, or a label. Each has a way to its
// nodes that does not read the whole page.

import { codeAt, isXmlSpace } from "../characters.ts";
import { NONE, type NodeId, type Page } from "../page.ts";
import type { Binary, Expression } from "./ast.ts";
import { type Item, inOrder, isAttribute } from "./items.ts";
import { NOTHING, type NodeKeys, nodeTest, type PageIndex } from "./page-index.ts";
import { printer } from "./printer.ts";
import { soughtText } from "./text-index.ts";
import { type Evaluate, normalizeSpace, tokensOf } from "./values.ts";

export interface Anchor {
  holds: Evaluate<boolean>;
  lookup?: (test: string) => Lookup;
}

/**
 * The page's nodes that pass a node test and for which a predicate may hold, in document order. `share` is the part of
 * the page that is asked about. There is no answer where that part is cheaper to walk.
 */
export type Lookup = (index: PageIndex, share: number) => readonly Item[] | undefined;

const OWN_TEXT = /^normalize-space\((?:\.?|string\(\.?\))\)$/;
const OWN_STRING = /^(?:\.|string\(\.?\))$/;

/** The predicate in its cheapest form. `holds` is the plain one. */
export function anchorFor(node: Expression, holds: Evaluate<boolean>): Anchor {
  if (node.kind === "call" && node.name === "normalize-space" && OWN_TEXT.test(printer.expression(node))) {
    return {
      holds: (index, item) => (isAttribute(item) ? holds(index, item, 1, 1) : index.texts.first(item) !== NONE),
    };
  }
  if (node.kind === "binary" && (node.operator === "and" || node.operator === "or"))
    return { holds, lookup: lookupFor(node) };
  if (node.kind === "binary" && node.operator === "=" && node.left.kind === "literal" && node.right.kind !== "literal")
    return anchorFor({ ...node, left: node.right, right: node.left }, holds);
  const [form, left, right] =
    node.kind === "call"
      ? [node.name, ...node.args]
      : node.kind === "binary"
        ? [node.operator, node.left, node.right]
        : [];
  if (!left || right?.kind !== "literal") return { holds };
  const { value } = right;
  const subject = printer.expression(left);
  const attribute = /^@([\w:-]+)$/.exec(subject)?.[1];
  if (form === "=" && attribute) {
    const read: NodeKeys = ({ page }, at) => page.attribute(at, attribute);
    return byAttribute(subject, attribute, value, (page, node) => page.attribute(node, attribute) === value, read);
  }
  const spaced = /^concat\(' ', normalize-space\(@([\w-]+)\), ' '\)$/.exec(subject)?.[1];
  const word = /^ ([^ \t\r\n]+) $/.exec(value)?.[1];
  if (form === "contains" && spaced && word) {
    const read = ({ page }: PageIndex, at: Item): string[] => tokensOf(page.attribute(at, spaced) ?? "");
    return byAttribute(subject, spaced, word, (page, node) => hasWord(page.attribute(node, spaced), word), read);
  }
  const label = normalizeSpace(value);
  if (label === "" || (form !== "=" && form !== "starts-with")) return { holds };
  if (OWN_STRING.test(subject)) {
    const { holds: alike, lookup } = byText(label, form === "=", holds);
    return { holds: (index, item) => alike(index, item, 1, 1) && holds(index, item, 1, 1), lookup };
  }
  return OWN_TEXT.test(subject) ? byText(value, form === "=", holds) : { holds };
}

/** One side's nodes are enough for "and". Those of both are needed for "or". */
function lookupFor({ operator, left, right }: Binary): Anchor["lookup"] {
  const [first, second] = [left, right].map((side) => anchorFor(side, () => true).lookup);
  if (operator === "and") return first ?? second;
  if (!first || !second) return undefined;
  return (test) => {
    const [some, others] = [first(test), second(test)];
    return (index, share) => {
      const [these, those] = [some(index, share), others(index, share)];
      return these && those && inOrder(these.concat(those));
    };
  };
}

/** `name` stands for the way in which `read` finds the values of an element. */
function byAttribute(name: string, attribute: string, value: string, holds: NodeHolds, read: NodeKeys): Anchor {
  return {
    holds: (index, item) => !isAttribute(item) && holds(index.page, item),
    lookup: (test) => {
      const table = `${test} by ${name}`;
      return (index, share) => {
        const nodes = (): readonly Item[] => (test === "*" ? index.page.elements(attribute) : index.all(test));
        if (index.isAskedOften(table, share)) return index.byValue(table, nodes, read).get(value) ?? NOTHING;
        return share < 1 ? undefined : nodes();
      };
    },
  };
}

type NodeHolds = (page: Page, node: NodeId) => boolean;

function hasWord(text: string | undefined, word: string): boolean {
  if (text === undefined) return false;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    if ((at === 0 || isXmlSpace(codeAt(text, at - 1))) && (end === text.length || isXmlSpace(codeAt(text, end))))
      return true;
  }
  return false;
}

/** The nodes whose normalised text is `text` or, unless `whole`, starts with it. */
function byText(text: string, whole: boolean, plain: Evaluate<boolean>): Anchor {
  const label = soughtText(text, whole);
  return {
    holds: (index, item) => {
      if (isAttribute(item)) return plain(index, item, 1, 1);
      const how = index.texts.compare(item, text);
      return whole ? how === "equals" : how !== "differs";
    },
    lookup: (test) => {
      const passes = nodeTest(test);
      return (index, share) => (share < 1 ? undefined : index.texts.candidates(label, passes));
    },
  };
}
