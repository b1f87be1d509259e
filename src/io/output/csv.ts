// RFC 4180 text that a spreadsheet can open without running anything.

export type CsvCell = string | number | undefined;

export interface CsvOptions {
  /** Leaves cells that a spreadsheet would run as they are. */
  rawCsv?: boolean;
}

// Leading apostrophes count too, so that guarding can always be undone.
const FORMULA = /^'*(?:[\t\r]| *[=+\-@].)/s;
/** Most cells need neither a guard nor quotes, which this one test tells. */
const SPECIAL = /^['\t =+\-@]|[",\t\r\n]/;
const SIGNED_NUMBER = /^[+-](?:\d+(?:\.\d+)?|\.\d+)$/;

function needsGuard(cell: string): boolean {
  return FORMULA.test(cell) && !SIGNED_NUMBER.test(cell);
}

/** Undoes the `'` that `csvLines` puts before a formula. */
export function unguard(cell: string): string {
  return cell[0] === "'" && needsGuard(cell.slice(1)) ? cell.slice(1) : cell;
}

/** A table's lines, made as they are asked for. */
export function* csvLines(
  header: readonly string[],
  rows: Iterable<readonly CsvCell[]>,
  { rawCsv }: CsvOptions = {},
  separator: "," | "\t" = ",",
): Generator<string> {
  const spell = (cell: CsvCell): string => {
    if (typeof cell !== "string") return String(cell ?? "");
    if (!SPECIAL.test(cell)) return cell;
    const text = !rawCsv && needsGuard(cell) ? `'${cell}` : cell;
    return /["\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const line = (row: readonly CsvCell[]): string => {
    let text = spell(row[0]);
    for (let c = 1; c < row.length; c++) text += separator + spell(row[c]);
    // A lone empty cell is quoted, since readers skip empty lines.
    return `${text || '""'}\r\n`;
  };
  yield line(header);
  for (const row of rows) yield line(row);
}
