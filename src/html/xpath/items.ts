import type { HtmlAttribute } from "../attributes.ts";
import type { NodeId, Page } from "../page.ts";

/**
 * A node as XPath sees it. A page has no ids for attributes, so one is its element's id plus a fraction:
 * numeric order is then document order for every kind of node.
 */
export type Item = number;

const SLOTS = 2 ** 24;

export function attributeItem(element: NodeId, place: number): Item {
  return element + (place + 1) / SLOTS;
}

export function isAttribute(item: Item): boolean {
  return !Number.isInteger(item);
}

/** An attribute's element; any other node itself. */
export function nodeOf(item: Item): NodeId {
  return Math.floor(item);
}

export function attributeOf(page: Page, item: Item): HtmlAttribute {
  return page.attributes(nodeOf(item))[(item % 1) * SLOTS - 1];
}

export function parentOf(page: Page, item: Item): NodeId {
  return isAttribute(item) ? nodeOf(item) : page.parent(item);
}

/** The first node that follows an item and is not inside it. */
export function endOf(page: Page, item: Item): NodeId {
  return isAttribute(item) ? nodeOf(item) + 1 : page.end(item);
}

export function nameOf(page: Page, item: Item): string {
  if (isAttribute(item)) return attributeOf(page, item).name;
  return page.isElement(item) ? page.tag(item) : "";
}

/** The place of the first of some sorted items that is not before `item`. */
export function placeOf(items: readonly Item[], item: Item): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle] < item) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items in document order, each once. The array that is given may be changed. */
export function inOrder(items: Item[]): Item[] {
  if (items.every((item, i) => i === 0 || items[i - 1] < item)) return items;
  return items.sort((a, b) => a - b).filter((item, i) => i === 0 || items[i - 1] < item);
}
