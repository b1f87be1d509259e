// `--database`: keeps typed tables in step with an output folder. It alters only the tables and columns that it made,
// and never drops one, so that views, grants, indexes and columns of the user's own go on working.
import { InputError, messageOf } from "../../../core/errors.ts";
import type { Monitor } from "../../../core/monitor.ts";
import { withoutPasswords } from "../../../core/passwords.ts";
import { counted } from "../../../core/text.ts";
import type { ExportColumn, TypedTable } from "../../output/exports/typed.ts";
import { shownAddress } from "../database.ts";
import { quoteName } from "../model.ts";
import type { Transaction } from "./transaction.ts";

export interface DatabaseOptions {
  /** A PostgreSQL URL, or an SQLite file as a path or `sqlite:PATH`, whose tables are kept in step with the folder. */
  database?: string;
  /** Put before the names of those tables. */
  tablePrefix?: string;
}

/** Which columns are ours. A table is ours if it has our index, which goes with it when it is dropped. */
const LEDGER = "sitefuse_columns";
const INCOMING = "sitefuse_incoming";
/** Those that can be checked before the work starts. */
const SURE_TABLES = ["entities", "records", "claims", "provenance", "links", "doubts"];

const markOf = (database: Transaction, table: string): string => database.nameFor(`sitefuse_${table}`);

/** Throws if the database cannot be reached, or has a table of the user's in the way. Call it before long work. */
export async function checkDatabase({ database: address, tablePrefix = "" }: DatabaseOptions): Promise<void> {
  if (address === undefined) return;
  const check = async (database: Transaction): Promise<void> => {
    for (const name of SURE_TABLES) await ownColumns(database, database.nameFor(tablePrefix + name));
  };
  await inTransaction(address, check).catch((error) => Promise.reject(new InputError(messageOf(error))));
}

/** All of the tables, or none. */
export async function syncDatabase(tables: TypedTable[], options: DatabaseOptions & Monitor): Promise<void> {
  const { database: address, tablePrefix = "", onProgress, onWarning, signal } = options;
  if (address === undefined) return;
  await inTransaction(address, async (database) => {
    await database.query(`CREATE TABLE IF NOT EXISTS ${LEDGER} (table_name TEXT, column_name TEXT, type TEXT)`);
    for (const [done, table] of tables.entries()) {
      onProgress?.({ stage: "writing the database", done, total: tables.length });
      const name = database.nameFor(tablePrefix + table.name.replaceAll("/", "_"));
      const columns = table.columns.map((column) => ({ ...column, name: database.nameFor(column.name) }));
      const retired = await shape(database, { ...table, name, columns });
      await fill(database, { ...table, name, columns }, retired);
      for (const { name: column, misfits } of database.keepsMisfits ? [] : columns)
        if (misfits > 0) onWarning?.(`${name}.${column} is null for ${counted(misfits, "value")} of another type`);
      signal?.throwIfAborted();
    }
  });
}

async function inTransaction(address: string, work: (database: Transaction) => Promise<void>): Promise<void> {
  try {
    const { transact } = /^postgres(?:ql)?:\/\//i.test(address)
      ? await import("./postgres.ts")
      : await import("./sqlite.ts");
    await transact(address, work);
  } catch (error) {
    throw new Error(`${withoutPasswords(shownAddress(address))}: ${messageOf(error)}`, { cause: error });
  }
}

/** Throws if the table is the user's. */
async function ownColumns(database: Transaction, table: string): Promise<string[]> {
  const columns = await database.columnsOf(table);
  if (columns.length === 0 || (await database.indexesOf(table)).includes(markOf(database, table))) return columns;
  throw new Error(`sitefuse did not make its table "${table}", and leaves it alone; give a --table-prefix`);
}

/** Makes the table, or adds to it. Returns our columns that it no longer has values for. */
async function shape(database: Transaction, { name, columns, key }: TypedTable): Promise<string[]> {
  const table = quoteName(name);
  const present = await ownColumns(database, name);
  const declared = (column: ExportColumn): string => `${quoteName(column.name)} ${database.typeOf(column)}`;
  const ledger = await database.query(`SELECT column_name, type FROM ${LEDGER} WHERE table_name = $1`, [name]);
  const types = new Map(
    ledger.flatMap(([column, type]) => (present.includes(column) ? [[column, type] as const] : [])),
  );
  if (present.length === 0) {
    await database.query(`CREATE TABLE ${table} (${columns.map(declared)})`);
    const [unique, indexed] = key ? ["UNIQUE", key] : ["", [columns[0].name]];
    await database.query(
      `CREATE ${unique} INDEX ${quoteName(markOf(database, name))} ON ${table} (${indexed.map(quoteName)})`,
    );
  }
  for (const column of columns) {
    const [type, wanted] = [types.get(column.name), database.typeOf(column)];
    if (type !== undefined && database.holds(type, wanted)) continue;
    if (type !== undefined) await database.retype(table, quoteName(column.name), wanted);
    else if (present.includes(column.name))
      throw new Error(`sitefuse did not make the column "${column.name}" of "${name}"`);
    else if (present.length > 0) await database.query(`ALTER TABLE ${table} ADD COLUMN ${declared(column)}`);
    types.set(column.name, wanted);
  }
  await database.query(`DELETE FROM ${LEDGER} WHERE table_name = $1`, [name]);
  for (const [column, type] of types)
    await database.query(`INSERT INTO ${LEDGER} VALUES ($1, $2, $3)`, [name, column, type]);
  return [...types.keys()].filter((own) => columns.every((column) => column.name !== own));
}

/** With a key, a row that has not changed is not written, and one that has keeps the user's own columns. */
async function fill(database: Transaction, { name, columns, key, rows }: TypedTable, retired: string[]): Promise<void> {
  const table = quoteName(name);
  if (!key) {
    await database.query(`DELETE FROM ${table}`);
    return database.insert(table, columns, rows());
  }
  const names = columns.map((column) => quoteName(column.name));
  const keys = key.map(quoteName);
  await database.query(`CREATE TEMP TABLE ${INCOMING} AS SELECT ${names} FROM ${table} LIMIT 0`);
  await database.insert(INCOMING, columns, rows());
  await database.query(`CREATE INDEX ${INCOMING}_key ON ${INCOMING} (${keys})`);
  const same = keys.map((column) => `${INCOMING}.${column} = ${table}.${column}`).join(" AND ");
  await database.query(`DELETE FROM ${table} WHERE NOT EXISTS (SELECT 1 FROM ${INCOMING} WHERE ${same})`);
  // A retired column is not inserted, so its value in `excluded` is null.
  const written = [...names, ...retired.map(quoteName)];
  const assignments = written.map((column) => `${column} = excluded.${column}`);
  const [held, incoming] = [table, "excluded"].map((row) => written.map((column) => `${row}.${column}`));
  await database.query(
    `INSERT INTO ${table} (${names}) SELECT ${names} FROM ${INCOMING} WHERE true ON CONFLICT (${keys}) ` +
      `DO UPDATE SET ${assignments} WHERE (${held}) IS DISTINCT FROM (${incoming})`,
  );
  await database.query(`DROP TABLE ${INCOMING}`);
}
