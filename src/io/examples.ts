// The table of examples: right values for a few records, in the form of `records.csv`.
import { existsSync } from "node:fs";
import { InputError } from "../core/errors.ts";
import type { Monitor } from "../core/monitor.ts";
import type { Table } from "../core/table.ts";
import { collapse, snakeCase } from "../core/text.ts";
import { type Example, type ExampleTable, NO_VALUE } from "../learn/examples/model.ts";
import { csvText } from "./output/csv.ts";
import { readTable } from "./tables/read.ts";

export interface ExamplePlace {
  site: string;
  page: string;
  record?: number;
}

/** Each taught cell is searched for on its page, and kept in the wrapper. */
const MOST_ROWS = 10_000;

export async function readExamples(path: string, { onWarning }: Monitor = {}): Promise<ExampleTable> {
  return examplesIn(await readTable(path, { onWarning }), path, (row) => `${path}, data row ${row + 1}`);
}

/** `name` and `nameRow` are for messages. An example without a site has "" for it. */
export function examplesIn({ header, rows }: Table, name: string, nameRow: (row: number) => string): ExampleTable {
  const keys = header.map(keyOf);
  if (!keys.includes("_page"))
    throw new InputError(
      `${name}: expected the columns _site and _page, as in records.csv, but found ${header.slice(0, 8).join(", ")}`,
    );
  if (rows.length > MOST_ROWS)
    throw new InputError(
      `${name}: more than ${MOST_ROWS.toLocaleString("en")} rows; a few pages of each site are enough`,
    );
  const twice = keys.find((key, at) => key !== "" && keys.indexOf(key) < at);
  if (twice) throw new InputError(`${name}: two columns are called ${twice}`);
  // A spreadsheet may add columns without a name or a value.
  const isBlank = (at: number): boolean => /^column\d+$/.test(header[at]) && rows.every((row) => row[at] === "");
  const own = [...keys.keys()].filter((at) => keys[at] !== "" && keys[at][0] !== "_" && !isBlank(at));
  const examples = rows.flatMap((cells, row): Example[] => {
    const source = nameRow(row);
    const cell = (key: string): string => (cells[keys.indexOf(key)] ?? "").trim();
    const given = own.map((at) => [keys[at], collapse(cells[at])]).filter(([, value]) => value !== "");
    const wanted = answerOf(cell("_wanted"), source);
    // Rows pasted from elsewhere may bring their header.
    if ((given.length === 0 && wanted === undefined) || keyOf(cell("_page")) === "_page") return [];
    if (cell("_page") === "") throw new InputError(`${source}: _page is empty`);
    const record = Number(cell("_record").replace(/[.,]0+$/, "") || 1);
    if (!Number.isInteger(record) || record < 1)
      throw new InputError(`${source}: _record is "${cell("_record")}"; expected a whole number from 1`);
    const values = given.map(([key, value]) => [key, value.toLowerCase() === NO_VALUE ? "" : value]);
    // The rest of a copied row is what was wrongly taken from such a page.
    const said = Object.fromEntries(wanted === false ? [] : values);
    return [{ site: cell("_site"), page: cell("_page"), record, wanted, values: said, source }];
  });
  return { columns: own.map((at) => keys[at]), examples };
}

function keyOf(heading: string): string {
  return (heading.trim().startsWith("_") ? "_" : "") + snakeCase(heading);
}

function answerOf(cell: string, source: string): boolean | undefined {
  if (/^(?:yes|y|true|1)$/i.test(cell)) return true;
  if (/^(?:no|n|false|0)$/i.test(cell)) return false;
  if (cell !== "") throw new InputError(`${source}: _wanted is "${cell}"; expected yes or no`);
  return undefined;
}

/**
 * The text of an examples file, which need not exist, with these cells of one record's row set. "" takes one back.
 *
 * @example await editExamples(path, { site, page }, { price: "$19.97", old_price: NO_VALUE, _wanted: "yes" })
 */
export async function editExamples(path: string, place: ExamplePlace, cells: Record<string, string>): Promise<string> {
  const { header, rows } = existsSync(path) ? await readTable(path) : { header: [], rows: [] as string[][] };
  const keys = header.map(keyOf);
  const columnOf = (name: string): number => {
    if (!keys.includes(keyOf(name))) {
      keys.push(keyOf(name));
      header.push(name);
    }
    return keys.indexOf(keyOf(name));
  };
  const [site, page, record] = ["_site", "_page", "_record"].map(columnOf);
  const own = rows.filter(
    (row) =>
      (row[site] || place.site) === place.site &&
      row[page] === place.page &&
      Number(row[record] || 1) === (place.record ?? 1),
  );
  if (own.length === 0) {
    own.push(Object.assign([], { [site]: place.site, [page]: place.page, [record]: String(place.record ?? 1) }));
    rows.push(own[0]);
  }
  for (const [name, value] of Object.entries(cells)) for (const row of own) row[columnOf(name)] = value;
  const says = (row: string[]): boolean => keys.some((key, at) => row[at] && (key[0] !== "_" || key === "_wanted"));
  const kept = rows.filter((row) => !own.includes(row) || says(row));
  return csvText(
    header,
    kept.map((row) => header.map((_, at) => row[at] ?? "")),
  );
}
