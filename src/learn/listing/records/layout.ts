import { groupBy } from "../../../core/collections.ts";
import { hasWords, isUnread, plainOutline } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { stableClasses } from "../../../html/selectors.ts";
import { spanOf as cellSpan, cellsOf, gridOf, tableOf } from "../grid.ts";
import { isEmphasis, isFurniture, isHidden } from "../markup.ts";
import { FIELD_SUPPORT } from "../tuning.ts";

/** The leaves of an outline that one element holds directly or through emphasis, as one text. */
export interface TextRun {
  /** Its first text node. */
  node: NodeId;
  holder: NodeId;
  text: string;
  linked: boolean;
  /** Names the place by tags alone. */
  bareSlot: string;
  /** Names the place from `classed`, the nearest element with a class. */
  slot: string;
  classed: NodeId;
}

/** A page's readable text, indexed so that any range of nodes is cheap to look at. */
export interface Layout {
  page: Page;
  leaves: TextRun[];
  /** By node: how many leaves start before it. */
  leavesBefore: Int32Array;
  /** By node: whether it lies in a menu, a footer or a side box. */
  furniture: Uint8Array;
  hidden: Uint8Array;
}

/** The nodes from `start` up to `end`: one element, or several siblings. */
export interface NodeRange {
  start: NodeId;
  end: NodeId;
}

/** A class further up than this says little about a text. */
const SLOT_DEPTH = 4;

export function layoutOf(page: Page): Layout {
  const [furniture, hidden, linked, inHead] = [0, 0, 0, 0].map(() => new Uint8Array(page.size));
  for (let node = 1; node < page.size; node++) {
    if (!page.isElement(node)) continue;
    const parent = page.parent(node);
    furniture[node] = furniture[parent] || Number(isFurniture(page, node));
    hidden[node] = hidden[parent] || Number(isHidden(page, node));
    linked[node] = linked[parent] || Number(page.tag(node) === "a");
    inHead[node] = inHead[parent] || Number(page.tag(node) === "head");
    if (isUnread(page.tag(node))) node = page.end(node) - 1;
  }
  const leaves: TextRun[] = [];
  const ranks = ranksOf(page);
  const all = plainOutline(page).leaves;
  for (const [at, { node, text: own }] of all.entries()) {
    const parent = page.isText(node) ? page.parent(node) : node;
    if (inHead[parent] || !hasWords(own)) continue;
    const holder = isEmphasis(page, parent) ? page.parent(parent) : parent;
    const text = hasColon(page, page.end(node), all[at + 1]?.node ?? page.size) ? `${own}:` : own;
    const last = leaves.at(-1);
    if (last?.holder === holder) last.text += ` ${text}`;
    // A leaf that is an element is counted inside it, as a text node would be.
    else {
      const { bareSlot, slot, classed } = slotsOf(page, holder, ranks);
      leaves.push({
        node: parent === node ? node + 1 : node,
        holder,
        text,
        linked: linked[parent] === 1,
        bareSlot,
        slot,
        classed,
      });
    }
  }
  const leavesBefore = new Int32Array(page.size + 1);
  for (const [at, { node }] of leaves.entries())
    leavesBefore.fill(at + 1, node + 1, (leaves[at + 1]?.node ?? page.size) + 1);
  const layout = { page, leaves, leavesBefore, furniture, hidden };
  slotByLabels(layout);
  return layout;
}

function hasColon(page: Page, from: NodeId, to: NodeId): boolean {
  for (let node = from; node < to; node++) if (page.isText(node) && page.data(node).trim() === ":") return true;
  return false;
}

/** Where each card of a list has rows of label and value, the rows are built alike and only the label names the place. */
function slotByLabels(layout: Layout): void {
  const { page, leaves } = layout;
  const blockOf = ({ holder }: TextRun): NodeId => {
    let block = holder;
    while (block > DOCUMENT && leafCount(layout, block) <= 2) block = page.parent(block);
    return block;
  };
  const labels = new Set<TextRun>();
  const wordy = leaves.filter(({ text, linked }) => !linked && /^\p{L}.{0,40}$/u.test(text));
  for (const alike of groupBy(wordy, ({ slot }) => slot).values()) {
    const blocks = new Set(alike.map(blockOf)).size;
    if (blocks < 2 || alike.length < blocks * 1.5) continue;
    for (const same of groupBy(alike, ({ text }) => text).values()) {
      if (same.length < Math.max(2, blocks * FIELD_SUPPORT) || new Set(same.map(blockOf)).size < same.length) continue;
      for (const leaf of same) labels.add(leaf);
    }
  }
  for (let at = 0; at + 1 < leaves.length; at++) {
    const [label, value] = [leaves[at], leaves[at + 1]];
    if (!labels.has(label) || blockOf(label) !== blockOf(value)) continue;
    for (const leaf of [label, value]) {
      leaf.slot += label.text + (leaf === value ? "=" : "");
      leaf.bareSlot += label.text + (leaf === value ? "=" : "");
    }
    at++;
  }
}

export function isReadable(page: Page, node: NodeId): boolean {
  const tag = page.tag(node);
  return page.isElement(node) && tag !== "head" && !isUnread(tag);
}

export function leavesIn({ leaves, leavesBefore }: Layout, { start, end }: NodeRange): TextRun[] {
  return leaves.slice(leavesBefore[start], leavesBefore[end]);
}

export function leafCount({ leavesBefore, page }: Layout, node: NodeId): number {
  return leavesBefore[page.end(node)] - leavesBefore[node];
}

export function spanOf(page: Page, node: NodeId): NodeRange {
  return { start: node, end: page.end(node) };
}

/** By element: its place among the siblings with its tag, from 1. */
function ranksOf(page: Page): Int32Array {
  const ranks = new Int32Array(page.size);
  const spanned = new Set<NodeId>();
  const seen = new Map<string, number>();
  for (let parent = DOCUMENT; parent < page.size; parent++) {
    if (page.end(parent) === parent + 1) continue;
    seen.clear();
    for (let child = parent + 1; child < page.end(parent); child = page.end(child)) {
      if (!page.isElement(child)) continue;
      ranks[child] = (seen.get(page.tag(child)) ?? 0) + 1;
      seen.set(page.tag(child), ranks[child]);
    }
    if (page.tag(parent) === "tr" && cellsOf(page, parent).some((cell) => cellSpan(page, cell, "rowspan") > 1))
      spanned.add(tableOf(page, parent));
  }
  // Below a cell that spans rows, the cells of one column are written in other places.
  for (const table of spanned)
    for (const line of gridOf(page, table).cells) for (const cell of line) if (cell) ranks[cell.node] = cell.column + 1;
  return ranks;
}

function slotsOf(page: Page, holder: NodeId, ranks: Int32Array): Pick<TextRun, "bareSlot" | "slot" | "classed"> {
  let path = "";
  let bareSlot = "";
  for (let node = holder, depth = 0; node > DOCUMENT && depth < SLOT_DEPTH; node = page.parent(node), depth++) {
    const tag = page.tag(node);
    const name = stableClasses(page, node).at(0);
    // A cell's place is its meaning; so is a paragraph's among bare siblings.
    const step = tag === "td" || (depth === 0 && !name && tag !== "a" && tag !== "li") ? `${tag}${ranks[node]}` : tag;
    if (name) return { bareSlot: bareSlot || step, slot: `${step}.${name}/${path}`, classed: node };
    path = `${step}/${path}`;
    if (depth === 0 || tag === "td") bareSlot = path;
  }
  return { bareSlot, slot: bareSlot, classed: DOCUMENT };
}
