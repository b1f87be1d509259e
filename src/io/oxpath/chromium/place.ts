// Where an element is, in terms that carry over to another visit to its page.
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";

/** From the root down: each element's name, and how many earlier siblings share it. */
export type ElementAddress = { tag: string; nth: number }[];

function namesakes(page: Page, parent: NodeId, tag: string): NodeId[] {
  return page.children(parent).filter((child) => page.tag(child) === tag);
}

export function placeOfNode(page: Page, node: NodeId): ElementAddress {
  const place: ElementAddress = [];
  for (let at = node; at !== DOCUMENT; at = page.parent(at)) {
    place.push({ tag: page.tag(at), nth: namesakes(page, page.parent(at), page.tag(at)).indexOf(at) });
  }
  return place.reverse();
}

export function nodeAt(page: Page, place: ElementAddress): NodeId | undefined {
  let node: NodeId | undefined = DOCUMENT;
  for (const { tag, nth } of place) node = node === undefined ? undefined : namesakes(page, node, tag)[nth];
  return node;
}
