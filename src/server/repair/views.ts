// What the repair screens show.

import { columnsRead } from "../../commands/repair/input.ts";
import { wrapperAfter } from "../../commands/repair/output.ts";
import { range } from "../../core/collections.ts";
import type { Schema } from "../../core/schema.ts";
import { isDatabase, listTables, shownAddress } from "../../io/database/database.ts";
import { readUserJson } from "../../io/user-file.ts";
import type { Annotation, Problem, Repair } from "../../maintain/repair/model.ts";
import { proposeSchema } from "../../maintain/repair/propose/propose.ts";
import { applyPlan } from "../../maintain/repair/repair.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";
import { SCHEMA_TYPES } from "../../values/registry.ts";
import { inScreenWords } from "../messages.ts";
import { confine } from "../places.ts";
import type { Context } from "../protocol.ts";
import { GRID_CELL_CHARS } from "../tuning.ts";
import { confineAddress, planOf, type RepairSettings, repairOf, type Source, tableOf } from "./session.ts";

export interface TableFacts {
  name: string;
  header: string[];
  rowCount: number;
  /** Enough to size the columns by. */
  firstRows: string[][];
  wrapper?: string;
  isDatabase: boolean;
  /** Whether a new table would last: an uploaded database is only a copy. */
  canCommit: boolean;
  /** The types that its fields can be given. */
  types: readonly string[];
  warnings: string[];
}

const FIRST_ROWS = 50;
const clipped = (cells: string[]): string[] => cells.map((cell) => cell.slice(0, GRID_CELL_CHARS));

export function databaseTables({ address }: { address: string }, { places }: Context): Promise<string[]> {
  return listTables(confineAddress(places, address));
}

/** Of a database with several tables, their names, until one is chosen. */
export async function openTable({ source }: { source: Source }, context: Context): Promise<TableFacts | string[]> {
  const { places } = context;
  const address = source.input && confineAddress(places, source.input);
  const database = address && (await isDatabase(address)) ? address : undefined;
  const tables = database && source.table === undefined ? await listTables(database) : [];
  if (tables.length > 1) return tables;
  const { relation, wrapper, site, warnings } = await tableOf(source, context);
  return {
    name: source.table ?? (source.input ? shownAddress(source.input) : (site?.name ?? "table")),
    header: relation.header,
    rowCount: relation.rows.length,
    firstRows: relation.rows.slice(0, FIRST_ROWS).map(clipped),
    wrapper: wrapper?.text,
    isDatabase: database !== undefined,
    canCommit: database !== undefined && !database.startsWith(places.scratch),
    types: SCHEMA_TYPES,
    warnings: warnings.map((warning) => inScreenWords(warning, places)),
  };
}

/** The schema that was given, or else one that suits the columns. */
export async function proposeFields(
  { source, columns, given }: Pick<RepairSettings, "source" | "columns"> & { given?: Source["schema"] },
  context: Context,
): Promise<Schema> {
  if (typeof given === "string") return checkSchema(readUserJson(confine(context.places, given)), "the schema");
  if (given) return given;
  return proposeSchema(columnsRead((await tableOf(source, context)).relation, columns));
}

export interface Analysis extends Pick<Repair, "fields" | "chain" | "sequences" | "fitness"> {
  /** The repaired wrapper's text. */
  wrapper?: string;
}

export async function analyse(settings: RepairSettings, context: Context): Promise<Analysis> {
  const input = await tableOf(settings.source, context);
  const result = await repairOf(settings, context);
  const { fields, chain, sequences, fitness } = result;
  return { fields, chain, sequences, fitness, wrapper: wrapperAfter(input, result, settings)?.text };
}

export interface RepairRow {
  /** Its place in the table, from 0. */
  row: number;
  before: string[];
  annotations: Annotation[];
  after: { text: string; isChanged: boolean; problem?: Pick<Problem, "kind" | "reason"> }[];
}

export interface RowQuery {
  source: Source;
  /** Without them, only `before` is filled. */
  settings?: RepairSettings;
  onlyFailed?: boolean;
  start: number;
  length: number;
}

/** Only the rows in view are repaired, so that an edit shows at once in a table of any size. */
export async function repairRows(
  { source, settings, onlyFailed, start, length }: RowQuery,
  context: Context,
): Promise<{ total: number; start: number; rows: RepairRow[] }> {
  const { rows } = (await tableOf(source, context)).relation;
  const failures =
    settings && onlyFailed && (await repairOf(settings, context)).problems.filter(({ kind }) => kind !== "missing");
  const all = failures ? [...new Set(failures.map(({ row }) => row))] : range(rows.length);
  const shown = all.slice(start, start + length);
  const result =
    settings &&
    (await applyPlan({ rows: shown.map((row) => rows[row]) }, await planOf(settings, context), {
      expressions: settings.expressions,
      annotatedRows: length,
    }));
  const problems = new Map(result?.problems.map((problem) => [`${problem.row} ${problem.field}`, problem]));
  const described = shown.map((row, r): RepairRow => {
    const { cells = rows[row], annotations = [] } = result?.annotated[r] ?? {};
    const after = result?.rows[r].map((text, field) => ({
      text: text.slice(0, GRID_CELL_CHARS),
      isChanged: text !== "" && !cells.includes(text),
      problem: problems.get(`${r} ${field}`),
    }));
    return { row, before: clipped(cells), annotations, after: after ?? [] };
  });
  return { total: all.length, start, rows: described };
}
