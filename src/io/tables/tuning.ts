import { InputError } from "../../core/errors.ts";

/** Half of the longest string that Node can hold. It bounds a workbook's decompressed size too. */
export const MAX_TABLE_BYTES = 256 * 2 ** 20;
/** SQLite's limit, and far more than a matcher can compare in pairs. */
const MAX_COLUMNS = 2000;
/** Twice what a spreadsheet holds. A row costs memory however short it is, so empty ones count. */
export const MAX_ROWS = 2_000_000;
/** About a gigabyte of memory. */
export const MAX_CELLS = 20_000_000;
/** A long book fits; more is a quote that was never closed, or not a table. */
export const MAX_CELL_CHARS = 8_000_000;
/** Objects in JSON Lines are spread into columns this deep; real records nest two or three times. */
export const MAX_JSON_DEPTH = 32;

/** Enough rows to outvote a title, notes and a few ragged rows when the delimiter and header are chosen. */
export const SAMPLE_ROWS = 200;
/** Titles and notes above a header are a few lines, never a screenful. */
export const MAX_TITLE_ROWS = 20;

export const TOO_LARGE = `larger than the limit of ${MAX_TABLE_BYTES / 2 ** 20} MB`;

export function over(limit: number, things: string): InputError {
  return new InputError(`more than the limit of ${limit.toLocaleString("en")} ${things}`);
}

export function checkSize(rows: number, columns: number): void {
  if (columns > MAX_COLUMNS) throw over(MAX_COLUMNS, "columns");
  if (rows > MAX_ROWS) throw over(MAX_ROWS, "rows");
  if (rows * columns > MAX_CELLS) throw over(MAX_CELLS, "cells");
}
