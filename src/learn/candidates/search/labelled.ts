// Values beside a label: after it, below it, or before it.
import { groupBy, range } from "../../../core/collections.ts";
import { blockOf, contains, firstLeaf, type Leaf, leafCount, type Outline } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { normalizeSpace } from "../../../html/selectors.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  ANY_NODE,
  ANY_TEXT,
  along,
  call,
  element,
  equals,
  infix,
  OWN_TEXT,
  PARENT,
  where,
} from "../../../html/xpath/build.ts";
import { termsOf } from "../../../values/concepts/terms.ts";
import type { Lead, Quest } from "../model.ts";
import { siblingStep, xpathIn } from "../paths.ts";
import type { Probe } from "../probe.ts";
import { LABEL_LENGTH, leadingLabel, tidy } from "../words.ts";

/** A value of more leaves is a section of the page. */
const VALUE_LEAVES = 12;
const LIST_LEAVES = 60;
const MOST_CLIMBS = 4;

interface Sighting {
  probe: Probe;
  at: number;
  leaf: Leaf;
}

export function* labelledLeads(probes: Probe[], { heeds }: Quest): Generator<Lead> {
  const labels: Sighting[] = [];
  for (const probe of probes) {
    for (let at = probe.first; at < probe.end; at++) {
      const leaf = probe.outline.leaves[at];
      const prefix = leadingLabel(leaf.text);
      if (prefix && heeds(prefix)) yield inline(probe, leaf, prefix);
      else if (!prefix && leaf.text.length <= LABEL_LENGTH && heeds(leaf.text)) labels.push({ probe, at, leaf });
    }
  }
  // "Studio:" here and "Studios:" there are one label.
  const keyOf = ({ probe, leaf }: Sighting): string =>
    `${probe.page.tag(probe.page.parent(leaf.node))} ${termsOf(leaf.text).join(" ")}`;
  for (const group of groupBy(labels, keyOf).values()) {
    const spellings = new Set(group.map(({ probe, leaf }) => normalizeSpace(probe.page.stringValue(leaf.node))));
    const test = infix(
      "or",
      ...[...spellings]
        .sort()
        .slice(0, 4)
        .map((spelling) => equals(OWN_TEXT, spelling)),
    );
    for (const sighting of group) {
      const { page } = sighting.probe;
      const { node } = sighting.leaf;
      const holder = page.isText(node) ? page.parent(node) : node;
      const isAlone = holder === node || (page.end(holder) === holder + 2 && holder !== sighting.probe.context);
      if (isAlone) yield* beside(sighting, holder, [where(element(page.tag(holder)), test)]);
      else yield* beside(sighting, node, [element(page.tag(holder)), where(ANY_TEXT, test)]);
    }
  }
}

/** "Height: 6-2" in one text. The label is cut off later, as any other is. */
function inline(probe: Probe, { node }: Leaf, label: string): Lead {
  const holder = element(probe.page.tag(probe.page.isText(node) ? probe.page.parent(node) : node));
  const starts = call("starts-with", OWN_TEXT, label);
  const steps = probe.page.isText(node) ? [holder, where(ANY_TEXT, starts)] : [where(holder, starts)];
  return { rule: [{ xpath: xpathIn(probe, steps) }] };
}

/** `anchor` are the steps to `start`, which is the label or the element that holds nothing else. */
function* beside({ probe, at, leaf }: Sighting, start: NodeId, anchor: AxisStep[]): Generator<Lead> {
  const { page, outline } = probe;
  const lead = (...steps: AxisStep[]): Lead => ({ rule: [{ xpath: xpathIn(probe, [...anchor, ...steps]) }] });
  const shown: Lead["labels"] = [{ text: tidy(leaf.text), channel: "shown" }];
  const next = at + 1 < probe.end ? outline.leaves[at + 1].node : undefined;
  const way = next === undefined ? undefined : wayBetween(page, start, next);
  if (way && !isHeaderRow(outline, way.from) && leafCount(outline, way.to) <= LIST_LEAVES) {
    const { up, from, to } = way;
    const value = [...up, siblingStep(page, to, from)];
    const size = leafCount(outline, to);
    if (size <= VALUE_LEAVES) yield lead(...value);
    if (size > 1) yield lead(...value, where(along("descendant", ANY_TEXT), OWN_TEXT, 1));
    const item = [page.parent(next as NodeId), page.parent(page.parent(next as NodeId))].find(
      (outer) => outer > to && ["a", "li", "span"].includes(page.tag(outer)),
    );
    if (item) yield { ...lead(...value, ANY_DEPTH, element(page.tag(item))), list: true };
    const block = page.parent(from);
    if (firstLeaf(outline, block) === leaf && leafCount(outline, block) <= LIST_LEAVES) {
      if (!page.isText(to)) yield { ...lead(...up, along("following-sibling", element(page.tag(to)))), list: true };
      const xpath = xpathIn(probe, [...anchor, ...up, PARENT]);
      const rest = leafCount(outline, block) - 1;
      if (rest > size && rest <= VALUE_LEAVES)
        yield { rule: [{ xpath, steps: [{ after: leaf.text }] }], labels: shown };
    }
  }
  const block = blockOf(outline, leaf);
  if (leafCount(outline, block) === 2 && firstLeaf(outline, block) !== leaf && !/[:：]$/.test(leaf.text)) {
    const back = wayBetween(page, start, outline.leaves[at - 1].node);
    const previous = where(along("preceding-sibling", ANY_NODE), OWN_TEXT, 1);
    if (back) yield { ...lead(...back.up, previous), labels: shown, traits: { labelFollows: 1 } };
  }
  const below = cellBelow(page, start);
  if (below) yield { ...lead(...below), labels: shown };
}

/** The last of several headers is the label of its column, and not of the cell that opens the next row. */
function isHeaderRow(outline: Outline, node: NodeId): boolean {
  return ["tr", "thead"].includes(outline.page.tag(node)) && leafCount(outline, node) > 1;
}

/** The steps up from a node to the sibling `from` of another node's ancestor `to`. */
function wayBetween(
  page: Page,
  start: NodeId,
  target: NodeId,
): { up: AxisStep[]; from: NodeId; to: NodeId } | undefined {
  let [from, to, climbs] = [start, target, 0];
  for (; !contains(page, page.parent(from), target); climbs++) from = page.parent(from);
  while (page.parent(to) !== page.parent(from)) to = page.parent(to);
  return climbs <= MOST_CLIMBS ? { up: range(climbs).map(() => PARENT), from, to } : undefined;
}

/** The steps to the cell under a header, in a table of one row of headers and one of values. */
function cellBelow(page: Page, start: NodeId): AxisStep[] | undefined {
  if (!["th", "td"].includes(page.tag(start))) return undefined;
  const row = page.parent(start);
  const table = page.tag(page.parent(row)) === "table" ? page.parent(row) : page.parent(page.parent(row));
  const rows = range(page.end(table) - table).filter((at) => page.tag(table + at) === "tr");
  if (rows.length !== 2 || table + rows[0] !== row) return undefined;
  const column =
    page
      .children(row)
      .filter((cell) => page.isElement(cell))
      .indexOf(start) + 1;
  return [PARENT, where(along("following", element("tr")), 1), where(ANY_ELEMENT, column)];
}
