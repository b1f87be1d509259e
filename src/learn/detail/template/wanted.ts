// Where on each page a field may be: not in what every page has, nor in a list of records.
import { tally } from "../../../core/collections.ts";
import { blockOf, isData, isUnread, leafCount, type Outline } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import type { Landmarks } from "./landmarks.ts";

/** The attributes that may hold a value, by tag, the most telling first. */
export const VALUE_ATTRIBUTES: Record<string, string[]> = {
  a: ["href"],
  img: ["data-src", "data-original", "data-lazy-src", "src"],
  time: ["datetime"],
  data: ["value"],
  meter: ["value"],
};

/** By page and node: 1 for a node with data in it, outside the subtrees that `lists` has for the page. */
export function findWanted(outlines: Outline[], landmarks: Landmarks, lists: NodeId[][] = []): Uint8Array[] {
  const carriers = outlines.map(({ page }) => findCarriers(page));
  const pagesWith = tally(carriers.flatMap((found) => [...new Set(found.values())]));

  return outlines.map((outline, at) => {
    const { page, leaves } = outline;
    const barred = new Uint8Array(page.size);
    for (const node of lists[at] ?? []) barred.fill(1, node, page.end(node));
    // A pair of a value and a label that the page has once is a fact, whatever list it seems to be in.
    for (const leaf of leaves) {
      const label = barred[leaf.node] && leaf.label ? landmarks.label(at, leaf.node) : undefined;
      const block = label && landmarks.isUnique(label.test) ? blockOf(outline, leaf) : DOCUMENT;
      if (block !== DOCUMENT && leafCount(outline, block) === 2) barred.fill(0, block, page.end(block));
    }
    const varying = [...carriers[at]].filter(
      ([, value]) => (pagesWith.get(value) ?? 0) <= Math.max(1, outlines.length / 2),
    );
    const wanted = new Uint8Array(page.size);
    wanted[DOCUMENT] = 1;
    for (const start of [...leaves.filter(isData).map((leaf) => leaf.node), ...varying.map(([node]) => node)]) {
      if (!barred[start]) for (let node = start; !wanted[node]; node = page.parent(node)) wanted[node] = 1;
    }
    return wanted;
  });
}

function findCarriers(page: Page): Map<NodeId, string> {
  const carriers = new Map<NodeId, string>();
  for (let node = DOCUMENT; node < page.size; node++) {
    const tag = page.tag(node);
    if (isUnread(tag)) node = page.end(node) - 1;
    else if (Object.hasOwn(VALUE_ATTRIBUTES, tag)) {
      const name = VALUE_ATTRIBUTES[tag].find((candidate) => page.attribute(node, candidate));
      const value = name && gistOf(page, node, name);
      if (value) carriers.set(node, value);
    }
  }
  return carriers;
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
