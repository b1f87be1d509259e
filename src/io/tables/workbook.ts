import { type Unzipped, unzipSync, zipSync } from "fflate";
import readSheets, { type Sheet } from "read-excel-file/node";
import { InputError, messageOf } from "../../core/errors.ts";
import type { StoredAs, Table } from "../../core/table.ts";
import { plainNumber, type ShownCell } from "./cell-formats.ts";
import { toTable } from "./header.ts";
import type { TableOptions } from "./model.ts";
import { placeOf, type SheetDisplay, sheetDisplay } from "./sheet-display.ts";
import { checkSize, MAX_TABLE_BYTES, TOO_LARGE } from "./tuning.ts";

/** The sheet that was asked for, or the only one that holds a table, as it is shown. */
export async function workbookTable(
  bytes: Buffer,
  { sheet, headerRow, onWarning = () => {} }: TableOptions,
): Promise<Table> {
  let parts: Unzipped;
  let sheets: Sheet[];
  try {
    parts = withinLimits(bytes);
    sheets = await readSheets(Buffer.from(zipSync(parts, { level: 0 })));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`not a readable xlsx workbook (${messageOf(error)})`);
  }
  const chosen = chooseSheet(sheets, sheet);
  const cells = chosen ? shownCells(chosen, sheetDisplay(parts, chosen.sheet)) : [];
  const table = toTable(
    cells.map((row) => row.map(({ text }) => text)),
    headerRow,
    onWarning,
  );
  // Finding the header may drop rows and columns, so cells are known again by their text.
  const kinds = new Map<string, StoredAs>();
  for (const row of cells)
    for (const { text, stored } of row) if (stored && /[.,]\d{3}(?!\d)|:/.test(text)) kinds.set(text, stored);
  const stored = table.header.map((_, c) => kinds.get(table.rows.find((row) => kinds.has(row[c]))?.[c] ?? ""));
  return stored.some(Boolean) ? { ...table, stored } : table;
}

function shownCells({ data }: Sheet, { cells, merges }: SheetDisplay): ShownCell[][] {
  const rows = data.map((row) => row.map(spell));
  for (const [[row, column], cell] of cells) if (rows[row]?.[column]) rows[row][column] = cell;
  // A row that also has a cell across columns is a title, or the upper half of a header.
  const headings = new Set(merges.flatMap(([first, last]) => (first[1] === last[1] ? [] : first[0])));
  for (const [[top, column], [bottom]] of merges) {
    if (headings.has(top) || !rows[top]?.[column]) continue;
    for (let row = top + 1; row <= bottom && rows[row]?.[column]?.text === ""; row++)
      rows[row][column] = rows[top][column];
  }
  return rows;
}

/** The reader trusts an archive and fills the rectangle around a sheet's cells, so both are measured first. */
function withinLimits(archive: Buffer): Unzipped {
  let size = 0;
  const parts = unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > MAX_TABLE_BYTES) throw new InputError(`${TOO_LARGE} when decompressed`);
      return true;
    },
  });
  for (const part of Object.values(parts)) {
    let [rows, columns] = [0, 0];
    for (const [, reference] of Buffer.from(part)
      .toString("latin1")
      .matchAll(/\sr="([A-Z]+\d+)"[^<>/]*>/g)) {
      const [row, column] = placeOf(reference);
      [rows, columns] = [Math.max(rows, row + 1), Math.max(columns, column + 1)];
    }
    checkSize(rows, columns);
  }
  return parts;
}

function chooseSheet(sheets: Sheet[], wanted?: string): Sheet | undefined {
  const names = (some: Sheet[]): string => some.map(({ sheet }) => `"${sheet}"`).join(", ");
  if (wanted !== undefined && sheets.length > 1) {
    const found =
      sheets.find(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase()) ?? sheets[Number(wanted) - 1];
    if (!found) throw new InputError(`no sheet "${wanted}"; its sheets are ${names(sheets)}`);
    return found;
  }
  const used = sheets.filter(({ data }) => data.length > 0);
  const tables = used.filter(({ data }) => data.length > 1 && data[0].length > 1);
  const candidates = tables.length > 0 ? tables : used;
  if (candidates.length > 1)
    throw new InputError(`several sheets hold a table (${names(candidates)}); choose with --sheet`);
  return candidates[0];
}

/** The reader gives a date for the formats of East Asia too, which a workbook names only by number. */
function spell(cell: unknown): ShownCell {
  if (typeof cell === "number") return plainNumber(cell);
  if (!(cell instanceof Date)) return { text: String(cell ?? "") };
  const moment = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString();
  return { text: moment.replace(/^1899-12-3.T|(?:T00:00:00|:00)?\.000Z$/g, "") };
}
