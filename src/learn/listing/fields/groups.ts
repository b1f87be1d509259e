// Sorts the children of aligned elements into groups that mean the same in every record.

import { addTo, count, groupBy, maxBy, range, share, tally } from "../../../core/collections.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import type { Expression } from "../../../html/xpath/ast.ts";
import { not } from "../../../html/xpath/build.ts";
import { NO_CLASS } from "../steps.ts";
import { GROUP_SUPPORT, MAX_POSITIONS } from "../tuning.ts";
import { type Mark, marksOf } from "./marks.ts";

/** A node of one record. */
export interface Spot {
  row: number;
  page: Page;
  node: NodeId;
}

/** Siblings that play one part. */
export interface SiblingGroup {
  tag: string;
  /** The XPath predicates that pick them among the siblings with their tag. */
  tests: Expression[];
  /** Which of those it is, from 1, where nothing else tells them apart. */
  position?: number;
  /** Whether a record has several, as it has authors or tags. */
  many?: boolean;
  mark?: Mark;
  spots: Spot[];
}

export function groupSiblings(siblings: Spot[], rows: number): SiblingGroup[] {
  return [...groupBy(siblings, ({ page, node }) => page.tag(node))].flatMap(([tag, spots]) =>
    groupByMarks(tag, spots, rows),
  );
}

/** Takes the best mark again and again: first those that a record has once, then those of lists. */
function groupByMarks(tag: string, all: Spot[], rows: number): SiblingGroup[] {
  const crowded = rowsOf(all) < all.length;
  const marks = new Map<string, Mark>();
  const bearers = new Map<string, Spot[]>();
  for (const spot of all) {
    for (const mark of marksOf(spot.page, spot.node, crowded)) {
      marks.set(mark.key, mark);
      addTo(bearers, mark.key, spot);
    }
  }
  const groups: SiblingGroup[] = [];
  const owner = new Map<Spot, Expression>();
  const options = [...marks.values()]
    .map((mark) => ({ mark, spots: bearers.get(mark.key) ?? [] }))
    .filter(
      ({ mark, spots }) => rowsOf(spots) >= Math.min(2, rows) && (mark.kind !== "label" || mark.sure || varies(spots)),
    );
  while (owner.size < all.length && groups.length < MAX_POSITIONS) {
    const best = maxBy(options, ({ mark, spots }) => merit(mark, spots, owner, rows, rowsOf(all)));
    const spots = best?.spots.filter((spot) => !owner.has(spot)) ?? [];
    if (!best || spots.length === 0) break;
    const others = new Set(best.spots.flatMap((spot) => owner.get(spot) ?? []));
    groups.push({ tag, tests: [best.mark.test, ...[...others].map(not)], mark: best.mark, spots });
    for (const spot of spots) owner.set(spot, best.mark.test);
  }
  const rest = all.filter((spot) => !owner.has(spot));
  if (rest.length > 0) groups.push({ tag, tests: excluding(groups, rest), spots: rest });
  return groups.flatMap(splitRepeats);
}

/** Words are a label only if something else changes beside them. */
function varies(spots: Spot[]): boolean {
  const first = readText(spots[0].page, spots[0].node);
  return spots.some(({ page, node }) => readText(page, node) !== first);
}

function merit(mark: Mark, bearers: Spot[], owner: Map<Spot, Expression>, rows: number, rowsWithTag: number): number {
  const free = bearers.filter((spot) => !owner.has(spot));
  const support = rowsOf(free) / rowsWithTag;
  const once = free.length > 0 && rowsOf(free) >= free.length * 0.95;
  const exclusive = free.length === bearers.length;
  if (free.length === 0 || (mark.kind !== "name" && !(once && exclusive))) return Number.NEGATIVE_INFINITY;
  if (mark.kind === "content" && support < GROUP_SUPPORT) return Number.NEGATIVE_INFINITY;
  if (mark.kind === "label" && free.length < Math.min(rows, 3) && !mark.sure) return Number.NEGATIVE_INFINITY;
  if (mark.kind === "label" && !mark.sure && support < GROUP_SUPPORT) return Number.NEGATIVE_INFINITY;
  const singles = once && exclusive && (support >= GROUP_SUPPORT || mark.kind === "label");
  const tier = !singles ? 0 : mark.kind === "content" ? 2 : mark.kind === "label" ? 4 : 6;
  return tier + support + mark.bonus;
}

function excluding(groups: SiblingGroup[], rest: Spot[]): Expression[] {
  const bare = rest.every(({ page, node }) => page.attribute(node, "class") === undefined);
  const classed = (group: SiblingGroup): boolean =>
    bare && group.spots.every(({ page, node }) => page.attribute(node, "class") !== undefined);
  return [...new Set(groups.map((group) => (classed(group) ? NO_CLASS : not(group.tests[0]))))];
}

/** Several in a record are either a list of one thing, or different things in a fixed order. */
function splitRepeats(group: SiblingGroup): SiblingGroup[] {
  const byRow = [...groupBy(group.spots, ({ row }) => row).values()];
  if (byRow.length === group.spots.length) return [group];
  if (isList(group, byRow)) return [{ ...group, many: true }];
  const longest = byRow.reduce((most, spots) => Math.max(most, spots.length), 0);
  return range(Math.min(longest, MAX_POSITIONS)).map((at) => ({
    ...group,
    position: at + 1,
    spots: byRow.flatMap((spots) => spots[at] ?? []),
  }));
}

function isList({ tag }: SiblingGroup, byRow: Spot[][]): boolean {
  if (["br", "td", "tr", "th"].includes(tag)) return false;
  const usual = Math.max(...tally(byRow.map((spots) => spots.length)).values()) / byRow.length;
  const several = byRow.filter((spots) => spots.length > 1);
  const texts = several.map((spots) => spots.map(({ page, node }) => readText(page, node)));
  const alike = share(several, (spots) => new Set(spots.map(lookOf)).size === 1);
  // A value that is first in one record and second in another belongs to no position.
  const firsts = new Set(byRow.map(([{ page, node }]) => readText(page, node)));
  const wandering = count(texts, ([first, ...later]) => later.some((text) => text !== first && firsts.has(text)));
  const items = tag === "a" || tag === "li";
  return alike >= 0.7 && (usual < (items ? 0.95 : 0.7) || wandering > several.length * 0.2);
}

/** What like items share: where they link to, or else whether they are numbers, names or prose. */
function lookOf({ page, node }: Spot): string {
  const href = page.attribute(node, "href");
  if (href) return href.replace(/^(https?:)?\/\/[^/]*/, "").match(/^\/?[a-z_-]{0,20}[/?]/i)?.[0] ?? "link";
  const text = readText(page, node);
  return /^\W*\d[\d\W]*$/.test(text) ? "number" : text.length > 80 ? "prose" : /\d{2}/.test(text) ? "figures" : "name";
}

export function rowsOf(spots: Spot[]): number {
  return new Set(spots.map(({ row }) => row)).size;
}
