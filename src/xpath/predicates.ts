// What a predicate's form says about the cheapest way to apply it.
import type { Expression } from "./ast.ts";
import type { Item } from "./items.ts";
import type { PageIndex, Reading } from "./page-index.ts";
import { printer } from "./printer.ts";
import { SHORT_TEXT } from "./tuning.ts";
import { asBoolean, type Compiled, type Evaluate, normalizeSpace, tokensOf } from "./values.ts";

export interface Predicate {
  holds: Evaluate<boolean>;
  /** Whether it depends on where a node stands among the others, rather than on the node alone. */
  positional: boolean;
  /** The one position that it keeps: `[3]`, `[last()]`. */
  only?: number | "last";
  /** No position after this one is kept: `[position() < 4]`. */
  furthest?: number;
  /** The nodes that it holds for are those filed under `value` when `read` is applied to all. */
  lookup?: { name: string; read: Reading; value: string };
}

export function compilePredicate(source: Expression, compiled: Compiled): Predicate {
  if (compiled.type === "number") {
    const { run } = compiled;
    const holds: Evaluate<boolean> = (index, item, position, size) => run(index, item, position, size) === position;
    return { holds, positional: true, only: fixedPosition(source) };
  }
  const holds = asBoolean(compiled);
  return usesPosition(source)
    ? { holds, positional: true, ...positionBound(source) }
    : { holds, positional: false, lookup: lookupFor(source) };
}

/** Applies predicates in turn to items in the order of their axis. */
export function filtered(index: PageIndex, items: readonly Item[], predicates: readonly Predicate[]): readonly Item[] {
  let kept = items;
  for (const { holds, only } of predicates) {
    const size = kept.length;
    if (only === undefined) kept = kept.filter((item, i) => holds(index, item, i + 1, size));
    else kept = only === "last" ? kept.slice(-1) : kept.slice(only - 1, only);
  }
  return kept;
}

/** Whether an expression calls `position()` or `last()` for the context that it is given. */
export function usesPosition(node: Expression): boolean {
  switch (node.kind) {
    case "call":
      return node.name === "position" || node.name === "last" || node.args.some(usesPosition);
    case "binary":
      return usesPosition(node.left) || usesPosition(node.right);
    case "negation":
      return usesPosition(node.operand);
    case "path":
      return typeof node.start !== "string" && usesPosition(node.start);
    default:
      return false;
  }
}

function fixedPosition(node: Expression): Predicate["only"] {
  if (node.kind === "call" && node.name === "last") return "last";
  return node.kind === "number" && Number.isInteger(node.value) && node.value > 0 ? node.value : undefined;
}

function positionBound(node: Expression): Pick<Predicate, "only" | "furthest"> {
  if (node.kind !== "binary" || node.left.kind !== "call" || node.left.name !== "position") return {};
  if (node.operator === "=") return { only: fixedPosition(node.right) };
  return node.operator[0] === "<" && node.right.kind === "number" ? { furthest: Math.floor(node.right.value) } : {};
}

/** The forms that rules are anchored with: an attribute's value, a word of it, or a short text. */
function lookupFor(node: Expression): Predicate["lookup"] {
  if (node.kind === "call" && node.name === "contains" && node.args[1].kind === "literal") {
    const name = printer.expression(node.args[0]);
    const attribute = /^concat\(' ', normalize-space\(@([\w-]+)\), ' '\)$/.exec(name)?.[1];
    const value = /^ ([^ \t\r\n]+) $/.exec(node.args[1].value)?.[1];
    if (!attribute || !value) return undefined;
    const read: Reading = ({ page }, element) => {
      const words = page.attribute(element, attribute);
      return words && tokensOf(words);
    };
    return { name: `words of @${attribute}`, value, read };
  }
  if (node.kind !== "binary" || node.operator !== "=" || node.right.kind !== "literal") return undefined;
  const { value } = node.right;
  const name = printer.expression(node.left);
  const attribute = /^@([\w:-]+)$/.exec(name)?.[1];
  if (attribute) return { name, value, read: ({ page }, element) => page.attribute(element, attribute) };
  if (value === "" || value.length > SHORT_TEXT) return undefined;
  if (/^normalize-space\(\.?\)$/.test(name)) return { name, value, read: normalizedText };
  return name === "." ? { name, value, read: (index, item) => index.shortValue(item) } : undefined;
}

const normalizedText: Reading = (index, node) => normalizeSpace(index.shortValue(node) ?? "") || undefined;
