// What a predicate's form says about the cheapest way to apply it.
import { type Anchor, anchorFor } from "./anchors.ts";
import type { Expression } from "./ast.ts";
import type { Item } from "./items.ts";
import type { PageIndex } from "./page-index.ts";
import { asBoolean, type Compiled, type Evaluate } from "./values.ts";

export interface Predicate extends Anchor {
  /** Whether it depends on where a node stands among the others, rather than on the node alone. */
  positional: boolean;
  /** The one position that it keeps: `[3]`, `[last()]`. */
  only?: number | "last";
  /** No position after this one is kept: `[position() < 4]`. */
  furthest?: number;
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
    : { ...anchorFor(source, holds), positional: false };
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
function usesPosition(node: Expression): boolean {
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
