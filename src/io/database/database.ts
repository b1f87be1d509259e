// SQLite files and PostgreSQL URLs. Each driver is loaded only when it is needed.
import { open } from "node:fs/promises";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Table } from "../../core/table.ts";
import { claimName } from "../../core/text.ts";
import type { Database } from "./model.ts";

const POSTGRES = /^postgres(?:ql)?:\/\//i;
const SQLITE_HEADER = "SQLite format 3\0";

/** A PostgreSQL URL, or a file that starts as an SQLite database does. */
export async function isDatabase(address: string): Promise<boolean> {
  if (POSTGRES.test(address)) return true;
  const file = await open(address).catch(() => undefined);
  const start = await file?.read(Buffer.alloc(SQLITE_HEADER.length)).catch(() => undefined);
  await file?.close();
  return start?.buffer.toString() === SQLITE_HEADER;
}

/** The address without its password, for messages and files. */
export function shownAddress(address: string): string {
  return POSTGRES.test(address) ? address.replace(/\/\/.*@/, "//").replace(/\?.*/, "") : address;
}

export function listTables(address: string): Promise<string[]> {
  return withDatabase(address, (database) => database.tables());
}

/** Without a table or a query, the database's only table. */
export function readDatabase(address: string, { table, query }: { table?: string; query?: string }): Promise<Table> {
  return withDatabase(address, async (database) => {
    if (table !== undefined && query !== undefined) throw new Error("give a table or a query, not both");
    const { header, rows } = await database.select(query ?? `SELECT * FROM ${await chosenTable(database, table)}`);
    const taken = new Set<string>();
    return { header: header.map((name) => claimName(name, taken)), rows };
  });
}

async function chosenTable(database: Database, wanted: string | undefined): Promise<string> {
  const tables = await database.tables();
  const table = wanted ?? (tables.length === 1 ? tables[0] : undefined);
  if (table !== undefined) return database.nameOf(table);
  throw new Error(tables.length > 0 ? `say which --table to read: ${tables.join(", ")}` : "it has no tables");
}

/** Makes the table and takes it back, to learn before long work starts whether the database will refuse it. */
export function checkNewTable(address: string, table: string, header = ["value"]): Promise<void> {
  return withDatabase(address, async (database) => {
    if (table === "") throw new Error("the name of the new table is empty");
    await database.create(table, { header, rows: [] }, "ROLLBACK").catch((error) => {
      throw new Error(`--commit cannot make the new table: ${messageOf(error)}`);
    });
  });
}

/** Writes a new table, whole or not at all. */
export function commitTable(address: string, table: string, content: Table): Promise<void> {
  return withDatabase(address, (database) => database.create(table, content, "COMMIT"));
}

async function withDatabase<T>(address: string, work: (database: Database) => Promise<T>): Promise<T> {
  let database: Database | undefined;
  try {
    database = POSTGRES.test(address)
      ? await (await import("./postgres.ts")).openPostgres(address)
      : (await import("./sqlite.ts")).openSqlite(address);
    return await work(database);
  } catch (cause) {
    throw new InputError(`${shownAddress(address)}: ${messageOf(cause)}`, { cause });
  } finally {
    await database?.close();
  }
}
