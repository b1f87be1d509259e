// Lists inside a detail page: a player's seasons, a product's reviews.
import { share, sum, tally } from "../../../core/collections.ts";
import { claimName, snakeCase } from "../../../core/text.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { INLINE } from "../../../html/reading.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import type { ChildList } from "../../../wrapper/model.ts";
import type { DraftField } from "../../draft.ts";
import { samplesOf } from "../extractor.ts";
import { learnFields } from "../fields/fields.ts";
import { isLabel } from "../fields/marks.ts";
import { isNamed } from "../markup.ts";
import { printRecordPath } from "../records/candidates.ts";
import { isLabelled, titledShare } from "../records/is-listing.ts";
import { leafCount, leavesIn } from "../records/layout.ts";
import { recordPath } from "../records/record-path.ts";
import { type Region, type Survey, surveyPages } from "../records/regions.ts";
import { CHILD_ALIGNMENT, GLANCE_PAGES, MAX_CHILD_LISTS, SHEET_PROPERTIES } from "../tuning.ts";
import { type FoundList, findChildTables } from "./child-tables.ts";
import { titleOf } from "./titles.ts";

export interface ChildLists {
  lists: ChildList[];
  /** By page: the roots of the subtrees that lists account for, whether they became tables or not. */
  covered: NodeId[][];
}

const ELSEWHERE =
  /\b(related|similar|recommend\w*|also|may like|might like|popular|trending|latest|best ?sell\w*|sponsored|nearby|more (from|by|like)|recently|headlines)\b/i;

export function findChildLists(pages: Page[]): ChildLists {
  const survey = surveyPages(pages, GLANCE_PAGES);
  const tables = findChildTables(pages);
  const found = [...tables, ...findBlocks(pages, survey, tables)];
  const taken = new Set<string>();
  const lists: ChildList[] = [];
  for (const { title, records, learn } of found) {
    const fields = lists.length < MAX_CHILD_LISTS ? (learn?.() ?? []) : [];
    if (fields.length < 2) continue;
    lists.push({
      name: claimName(snakeCase(title).split("_").slice(0, 6).join("_") || "list", taken),
      records,
      fields: fields.map(({ name, list, rule }) => ({ name, ...(list && { list }), rule })),
    });
  }
  return { lists, covered: pages.map((_, at) => found.flatMap(({ covered }) => covered[at]).sort((a, b) => a - b)) };
}

/** The lists that are not data tables, best first and none inside another. */
function findBlocks(pages: Page[], survey: Survey, tables: FoundList[]): FoundList[] {
  const { layouts } = survey;
  const claimed = layouts.map(({ page }) => {
    const nodes = new Uint8Array(page.size);
    for (const { covered } of tables)
      for (const root of covered[pages.indexOf(page)]) nodes.fill(1, root, page.end(root));
    return nodes;
  });
  return survey.regions.flatMap((region) => {
    const free = region.records.every((spans, at) =>
      spans.every(({ start, end }) => !claimed[at].subarray(start, end).includes(1)),
    );
    if (!free) return [];
    const labelled = isLabelled(survey, region) || isKeyed(survey, region) || followsLabels(survey, region);
    const sheet = labelled && region.records.flat().length >= SHEET_PROPERTIES * layouts.length;
    if (!sheet && (labelled || !isChildList(survey, region))) return [];
    region.records.forEach((spans, at) => {
      for (const { start, end } of spans) claimed[at].fill(1, start, end);
    });
    // What repeats inside a sheet of properties is the value of one of them.
    if (sheet) return [];
    const { scope, step } = recordPath(survey, region);
    const records = printRecordPath({ scope, step });
    // A list that only positions lead to is somewhere else on the next page.
    if (scope.some(({ predicates }) => predicates.some(({ kind }) => kind === "number"))) return [];
    const samples = samplesOf(survey, region);
    const title = titleOf(
      region.records.flatMap(([first], at) => (first ? { page: layouts[at].page, node: first.start } : [])),
    );
    const own = !ELSEWHERE.test(title) && isAboutThePage(survey, region);
    const learn = (): DraftField[] => learnFields(samples, { step, byHeader: false });
    return { title, records, covered: coveredBy(records, region, pages), ...(own && { learn }) };
  });
}

const KEY_WORDS = new Set(["key", "label", "term", "property", "attribute", "spec", "specs"]);

/** Rows of a short name and a value or two, which the markup calls properties. One page cannot show that names recur. */
function isKeyed({ layouts }: Survey, { records }: Region): boolean {
  const keyed = records.flatMap((spans, at) => {
    const { page } = layouts[at];
    const rows = spans.map((span) => leavesIn(layouts[at], span));
    const uses = tally(rows.map(([{ text }]) => text));
    return rows.map(([{ text, holder }, ...values], row) => {
      const marked =
        page.tag(holder) === "dt" || [holder, spans[row].start].some((node) => isNamed(page, node, KEY_WORDS));
      return marked && values.length <= 2 && uses.get(text) === 1 && /^\p{L}\D{0,40}$/u.test(text);
    });
  });
  return share(keyed, Boolean) >= 0.8;
}

/** Each row has a label of its own in the row above it. */
function followsLabels({ layouts }: Survey, { records }: Region): boolean {
  const labelled = records.flatMap((spans, at) => {
    const { leaves, leavesBefore } = layouts[at];
    const labels = spans.map(({ start }) => leaves[leavesBefore[start] - 1]?.text ?? "");
    const uses = tally(labels);
    return labels.map((label) => isLabel(label) && uses.get(label) === 1);
  });
  return share(labelled, Boolean) >= 0.8;
}

/** Several values a record, the same in each, and not a fixed set of properties. */
function isChildList(survey: Survey, region: Region): boolean {
  const { layouts, isNew } = survey;
  const sizes = region.records.map(({ length }) => length);
  const usual = region.fields.filter(({ support }) => support >= 0.6);
  if (usual.length < 2 || region.aligned < CHILD_ALIGNMENT || Math.max(...sizes) < 3) return false;
  if (usual.every(({ leaves }) => share(leaves, isNew) < 0.2)) return false;
  if (share(sizes, Boolean) < 0.5 || !standsAlone(survey, region)) return false;
  const holdsHeading = ({ page }: (typeof layouts)[number], at: number): boolean =>
    H1.nodes(page).some((h1) => region.records[at].some(({ start, end }) => start <= h1 && h1 < end));
  const varies = new Set(sizes).size > 1 || titledShare(region) > 0.5 || usual.length > 2;
  return varies && !layouts.some(holdsHeading);
}

/** Blocks side by side: links in a text, or like elements all over the page, are no list. */
function standsAlone({ layouts }: Survey, { records }: Region): boolean {
  return records.every((spans, at) => {
    const { page } = layouts[at];
    const inline = spans.some(({ start }) => INLINE.has(page.tag(start)) && leafCount(layouts[at], start) < 3);
    const own = sum(spans.map((span) => leavesIn(layouts[at], span).length));
    const all = leavesIn(layouts[at], { start: spans[0]?.start ?? 0, end: spans.at(-1)?.end ?? 0 }).length;
    return !inline && own >= all * 0.85 && new Set(spans.map(({ start }) => page.parent(start))).size <= 1;
  });
}

const H1 = compileXPath("(//h1)[1]");

/** Side boxes, and records that other pages show too, are about the site. So are cards that lead to other products. */
function isAboutThePage({ layouts, pagesWith }: Survey, region: Region): boolean {
  const records = region.records.flatMap((spans, at) =>
    spans.map((span) => ({ aside: layouts[at].furniture[span.start], leaves: leavesIn(layouts[at], span) })),
  );
  const shared = share(records, ({ leaves }) => leaves.every(({ text }) => (pagesWith.get(text) ?? 0) > 1));
  const priced = share(records, ({ leaves }) =>
    leaves.some(({ text }) => text.length < 30 && /\p{Sc} ?\d|\d ?\p{Sc}/u.test(text)),
  );
  return share(records, ({ aside }) => aside) < 0.5 && shared < 0.5 && !(priced > 0.7 && titledShare(region) > 0.5);
}

function coveredBy(records: string, { runsOn }: Region, pages: Page[]): NodeId[][] {
  const xpath = compileXPath(records);
  return pages.map((page) => {
    const heads = xpath.nodes(page);
    if (!runsOn) return [...heads];
    // The last record is taken to be as long as the one before it.
    let length = 1;
    return heads.flatMap((head, at) => {
      const limit = Math.min(heads[at + 1] ?? page.size, page.end(page.parent(head)));
      const parts: NodeId[] = [];
      for (let node = head; node < limit && (limit === heads[at + 1] || parts.length < length); node = page.end(node))
        parts.push(node);
      length = parts.length;
      return parts;
    });
  });
}
