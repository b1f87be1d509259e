// Siblings that are the items of one value: a film's genres, a description's paragraphs.
import { mean, share, sum, tally } from "../../../core/collections.ts";
import { firstLeaf, leafCount, leavesRead, type Outline } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { iconOf, stableClasses, stableId } from "../../../html/selectors.ts";
import { isStruck } from "../../../html/visibility.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import type { Step } from "../../../wrapper/model.ts";
import { LIST_SHARE, PROSE_LENGTH } from "../tuning.ts";
import type { Place } from "./place.ts";
import { lookOf } from "./realign.ts";

/** Under "Stars:" three links on every page are a list, and under "Birthplace:" a town and its country. */
const PLURAL = /[^su]s\)?[:：]?$/;

const ITEM_LEAVES = 5;

interface List {
  kind: "list" | "prose";
  /** By page. */
  nodes: NodeId[][];
  steps: Step[];
}

interface Item {
  outline: Outline;
  page: Page;
  node: NodeId;
}

/** The siblings that `family` reaches are a list when their number varies and the first could as well be the second. */
export function listAt(family: Place, outlines: Outline[]): List | undefined {
  const nodes = outlines.map((outline, at) => (family.all[at] ?? []).filter((node) => leafCount(outline, node) > 0));
  const sizes = nodes.map((row) => row.length).filter((size) => size > 0);
  const several = share(sizes, (size) => size > 1);
  if (several === 0) return undefined;
  const labels = nodes.flatMap((row, at) => (row.length > 1 && labelBefore(outlines[at], row[0])) || []);
  // One page with a second item is enough where a label introduces them all.
  if (several < LIST_SHARE && labels.length === 0) return undefined;
  const items = nodes.flatMap((row, at) =>
    row.map((node) => ({ outline: outlines[at], page: outlines[at].page, node })),
  );
  const tag = items[0].page.tag(items[0].node);
  const simple =
    share(items, ({ outline, node }) => leavesRead(outline, node, 2).length === 1 || isWholeItem(outline, node)) >= 0.8;
  // A stray line break makes two texts of one, but no list.
  if ((tag === "#text" && several < 0.5) || (!simple && tag !== "p") || areToldApart(items, sizes.length))
    return undefined;
  if (items.some(({ page, node }) => isStruck(page, node))) return undefined;

  const rows = nodes
    .map((row, at) => row.map((node) => readText(outlines[at].page, node)))
    .filter((row) => row.length > 0);
  const texts = rows.flat();
  const varies = new Set(sizes).size > 1;
  if (mean(texts.map((text) => text.length)) >= PROSE_LENGTH)
    return varies ? { kind: "prose", nodes, steps: [{ join: " " }] } : undefined;
  const [first, later] = [rows.map((row) => row[0]), rows.flatMap((row) => row.slice(1))];
  const leading = new Set(first.filter((text) => /\p{L}{2}/u.test(text)));
  const alike = varies
    ? overlap(first.map(lookOf), later.map(lookOf)) >= 0.6
    : share(later, (text) => leading.has(text)) >= 0.3;
  const steps = texts.some((text) => /^[,;|·•]|[,;|·•]$/.test(text)) ? [{ pattern: "^[,;|·•]?(.*?)[,;|·•]?$" }] : [];
  const isPlural = labels.some((label) => PLURAL.test(label));
  // A term's list, as an array of JSON is. Read as one text, [1, 200] would be "1 200".
  const isListed = tag === "li" && items.every(({ page, node }) => page.tag(page.parent(page.parent(node))) === "dd");
  const enumerated = isListed || (isPlural && tag === "a" && overlap(first.map(lookOf), later.map(lookOf)) >= 0.6);
  return simple && (alike || enumerated) ? { kind: "list", nodes, steps } : undefined;
}

/** Under "Ingredients", an item is one value though its amount, unit and name have an element each. */
export function isWholeItem(outline: Outline, node: NodeId): boolean {
  if (outline.page.tag(node) !== "li" || leafCount(outline, node) > ITEM_LEAVES) return false;
  const label = labelBefore(outline, outline.page.parent(node));
  return label !== undefined && conceptsOf(label).some(({ list, type }) => list && type === "text");
}

function labelBefore({ leaves, before }: Outline, node: NodeId): string | undefined {
  const leaf = leaves[before[node] - 1];
  return leaf?.role === "label" ? leaf.label : undefined;
}

/** Siblings with a label, an id, an icon or a class of their own are values of their own. */
function areToldApart(items: Item[], pages: number): boolean {
  const named = share(
    items,
    ({ outline, page, node }) => firstLeaf(outline, node)?.label ?? /^\D+$/.test(stableId(page, node) ?? ""),
  );
  const icons = new Set(items.flatMap(({ page, node }) => iconOf(page, node) ?? []));
  const classes = items.map(({ page, node }) => stableClasses(page, node));
  const ownClass =
    share(classes, (own) => own.length > 0) > 0.9 &&
    [...tally(classes.flat()).values()].every((times) => times <= pages);
  return named > 0.1 || icons.size > 1 || ownClass;
}

/** How much of two samples' distributions is the same, from 0 to 1. */
function overlap(a: string[], b: string[]): number {
  const others = tally(b);
  return sum([...tally(a)].map(([look, times]) => Math.min(times / a.length, (others.get(look) ?? 0) / b.length)));
}
