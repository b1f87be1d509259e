import { groupBy } from "../../core/collections.ts";
import type { Axis, AxisStep } from "./ast.ts";
import { covering, isReverse, type NodeFilter, type Slice, WALKS, whole } from "./axes.ts";
import { attributeOf, type Item, inOrder, isAttribute } from "./items.ts";
import { NOTHING, nodeTest, type PageIndex } from "./page-index.ts";
import { filtered, type Predicate } from "./predicates.ts";
import { printer } from "./printer.ts";

export interface CompiledStep {
  /** What the step selects from one context. */
  slice: (index: PageIndex, context: Item) => Slice;
  /** What it selects from any of some contexts, in document order. */
  select: (index: PageIndex, contexts: readonly Item[]) => readonly Item[];
}

/** With `anyDepth`, a child step stands for `//step`: it is answered from the page's index, without walking. */
export function compileStep(step: AxisStep, predicates: Predicate[], anyDepth: boolean): CompiledStep {
  const firstPositional = predicates.findIndex((predicate) => predicate.positional);
  const split = firstPositional < 0 ? predicates.length : firstPositional;
  const name = step.test + printer.predicates(step.predicates.slice(0, split));
  const filter = compileFilter(name, step, predicates.slice(0, split));
  const positional = predicates.slice(split);
  const axis = anyDepth ? "descendant" : step.axis;
  const slice = (anyDepth ? sliceByParent : sliceByAxis)(axis, filter, positional);
  const coverable = anyDepth || positional.length === 0;
  const select: CompiledStep["select"] = (index, contexts) => {
    if (contexts.length <= 1) return contexts.length === 0 ? NOTHING : itemsOf(slice(index, contexts[0]));
    let found: Item[] = [];
    let room = index.page.size;
    for (const context of coverable ? covering(index.page, axis, contexts) : contexts) {
      const { items, from, to } = slice(index, context);
      for (let i = from; i < to; i++) found.push(items[i]);
      // Overlapping axes, such as the ancestors of many nodes, must not pile up in memory.
      if (found.length <= room) continue;
      found = inOrder(found);
      room = found.length + index.page.size;
    }
    return inOrder(found);
  };
  return { slice, select };
}

function itemsOf({ items, from, to }: Slice): readonly Item[] {
  return to - from === items.length ? items : items.slice(from, to);
}

function sliceByAxis(axis: Axis, filter: NodeFilter, positional: Predicate[]): CompiledStep["slice"] {
  const walk = WALKS[axis];
  if (positional.length === 0) return (index, context) => walk(index, context, filter, Number.POSITIVE_INFINITY);
  const { only, furthest: bound = Number.POSITIVE_INFINITY } = positional[0];
  const furthest = typeof only === "number" ? only : bound;
  const reverse = isReverse(axis);
  if (typeof only === "number" && positional.length === 1) {
    return (index, context) => {
      const { items, from, to } = walk(index, context, filter, only);
      const at = reverse ? to - only : from + only - 1;
      return to - from < only ? whole(NOTHING) : { items, from: at, to: at + 1 };
    };
  }
  return (index, context) => {
    const { items, from, to } = walk(index, context, filter, furthest);
    const length = Math.min(to - from, only === "last" ? 1 : furthest);
    const fromEnd = reverse !== (only === "last");
    const near = fromEnd ? items.slice(to - length, to) : items.slice(from, from + length);
    return whole(
      reverse ? filtered(index, near.reverse(), positional).toReversed() : filtered(index, near, positional),
    );
  };
}

/** In `//tr[3]`, positions count among the children of each parent. */
function sliceByParent(axis: Axis, filter: NodeFilter, positional: Predicate[]): CompiledStep["slice"] {
  const descendants = sliceByAxis(axis, filter, []);
  if (positional.length === 0) return descendants;
  return (index, context) => {
    const found = itemsOf(descendants(index, context));
    if (found.length <= 1) return whole(filtered(index, found, positional));
    const families = groupBy(found, (node) => index.page.parent(node));
    return whole(inOrder([...families.values()].flatMap((family) => filtered(index, family, positional))));
  };
}

function compileFilter(name: string, { axis, test }: AxisStep, predicates: Predicate[]): NodeFilter {
  const passesTest = itemTest(axis, test);
  if (predicates.length === 0) return { name, passes: passesTest, all: (index) => index.all(test), lookup: undefined };
  const passes: NodeFilter["passes"] = (index, item) => {
    if (!passesTest(index, item)) return false;
    for (let at = 0; at < predicates.length; at++) if (!predicates[at].holds(index, item, 1, 1)) return false;
    return true;
  };
  const lookup = predicates.find((predicate) => predicate.lookup)?.lookup?.(test);
  const all: NodeFilter["all"] = (index) =>
    index.recall(name) ?? index.remember(name, filtered(index, lookup?.(index, 1) ?? index.all(test), predicates));
  return { name, passes, all, lookup };
}

function itemTest(axis: Axis, test: string): NodeFilter["passes"] {
  if (test === "node()") return () => true;
  if (axis === "attribute") return ({ page }, item) => test === "*" || attributeOf(page, item).name === test;
  const passes = nodeTest(test);
  return ({ page }, item) => !isAttribute(item) && passes(page, item);
}
