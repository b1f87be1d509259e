// Where on each page a field may be: not in what every page has, nor in a list of records.
import { count, tally } from "../../../core/collections.ts";
import {
  ancestors,
  blockOf,
  hasWords,
  isData,
  isUnread,
  type Leaf,
  leafCount,
  leavesIn,
  leavesRead,
  type Outline,
} from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { isHidden } from "../../../html/visibility.ts";
import { mayBeSymbol } from "../../symbols.ts";
import type { Landmarks } from "./landmarks.ts";

/** The attributes that may hold a value, by tag, the most telling first. */
const VALUE_ATTRIBUTES = new Map(
  Object.entries({
    a: ["href"],
    img: ["data-src", "data-original", "data-lazy-src", "src"],
    time: ["datetime"],
    data: ["value"],
    meter: ["value"],
  }),
);

/** The attributes that say in words what an element without text shows. */
export const CAPTION_ATTRIBUTES = ["aria-label", "title", "alt"];

const SYMBOL_TAGS = new Set(["span", "i", "div", "p", "img", "svg", "td", "dd", "ul", "abbr", "b", "em"]);
/** Ten stars, each drawn with a few shapes. */
const SYMBOL_NODES = 64;

/** By page and node: 1 for a node with data in it, outside the subtrees that `lists` has for the page. */
export function findWanted(outlines: Outline[], landmarks: Landmarks, lists: NodeId[][] = []): Uint8Array[] {
  const carriers = outlines.map(findCarriers);
  const pagesWith = tally(carriers.flatMap((found) => [...new Set(found.values())]));

  return outlines.map((outline, at) => {
    const { page, leaves } = outline;
    const barred = new Uint8Array(page.size);
    const isOwnLabel = (leaf: Leaf): boolean => {
      const label = leaf.explicit ? landmarks.label(at, leaf.node) : undefined;
      return label !== undefined && landmarks.isUnique(label.test) && landmarks.isUsual(label.test);
    };
    for (const node of lists[at] ?? []) {
      // The first of several like blocks may be the entity's own, with labels that the others lack.
      const own = count(leavesIn(outline, node), (leaf) => leaf.label?.endsWith(":") && isOwnLabel(leaf));
      // Rows of labels and rows of values may take turns.
      const label = page.tag(node) === "tr" ? labelAbove(outline, node) : undefined;
      if (own < 2 && !(label && isOwnLabel(label))) barred.fill(1, node, page.end(node));
    }
    // A pair of a value and a label that the page has once is a fact, whatever list it seems to be in.
    for (const leaf of leaves) {
      const label = barred[leaf.node] && leaf.label ? landmarks.label(at, leaf.node) : undefined;
      const block = label && landmarks.isUnique(label.test) ? blockOf(outline, leaf) : DOCUMENT;
      if (block !== DOCUMENT && leafCount(outline, block) === 2) barred.fill(0, block, page.end(block));
    }
    const wanted = new Uint8Array(page.size);
    wanted[DOCUMENT] = 1;
    const want = (start: NodeId): void => {
      for (let node = start; !wanted[node]; node = page.parent(node)) wanted[node] = 1;
    };
    for (const leaf of leaves) if (!barred[leaf.node] && isData(leaf) && !isAside(outline, leaf)) want(leaf.node);
    carriers[at].forEach((value, node) => {
      if (barred[node]) return;
      if ((pagesWith.get(value) ?? 0) <= Math.max(1, mostPages(page, node, outlines.length))) want(node);
    });
    return wanted;
  });
}

/** Hidden beside a value, as a sort key or a copy for screen readers is. */
function isAside(outline: Outline, leaf: Leaf): boolean {
  if (!isHidden(outline.page, leaf.node)) return false;
  const shown = leavesRead(outline, blockOf(outline, leaf));
  return !shown.includes(leaf) && shown.length <= 2 && shown.some(isData);
}

/** The label that has the row before this one to itself. */
function labelAbove(outline: Outline, row: NodeId): Leaf | undefined {
  const { page, leaves, before } = outline;
  const label = leaves[before[row] - 1];
  const above = label && ancestors(page, label.node).find((outer) => page.parent(outer) === page.parent(row));
  return above !== undefined && leafCount(outline, above) === 1 && page.tag(page.parent(label.node)) !== "th"
    ? label
    : undefined;
}

/** Nine in ten may have the same tick, but a link or a picture that half the pages share is the site's. */
function mostPages(page: Page, node: NodeId, pages: number): number {
  return page.tag(node) === "a" || captionOf(page, node) === "" ? pages / 2 : pages - 1;
}

/** The elements that may hold a value in an attribute, and what would have to vary. */
function findCarriers(outline: Outline): Map<NodeId, string> {
  const { page, spots, omitted } = outline;
  const carriers = new Map<NodeId, string>();
  for (let node = DOCUMENT; node < page.size; node++) {
    if (!page.isElement(node)) continue;
    const tag = page.tag(node);
    const name = VALUE_ATTRIBUTES.get(tag)?.find((candidate) => page.attribute(node, candidate));
    const value = name && gistOf(page, node, name);
    const symbol = isSymbol(outline, node) && captionOf(page, node);
    if (symbol) carriers.set(node, `${spots[node]} ${symbol} ${value}`);
    else if (value) carriers.set(node, value);
    if (isUnread(tag) || omitted.has(node)) node = page.end(node) - 1;
  }
  return carriers;
}

export function valueAttributes(tag: string): string[] {
  return VALUE_ATTRIBUTES.get(tag) ?? [];
}

/** An element that shows something without text: an icon, a flag, a row of stars. */
export function isSymbol(outline: Outline, node: NodeId): boolean {
  const { page, leaves, before } = outline;
  if (page.end(node) - node > SYMBOL_NODES || leafCount(outline, node) > 10) return false;
  if (!SYMBOL_TAGS.has(page.tag(node)) && !page.tag(node).includes("-")) return false;
  for (let at = before[node]; at < before[page.end(node)]; at++) if (hasWords(leaves[at].text)) return false;
  return true;
}

function captionOf(page: Page, node: NodeId): string {
  const classes = page.attribute(node, "class") ?? "";
  const caption = CAPTION_ATTRIBUTES.reduce((text, name) => text + (page.attribute(node, name) ?? ""), "");
  return classes && mayBeSymbol(classes) ? caption + classes : caption;
}

/**
 * The part of an attribute that has to vary for it to be a value. For a link that is its host: links within the site
 * are ways out, not facts, and may all differ by a session id.
 */
export function gistOf(page: Page, node: NodeId, name: string): string | undefined {
  const value = page.attribute(node, name) ?? "";
  if (name === "href") return /^(?:https?:\/\/|mailto:|tel:)([^/?#]+)/.exec(value)?.[1];
  const isBeacon = /^[01]$/.test(page.attribute(node, "width") ?? "") || /\.gif\?.*&/.test(value);
  return value === "" || value.startsWith("data:") || isBeacon ? undefined : value;
}
