import type { Table } from "../../core/table.ts";
import { checkSize, MAX_TABLE_BYTES, TOO_LARGE } from "../tables/tuning.ts";

/** An open database. Every value is read and written as text. */
export interface Database {
  /** Tables and views, as `nameOf` takes them. */
  tables(): Promise<string[]>;
  /** The name of a table that exists, as SQL. */
  nameOf(table: string): Promise<string>;
  /** Runs one query, which cannot change anything. NULL is read as "". */
  select(sql: string): Promise<Table>;
  /** Makes a new table and fills it, in one transaction that ends with `end`. "" is written as NULL. */
  create(table: string, content: Table, end: "COMMIT" | "ROLLBACK"): Promise<void>;
  close(): Promise<void>;
}

/** Gathers rows, and stops as soon as they pass the limits of a table in a file. */
export async function collectRows(source: Iterable<string[]> | AsyncIterable<string[]>): Promise<string[][]> {
  const rows: string[][] = [];
  let size = 0;
  for await (const row of source) {
    checkSize(rows.push(row), row.length);
    for (const cell of row) size += cell.length;
    if (size > MAX_TABLE_BYTES) throw new Error(TOO_LARGE);
  }
  return rows;
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function createStatement(table: string, header: string[]): string {
  return `CREATE TABLE ${table} (${header.map((column) => `${quoteName(column)} TEXT`).join(", ")})`;
}
