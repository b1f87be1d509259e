import { unzipSync, zipSync } from "fflate";
import readSheets, { type Sheet } from "read-excel-file/node";
import { InputError, messageOf } from "../../core/errors.ts";
import { checkSize, MAX_TABLE_BYTES, TOO_LARGE } from "./tuning.ts";

/** Excel shows fifteen digits, and keeps binary noise after them. */
const NUMBER = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 });

/** The rows of the sheet that was asked for, or of the only one that holds a table. */
export async function workbookRows(bytes: Buffer, wanted?: string): Promise<string[][]> {
  let sheets: Sheet[];
  try {
    sheets = await readSheets(withinLimits(bytes));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`not a readable xlsx workbook (${messageOf(error)})`);
  }
  return chooseSheet(sheets, wanted)?.data.map((row) => row.map(spell)) ?? [];
}

/** The reader trusts an archive and fills the rectangle around a sheet's cells, so both are measured first. */
function withinLimits(archive: Buffer): Buffer {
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
    for (const [, letters, row] of Buffer.from(part)
      .toString("latin1")
      .matchAll(/\sr="([A-Z]+)(\d+)"[^<>/]*>/g)) {
      columns = Math.max(
        columns,
        [...letters].reduce((n, letter) => n * 26 + letter.charCodeAt(0) - 64, 0),
      );
      rows = Math.max(rows, Number(row));
    }
    checkSize(rows, columns);
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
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

function spell(cell: unknown): string {
  if (typeof cell === "number") return NUMBER.format(cell);
  if (!(cell instanceof Date)) return String(cell ?? "");
  const [date, time] = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 19).split("T");
  const clock = time.replace(/:00$/, "");
  // A time of day is stored as a fraction of the calendar's day zero.
  if (date === "1899-12-30" || date === "1899-12-31") return clock;
  return time === "00:00:00" ? date : `${date}T${clock}`;
}
