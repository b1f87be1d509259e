import { count, mean, median, share, spread, sum, tally } from "../../../core/collections.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { isFullRow, isTableTrim } from "../grid.ts";
import * as tuning from "../tuning.ts";
import { type ElementSet, findCandidates } from "./candidates.ts";
import { type Layout, layoutOf, leafCount, leavesIn, type NodeRange, spanOf, type TextRun } from "./layout.ts";
import { likeMost, type SlottedRecord } from "./outliers.ts";

/** A list of like records. */
export interface Region {
  /** By page. */
  records: NodeRange[][];
  /** Whether a record goes on through the siblings after its first element. */
  runsOn: boolean;
  /** The places that most records fill with text of their own. */
  fields: Slot[];
  /** The share of a record's texts that other records have a match for. */
  aligned: number;
  /** How much the records say in those places. */
  score: number;
}

/** One place in the records of a list. */
export interface Slot {
  /** The share of records that fill it. */
  support: number;
  /** The share of its texts that differ from the commonest. */
  variety: number;
  leaves: TextRun[];
}

/** A sample of one site's pages, and the lists in it. */
export interface Survey {
  layouts: Layout[];
  candidates: ElementSet[];
  /** Best first. They overlap. */
  regions: Region[];
  /** By text: how many of the pages have it. */
  pagesWith: Map<string, number>;
  /** False for a text that most of the pages have. */
  isNew: (leaf: TextRun) => boolean;
  /** How much a text says that the site's other pages do not. */
  weigh: (leaf: TextRun) => number;
}

/** Elements that go on with a record and never begin one. */
const NEVER_FIRST = new Set(["td", "th", "dd", "em", "i", "mark", "sup"]);

const surveys = new WeakMap<Page[], Survey>();

/** Looks at a few of the pages. The last survey is kept, as both listings and child lists begin with it. */
export function surveyPages(pages: Page[], size: number): Survey {
  const sample = spread(pages, size);
  const known = surveys.get(pages);
  const survey = known?.layouts.length === sample.length ? known : surveyLayouts(sample.map(layoutOf));
  surveys.set(pages, survey);
  return survey;
}

function surveyLayouts(layouts: Layout[]): Survey {
  const pagesWith = tally(layouts.flatMap(({ leaves }) => [...new Set(leaves.map(({ text }) => text))]));
  const isNew = ({ text }: TextRun): boolean =>
    (pagesWith.get(text) ?? 0) <= Math.max(1, layouts.length * tuning.BOILERPLATE_SHARE);
  const weigh = (leaf: TextRun): number =>
    Math.sqrt(Math.min(leaf.text.length, tuning.LONG_TEXT)) * (isNew(leaf) ? 1 : tuning.BOILERPLATE_WEIGHT);
  const candidates = findCandidates(layouts, templateTests(layouts, isNew));
  const regions = candidates.flatMap(({ heads }) => {
    const alone = layouts.map(({ page }, at) => outermost(heads[at].map((head) => spanOf(page, head))));
    const extended = withSiblings(layouts, alone);
    return [
      isRich(layouts, alone) ? regionOf(layouts, alone, false, weigh) : undefined,
      extended && regionOf(layouts, extended, true, weigh),
    ];
  });
  const found = regions.filter((region) => region !== undefined).sort((a, b) => b.score - a.score);
  return { layouts, candidates, regions: found, pagesWith, isNew, weigh };
}

/** By page: whether an element is a large block that all the pages share, such as a menu, and so not worth entering. */
function templateTests(layouts: Layout[], isNew: Survey["isNew"]): ((node: NodeId) => boolean)[] {
  return layouts.map((layout) => {
    const { page, leaves, leavesBefore } = layout;
    const newBefore = [0];
    for (const leaf of leaves) newBefore.push(newBefore[newBefore.length - 1] + Number(isNew(leaf)));
    // Copies of one page share everything, the list included.
    if (newBefore[leaves.length] < tuning.TEMPLATE_LEAVES) return () => false;
    return (node) =>
      leafCount(layout, node) >= tuning.TEMPLATE_LEAVES &&
      newBefore[leavesBefore[page.end(node)]] === newBefore[leavesBefore[node]];
  });
}

/** Elements with one text each are worth a look only as a list of links. */
function isRich(layouts: Layout[], records: NodeRange[][]): boolean {
  const rich = records.flatMap((spans, at) => {
    const { leaves, leavesBefore } = layouts[at];
    return spans.map(
      ({ start, end }) => leavesBefore[end] - leavesBefore[start] > 1 || leaves[leavesBefore[start]].linked,
    );
  });
  return share(rich, Boolean) >= 0.5;
}

function outermost(spans: NodeRange[]): NodeRange[] {
  let end = 0;
  return spans.filter((span) => {
    if (span.start < end) return false;
    end = span.end;
    return true;
  });
}

/** Each record with the siblings up to the next one, if most records are followed by text of their own. */
function withSiblings(layouts: Layout[], records: NodeRange[][]): NodeRange[][] | undefined {
  const at = records.findIndex((spans) => spans.length > 0);
  if (NEVER_FIRST.has(layouts[at].page.tag(records[at][0].start))) return undefined;
  if (isFullRow(layouts[at].page, records[at][0].end)) return undefined;
  const gaps = records.flatMap((spans, at) => {
    const { page, leavesBefore } = layouts[at];
    return spans.slice(1).flatMap(({ start }, i) => {
      if (page.parent(start) !== page.parent(spans[i].start)) return [];
      return leavesBefore[start] > leavesBefore[spans[i].end]
        ? siblingsBetween(layouts[at], spans[i].end, start).length
        : 0;
    });
  });
  if (gaps.length < 2 || share(gaps, Boolean) < tuning.RUN_ON_SHARE) return undefined;
  const longest = gaps.reduce((a, b) => Math.max(a, b));
  if (median(gaps) > tuning.MAX_RECORD_SIBLINGS) return undefined;
  return records.map((spans, at) =>
    spans.map(({ start, end }, i) => {
      const { page } = layouts[at];
      const limit = Math.min(spans[i + 1]?.start ?? page.size, page.end(page.parent(start)));
      return { start, end: siblingsBetween(layouts[at], end, limit)[longest] ?? limit };
    }),
  );
}

/** The elements from one sibling up to a limit, or as many as show that they are too many for a record. */
function siblingsBetween({ page }: Layout, first: NodeId, limit: NodeId): NodeId[] {
  const siblings: NodeId[] = [];
  for (let node = first; node < limit && siblings.length <= 4 * tuning.MAX_RECORD_SIBLINGS; node = page.end(node)) {
    if (page.isElement(node) || page.data(node).trim()) siblings.push(node);
  }
  return siblings;
}

function regionOf(
  layouts: Layout[],
  spans: NodeRange[][],
  runsOn: boolean,
  weigh: Survey["weigh"],
): Region | undefined {
  const sketches: SlottedRecord[] = [];
  for (const [at, onPage] of spans.entries())
    for (const span of onPage)
      if (runsOn || !isTableTrim(layouts[at].page, span.start)) sketches.push(sketch(layouts[at], at, span));
  const kept = likeMost(layouts, sketches);
  const records = layouts.map((_, at) => kept.filter((record) => record.at === at).map(({ span }) => span));
  if (records.every((onPage) => onPage.length < 2)) return undefined;
  const slots = [...slotsOf(kept).values()];
  const fields = slots.filter(({ support, variety }) => support >= tuning.FIELD_SUPPORT && variety > 0.1);
  if (fields.length === 0) return undefined;
  const said = sum(fields.map(({ leaves, support, variety }) => sum(leaves.map(weigh)) * support * Math.sqrt(variety)));
  // Sections of a page, or rows of a grid, hold much that is in no slot of theirs.
  const leafTotal = sum(
    kept.map(({ at, span }) => layouts[at].leavesBefore[span.end] - layouts[at].leavesBefore[span.start]),
  );
  const aligned = sum(slots.map(({ leaves, support }) => leaves.length * support)) / leafTotal;
  const prominence = mean(kept.map(({ at, span }) => prominenceOf(layouts[at], span.start)));
  const perPage = kept.length / count(records, (onPage) => onPage.length);
  const richness = tuning.RICHNESS[Math.min(fields.length, tuning.RICHNESS.length) - 1];
  const presence = share(records, (onPage) => onPage.length);
  const score =
    said * aligned ** 0.5 * prominence * presence * richness * Math.min(perPage, tuning.MANY_RECORDS) ** 0.25;
  return { records, runsOn, fields, aligned, score };
}

function prominenceOf({ furniture, hidden }: Layout, node: NodeId): number {
  return (furniture[node] ? tuning.FURNITURE_WEIGHT : 1) * (hidden[node] ? tuning.HIDDEN_WEIGHT : 1);
}

function sketch(layout: Layout, at: number, span: NodeRange): SlottedRecord {
  const { page } = layout;
  const slots = new Map<string, TextRun>();
  const parent = page.parent(span.start);
  const parts = siblingsBetween(layout, span.start, span.end);
  const isCell = page.tag(span.start) === "td";
  let part = 0;
  for (const leaf of leavesIn(layout, span)) {
    while (leaf.node >= (parts[part + 1] ?? span.end)) part++;
    const inner = leaf.classed > span.start;
    const own = leaf.holder === parent || leaf.holder === parts[part];
    const place = inner ? leaf.slot : `${part} ${own ? "" : leaf.bareSlot}`;
    // In a table that serves as a grid, a record's column means nothing.
    const name = isCell ? place.replace(/td\d+/, "td") : place;
    if (!slots.has(name)) slots.set(name, leaf);
  }
  return { at, span, slots };
}

function slotsOf(sketches: SlottedRecord[]): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  for (const record of sketches) {
    for (const [name, leaf] of record.slots) {
      const slot = slots.get(name);
      if (slot) slot.leaves.push(leaf);
      else slots.set(name, { support: 0, variety: 0, leaves: [leaf] });
    }
  }
  for (const slot of slots.values()) {
    const texts = spread(slot.leaves, 200).map(({ text }) => text);
    slot.support = slot.leaves.length / sketches.length;
    slot.variety = 1 - Math.max(...tally(texts).values()) / texts.length;
  }
  return slots;
}
