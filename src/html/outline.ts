import { mayBeCents, PRICE_NODES } from "./cents.ts";
import { codeAt, isLetter } from "./characters.ts";
import { DOCUMENT, type NodeId, type Page, perPage } from "./page.ts";
import { isLeftOut, readText, UNSEEN } from "./reading.ts";
import { stableId } from "./selectors.ts";

/** A text node that says something: more than whitespace and separators. */
export interface Leaf {
  node: NodeId;
  text: string;
  /** Set by `markTemplate`. A prefixed leaf holds a label and its value: "Height: 6-2". */
  role: "data" | "constant" | "label" | "prefixed";
  /** The label that it is, or begins with. */
  label?: string;
  /** The markup says that it is a label: a colon follows, or it fills a `th` or `dt`. */
  explicit: boolean;
}

/** A page as a sequence of leaves. */
export interface Outline {
  page: Page;
  leaves: Leaf[];
  /** By node: how many leaves precede it. */
  before: Int32Array;
  /** By node: a hash of the tags that lead to it, which the rows of a table share. */
  slots: Int32Array;
  /** By node: a hash of the tags and positions that lead to it from the nearest id. */
  spots: Int32Array;
  /** The elements that are left out, with all that they hold. */
  omitted: ReadonlySet<NodeId>;
}

const UNREAD = new Set([...UNSEEN, "select", "textarea", "datalist"]);
const MEANINGFUL = /[^\s\p{P}|<>»«›‹\u200b-\u200f]/u;

const ONE_PRICE = /^\D{0,30}\d(?:[\d.,'’ ]*\d)?[.,](\d\d)\D{0,20}$/;
/** A currency code and its space. */
const SIGN_LENGTH = 4;

export function isUnread(tag: string): boolean {
  return UNREAD.has(tag);
}

export function hash(seed: number, text: string): number {
  let value = Math.imul(seed ^ 0x9e3779b9, 0x85ebca6b);
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value ^ (value >>> 15);
}

/** Shared, and so only to be read. */
export const plainOutline = perPage(findOutline);

/** Its leaves are the caller's own, to give roles to. */
export function outline(page: Page): Outline {
  const { leaves, before, slots, spots, omitted } = plainOutline(page);
  return { page, leaves: leaves.map(({ node, text }) => leafOf(node, text)), before, slots, spots, omitted };
}

export function withoutNodes({ page, leaves: all, before: was, slots, spots }: Outline, omitted: Set<NodeId>): Outline {
  const leaves: Leaf[] = [];
  const before = new Int32Array(page.size + 1);
  for (let node = DOCUMENT; node < page.size; node++) {
    before[node] = leaves.length;
    if (omitted.has(node)) {
      before.fill(leaves.length, node, page.end(node));
      node = page.end(node) - 1;
    } else if (was[node + 1] > was[node]) leaves.push(all[was[node]]);
  }
  before[page.size] = leaves.length;
  return { page, leaves, before, slots, spots, omitted };
}

function leafOf(node: NodeId, text: string): Leaf {
  return { node, text, role: "data", label: undefined, explicit: false };
}

function findOutline(page: Page): Outline {
  const before = new Int32Array(page.size + 1);
  const slots = new Int32Array(page.size + 1);
  const spots = new Int32Array(page.size + 1);
  const elementsSeen = new Int32Array(page.size);
  const leaves: Leaf[] = [];
  const prices = findSplitPrices(page);
  for (let node = DOCUMENT + 1; node < page.size; node++) {
    before[node] = leaves.length;
    const tag = page.tag(node);
    const parent = page.parent(node);
    if (page.isText(node)) {
      if (!page.mayShow(node) || !MEANINGFUL.test(page.data(node))) continue;
      leaves.push(leafOf(node, readText(page, node)));
      slots[node] = slots[parent];
      spots[node] = spots[parent] + elementsSeen[parent];
    } else if (isUnread(tag)) {
      before.fill(leaves.length, node, page.end(node));
      node = page.end(node) - 1;
    } else if (page.isElement(node)) {
      const id = stableId(page, node);
      slots[node] = hash(slots[parent], tag);
      spots[node] = id ? hash(0, id) : hash(spots[parent] + elementsSeen[parent], tag);
      elementsSeen[parent]++;
      if (!prices.has(node) && !isSplitText(page, node)) continue;
      // Only its element holds such a text whole.
      if (MEANINGFUL.test(page.stringValue(node))) leaves.push(leafOf(node, readText(page, node)));
      before.fill(leaves.length, node + 1, page.end(node));
      node = page.end(node) - 1;
    }
  }
  before[page.size] = leaves.length;
  return { page, leaves, before, slots, spots, omitted: new Set() };
}

export function leafCount({ page, before }: Outline, node: NodeId): number {
  return before[page.end(node)] - before[node];
}

export function leavesIn({ page, leaves, before }: Outline, node: NodeId): Leaf[] {
  return leaves.slice(before[node], before[page.end(node)]);
}

/** The leaves that make up a node's text, which has no hidden asides or struck-out prices. */
export function leavesRead(outline: Outline, node: NodeId, most = Number.POSITIVE_INFINITY): Leaf[] {
  const { page, leaves, before } = outline;
  const read: Leaf[] = [];
  for (let at = before[node], end = before[page.end(node)]; at < end && read.length < most; at++) {
    let part = leaves[at].node;
    while (part > node && !isLeftOut(page, part, node)) part = page.parent(part);
    if (part <= node) read.push(leaves[at]);
  }
  return read;
}

export function firstLeaf(outline: Outline, node: NodeId): Leaf | undefined {
  return leafCount(outline, node) > 0 ? outline.leaves[outline.before[node]] : undefined;
}

export function contains(page: Page, outer: NodeId, inner: NodeId): boolean {
  return outer <= inner && inner < page.end(outer);
}

/** The node's parent, its parent's parent and so on, short of the document. */
export function ancestors(page: Page, node: NodeId, most = Number.POSITIVE_INFINITY): NodeId[] {
  const found: NodeId[] = [];
  for (let outer = page.parent(node); outer > DOCUMENT && found.length < most; outer = page.parent(outer))
    found.push(outer);
  return found;
}

/** The node and its ancestors. */
export function lineage(page: Page, node: NodeId, most = Number.POSITIVE_INFINITY): NodeId[] {
  return [node].concat(ancestors(page, node, most - 1));
}

export function hasWords(text: string): boolean {
  return isLetter(codeAt(text, 0)) || /[\p{L}\p{N}]/u.test(text);
}

export function isData({ role }: Leaf): boolean {
  return role === "data" || role === "prefixed";
}

/** Frameworks put comments between the parts of one text. */
function isSplitText(page: Page, node: NodeId): boolean {
  const end = page.end(node);
  if (end - node < 4 || !page.isText(node + 1) || page.tag(node + 2) !== "#comment") return false;
  for (let inner = node + 3; inner < end; inner++) if (page.isElement(inner)) return false;
  return true;
}

/** The elements that hold one price whose cents, and perhaps its sign, are set apart. */
function findSplitPrices(page: Page): Set<NodeId> {
  const prices = new Set<NodeId>();
  for (let node = DOCUMENT + 1; node < page.size; node++) {
    if (!page.isText(node) || !page.mayShow(node) || UNSEEN.has(page.tag(page.parent(node)))) continue;
    if (!mayBeCents(page.data(node))) continue;
    let found: { node: NodeId; text: string } | undefined;
    for (let outer = page.parent(node); outer > DOCUMENT; outer = page.parent(outer)) {
      if (page.end(outer) - outer > PRICE_NODES) break;
      if (page.end(outer) - outer === 2) continue;
      const text = readText(page, outer);
      const price = ONE_PRICE.exec(text);
      if (found ? !price || text.length > found.text.length + SIGN_LENGTH : !price && /\d\D+\d/.test(text)) break;
      if (price && price[1] === /\d\d/.exec(page.data(node))?.[0] && text !== found?.text)
        found = { node: outer, text };
    }
    if (found) prices.add(found.node);
  }
  return prices;
}

/** The smallest element that holds the leaf and another. */
export function blockOf(outline: Outline, leaf: Leaf): NodeId {
  let block = leaf.node;
  while (block > DOCUMENT && leafCount(outline, block) < 2) block = outline.page.parent(block);
  return block;
}

/** The label that ends a block after its one value: "12 <small>points</small>". */
export function trailingLabel(outline: Outline, block: NodeId): Leaf | undefined {
  if (leafCount(outline, block) !== 2) return undefined;
  const [value, label] = leavesIn(outline, block);
  const isControl = ["a", "button"].includes(outline.page.tag(outline.page.parent(label.node)));
  return value.role === "data" && label.role === "label" && !isControl && !label.text.endsWith(":") ? label : undefined;
}
