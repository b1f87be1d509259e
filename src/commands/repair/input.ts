// What is to be repaired: a file, a database's table or query, or what a wrapper gives on pages.

import { InputError } from "../../core/errors.ts";
import type { Schema } from "../../core/schema.ts";
import type { Table } from "../../core/table.ts";
import { collapse } from "../../core/text.ts";
import { isDatabase, readDatabase, shownAddress } from "../../io/database/database.ts";
import { readSource } from "../../io/oxpath/run.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { findSites } from "../../io/pages/sites.ts";
import { readTable, type TableOptions } from "../../io/tables/read.ts";
import { readUserJson } from "../../io/user-file.ts";
import { checkColumns } from "../../maintain/repair/repair.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";
import type { Recogniser } from "../../values/recognise/model.ts";
import { columnsOf, isOXPath, runWrapper, type WrapperFile } from "./scraper.ts";

export interface RepairSource extends TableOptions {
  /** A table's file, an SQLite file or a PostgreSQL URL. */
  input?: string;
  /** Which of a database's tables to read; or else a query. */
  table?: string;
  query?: string;
  /** The file of the wrapper that made the table: ours, or OXPath. */
  wrapper?: string;
  /** Folders or WARC files. Without `input`, the wrapper is run on them. */
  pages?: string[];
  /** Where the saved pages came from. */
  baseUrl?: string;
  /** For an OXPath wrapper's `${name}`. */
  variables?: Record<string, string>;
  jobs?: number;
}

export interface RepairInput {
  /** As it was read. */
  original: Table;
  /** The columns that may be repaired, with their cells as a wrapper would see them. */
  relation: Table;
  wrapper?: WrapperFile;
  site?: SitePages;
}

export async function loadInput(source: RepairSource): Promise<RepairInput> {
  const { input, pages = [], variables } = source;
  if (pages.length > 0 && source.wrapper === undefined)
    throw new InputError("--pages needs the --wrapper to run on them");
  const wrapper =
    source.wrapper === undefined ? undefined : { name: source.wrapper, text: readSource(source.wrapper), variables };
  const columns = wrapper && columnsOf(wrapper);
  const site = pages.length > 0 ? await findSite(pages, source) : undefined;
  const original = input === undefined ? await extracted(wrapper, site, source) : await stored(input, source);
  if (original.rows.length === 0) {
    throw new InputError(
      input === undefined ? `${source.wrapper} gives no records` : `${shownAddress(input)}: the table has no rows`,
    );
  }
  const kept = original.header.flatMap((name, column) =>
    (columns ? columns.includes(name) : !isOurs(name)) ? [column] : [],
  );
  if (kept.length === 0) {
    throw new InputError(
      columns
        ? `the table has none of the wrapper's columns: ${columns.join(", ")}`
        : "the table has no columns to repair",
    );
  }
  const relation = {
    header: kept.map((column) => original.header[column]),
    rows: original.rows.map((cells) => kept.map((column) => (wrapper ? collapse(cells[column]) : cells[column]))),
    labels: kept.map((column) => original.labels?.[column] ?? []),
  };
  return { original, relation, wrapper, site };
}

/** The table with only the columns that are to be read. */
export function columnsRead({ header, rows, labels }: Table, columns: string[] = header): Table {
  checkColumns(header, columns);
  const only = <T>(cells: T[]): T[] => cells.filter((_, column) => columns.includes(header[column]));
  return { header: only(header), rows: rows.map(only), labels: labels && only(labels) };
}

function isOurs(column: string): boolean {
  return /^_(?:site|page|record|entity|fetched)$/.test(column);
}

async function stored(input: string, source: RepairSource): Promise<Table> {
  if (await isDatabase(input)) return readDatabase(input, source);
  const table = await readTable(input, source);
  if (source.table === undefined && source.query === undefined) return table;
  throw new InputError(`${input} is no database, so --table and --query do not apply`);
}

function extracted(
  wrapper: WrapperFile | undefined,
  site: SitePages | undefined,
  source: RepairSource,
): Promise<Table> {
  if (wrapper && (site || isOXPath(wrapper))) return runWrapper(wrapper, site, source);
  throw new InputError("nothing to repair: give a table, or a --wrapper and the --pages to run it on");
}

async function findSite(inputs: string[], { baseUrl, encoding, onWarning, signal }: RepairSource): Promise<SitePages> {
  const [site, ...others] = await findSites({ inputs, encoding, onWarning, signal });
  if (others.length > 0) {
    throw new InputError(
      `a wrapper is for one site, but the pages are of ${[site, ...others].map(({ name }) => name).join(", ")}`,
    );
  }
  return baseUrl === undefined
    ? site
    : (await findSites({ inputs, encoding, baseUrls: { [site.name]: baseUrl }, signal }))[0];
}

/** A schema, or its file. */
export function readSchema(schema: string | Schema, recognisers: readonly Recogniser[] = []): Schema {
  const types = recognisers.map(({ type }) => type);
  return typeof schema === "string"
    ? checkSchema(readUserJson(schema), schema, types)
    : checkSchema(schema, "the schema", types);
}
