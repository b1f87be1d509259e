// What the page says a value is: the label before it, its column's header, or its markup.
import { count } from "../collections.ts";
import type { Label } from "../model.ts";
import type { NodeId, Page } from "../page/page.ts";
import { readText } from "../page/reading.ts";
import { snakeCase } from "../text.ts";
import { unitOf } from "../values/units.ts";
import { type Finding, sightings } from "./finding.ts";
import { ancestors, contains, firstLeaf, isData, type Leaf, leafCount, leavesIn, type Outline } from "./outline.ts";
import { stableClasses, stableId } from "./selectors.ts";
import { LABEL_REACH, LABEL_WORDS, UNIT_LENGTH } from "./tuning.ts";

interface Mention extends Label {
  explicit?: boolean;
  /** It comes from the page's text, not from its markup. */
  shown?: boolean;
}

/** Words of class names that say how a thing is built, not what it is. */
const LAYOUT_WORDS = new Set(
  "bottom center feature float half left right subfield summary top box block body bd hd ft cell col column container content data details div element field group holder info inner item items js label lbl line link list main mod module outer page panel row section span text txt val value wrap wrapper".split(
    " ",
  ),
);
const TAG_MEANINGS = new Map(Object.entries({ h1: "name", title: "page title", address: "address", time: "date" }));
const ATTRIBUTE_MEANINGS: Record<string, string> = { href: "url", datetime: "date", value: "value" };

/** The labels on which most pages agree. */
export function describe(
  nodes: NodeId[],
  outlines: Outline[],
  attribute?: string,
): Pick<Finding, "labels" | "introduced"> {
  const rows = sightings({ nodes }, outlines).map(({ at, node }) => [
    ...shownLabels(outlines[at], node),
    ...markupLabels(outlines[at], node),
  ]);
  const agreed: Mention[] = [];
  for (const mention of rows.flat()) {
    if (agreed.some(({ text }) => text === mention.text)) continue;
    if (count(rows, (row) => row.some(({ text }) => text === mention.text)) >= rows.length / 2) agreed.push(mention);
  }
  agreed.sort((a, b) => a.distance - b.distance);
  const introduction = agreed.find((mention) => mention.shown && mention.distance <= 1);
  const labels = agreed.map(({ text, distance }) => ({ text, distance }));
  const introduced = introduction && (introduction.explicit ? "explicitly" : "implicitly");
  if (!attribute) return { labels, introduced };
  const meaning = ATTRIBUTE_MEANINGS[attribute] ?? "image";
  const qualified = labels
    .filter(({ distance }) => distance <= 1)
    .map(({ text, distance }) => ({ text: `${text} ${meaning}`, distance }));
  return { labels: [...qualified, { text: meaning, distance: 2 }], introduced };
}

export function tidyLabel(text: string): string {
  return text.replace(/[\s:：]+$/, "");
}

function shownLabels(outline: Outline, node: NodeId): Mention[] {
  const own = firstLeaf(outline, node);
  // A link is named by its own text where that is the template's: "Website".
  if (own?.label) return [{ text: tidyLabel(own.label), distance: 0, explicit: own.explicit, shown: true }];
  const header = columnHeader(outline, node);
  if (header) return [{ text: header, distance: 0, explicit: true, shown: true }];
  return [...labelBefore(outline, node), ...trailingLabel(outline, node)];
}

/** The nearest label that governs the node. Help texts and links such as "more" may come between. */
function labelBefore(outline: Outline, node: NodeId): Mention[] {
  const { page, leaves, before } = outline;
  let between = 0;
  for (let at = before[node] - 1; at >= 0 && before[node] - at <= LABEL_REACH; at--) {
    const leaf = leaves[at];
    if (leaf.role === "prefixed") break;
    if (leaf.role === "data") between++;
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
        text: [section, text, unitAfter(outline, node)].filter(Boolean).join(" "),
        distance,
        explicit: leaf.explicit,
        shown: true,
      },
    ];
  }
  return [];
}

/** Template text is no label just for being near: it has to open a small block, or be a heading. */
function introduces(outline: Outline, leaf: Leaf, node: NodeId, scope: NodeId): boolean {
  const { page } = outline;
  const tags = [...ancestors(page, leaf.node)].filter((outer) => outer > scope).map((outer) => page.tag(outer));
  if (tags.includes("button") || tags.includes("li") || (tags.includes("a") && page.tag(scope) !== "tr")) return false;
  if (tags.some((tag) => /^h[2-6]$/.test(tag))) return tags.length <= 4;
  const adjacent = outline.leaves[outline.before[node] - 1] === leaf;
  if (firstLeaf(outline, scope) === leaf) return leafCount(outline, scope) <= leafCount(outline, node) + 3;
  // In a flat run of labels and values, the two are siblings.
  return adjacent && page.parent(node) === scope && tags.length === 1 && leafCount(outline, node) === 1;
}

/** "12 <small>points</small>", alone in their block. */
function trailingLabel(outline: Outline, node: NodeId): Mention[] {
  const { page } = outline;
  const block = [node, ...ancestors(page, node)].find((outer) => leafCount(outline, outer) > 1);
  if (block === undefined || leafCount(outline, block) !== 2) return [];
  const [value, label] = leavesIn(outline, block);
  const fits = isData(value) && /\d/.test(value.text) && label.role === "label" && label.text.split(" ").length <= 3;
  return fits ? [{ text: tidyLabel(label.text), distance: 1, shown: true }] : [];
}

/** A label in lower case ("total:") goes on from the last in another style that is not ("Area"). */
function sectionOf({ leaves, slots }: Outline, from: number): string | undefined {
  for (let at = from - 1; at >= 0 && from - at <= 10 * LABEL_REACH; at--) {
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

/** The header above a table cell, where the table's first row is all template and as wide as the cell's. */
function columnHeader(outline: Outline, node: NodeId): string | undefined {
  const { page } = outline;
  const path = [node, ...ancestors(page, node)];
  const cell = path.find((outer) => page.tag(outer) === "td");
  const table = path.find((outer) => page.tag(outer) === "table");
  const first = table === undefined ? undefined : firstLeaf(outline, table);
  if (cell === undefined || !first || isData(first) || leafCount(outline, cell) > 2) return undefined;
  const head = [...ancestors(page, first.node)].find((outer) => page.tag(outer) === "tr");
  if (head === undefined || head === page.parent(cell) || leavesIn(outline, head).some(isData)) return undefined;
  const cellsOf = (row: NodeId): NodeId[] => page.children(row).filter((child) => page.isElement(child));
  const [headers, cells] = [cellsOf(head), cellsOf(page.parent(cell))];
  if (headers.length !== cells.length || (cells.length <= 2 && (cells.length === 1 || page.tag(headers[1]) !== "th")))
    return undefined;
  const row = firstLeaf(outline, cells[0])?.label;
  if (row && cells.length === 2) return undefined;
  return [row && tidyLabel(row), readText(page, headers[cells.indexOf(cell)])].filter(Boolean).join(" ") || undefined;
}

/** From the elements that hold this value alone: `itemprop`, a telling tag, the id, the class. */
function markupLabels(outline: Outline, node: NodeId): Mention[] {
  const { page } = outline;
  const innermost = leafCount(outline, node) === 1 ? (firstLeaf(outline, node)?.node ?? node) : node;
  const size = leafCount(outline, node);
  const found: Mention[] = [];
  for (const outer of [innermost, ...ancestors(page, innermost)].filter((one) => page.isElement(one)).slice(0, 5)) {
    const own = leafCount(outline, outer) === size;
    const far = own ? 0 : 2;
    const property = page.attribute(outer, "itemprop");
    if (property) found.push({ text: property, distance: 1 + far });
    const meaning = TAG_MEANINGS.get(page.tag(outer));
    if (meaning) found.push({ text: meaning, distance: 2 + far / 2 });
    for (const name of [...stableClasses(page, outer).slice(0, 2), stableId(page, outer) ?? ""]) {
      const words = snakeCase(name.split(/__|--/).at(-1) ?? "")
        .split("_")
        .filter((word) => !LAYOUT_WORDS.has(word) && /^\D{2,}$/.test(word));
      if (words.length > 0) found.push({ text: words.slice(-2).join(" "), distance: 3 + far });
    }
    if (!own && leafCount(outline, outer) > size + 4) break;
  }
  return found;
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
