// The repaired table and the folder's files.
import type { Schema } from "../../core/schema.ts";
import type { Table } from "../../core/table.ts";
import { claimName } from "../../core/text.ts";
import { type CsvOptions, csvBlocks } from "../../io/output/csv.ts";
import { type Files, jsonText } from "../../io/output/folder.ts";
import type { KeptColumns, Repair } from "../../maintain/repair/model.ts";
import { repairsRecord } from "../../maintain/repair/record.ts";
import type { RepairInput } from "./input.ts";
import { repairedWrapper, type WrapperFile } from "./scraper.ts";

/** The input columns that were read. The others pass through. */
interface Reading {
  columns?: string[];
}

/** A field of the schema has the first claim to its name. */
export function keptColumns({ header }: Table, { fields }: Schema, { columns = header }: Reading): KeptColumns {
  const others = header.filter((column) => !columns.includes(column));
  const taken = new Set([...others, ...fields.map(({ name }) => name)]);
  const clashes = (column: string): boolean => fields.some(({ name }) => name === column);
  return new Map(others.map((column) => [column, clashes(column) ? claimName(`${column}_original`, taken) : column]));
}

/** The columns that were not read, as they were, and then the fields. */
export function repairedTable({ original }: RepairInput, result: Repair, reading: Reading): Table {
  const kept = keptColumns(original, result, reading);
  const places = [...kept.keys()].map((column) => original.header.indexOf(column));
  return {
    header: [...kept.values(), ...result.fields.map(({ name }) => name)],
    rows: result.rows.map((cells, row) => [...places.map((column) => original.rows[row][column]), ...cells]),
  };
}

export function wrapperAfter(
  { original, wrapper }: RepairInput,
  result: Repair,
  reading: Reading,
): WrapperFile | undefined {
  return wrapper && repairedWrapper(wrapper, result.fields, original, keptColumns(original, result, reading));
}

export function repairFiles(input: RepairInput, schema: Schema, result: Repair, options: CsvOptions & Reading): Files {
  const { header, rows } = repairedTable(input, result, options);
  const wrapper = wrapperAfter(input, result, options);
  return {
    "repaired.csv": csvBlocks(header, rows, options),
    "original.csv": csvBlocks(input.original.header, input.original.rows, options),
    "repairs.json": jsonText(repairsRecord(result)),
    "schema.json": jsonText({ version: 1, fields: schema.fields }),
    ...(wrapper && { [wrapper.name]: wrapper.text }),
  };
}
