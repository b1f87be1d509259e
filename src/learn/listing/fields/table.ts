// The columns of a data table, and the XPath that leads from a row to its cell in each.

import { commonest, count, groupBy, maxBy, range, share } from "../../../core/collections.ts";
import { claimName } from "../../../core/text.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { normalizeSpace } from "../../../html/selectors.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import {
  ANY_ELEMENT,
  along,
  attribute,
  call,
  element,
  equals,
  extend,
  infix,
  not,
  type Operand,
  OWN_TEXT,
  PARENT,
  printXPath,
  relative,
  where,
} from "../../../html/xpath/build.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { cellsOf, type Grid, type GridCell, gridOf, spanOf, tableOf } from "../grid.ts";
import { CHILD_COUNT, nthChild, OWN_TABLE, printSteps } from "../steps.ts";
import type { SampledRecord } from "./align.ts";
import type { Spot } from "./groups.ts";
import { nameMarks } from "./marks.ts";

export interface GridColumn {
  header: string;
  spots: Spot[];
  /** Alternatives, of which one at most applies to a row. */
  paths: AxisStep[][];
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
export function tableColumns(records: SampledRecord[], byHeader: boolean): GridColumn[] | undefined {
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
    paths: plain ? [[plainStep(column, byHeader)]] : spannedPaths(column, rows),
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

function plainStep(column: Entry[], byHeader: boolean): AxisStep {
  const usual = commonest(column.map(({ cell }) => cell.index)) ?? 1;
  const [{ spot, title, row }] = column;
  const steps = nameMarks(spot.page, spot.node).map(({ test }) => where(ANY_ELEMENT, test));
  if (title && (byHeader || column.some(({ cell }) => cell.index !== usual))) {
    const inHead = row.page.tag(row.page.parent(row.grid.rows[title.row])) === "thead";
    const line = inHead
      ? [OWN_TABLE, element("thead"), element("tr")]
      : [PARENT, PARENT, where(element("tr"), title.row + 1)];
    const header = relative(
      ...line,
      where(ANY_ELEMENT, equals(OWN_TEXT, normalizeSpace(spot.page.stringValue(title.node)))),
    );
    const before = extend(header, along("preceding-sibling", ANY_ELEMENT));
    steps.push(where(ANY_ELEMENT, infix("+", call("count", before), call("count", header))));
  }
  return steps.find((step) => hits([step], column) === column.length) ?? nthChild(usual);
}

function hits(path: AxisStep[], entries: Entry[]): number {
  const xpath = compileXPath(printSteps(path));
  return count(entries, ({ row, cell }) => {
    const nodes = xpath.nodes(row.page, row.node);
    return nodes.length === 1 && nodes[0] === cell.node;
  });
}

/** Rows that are written alike find their cell in one way, so there is an alternative for each kind of row. */
function spannedPaths(column: Entry[], rows: Row[]): AxisStep[][] {
  const entryOf = new Map(column.map((entry) => [entry.row, entry]));
  const pathsFor = (tests: Operand[], alike: Row[]): AxisStep[][] | undefined => {
    const entries = alike.flatMap((row) => entryOf.get(row) ?? []);
    if (entries.length === 0) return [];
    const routes = new Map(entries.flatMap(routesTo).map((route) => [printSteps(route), route]));
    const best = maxBy(routes.values(), (route) => hits(route, entries)) ?? [];
    const kind = along("self", where(ANY_ELEMENT, infix("and", ...tests)));
    return hits(best, entries) === alike.length ? [[kind, ...best]] : undefined;
  };
  const kindsOf = (some: Row[], testsOf: (row: Row) => Operand[]): Row[][] => [
    ...groupBy(some, (row) => testsOf(row).map(printXPath).join()).values(),
  ];
  return kindsOf(rows, cellsTests).flatMap(
    (alike) =>
      pathsFor(cellsTests(alike[0]), alike) ??
      kindsOf(alike, coverTests).flatMap(
        (same) => pathsFor([...cellsTests(same[0]), ...coverTests(same[0])], same) ?? [],
      ),
  );
}

function rowAbove(...predicates: Operand[]): AxisStep {
  return along("preceding-sibling", where(element("tr"), ...predicates));
}

function routesTo({ row: { page, grid, at }, cell }: Entry): AxisStep[][] {
  const own = nthChild(cell.index);
  if (cell.row === at) return [[own]];
  const fromEnd = cellsOf(page, grid.rows[cell.row]).length - cell.index;
  const wider = infix(">", CHILD_COUNT, Math.max(cellsOf(page, grid.rows[at]).length, fromEnd));
  return [
    [rowAbove(wider, 1), where(ANY_ELEMENT, fromEnd > 0 ? infix("-", call("last"), fromEnd) : call("last"))],
    [rowAbove(infix(">", relative(own, attribute("rowspan")), 1), 1), own],
    [rowAbove(at - cell.row), own],
  ];
}

/** How many cells a row has, and which of them are wide. */
function cellsTests({ page, node }: Row): Operand[] {
  const cells = cellsOf(page, node);
  const wide = cells.flatMap((cell, at) => {
    const width = spanOf(page, cell, "colspan");
    return width > 1 ? equals(relative(nthChild(at + 1), attribute("colspan")), width) : [];
  });
  const none = not(infix(">", relative(ANY_ELEMENT, attribute("colspan")), 1));
  return [equals(CHILD_COUNT, cells.length), ...(wide.length > 0 ? wide : [none])];
}

/** Which cells reach down into a row. */
function coverTests({ grid, at }: Row): Operand[] {
  const above = [...new Set(grid.cells[at])].flatMap((cell) => (cell && cell.row < at ? cell : []));
  return above.map(({ row, index }) =>
    infix(">", relative(rowAbove(at - row), nthChild(index), attribute("rowspan")), at - row),
  );
}
