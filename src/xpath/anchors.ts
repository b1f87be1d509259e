// The predicates that rules are anchored with: an attribute's value, a word of it, or a label. Each has a way to its
// nodes that does not read the whole page.

import { NONE, type Page } from "../page/page.ts";
import type { Expression } from "./ast.ts";
import type { Comparison } from "./ink.ts";
import { type Item, isAttribute } from "./items.ts";
import { NOTHING, nodeTest, type PageIndex, type Reading } from "./page-index.ts";
import { printer } from "./printer.ts";
import { type Evaluate, normalizeSpace, tokensOf } from "./values.ts";

export interface Anchor {
  holds: Evaluate<boolean>;
  /** Given a node test, the nodes that pass it and for which the predicate may hold, in document order. */
  lookup?: (test: string) => (index: PageIndex) => readonly Item[];
}

const OWN_TEXT = /^normalize-space\(\.?\)$/;

/** The predicate in its cheapest form. `holds` is the plain one. */
export function anchorFor(node: Expression, holds: Evaluate<boolean>): Anchor {
  if (node.kind === "call" && node.name === "normalize-space" && OWN_TEXT.test(printer.expression(node))) {
    return { holds: (index, item) => (isAttribute(item) ? holds(index, item, 1, 1) : index.ink.first(item) !== NONE) };
  }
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
  if (form === "=" && attribute)
    return byAttribute(subject, value, holds, ({ page }, at) => page.attribute(at, attribute));
  const spaced = /^concat\(' ', normalize-space\(@([\w-]+)\), ' '\)$/.exec(subject)?.[1];
  const word = /^ ([^ \t\r\n]+) $/.exec(value)?.[1];
  if (form === "contains" && spaced && word) {
    const read = ({ page }: PageIndex, at: Item): string[] => tokensOf(page.attribute(at, spaced) ?? "");
    return byAttribute(subject, word, (index, item) => read(index, item).includes(word), read);
  }
  const label = normalizeSpace(value);
  if (label === "" || value.trimStart() !== value) return { holds };
  if (form === "=" && subject === ".") return byText(label, holds, (how, plain) => how === "equals" && plain());
  if (!OWN_TEXT.test(subject)) return { holds };
  if (form === "=") return byText(value, holds, (how) => how === "equals");
  return form === "starts-with" ? byText(value, holds, (how) => how !== "differs") : { holds };
}

function byAttribute(name: string, value: string, holds: Evaluate<boolean>, read: Reading): Anchor {
  return {
    holds: (index, item) => !isAttribute(item) && index.page.mayHold(item, value) && holds(index, item, 1, 1),
    lookup: (test) => {
      const table = `${test} by ${name}`;
      return (index) =>
        index.isAskedOften(table)
          ? (index.byValue(table, test, read).get(value) ?? NOTHING)
          : mayHold(index.page, index.all(test), value);
    },
  };
}

function mayHold(page: Page, nodes: readonly Item[], value: string): Item[] {
  const found: Item[] = [];
  for (let at = 0; at < nodes.length; at++) if (page.mayHold(nodes[at], value)) found.push(nodes[at]);
  return found;
}

function byText(
  text: string,
  holds: Evaluate<boolean>,
  accepts: (how: Comparison, plain: () => boolean) => boolean,
): Anchor {
  return {
    holds: (index, item) => {
      const plain = (): boolean => holds(index, item, 1, 1);
      return isAttribute(item) ? plain() : accepts(index.ink.compare(item, text), plain);
    },
    lookup: (test) => {
      const passes = nodeTest(test);
      return (index) => index.ink.candidates(text, passes);
    },
  };
}
