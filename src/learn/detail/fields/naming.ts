// What the page says a value is: the label before it, its column's header, or its markup.
import { count } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import {
  ancestors,
  blockOf,
  contains,
  firstLeaf,
  isData,
  type Leaf,
  leafCount,
  leavesRead,
  lineage,
  type Outline,
  trailingLabel,
} from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { isHidden, isStruck } from "../../../html/visibility.ts";
import { conceptsIn, conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { unitOf } from "../../../values/units.ts";
import { cellsOf, headerAbove, stackedHeaders } from "../places/rows.ts";
import { LABEL_REACH, LABEL_WORDS, SECTION_REACH, UNIT_LENGTH } from "../tuning.ts";
import { type Finding, sightings } from "./finding.ts";
import { markupLabels } from "./markup-labels.ts";

interface Mention extends Label {
  explicit?: boolean;
  /** It comes from the page's text, not from its markup. */
  shown?: boolean;
  heading?: boolean;
}

const byDistance = (a: Label, b: Label): number => a.distance - b.distance;

const ATTRIBUTE_MEANINGS: Record<string, string> = { href: "url", datetime: "date", value: "value" };

/** The labels on which most pages agree. */
export function describe(
  nodes: NodeId[],
  outlines: Outline[],
  attribute?: string,
  own: Label[] = [],
): Pick<Finding, "labels" | "introduced"> {
  const seen = sightings({ nodes }, outlines);
  const rows = seen.map(({ at, node }): Mention[] => [
    ...oldPrice(outlines[at], node),
    ...shownLabels(outlines[at], node),
    ...own,
    ...markupLabels(outlines[at], node),
  ]);
  const agreed: Mention[] = [];
  for (const mention of rows.flat()) {
    if (agreed.some(({ text }) => text === mention.text)) continue;
    if (count(rows, (row) => row.some(({ text }) => text === mention.text)) >= rows.length / 2) agreed.push(mention);
  }
  const introduction = agreed.toSorted(byDistance).find((mention) => mention.shown && mention.distance <= 1);
  // What the markup declares a value to be says more than the heading of its section.
  const isDeclared = agreed.some(
    ({ shown, distance, text }) => !shown && distance === 1 && conceptsOf(text).length > 0,
  );
  if (isDeclared && introduction?.heading && !conceptsIn(introduction.text)) introduction.distance = 2;
  agreed.sort(byDistance);
  const isOld = agreed[0]?.text === "old price";
  // The label of its row is the current price's too, and must not draw the two together.
  const labels = agreed
    .filter(({ text }, at) => !isOld || at === 0 || conceptsOf(text)[0]?.name !== "price")
    .map(({ text, distance }, at) => ({ text, distance: isOld && at > 0 ? Math.max(distance, 2) : distance }));
  const introduced = introduction && (introduction.explicit ? "explicitly" : "implicitly");
  if (!attribute) return { labels, introduced };
  const meaning = ATTRIBUTE_MEANINGS[attribute] ?? "image";
  // A link's text, where it is data, has the label to itself.
  const plain =
    meaning !== "image" && (meaning !== "url" || seen.some(({ at, node }) => firstLeaf(outlines[at], node)?.label));
  const qualified = labels
    // A heading somewhere above a picture does not name it, and neither does "image".
    .filter(
      ({ text, distance }) => distance <= 1 && text !== meaning && (meaning !== "image" || introduced === "explicitly"),
    )
    .map(({ text, distance }) => ({ text: plain ? text : `${text} ${meaning}`, distance }));
  return { labels: [...qualified, { text: meaning, distance: 2 }], introduced };
}

export function tidyLabel(text: string): string {
  return text.replace(/[\s:：]+$|^\[(?=[^\]]*$)|^\((?=[^)]*$)/g, "");
}

/** A price that is struck out is the old one, whatever the label of its row. */
function oldPrice(outline: Outline, node: NodeId): Mention[] {
  const [leaf] = leavesRead(outline, node).filter(isData);
  const struck = leaf && /\d/.test(leaf.text) && isStruck(outline.page, leaf.node);
  return struck && /\p{Sc}|[.,]\d\d\b|\b[A-Z]{3}\b/u.test(readText(outline.page, node))
    ? [{ text: "old price", distance: 0, explicit: true, shown: true }]
    : [];
}

function shownLabels(outline: Outline, node: NodeId): Mention[] {
  const own = firstLeaf(outline, node);
  // A link is named by its own text where that is the template's: "Website".
  if (own?.label && outline.page.tag(node) !== "time")
    return [{ text: tidyLabel(own.label), distance: 0, explicit: own.explicit, shown: true }];
  const header = columnHeader(outline, node);
  if (header) return [{ text: header, distance: 0, explicit: true, shown: true }];
  const beside = rowLabel(outline, node);
  if (beside) return [beside];
  const [before, after] = [labelBefore(outline, node), labelAfter(outline, node)];
  // The label before may be the one that ends the previous block.
  return after.length > 0 && !before[0]?.explicit ? after : before;
}

/** In a row of two cells, the label of the first may have a remark or a footnote mark after it: "Revenue (ttm)". */
function rowLabel(outline: Outline, node: NodeId): Mention | undefined {
  const { page, leaves, before } = outline;
  const row = ancestors(page, node, 4).find((outer) => page.tag(outer) === "tr");
  const cells = row === undefined ? [] : cellsOf(page, row);
  if (cells.length !== 2 || before[cells[1]] !== before[node]) return undefined;
  const size = leafCount(outline, cells[0]);
  const { label, role, explicit } = leaves[before[cells[0]]] ?? {};
  if (size < 2 || size > 3 || role !== "label" || !label || explicit) return undefined;
  return { text: tidyLabel(label), distance: 0, shown: true };
}

/** The nearest label that governs the node. Help texts and links such as "more" may come between. */
function labelBefore(outline: Outline, node: NodeId): Mention[] {
  const { page, leaves, before } = outline;
  let between = 0;
  for (let at = before[node] - 1; at >= 0 && before[node] - at <= LABEL_REACH; at--) {
    const leaf = leaves[at];
    if (leaf.role === "prefixed") break;
    if (leaf.role === "data" && !isStruck(page, leaf.node) && !isHidden(page, leaf.node)) between++;
    if (!leaf.label || leaf.label.split(" ").length > LABEL_WORDS + 1) continue;
    const scope = sharedAncestor(page, leaf.node, node);
    if (!leaf.explicit && !introduces(outline, leaf, node, scope)) continue;
    if (labelsControl(page, leaf.node, node)) break;
    const isCell = page.tag(scope) === "tr" || page.tag(scope) === "dl";
    // Past its first value a label governs only its own block.
    if (between > 0 && firstLeaf(outline, scope) !== leaf && !isCell && page.parent(node) !== scope) break;
    const text = tidyLabel(leaf.label);
    const section = leaf.explicit && /^[\p{Ll}\d]/u.test(text) ? sectionOf(outline, at) : undefined;
    const distance = between === 0 ? 0 : between + 3;
    return [
      {
        text: [
          isStruck(page, node) && leaves[before[node] + 1]?.role === "data" && "old",
          section,
          text,
          unitAfter(outline, node),
        ]
          .filter(Boolean)
          .join(" "),
        distance,
        explicit: leaf.explicit,
        shown: true,
        heading: ancestors(page, leaf.node, 2).some((outer) => /^h[2-6]$/.test(page.tag(outer))),
      },
    ];
  }
  return [];
}

/** Template text is no label just for being near: it has to open a small block, or be a heading. */
function introduces(outline: Outline, leaf: Leaf, node: NodeId, scope: NodeId): boolean {
  const { page } = outline;
  const tags = ancestors(page, leaf.node)
    .filter((outer) => outer > scope)
    .map((outer) => page.tag(outer));
  // The label of a row may be a link to its explanation.
  const isRow = page.tag(scope) === "tr" || (page.tag(scope) === "li" && leafCount(outline, scope) === 2);
  if (tags.includes("button") || tags.includes("li") || (tags.includes("a") && !isRow)) return false;
  if (tags.some((tag) => /^h[2-6]$/.test(tag))) return tags.length <= 4;
  const adjacent = outline.leaves[outline.before[node] - 1] === leaf;
  if (firstLeaf(outline, scope) === leaf) return leafCount(outline, scope) <= leafCount(outline, node) + 3;
  // In a flat run of labels and values, the two are siblings.
  return adjacent && page.parent(node) === scope && tags.length === 1 && leafCount(outline, node) === 1;
}

function labelAfter(outline: Outline, node: NodeId): Mention[] {
  const leaf = firstLeaf(outline, node);
  const label = leaf && trailingLabel(outline, blockOf(outline, leaf));
  return label && label.text.split(" ").length <= 3 && !unitOf(label.text) && !isBadge(outline.page, label)
    ? [{ text: label.text, distance: 1, shown: true }]
    : [];
}

/** "Sale" or "New" after a price does not say what the price is. */
function isBadge(page: Page, { node, text }: Leaf): boolean {
  return isHidden(page, node) || /^(?:(?:on )?sale|new|sold out|offer)!?$/i.test(text);
}

/** A label in lower case ("total:") goes on from the last in another style that is not ("Area"). */
function sectionOf({ leaves, slots }: Outline, from: number): string | undefined {
  for (let at = from - 1; at >= 0 && from - at <= SECTION_REACH; at--) {
    const { role, label, node, explicit } = leaves[at];
    if (role === "label" && explicit && label && /^\p{Lu}/u.test(label) && slots[node] !== slots[leaves[from].node])
      return tidyLabel(label);
  }
  return undefined;
}

function sharedAncestor(page: Page, a: NodeId, b: NodeId): NodeId {
  let outer = a;
  while (!contains(page, outer, b)) outer = page.parent(outer);
  return outer;
}

/** The header above a table cell, after the label of its row if that has one. */
function columnHeader(outline: Outline, node: NodeId): string | undefined {
  const { page } = outline;
  const cell = lineage(page, node).find((outer) => page.tag(outer) === "td");
  if (cell === undefined || leafCount(outline, cell) > 2) return undefined;
  const row = page.parent(cell);
  const column = cellsOf(page, row).indexOf(cell);
  const rows = topRows(page, page.parent(row));
  const header = [row, ...rows]
    .map((one) => cellsOf(page, one)[column])
    .map((one) => one && headerAbove(outline, one))
    .find(Boolean);
  const stacked = stackedHeaders(page, cell);
  const headers = stacked.length > 0 ? stacked : header ? [header] : [];
  if (headers.length === 0) return undefined;
  const label = column > 0 ? firstLeaf(outline, row)?.label : undefined;
  const title = headers.map((one) => tidyLabel(readText(page, one))).join(" ");
  // The header of a sheet of properties adds nothing to a row's label.
  if (label && /^(value|detail|specification)s?$/i.test(title)) return tidyLabel(label);
  return [label && tidyLabel(label), title].filter(Boolean).join(" ") || undefined;
}

/** "Quantity:" belongs to the input after it. */
function labelsControl(page: Page, label: NodeId, value: NodeId): boolean {
  for (let node = label; node < value; node++) {
    if (page.tag(node) === "select" || (page.tag(node) === "input" && page.attribute(node, "type") !== "hidden"))
      return true;
  }
  return false;
}

/** A unit in the template, after a bare number, goes with the label: "Weight (kg)". */
function unitAfter(outline: Outline, node: NodeId): string | undefined {
  const [value, next] = outline.leaves.slice(outline.before[node], outline.before[node] + 2);
  if (leafCount(outline, node) !== 1 || !next || next.explicit || !/^[\d.,]+$/.test(value.text)) return undefined;
  return next.text.length <= UNIT_LENGTH && unitOf(next.text) ? `(${next.text})` : undefined;
}

function topRows(page: Page, section: NodeId): NodeId[] {
  const rows: NodeId[] = [];
  for (let row = section + 1; row < page.end(section) && rows.length < 2; row = page.end(row))
    if (page.isElement(row)) rows.push(row);
  return rows;
}
