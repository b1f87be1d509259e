import { writeFile } from "node:fs/promises";
import writeSheets, { type Cell, type SheetData } from "write-excel-file/node";
import type { Monitor } from "../../../core/monitor.ts";
import type { Files } from "../folder.ts";
import {
  type Conversions,
  convert,
  type ExportColumn,
  JSON_VALUES,
  millisOfDay,
  type TypedTable,
  utcDate,
} from "./typed.ts";

/** Excel's own limits. */
const MAX_ROWS = 1_048_576;
const MAX_CELL_CHARS = 32_767;
/** A workbook is built in memory, and Excel is slow to open a larger sheet. */
const MAX_SHEET_CELLS = 2_000_000;
const MILLIS_PER_DAY = 86_400_000;

/** Excel has no dates before March 1900 that other programs agree with, and no zones: those stay text. */
const dateCell =
  (format: string) =>
  (value: string): Cell =>
    value < "1900-03" ? value : { value: utcDate(value), format };

const VALUES: Conversions<Cell> = {
  ...JSON_VALUES,
  date: dateCell("yyyy-mm-dd"),
  datetime: dateCell("yyyy-mm-dd hh:mm:ss"),
  time: (value) => ({ value: millisOfDay(value) / MILLIS_PER_DAY, format: value.length > 5 ? "hh:mm:ss" : "hh:mm" }),
};

export function exportFiles(tables: TypedTable[], { onWarning }: Monitor): Files {
  const warn = (message: string): void => onWarning?.(`entities.xlsx ${message}`);
  const sheets = tables
    .filter(({ name }) => !name.includes("/"))
    .flatMap((table) => {
      const data = sheetData(table, warn);
      const columns = table.columns.map(({ name, kind }) => ({
        width: Math.max(name.length + 3, kind === "text" ? 22 : 12),
      }));
      return data ? [{ sheet: table.name, data, columns, stickyRowsCount: 1 }] : [];
    });
  if (sheets.length === 0) return {};
  return { "entities.xlsx": async (path) => writeFile(path, await writeSheets(sheets).toBuffer()) };
}

function sheetData({ name, columns, rows }: TypedTable, warn: (message: string) => void): SheetData | undefined {
  const data: SheetData = [columns.map((column) => ({ value: column.name, fontWeight: "bold" }))];
  let wasCut = false;
  for (const row of rows()) {
    wasCut ||= row.some((cell) => cell.length > MAX_CELL_CHARS);
    data.push(columns.map((column, c) => cellOf(row[c].slice(0, MAX_CELL_CHARS), column)));
    if (data.length > MAX_ROWS || data.length * columns.length > MAX_SHEET_CELLS) {
      warn(`leaves out ${name}, which is too large for a sheet; use its CSV, or --format parquet or sqlite`);
      return undefined;
    }
  }
  if (wasCut) warn(`cuts some cells of ${name} at Excel's limit of 32,767 characters`);
  return data;
}

function cellOf(cell: string, column: ExportColumn): Cell {
  return column.list ? cell || null : (convert(cell, column, VALUES) as Cell);
}
