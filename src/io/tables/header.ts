// From the rows of a file or a sheet, as people lay them out, to a table.
import { count, median, range, share } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Table } from "../../core/table.ts";
import { claimName, collapse, counted, words } from "../../core/text.ts";
import { MAX_TITLE_ROWS, SAMPLE_ROWS } from "./tuning.ts";

type Warn = (message: string) => void;

const TOTAL = /^(?:grand )?(?:totals?|sum|summe|gesamt|totale|totaal):?$/i;
/** A footnote's mark, a count of rows, a lead-in such as "Source:", or the words of an export's last line. */
const NOTE =
  /^(?:[*†‡#©]|\(?\d+ (?:rows?|records?)\b|\p{L}[\p{L} ]{1,24}:(?:\s|$)|(?:notes?|sources?|copyright|confidential|generated|exported|printed|end of|page \d)\b)/iu;

const isFilled = (cell: string | undefined): boolean => cell !== undefined && /\S/.test(cell);
const filled = (row: string[] = []): number => count(row, isFilled);

export function toTable(grid: string[][], headerRow: number | undefined, warn: Warn): Table {
  if (headerRow && headerRow > grid.length) throw new InputError(`there is no row ${headerRow} to be the header`);
  const start = headerRow === undefined ? firstRow(grid, warn) : Math.max(headerRow - 1, 0);
  const first = grid[start] ?? [];
  const isRepeat = (row: string[]): boolean => first.every((cell, c) => cell.trim() === (row[c] ?? "").trim());
  const rest = withoutFooter(grid.slice(start + 1), warn).filter((row) => row.some(isFilled));
  const body = rest.filter((row) => !isRepeat(row));
  if (headerRow ?? looksLikeHeader(first, body.slice(0, SAMPLE_ROWS))) {
    if (!holdsUnits(body[0] ?? [], body.slice(1, SAMPLE_ROWS))) return squared(first, body, warn);
    warn("the row below the header is read as the columns' units");
    const [units, ...rows] = body;
    const isNew = (name: string, unit?: string): boolean =>
      isFilled(unit) && words(name).at(-1) !== unit?.trim().toLowerCase();
    return squared(
      first.map((name, c) => (isNew(name, units[c]) ? `${name} (${units[c]})` : name)),
      rows,
      warn,
    );
  }

  if (headerRow === undefined)
    warn(`row ${start + 1} is read as data; if it is the header, give --header-row ${start + 1}`);
  return squared([], first.some(isFilled) ? [first, ...rest] : rest, warn);
}

/** The first row below any title and notes, which are much narrower than the table or set off from it. */
function firstRow(grid: string[][], warn: Warn): number {
  const used: number[] = [];
  for (let r = 0; r < grid.length && used.length < SAMPLE_ROWS; r++) if (grid[r].some(isFilled)) used.push(r);
  const usual = median(used.map((r) => filled(grid[r])));
  const isTitle = (r: number): boolean => {
    const cells = filled(grid[r]);
    // A data frame's index has no name, so its header is one cell short.
    if (cells >= usual || (cells === usual - 1 && !isFilled(grid[r][0]) && isFilled(grid[r].at(-1)))) return false;
    // Names for groups of columns, above a full row of names.
    const hasDigit = (row: string[] = []): boolean => row.some((cell) => /\d/.test(cell));
    if (filled(grid[r + 1]) >= usual && !hasDigit(grid[r + 1]) && hasDigit(grid[r + 2])) return true;
    return cells === 1 || cells * 2 < usual || (cells === 2 && (filled(grid[r + 1]) === 0 || grid[r].length < usual));
  };
  const titles = used.slice(0, MAX_TITLE_ROWS + 1).findIndex((r) => !isTitle(r));
  if (titles > 0)
    warn(`skipped ${counted(titles, "row")} of title above row ${used[titles] + 1}; --header-row overrides this`);
  return used[Math.max(titles, 0)] ?? 0;
}

/** Leaves out a last row of totals, and notes that an empty row sets off below the table. */
function withoutFooter(rows: string[][], warn: Warn): string[][] {
  const full = rows.slice(0, SAMPLE_ROWS).filter((row) => filled(row) > 1);
  let end = rows.length;
  for (let r = end - 1; r > 0 && r > rows.length - MAX_TITLE_ROWS && full.length > 0; r--) {
    const [label, ...others] = rows[r].filter(isFilled);
    const isTotal = TOTAL.test(label?.trim() ?? "") && others.every((cell) => /\d/.test(cell));
    if (others.length > 0 && !isTotal) break;
    if (label === undefined && !areNotes(rows.slice(r + 1, end), full)) break;
    if (label === undefined || (r === end - 1 && (isTotal || words(label).length === 0))) end = r;
  }
  const left = rows.slice(end).find(filled);
  if (left) warn(`skipped the totals or notes below the table, from "${left.find(isFilled)?.slice(0, 40)}" on`);
  return rows.slice(0, end);
}

/** Rows of one cell are data, unless they are marked as notes or are far wordier than the values above them. */
function areNotes(rows: string[][], above: string[][]): boolean {
  const isNote = (row: string[]): boolean => {
    const c = row.findIndex(isFilled);
    const column = above.map((other) => other[c] ?? "");
    if (TOTAL.test(row[c].trim())) return true;
    if (NOTE.test(row[c].trim())) return !column.some((cell) => NOTE.test(cell.trim()));
    return column.every((cell) => words(row[c]).length > 1.5 * words(cell).length + 1);
  };
  return rows.length === 0 || share(rows, isNote) >= 0.5 || (isNote(rows[0]) && NOTE.test(rows[0].join("").trim()));
}

/** A row that is empty but for a short mark, such as "kg" or "$", above each of some columns of numbers. */
function holdsUnits(row: string[], below: string[][]): boolean {
  const isUnit = (cell: string, c: number): boolean =>
    /^[^\d]{1,8}$/.test(cell) && below.length > 0 && below.every((other) => /^[-\d.,\s]*$/.test(other[c] ?? ""));
  return row.length > 1 && !isFilled(row[0]) && row.every((cell, c) => !isFilled(cell) || isUnit(cell, c));
}

/** A first row is a header unless it resembles the rows below it in more columns than it stands out. */
function looksLikeHeader(first: string[], body: string[][]): boolean {
  const shape = (cell: string): string => cell.replace(/\p{L}+/gu, "a").replace(/\d/g, "9");
  let resemblance = 0;
  for (const [c, cell] of first.entries()) {
    const column = body.map((row) => row[c]).filter(isFilled);
    if (!isFilled(cell) || /^[\p{L}_ ]+\d{1,3}$/u.test(cell)) continue;
    if (column.includes(cell)) resemblance++;
    else if (/\d/.test(cell)) resemblance += Number(column.map(shape).includes(shape(cell)));
    else if (share(column, (value) => /\d/.test(value)) > 0.9) resemblance--;
  }
  return resemblance <= 0 || namesYears(first);
}

function namesYears(row: string[]): boolean {
  const years = row.filter((cell) => /\d/.test(cell));
  return years.length > 1 && years.every((year, i) => /^(?:19|20)\d\d$/.test(year) && +year === +years[0] + i);
}

/** Pads short rows, names every column, and leaves out columns with neither a name nor a value. */
function squared(names: string[], rows: string[][], warn: Warn): Table {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), names.length);
  const columns = range(width).filter((c) => isFilled(names[c]) || rows.some((row) => isFilled(row[c])));
  const long = names.length > 0 ? rows.findIndex((row) => row.slice(names.length).some(isFilled)) : -1;
  if (long >= 0) {
    warn(
      `data row ${long + 1} has more cells than the header, perhaps from a delimiter without quotes; they are kept in further columns`,
    );
  }
  const taken = new Set<string>();
  return {
    header: columns.map((c, place) => claimName(collapse(names[c] ?? "") || `column${place + 1}`, taken)),
    rows: rows.map((row) =>
      row.length === width && columns.length === width ? row : columns.map((c) => row[c] ?? ""),
    ),
  };
}
