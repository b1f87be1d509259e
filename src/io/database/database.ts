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

/** Throws if the table exists. Call it before long work starts. */
export function checkNewTable(address: string, table: string): Promise<void> {
  return withDatabase(address, async (database) => {
    if (table === "") throw new Error("the name of the new table is empty");
    if ((await database.tables()).includes(table))
      throw new Error(`the table "${table}" exists; --commit makes a new one`);
  });
}

/** Writes a new table, whole or not at all. */
export function commitTable(address: string, table: string, content: Table): Promise<void> {
  return withDatabase(address, (database) => database.create(table, content));
}

async function withDatabase<T>(address: string, work: (database: Database) => Promise<T>): Promise<T> {
  let database: Database | undefined;
  try {
    database = POSTGRES.test(address)
      ? await (await import("./postgres.ts")).openPostgres(address)
      : (await import("./sqlite.ts")).openSqlite(address);
    return await work(database);
  } catch (error) {
    // A host with several addresses fails with one error for each, and no message of its own.
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new InputError(`${shownAddress(address)}: ${messageOf(cause)}`, { cause });
  } finally {
    await database?.close();
  }
}
