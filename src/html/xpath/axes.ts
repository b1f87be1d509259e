import { DOCUMENT, NONE, type Page } from "../page.ts";
import type { Lookup } from "./anchors.ts";
import type { Axis } from "./ast.ts";
import { attributeItem, endOf, type Item, isAttribute, nodeOf, parentOf, placeOf } from "./items.ts";
import { NOTHING, type PageIndex } from "./page-index.ts";
import { FEW_CHILDREN, FEW_DESCENDANTS, NEAR_NODES } from "./tuning.ts";

/** A node test together with the predicates that look at nothing but the node. */
export interface NodeFilter {
  /** Equal filters have equal names, and so share their work. */
  name: string;
  passes: (index: PageIndex, item: Item) => boolean;
  /** All the nodes of the page that pass. */
  all: (index: PageIndex) => readonly Item[];
  lookup: Lookup | undefined;
}

/** Part of a list in document order. A long axis is answered with one of these, and never copied for each context. */
export interface Slice {
  items: readonly Item[];
  from: number;
  to: number;
}

/** The nodes on an axis that pass a filter. Those further away than `furthest` may be left out. */
type Walk = (index: PageIndex, item: Item, filter: NodeFilter, furthest: number) => Slice;

export const whole = (items: readonly Item[]): Slice => ({ items, from: 0, to: items.length });
const EMPTY = whole(NOTHING);

function between(items: readonly Item[], first: Item, end: Item): Slice {
  return { items, from: placeOf(items, first), to: placeOf(items, end) };
}

function siblings(index: PageIndex, item: Item, { name, passes }: NodeFilter): readonly Item[] {
  return isAttribute(item) || item === DOCUMENT ? NOTHING : index.children(index.page.parent(item), name, passes);
}

/** The first child of a parent from one on, if only that is wanted and it lies close by, as a value does to its label. */
function nearby(
  index: PageIndex,
  first: Item,
  parent: Item,
  { passes }: NodeFilter,
  wanted: number,
): Slice | undefined {
  if (wanted > 1) return undefined;
  const { page } = index;
  for (let node = first, end = page.end(parent), walked = 0; node < end; node = page.end(node)) {
    if (++walked > FEW_CHILDREN) return undefined;
    if (passes(index, node)) return whole([node]);
  }
  return EMPTY;
}

function ancestors(index: PageIndex, first: Item, { passes }: NodeFilter, furthest: number): Slice {
  const found: Item[] = [];
  for (let item = first; item !== NONE && found.length < furthest; item = parentOf(index.page, item)) {
    if (passes(index, item)) found.push(item);
  }
  return whole(found.reverse());
}

/** A label is close to its value, so a short walk mostly spares filtering the whole page. */
function nearestBefore(index: PageIndex, node: Item, { passes }: NodeFilter): Slice | undefined {
  for (let before = node - 1; before > DOCUMENT && before > node - NEAR_NODES; before--) {
    if (index.page.end(before) <= node && passes(index, before)) return whole([before]);
  }
  return undefined;
}

const self: Walk = (index, item, { name, passes }) =>
  item !== NONE && index.passes(item, name, passes) ? whole([item]) : EMPTY;

/** The fields of a table may each ask every row for the cell with some attribute, which an index then answers. */
const child: Walk = (index, item, filter, furthest) => {
  if (isAttribute(item)) return EMPTY;
  const { page } = index;
  const end = page.end(item);
  const known = end - item > FEW_DESCENDANTS ? filter.lookup?.(index, (end - item - 1) / page.size) : undefined;
  const near = known && between(known, item + 1, end);
  if (!near || near.to - near.from > FEW_CHILDREN)
    return nearby(index, item + 1, item, filter, furthest) ?? whole(index.children(item, filter.name, filter.passes));
  return whole(
    near.items.slice(near.from, near.to).filter((node) => page.parent(node) === item && filter.passes(index, node)),
  );
};

export const WALKS: Record<Axis, Walk> = {
  self,
  parent: (index, item, filter) => self(index, parentOf(index.page, item), filter, 1),
  ancestor: (index, item, filter, furthest) => ancestors(index, parentOf(index.page, item), filter, furthest),
  "ancestor-or-self": ancestors,
  child,
  descendant: (index, item, { all, passes }, furthest) => {
    const [first, end] = [nodeOf(item) + 1, endOf(index.page, item)];
    if (end - first > FEW_DESCENDANTS) return between(all(index), first, end);
    const found: Item[] = [];
    for (let node = first; node < end && found.length < furthest; node++) if (passes(index, node)) found.push(node);
    return whole(found);
  },
  "descendant-or-self": (index, item, filter) =>
    isAttribute(item) ? self(index, item, filter, 1) : between(filter.all(index), item, index.page.end(item)),
  "following-sibling": (index, item, filter, furthest) => {
    if (isAttribute(item) || item === DOCUMENT) return EMPTY;
    const { page } = index;
    const near = nearby(index, page.end(item), page.parent(item), filter, furthest);
    return near ?? between(siblings(index, item, filter), item + 1, page.size);
  },
  "preceding-sibling": (index, item, filter) => between(siblings(index, item, filter), DOCUMENT, item),
  following: (index, item, { all }) => between(all(index), endOf(index.page, item), index.page.size),
  preceding: (index, item, filter, furthest) => {
    const near = furthest === 1 ? nearestBefore(index, nodeOf(item), filter) : undefined;
    if (near) return near;
    const [items, node] = [filter.all(index), nodeOf(item)];
    // Only ancestors have to be left out of what comes before.
    const unbroken = furthest > 1 && ancestors(index, index.page.parent(node), filter, 1).to === 0;
    if (unbroken) return between(items, DOCUMENT, node);
    const found: Item[] = [];
    for (let i = placeOf(items, node) - 1; i >= 0 && found.length < furthest; i--) {
      if (index.page.end(items[i]) <= node) found.push(items[i]);
    }
    return whole(found.reverse());
  },
  attribute: (index, item, { passes }) => {
    if (isAttribute(item)) return EMPTY;
    const attributes = index.page.attributes(item).map((_, place) => attributeItem(item, place));
    return whole(attributes.filter((attribute) => passes(index, attribute)));
  },
  namespace: () => EMPTY,
};

export function isReverse(axis: Axis): boolean {
  return axis.startsWith("ancestor") || axis.startsWith("preceding");
}

/** Those of some contexts whose axes cover the axes of all the rest, so that no stretch of the page is walked twice. */
export function covering(page: Page, axis: Axis, contexts: readonly Item[]): readonly Item[] {
  switch (axis) {
    case "descendant":
    case "descendant-or-self": {
      let end = DOCUMENT;
      return contexts.filter((item) => {
        if (isAttribute(item)) return true;
        if (item < end) return false;
        end = page.end(item);
        return true;
      });
    }
    case "following":
      return [contexts.reduce((best, item) => (endOf(page, item) < endOf(page, best) ? item : best))];
    case "preceding":
      return contexts.slice(-1);
    case "following-sibling":
    case "preceding-sibling": {
      const nodes = contexts.filter((item) => !isAttribute(item));
      if (axis === "following-sibling") nodes.reverse();
      return [...new Map(nodes.map((node) => [page.parent(node), node])).values()];
    }
    default:
      return contexts;
  }
}
