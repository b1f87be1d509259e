import type { Table } from "../../core/table.ts";

/** An open database. Every value is read and written as text. */
export interface Database {
  /** Tables and views, as `nameOf` takes them. */
  tables(): Promise<string[]>;
  /** A table's name as SQL. */
  nameOf(table: string): string;
  /** Runs one query, which cannot change anything. NULL is read as "". */
  select(sql: string): Promise<Table>;
  /** Makes a new table and fills it in one transaction. "" is written as NULL. */
  create(table: string, content: Table): Promise<void>;
  close(): Promise<void>;
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function createStatement(table: string, header: string[]): string {
  return `CREATE TABLE ${table} (${header.map((column) => `${quoteName(column)} TEXT`).join(", ")})`;
}
