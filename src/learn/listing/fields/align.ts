// Lays the records over each other, from the top down, and finds the places where they hold values.

import { addTo, groupBy, share } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import { hasWords } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { INLINE, readText } from "../../../html/reading.ts";
import { strikes } from "../../../html/visibility.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  ANY_NODE,
  ANY_TEXT,
  along,
  attribute,
  call,
  element,
  equals,
  infix,
  not,
  SELF,
  where,
} from "../../../html/xpath/build.ts";
import { HEADINGS, isStyleClass } from "../markup.ts";
import { isReadable, type NodeRange } from "../records/layout.ts";
import { isElement, nthChild } from "../steps.ts";
import { MAX_DEPTH, RARE_FIELD } from "../tuning.ts";
import { attributePlaces, isWholeInTitle, symbolPlaces } from "./attributes.ts";
import { groupSiblings, rowsOf, type SiblingGroup, type Spot } from "./groups.ts";
import { isLabel, textBefore } from "./marks.ts";
import type { RecordPlace, Trail } from "./place.ts";
import { findFlow, isOneValue } from "./prose.ts";

export interface SampledRecord extends NodeRange {
  page: Page;
}

const SEPARATOR = /^\s*[|·•,]\s*$/;
const NO_SEPARATOR = call("normalize-space", call("translate", SELF, "|·•,\u00a0", ""));
const TEXT_AFTER = along("following-sibling", where(ANY_NODE, 1, along("self", ANY_TEXT)));

export const ROOT: Trail = { path: [], labels: [], rows: 0, list: false, heading: false, linked: false };

/** The places of records, given an XPath test for the first element of a record. */
export function alignRecords(records: SampledRecord[], headTest: AxisStep): RecordPlace[] {
  const heads = records.map(({ page, start }, row) => ({ row, page, node: start }));
  const later = records.flatMap(({ page, start, end }, row) => {
    const spots: Spot[] = [];
    for (let node = page.end(start); node < end; node = page.end(node)) spots.push({ row, page, node });
    return spots;
  });
  const loose = (spots: Spot[], trail: Trail): RecordPlace[] =>
    spots.some(({ page, node }) => page.end(node) < page.size && isWords(page, page.end(node)))
      ? [
          {
            ...trail,
            heading: false,
            linked: false,
            kind: "text",
            tail: [TEXT_AFTER],
            steps: [],
          },
        ]
      : [];
  const anyLoose = later.some(({ page, node }) => isWords(page, node));
  const elements = later.filter(({ page, node }) => isReadable(page, node));
  const following = inOrder(groupSiblings(elements, records.length)).flatMap((group) => {
    const trail = follow(ROOT, { ...group, many: false }, siblingStep(group, headTest));
    const spots = [...groupBy(group.spots, ({ row }) => row).values()].map(([first]) => first);
    return [...placesAt(spots, trail, records.length), ...(anyLoose ? loose(spots, trail) : [])];
  });
  const head = { ...ROOT, ...lookOf(ROOT, heads[0].page.tag(heads[0].node)) };
  return [...placesAt(heads, head, records.length), ...(anyLoose ? loose(heads, ROOT) : []), ...following];
}

/** Stops at the next record, so that a record that lacks the sibling does not borrow its neighbour's. */
function siblingStep({ tag, tests, position = 1 }: SiblingGroup, headTest: AxisStep): AxisStep[] {
  const next = where(ANY_ELEMENT, infix("or", isElement(tag, ...tests), headTest), 1, not(headTest));
  return Array(position).fill(along("following-sibling", next));
}

/** The places in and below elements that are aligned with each other. */
export function placesAt(spots: Spot[], trail: Trail, rows: number): RecordPlace[] {
  if (rowsOf(spots) < Math.max(Math.min(2, rows), rows * RARE_FIELD) || trail.path.length > MAX_DEPTH) return [];
  const children = spots.flatMap(childrenOf);
  const flow = findFlow(children);
  const parts = children.filter((child) => !flow.spots.has(child));
  const whole: RecordPlace = {
    ...trail,
    kind: "text",
    tail: isWholeInTitle(spots) ? [attribute("title")] : [],
    steps: [],
  };
  const speaks = (spot: Spot): boolean => hasWords(readText(spot.page, spot.node));
  // The items of a list are values as they stand, if they have words of their own.
  const item =
    trail.list && share(spots, ({ page, node }) => page.children(node).some((child) => isWords(page, child))) >= 0.5;
  const single = item || isOneValue(spots, children) || !parts.some(speaks);
  const groups = inOrder(groupSiblings(parts, rowsOf(spots)));
  const placesOf = (group: SiblingGroup): RecordPlace[] =>
    placesAt(group.spots, follow(trail, group, childStep(group)), rows);
  const below = groups.flatMap(placesOf);
  const silent = share(spots, speaks) < 0.5;
  const told = attributePlaces(spots, trail, silent, rows);
  const mute = silent && ![...told, ...below].some(({ kind }) => kind === "symbol");
  const own = mute ? [...told, ...iconPlaces(spots, parts, trail)] : told;
  if (isReducedPrice(spots, parts))
    return [whole, ...own, ...groups.filter((group) => isStruckOut(group.spots)).flatMap(placesOf)];
  if (single)
    return [
      ...(spots.some(speaks) ? [whole] : []),
      ...own,
      ...below.filter(({ kind }) => kind !== "text" && kind !== "line"),
    ];
  const between = ownText(spots, whole, groups, flow);
  const line = between.length > 0 && share(parts, ({ page, node }) => INLINE.has(page.tag(node))) >= 0.9;
  return [...between, ...own, ...below, ...(line && !trail.list ? [{ ...whole, kind: "line" as const }] : [])];
}

function childrenOf({ row, page, node }: Spot): Spot[] {
  return (page.tag(node) === "svg" ? [] : page.children(node))
    .flatMap((child) => (page.tag(child) === "tbody" ? page.children(child) : child))
    .filter((child) => isReadable(page, child) || isLabelledIcon(page, child))
    .map((child) => ({ row, page, node: child }));
}

function isLabelledIcon(page: Page, node: number): boolean {
  return page.tag(node) === "svg" && page.attribute(node, "aria-label") !== undefined;
}

function isStruckOut(spots: Spot[]): boolean {
  return spots.every(({ page, node }) => strikes(page, node) && /\d/.test(page.stringValue(node)));
}

function childStep({ tag, tests, position }: SiblingGroup): AxisStep[] {
  const step = where(element(tag), ...tests, ...(position ? [position] : []));
  // Only a browser adds <tbody>, so paths step over it.
  return tag === "tr" ? [ANY_DEPTH, step] : [step];
}

/** Groups by where they usually stand among their siblings. */
function inOrder(groups: SiblingGroup[]): SiblingGroup[] {
  const offset = ({ spots }: SiblingGroup): number => {
    const offsets = spots.map(({ page, node }) => node - page.parent(node)).sort((a, b) => a - b);
    return offsets[offsets.length >> 1];
  };
  return groups
    .map((group) => ({ group, at: offset(group) }))
    .sort((a, b) => a.at - b.at)
    .map(({ group }) => group);
}

function follow(trail: Trail, group: SiblingGroup, steps: AxisStep[]): Trail {
  const { mark, tag } = group;
  const named = mark?.kind === "name" && !isStyleClass(mark.text);
  const labels = trail.labels.map(({ text, distance }) => ({ text, distance: distance < 2 ? distance : distance + 1 }));
  if (named) labels.unshift({ text: mark.text, distance: mark.key.startsWith("@itemprop") ? 2 : 3 });
  if (tag === "address") labels.unshift({ text: tag, distance: 2 });
  if (isStruckOut(group.spots)) labels.unshift({ text: "old price", distance: 1 });
  const label = mark?.kind === "label" ? mark.text : constantBefore(group.spots);
  if (label) labels.unshift({ text: label, distance: mark?.unit ? 1 : 0 });
  const step = { steps, tag, mark, named: named || HEADINGS.has(tag) || mark?.kind === "label" || tag === "img" };
  const list = trail.list || Boolean(group.many);
  return { path: [...trail.path, step], labels, rows: rowsOf(group.spots), list, ...lookOf(trail, tag) };
}

function lookOf(trail: Trail, tag: string): Pick<Trail, "heading" | "linked"> {
  return { heading: trail.heading || HEADINGS.has(tag), linked: trail.linked || tag === "a" };
}

/** The words that stand before the elements in every record. */
function constantBefore(spots: Spot[]): string | undefined {
  const firsts = [...groupBy(spots, ({ row }) => row).values()].map(([{ page, node }]) => textBefore(page, node)?.text);
  const [text] = firsts;
  return text && (isLabel(text) || /^\D{1,15}$/.test(text)) && firsts.every((other) => other === text)
    ? text
    : undefined;
}

/** The text that stands between an element's children: one place, or one after each child. */
function ownText(
  spots: Spot[],
  whole: RecordPlace,
  groups: SiblingGroup[],
  flow: ReturnType<typeof findFlow>,
): RecordPlace[] {
  const keyOf = (spot: Spot, node = spot.node): string => `${spot.row} ${node}`;
  const groupAt = new Map(groups.flatMap((group) => group.spots.map((spot) => [keyOf(spot), group] as const)));
  const flowing = new Set([...flow.spots].map((spot) => keyOf(spot)));
  const runs = new Map<SiblingGroup | undefined, Spot[]>();
  let split = 0;
  for (const spot of spots) {
    const afters = new Set<SiblingGroup | undefined>();
    let after: SiblingGroup | undefined;
    for (const child of spot.page.children(spot.node)) {
      after = groupAt.get(keyOf(spot, child)) ?? after;
      if (isWords(spot.page, child) || flowing.has(keyOf(spot, child))) afters.add(after);
    }
    for (const group of afters) addTo(runs, group, spot);
    if (afters.size > 1) split++;
  }
  const parted = spots.some(({ page, node }) => page.children(node).some((child) => SEPARATOR.test(page.data(child))));
  const nodes = flow.test ? where(ANY_NODE, infix("or", along("self", ANY_TEXT), flow.test)) : ANY_TEXT;
  const text = parted ? where(nodes, NO_SEPARATOR) : nodes;
  const joined = { ...whole, steps: whole.list ? [] : [{ join: " " }] };
  if (runs.size === 0) return [];
  const labelOf = (group?: SiblingGroup): Label[] => {
    const texts = new Set(group?.spots.map(({ page, node }) => readText(page, node)));
    const [label] = texts;
    return texts.size === 1 && label && label.length <= 30
      ? [{ text: label, distance: 0 }, ...whole.labels]
      : whole.labels;
  };
  if (
    split <= spots.length * 0.2 &&
    (runs.size === 1 || [...runs.keys()].every((group) => group?.mark?.kind !== "label"))
  ) {
    return [{ ...joined, tail: [text], labels: runs.size === 1 ? labelOf([...runs.keys()][0]) : whole.labels }];
  }
  const part = along("preceding-sibling", flow.test ? where(ANY_ELEMENT, not(flow.test)) : ANY_ELEMENT);
  return [...runs.keys()].map((group) => ({
    ...joined,
    labels: labelOf(group),
    tail: [where(text, group ? where(part, 1, selfTest(group)) : not(part))],
  }));
}

function selfTest({ tag, tests, position }: SiblingGroup): AxisStep {
  const step = isElement(tag, ...tests);
  return position ? where(step, equals(call("count", along("preceding-sibling", step)), position - 1)) : step;
}

function isWords(page: Page, node: number): boolean {
  return page.isText(node) && hasWords(page.data(node));
}

/** Whether the elements each read as one price, some of them beside a struck-out one. */
function isReducedPrice(spots: Spot[], parts: Spot[]): boolean {
  return (
    parts.some(({ page, node }) => strikes(page, node)) &&
    spots.every(({ page, node }) => /^\P{N}{0,4}\d[\d.,'’ ]*\P{N}{0,4}$/u.test(readText(page, node)))
  );
}

/** Ticks and crosses may have no class in common, and so fall into groups that each say one thing only. */
function iconPlaces(spots: Spot[], parts: Spot[], trail: Trail): RecordPlace[] {
  if (parts.length > spots.length || rowsOf(parts) < parts.length) return [];
  return symbolPlaces(parts, { ...trail, path: [...trail.path, { steps: [nthChild(1)], tag: "i", named: false }] });
}
