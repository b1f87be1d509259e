// A table as its reader sees it: rows and columns, with `rowspan` and `colspan` laid out.
import { count, share } from "../../core/collections.ts";
import { NONE, type NodeId, type Page, perPage } from "../../html/page.ts";
import { readText } from "../../html/reading.ts";
import { MAX_COLUMNS } from "./tuning.ts";

export interface GridCell {
  node: NodeId;
  /** The row that it is written in, and its place there from 1. */
  row: number;
  index: number;
  /** The first column that it covers. */
  column: number;
}

export interface Grid {
  rows: NodeId[];
  /** By row, then by column. */
  cells: (GridCell | undefined)[][];
  /** How many rows at the top name the columns. */
  headers: number;
}

const gridsOn = perPage(() => new Map<NodeId, Grid>());

export function tableOf(page: Page, row: NodeId): NodeId {
  const parent = page.parent(row);
  return page.tag(parent) === "table" ? parent : page.parent(parent);
}

export function cellsOf(page: Page, row: NodeId): NodeId[] {
  const cells: NodeId[] = [];
  for (let child = row + 1; child < page.end(row); child = page.end(child))
    if (page.tag(child) === "td" || page.tag(child) === "th") cells.push(child);
  return cells;
}

export function gridOf(page: Page, table: NodeId): Grid {
  const grids = gridsOn(page);
  if (!grids.has(table)) grids.set(table, findGrid(page, table));
  return grids.get(table) as Grid;
}

function findGrid(page: Page, table: NodeId): Grid {
  const rows = page
    .children(table)
    .flatMap((child) => (page.tag(child) === "tr" ? child : page.children(child)))
    .filter((node) => page.tag(node) === "tr");
  let cells: Grid["cells"] | undefined;
  return {
    rows,
    headers: countHeaders(page, rows),
    // Most tables are only asked for their rows.
    get cells(): Grid["cells"] {
      cells ??= layOut(page, rows);
      return cells;
    },
  };
}

function layOut(page: Page, rows: NodeId[]): Grid["cells"] {
  const cells: Grid["cells"] = [];
  // By column: the cell that reaches down from above, and the row where it ends.
  const open: { cell: GridCell; until: number }[] = [];
  rows.forEach((node, row) => {
    if (page.parent(node) !== page.parent(rows[row - 1] ?? node)) open.length = 0;
    const line = Array.from(open, (above) => (above && above.until > row ? above.cell : undefined));
    let column = 0;
    cellsOf(page, node).forEach((own, at) => {
      while (line[column]) column++;
      const cell = { node: own, row, index: at + 1, column };
      const until = row + (page.attribute(own, "rowspan") === "0" ? rows.length : spanOf(page, own, "rowspan"));
      for (const end = Math.min(column + spanOf(page, own, "colspan"), MAX_COLUMNS); column < end; column++) {
        line[column] = cell;
        open[column] = { cell, until };
      }
    });
    cells.push(line);
  });
  return cells;
}

export function spanOf(page: Page, cell: NodeId, name: "rowspan" | "colspan"): number {
  return Math.max(1, Number.parseInt(page.attribute(cell, name) ?? "", 10) || 1);
}

function countHeaders(page: Page, rows: NodeId[]): number {
  const marked = rows.findIndex((row) => !isMarkedHeader(page, row));
  if (marked !== 0) return Math.max(marked, 0);
  const first = rows.findIndex((row) => cellsOf(page, row).length > 1);
  return first >= 0 && first < 2 && looksLikeHeader(page, rows[first], rows.slice(first + 1, first + 6))
    ? first + 1
    : 0;
}

function isMarkedHeader(page: Page, row: NodeId): boolean {
  if (page.tag(page.parent(row)) === "thead") return true;
  const cells = cellsOf(page, row);
  return (
    cells.some((cell) => page.tag(cell) === "th") &&
    cells.every((cell, at) => page.tag(cell) === "th" || (at === 0 && readText(page, cell) === ""))
  );
}

/** A row of `td` that holds short words above columns of numbers, or that alone is bold. */
function looksLikeHeader(page: Page, row: NodeId, below: NodeId[]): boolean {
  const texts = (tr: NodeId): string[] => cellsOf(page, tr).map((cell) => readText(page, cell));
  const titles = texts(row);
  if (below.length === 0 || titles.some((text) => text.length > 40 || /^\P{L}*\d\P{L}*$/u.test(text))) return false;
  const bold = (tr: NodeId): boolean =>
    cellsOf(page, tr).every((cell) => readText(page, cell) === "" || firstTag(page, cell, ["b", "strong"]) !== NONE);
  if (isMarkedHeader(page, row) || (bold(row) && !below.some(bold))) return true;
  const body = below.map(texts);
  const overNumbers = (title: string, at: number): boolean =>
    /^\D+$/.test(title) &&
    share(body, (cells) => /^\P{L}{0,4}\d/u.test(cells[at] ?? "")) >= (titles.length > 4 ? 0.5 : 1);
  return count(titles.keys(), (at) => overNumbers(titles[at], at)) >= (body.length < 3 || titles.length > 4 ? 2 : 1);
}

function firstTag(page: Page, node: NodeId, tags: string[]): NodeId {
  for (let inner = node + 1; inner < page.end(node); inner++) if (tags.includes(page.tag(inner))) return inner;
  return NONE;
}

/** Whether the element at or after a node is a row with a cell under each header: a record, not the rest of one. */
export function isFullRow(page: Page, from: NodeId): boolean {
  let row = from;
  while (row < page.size && !page.isElement(row)) row++;
  if (row === page.size || page.tag(row) !== "tr") return false;
  const { rows, headers, cells } = gridOf(page, tableOf(page, row));
  const columns = cells[headers - 1]?.length ?? 0;
  return columns > 1 && cellsOf(page, row).length > 1 && new Set(cells[rows.indexOf(row)]).size === columns;
}

/** A header, a footer, or a caption across the table: a row that is no record. */
export function isTableTrim(page: Page, row: NodeId): boolean {
  if (page.tag(row) !== "tr") return false;
  const grid = gridOf(page, tableOf(page, row));
  const { rows, headers } = grid;
  if (page.tag(page.parent(row)) === "tfoot" || row <= (rows[headers - 1] ?? NONE)) return true;
  if (headers === 0) return false;
  const own = cellsOf(page, row);
  const span = own.length === 1 ? spanOf(page, own[0], "colspan") : 1;
  return isMarkedHeader(page, row) || (span > 1 && span >= grid.cells[0].length);
}
