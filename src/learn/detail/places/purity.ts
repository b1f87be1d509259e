// A path by position slides from one row to the next where a row is missing. This is how that shows.
import { commonest, count, share } from "../../../core/collections.ts";
import {
  blockOf,
  firstLeaf,
  type Leaf,
  leafCount,
  leavesRead,
  type Outline,
  trailingLabel,
} from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { iconOf, stableClasses } from "../../../html/selectors.ts";
import { isStruck } from "../../../html/visibility.ts";
import type { OutlinedNode } from "./candidates.ts";
import { misfits } from "./realign.ts";
import { headerAbove } from "./rows.ts";

type Sign = Pick<Leaf, "label" | "explicit">;

/** From 0 to 1: how many of the nodes, one list a page, have the same label and look alike. */
export function purityOf(nodes: NodeId[][], outlines: Outline[]): number {
  const pages = outlines
    .map((outline, at) => ({ node: nodes[at][0], outline }))
    .filter(({ node }) => node !== undefined);
  const struck = share(pages, ({ node, outline }) =>
    isStruck(outline.page, leavesRead(outline, node, 1)[0]?.node ?? node),
  );
  return Math.max(struck, 1 - struck) * alikeness(pages);
}

function alikeness(pages: OutlinedNode[]): number {
  const signs = pages.map(({ node, outline }) => signOf(outline, node));
  const usual = commonest(signs.map((sign) => sign?.label).filter((label) => label !== undefined));
  const explicit = signs.some((sign) => sign?.explicit && sign.label === usual);
  const labelled = share(signs, (sign) => sign && sign.label === usual);
  if (explicit && labelled >= 0.9) return labelled;
  const purity = share(signs, (sign) => (sign ? sign.label === usual : !explicit || labelled < 0.2));
  const odd = Math.max(
    misfits(pages.map(({ node, outline }) => firstLeaf(outline, node))),
    ...withWrappings(pages).map(neighbours),
  );
  return purity * (1 - odd / pages.length);
}

/** The label, header or icon that goes with a node. */
function signOf(outline: Outline, node: NodeId): Sign | undefined {
  const { page, leaves, before } = outline;
  const own = firstLeaf(outline, node);
  if (own?.role === "prefixed") return own;
  for (let outer = page.parent(own?.node ?? DOCUMENT); outer > DOCUMENT; outer = page.parent(outer)) {
    if (leafCount(outline, outer) > 1) break;
    const header = page.tag(outer) === "td" ? headerAbove(outline, outer) : undefined;
    if (header !== undefined) return firstLeaf(outline, header);
    const icon = iconOf(page, outer);
    if (icon) return { label: icon, explicit: true };
  }
  const previous = leaves
    .slice(Math.max(0, before[node] - 2), before[node])
    .findLast((leaf) => !isStruck(page, leaf.node));
  if (previous?.role === "label" && previous.explicit) return previous;
  return (own && trailingLabel(outline, blockOf(outline, own))) ?? (previous?.role === "label" ? previous : undefined);
}

/** How many of the nodes have the class that, on other pages, the sibling next to the usual node has. */
function neighbours(pages: OutlinedNode[]): number {
  const classOf = (page: Page, node: NodeId): string => (node < page.size && stableClasses(page, node).at(-1)) || "";
  const classes = pages.map(({ node, outline }) => classOf(outline.page, node));
  if (new Set(classes).size < 2) return 0;
  const following = pages.map(({ node, outline: { page } }) => {
    const end = page.end(node);
    return classOf(page, end < page.size && page.isText(end) ? end + 1 : end);
  });
  const usual = commonest(classes);
  const pairs = new Set(classes.map((name, at) => `${name} ${following[at]}`));
  return count(
    classes,
    (name) => name !== "" && name !== usual && (pairs.has(`${name} ${usual}`) || pairs.has(`${usual} ${name}`)),
  );
}

/** The nodes, then those of their parents that hold no more, and so on. Only classes of one level can be compared. */
function withWrappings(pages: OutlinedNode[]): OutlinedNode[][] {
  const parents = pages
    .filter(({ outline, node }) => {
      const parent = outline.page.parent(node);
      return parent > DOCUMENT && leafCount(outline, parent) === leafCount(outline, node);
    })
    .map(({ outline, node }) => ({ outline, node: outline.page.parent(node) }));
  return parents.length > 1 ? [pages, ...withWrappings(parents)] : [pages];
}
