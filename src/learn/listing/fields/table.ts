// The columns of a data table, and the XPath that leads from a row to its cell in each.
import { commonest, count, groupBy, maxBy, range, share } from "../../../core/collections.ts";
import { claimName } from "../../../core/text.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { normalizeSpace } from "../../../html/selectors.ts";
import { compileXPath, literal } from "../../../html/xpath/index.ts";
import { cellsOf, type Grid, type GridCell, gridOf, spanOf, tableOf } from "../grid.ts";
import type { Sample } from "./align.ts";
import type { Spot } from "./groups.ts";
import { nameMarks } from "./marks.ts";

export interface TableColumn {
  header: string;
  spots: Spot[];
  /** Alternatives, of which one at most applies to a row. */
  paths: string[];
}

interface Row {
  page: Page;
  node: NodeId;
  grid: Grid;
  at: number;
}

interface Entry {
  row: Row;
  spot: Spot;
  cell: GridCell;
  /** The lowest header cell above it. */
  title?: GridCell;
}

/**
 * Undefined unless the records are rows under headers, or rows that share cells.
 * `byHeader` finds a cell through its header even where all the tables agree on its position.
 */
export function tableColumns(records: Sample[], byHeader: boolean): TableColumn[] | undefined {
  if (!records.every(({ page, start, end }) => page.tag(start) === "tr" && page.end(start) === end)) return undefined;
  const rows = records.map(({ page, start: node }): Row => {
    const grid = gridOf(page, tableOf(page, node));
    return { page, node, grid, at: grid.rows.indexOf(node) };
  });
  const regular = ({ grid, at }: Row): boolean =>
    grid.cells[at].every((cell, column) => !cell || (cell.row === at && cell.index === column + 1));
  const plain = rows.every(regular);
  const shares = rows.some(({ grid, at }) => grid.cells[at].some((cell) => cell && cell.row < at));
  if (!shares && share(rows, ({ grid }) => grid.headers > 0) < 0.5) return undefined;
  const headers = new Map(
    [...groupBy(rows, ({ grid }) => grid)].map(([grid, [{ page }]]) => [grid, headersOf(page, grid)]),
  );
  const entries = rows.flatMap((row, index) =>
    row.grid.cells[row.at].flatMap((cell, column) => {
      if (cell?.column !== column) return [];
      const spot = { row: index, page: row.page, node: cell.node };
      return {
        row,
        spot,
        cell,
        title: row.grid.cells[row.grid.headers - 1]?.[column],
        header: headers.get(row.grid)?.[column],
      };
    }),
  );
  return [...groupBy(entries, ({ header, cell }) => header?.key ?? cell.column).values()].map((column) => ({
    header: column[0].header?.text ?? "",
    spots: column.map(({ spot }) => spot),
    paths: plain ? [plainPath(column, byHeader)] : spannedPaths(column, rows),
  }));
}

/** By column: the headers above it as one text, and a key that is the same in tables with other columns. */
function headersOf(page: Page, { cells, headers }: Grid): { text: string; key: string }[] {
  const taken = new Set<string>();
  const top = cells.slice(0, headers).filter((line) => new Set(line).size > 1);
  return range(top.at(-1)?.length ?? 0).map((column) => {
    const above = [...new Set(top.flatMap((line) => line[column] ?? []))];
    const text = above
      .map(({ node }) => readText(page, node))
      .join(" ")
      .trim();
    return { text, key: claimName(text, taken) };
  });
}

function plainPath(column: Entry[], byHeader: boolean): string {
  const usual = commonest(column.map(({ cell }) => cell.index));
  const [{ spot, title, row }] = column;
  const paths = nameMarks(spot.page, spot.node).map(({ test }) => `*[${test}]`);
  if (title && (byHeader || column.some(({ cell }) => cell.index !== usual))) {
    const inHead = row.page.tag(row.page.parent(row.grid.rows[title.row])) === "thead";
    const line = inHead ? "ancestor::table[1]/thead/tr" : `../../tr[${title.row + 1}]`;
    const header = `${line}/*[normalize-space()=${literal(normalizeSpace(spot.page.stringValue(title.node)))}]`;
    paths.push(`*[count(${header}/preceding-sibling::*) + count(${header})]`);
  }
  return paths.find((path) => hits(path, column) === column.length) ?? `*[${usual}]`;
}

function hits(path: string, entries: Entry[]): number {
  const xpath = compileXPath(path);
  return count(entries, ({ row, cell }) => {
    const nodes = xpath.nodes(row.page, row.node);
    return nodes.length === 1 && nodes[0] === cell.node;
  });
}

/** Rows that are written alike find their cell in one way, so there is an alternative for each kind of row. */
function spannedPaths(column: Entry[], rows: Row[]): string[] {
  const entryOf = new Map(column.map((entry) => [entry.row, entry]));
  const pathsFor = (test: string, alike: Row[]): string[] | undefined => {
    const entries = alike.flatMap((row) => entryOf.get(row) ?? []);
    if (entries.length === 0) return [];
    const best = maxBy(new Set(entries.flatMap(routesTo)), (route) => hits(route, entries)) ?? "";
    return hits(best, entries) === alike.length ? [`self::*[${test}]/${best}`] : undefined;
  };
  return [...groupBy(rows, cellsTest)].flatMap(
    ([test, alike]) =>
      pathsFor(test, alike) ??
      [...groupBy(alike, coverTest)].flatMap(([cover, same]) => pathsFor(`${test} and ${cover}`, same) ?? []),
  );
}

function routesTo({ row: { page, grid, at }, cell }: Entry): string[] {
  if (cell.row === at) return [`*[${cell.index}]`];
  const width = cellsOf(page, grid.rows[cell.row]).length;
  const own = cellsOf(page, grid.rows[at]).length;
  const fromEnd = width - cell.index;
  return [
    `preceding-sibling::tr[count(*) > ${Math.max(own, fromEnd)}][1]/*[last()${fromEnd > 0 ? ` - ${fromEnd}` : ""}]`,
    `preceding-sibling::tr[*[${cell.index}]/@rowspan > 1][1]/*[${cell.index}]`,
    `preceding-sibling::tr[${at - cell.row}]/*[${cell.index}]`,
  ];
}

/** How many cells a row has, and which of them are wide. */
function cellsTest({ page, node }: Row): string {
  const cells = cellsOf(page, node);
  const wide = cells.flatMap((cell, at) => {
    const width = spanOf(page, cell, "colspan");
    return width > 1 ? `*[${at + 1}]/@colspan = ${width}` : [];
  });
  return [`count(*) = ${cells.length}`, ...(wide.length > 0 ? wide : ["not(*/@colspan > 1)"])].join(" and ");
}

/** Which cells reach down into a row. */
function coverTest({ grid, at }: Row): string {
  const above = [...new Set(grid.cells[at])].flatMap((cell) => (cell && cell.row < at ? cell : []));
  const tests = above.map(({ row, index }) => `preceding-sibling::tr[${at - row}]/*[${index}]/@rowspan > ${at - row}`);
  return tests.join(" and ") || "true()";
}
