// The data tables of detail pages. Tables with the same headers are one list, wherever they stand.

import { count, groupBy, maxBy, share, spread, sum, tally } from "../../../core/collections.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { normalizeSpace } from "../../../html/selectors.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  along,
  element,
  equals,
  type Operand,
  OWN_TEXT,
  where,
} from "../../../html/xpath/build.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import type { DraftField } from "../../draft.ts";
import { learnFields } from "../fields/fields.ts";
import { cellsOf, gridOf, isTableTrim } from "../grid.ts";
import { printRecordPath } from "../records/candidates.ts";
import { spanOf } from "../records/layout.ts";
import { filterPath } from "../records/record-path.ts";
import { CHILD_COUNT, OWN_TABLE, printSteps } from "../steps.ts";
import { CHILD_ROWS, CHILD_TABLE_SHARE, SAMPLE_PAGES } from "../tuning.ts";
import { headingBefore, titleOf } from "./titles.ts";

/** A list that says nothing about the page's own entity has no `learn`. */
export interface FoundList {
  title: string;
  records: string;
  /** By page. */
  covered: NodeId[][];
  learn?: () => DraftField[];
}

interface DataTable {
  page: Page;
  node: NodeId;
  /** The lowest header row, from 1, and its cells as XPath reads them. */
  headerRow: number;
  headers: string[];
  rows: NodeId[];
}

const TABLES = compileXPath("//table");

export function findChildTables(pages: Page[]): FoundList[] {
  const tables = pages.flatMap((page) => TABLES.nodes(page).flatMap((node) => dataTable(page, node) ?? []));
  const kinds = [...groupBy(tables, ({ headers }) => headers.join("\n")).values()];
  const size = (kind: DataTable[]): number => sum(kind.map(({ rows }) => rows.length));
  return kinds
    .filter(isList)
    .sort((a, b) => size(b) - size(a))
    .map((kind) => {
      const byPage = groupBy(kind, ({ page }) => page);
      const covered = pages.map((page) => byPage.get(page)?.map(({ node }) => node) ?? []);
      if (byPage.size < Math.max(Math.min(2, pages.length), pages.length * CHILD_TABLE_SHARE))
        return { title: "", records: "", covered };
      const sample = spread([...byPage.values()], SAMPLE_PAGES);
      const records = rowPath(sample, kinds);
      return { title: titleOf(sample.map(([first]) => first)), records, covered, learn: () => fieldsOf(sample) };
    });
}

function dataTable(page: Page, node: NodeId): DataTable | undefined {
  const grid = gridOf(page, node);
  const headerRow = grid.rows.slice(0, grid.headers).findLastIndex((row) => cellsOf(page, row).length > 1) + 1;
  if (headerRow === 0) return undefined;
  const headers = cellsOf(page, grid.rows[headerRow - 1]).map((cell) => normalizeSpace(page.stringValue(cell)));
  const rows = grid.rows.filter((row) => !isTableTrim(page, row) && cellsOf(page, row).length > 1);
  return rows.length > 0 ? { page, node, headerRow, headers, rows } : undefined;
}

/** A table with the same few row labels on every page holds properties, and one with a single row holds fields. */
function isList(kind: DataTable[]): boolean {
  if (kind.every(({ rows }) => rows.length < 2)) return false;
  const keys = kind.map(({ page, rows }) => rows.map((row) => readText(page, cellsOf(page, row)[0])));
  const tablesWith = tally(keys.flatMap((own) => [...new Set(own)]));
  const fixed = share(keys.flat(), (key) => /^\p{L}\D*$/u.test(key) && (tablesWith.get(key) ?? 0) >= kind.length * 0.6);
  const labelled = share(keys.flat(), (key) => key.endsWith(":")) > 0.5;
  return !labelled && (kind.length === 1 ? kind[0].headers.length > 2 : fixed < 0.6);
}

/** Finds the tables by the fewest headers that no other kind has together. */
function rowPath(sample: DataTable[][], kinds: DataTable[][]): string {
  const [[{ headers, headerRow }]] = sample;
  let rivals = kinds.map(([other]) => other.headers).filter((other) => other.join("\n") !== headers.join("\n"));
  const tests: Operand[] = [];
  const usable = headers.filter((header) => header !== "");
  while (tests.length < 3 && (tests.length === 0 || rivals.length > 0)) {
    const header = maxBy(usable, (text) => count(rivals, (other) => !other.includes(text)));
    if (header === undefined || (tests.length > 0 && rivals.every((other) => other.includes(header)))) break;
    tests.push(where(ANY_ELEMENT, equals(OWN_TEXT, header)));
    rivals = rivals.filter((other) => other.includes(header));
  }
  if (rivals.length > 0) tests.push(equals(CHILD_COUNT, headers.length));
  const scope = [
    ANY_DEPTH,
    where(element("table"), along("descendant", where(element("tr"), headerRow, ...tests))),
    ANY_DEPTH,
  ];
  const wanted = sample.map((tables) => new Set(tables.flatMap(({ rows }) => rows)));
  const { path } = filterPath(
    { scope, step: where(element("tr"), element("td")) },
    sample.map(([{ page }]) => page),
    wanted,
  );
  return printRecordPath(path);
}

function fieldsOf(sample: DataTable[][]): DraftField[] {
  const rows = sample.flat().flatMap(({ page, rows }) => rows.map((row) => ({ ...spanOf(page, row), page })));
  const fields = learnFields(spread(rows, CHILD_ROWS), { step: element("tr"), byHeader: false });
  // Several tables of one kind on a page, such as regular season and playoffs, differ by their headings.
  const [first, second] = sample.find((tables) => tables.length > 1) ?? [];
  const heading = second && headingBefore(second.page, second.node);
  if (heading === undefined || heading === headingBefore(first.page, first.node)) return fields;
  const tag = second.page.tag(heading);
  const xpath = printSteps([OWN_TABLE, tag === "caption" ? element(tag) : along("preceding", where(element(tag), 1))]);
  const name = fields.some((field) => field.name === "section") ? "table_heading" : "section";
  return [{ name, list: false, labels: [], rule: [{ xpath }] }, ...fields];
}
