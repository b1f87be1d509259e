import { byText } from "../../core/collections.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Table } from "../../core/table.ts";
import { withDoubts } from "../../integrate/doubts.ts";
import type { IntegrationOptions } from "../../integrate/integrate.ts";
import type { LocaleOptions } from "../../integrate/match/locale.ts";
import type { Overrides } from "../../integrate/overrides/model.ts";
import { convert, JSON_VALUES, typeTable } from "../../io/output/exports/typed.ts";
import { describeSchema, type FolderSchema } from "../../io/output/schema.ts";
import { doubtTable, mainTables, type OutputTable } from "../../io/output/tables.ts";
import { checkOverrides } from "../../io/overrides.ts";
import { objectTable } from "../../io/tables/json-lines.ts";
import { asSite, fuseTables } from "../stages/fuse-tables.ts";
import type { Row } from "./model.ts";

export interface FuseRowsOptions extends IntegrationOptions, LocaleOptions, Monitor {
  /** Decisions that outrank what is found: see docs/reference/overrides.md. */
  overrides?: Overrides;
}

/** The tables of an output folder, each under the name of its file, and its `schema.json`. */
export interface FusedRows
  extends Record<"entities" | "records" | "claims" | "provenance" | "links" | "doubts", Row[]> {
  schema: FolderSchema;
}

export async function fuseRows(sites: Record<string, object[]>, options: FuseRowsOptions = {}): Promise<FusedRows> {
  if (!isObject(sites)) throw new InputError("fuseRows takes each site's rows under its name: { SITE: [row, …] }");
  options.signal?.throwIfAborted();
  const overrides = options.overrides && checkOverrides(options.overrides, "the overrides");
  const names = Object.keys(sites).sort(byText);
  const given = names.flatMap((name) => asSite(name, tableOf(name, sites[name]), options));
  const integration = await fuseTables(given, { ...options, overrides });
  const tables = [...mainTables(integration), doubtTable(withDoubts(integration).doubts)];
  const rows = Object.fromEntries(tables.map((table) => [table.name, typedRows(table)]));
  return { ...(rows as Omit<FusedRows, "schema">), schema: describeSchema(integration, new Map()) };
}

function tableOf(site: string, rows: object[]): Table {
  if (!Array.isArray(rows)) throw new InputError(`${site}: must be a list of rows, each an object`);
  try {
    return objectTable(rows.map((row, at) => [`row ${at + 1}`, row]));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${site}: ${messageOf(error)}`) : error;
  }
}

function typedRows(table: OutputTable): Row[] {
  const { columns, rows } = typeTable(table);
  return Array.from(rows(), (row) =>
    Object.fromEntries(columns.map((column, at) => [column.name, convert(row[at], column, JSON_VALUES)])),
  );
}
