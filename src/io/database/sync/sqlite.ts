// The driver sees no other program's locks and replays no journal, so a transaction is made on a copy of the file,
// which then takes its place. A kill leaves the one or the other.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { convert, type ExportColumn, type ExportKind, JSON_VALUES } from "../../output/exports/typed.ts";
import { lock } from "../../output/replace/lock.ts";
import { removeIfEmpty } from "../../output/replace/swap.ts";
import { quoteName } from "../model.ts";
import type { Transaction } from "./transaction.ts";

/** SQLite keeps dates and times as ISO 8601 text, which its date functions read. */
const TYPES: Partial<Record<ExportKind, string>> = { boolean: "INTEGER", integer: "INTEGER", number: "REAL" };

export async function transact(address: string, work: (database: Transaction) => Promise<void>): Promise<void> {
  // As in SQLAlchemy, sqlite:///a.db is relative and sqlite:////a.db is absolute.
  const given = address.replace(/^sqlite:(?:\/\/\/?)?/i, "");
  if (given === "" || /^\w+:\/\//.test(given)) throw new Error("expected a postgres:// URL, or an SQLite file");
  const path = existsSync(given) ? realpathSync(given) : given;
  const folder = join(dirname(path), `.${basename(path)}.sitefuse`);
  const [copy, held] = [join(folder, "copy", "database"), await lock(folder, given, {})];
  try {
    rmSync(dirname(copy), { recursive: true, force: true });
    mkdirSync(dirname(copy));
    const before = stateOf(path);
    if (before) copyFileSync(path, copy, constants.COPYFILE_FICLONE);
    // The driver would create it readable by its owner alone.
    else writeFileSync(copy, "");
    const hasWritten = await inCopy(copy, work);
    if (stateOf(path) !== before) throw new Error("another program wrote to it meanwhile, so it was left alone");
    if (hasWritten) renameSync(copy, path);
  } finally {
    rmSync(dirname(copy), { recursive: true, force: true });
    held.release();
    removeIfEmpty(folder);
  }
}

function stateOf(path: string): string | undefined {
  if (existsSync(`${path}-wal`) || statSync(`${path}-journal`, { throwIfNoEntry: false })?.size)
    throw new Error("another program has the database open; close it first");
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** Returns whether anything was written. */
async function inCopy(path: string, work: (database: Transaction) => Promise<void>): Promise<boolean> {
  const connection = new sqlite.Database(path);
  const query: Transaction["query"] = async (sql, parameters) =>
    connection
      .all(sql.replace(/\$(\d)\b/g, parameters ? "?$1" : "$&"), parameters)
      .map((row) => Object.values(row).map(String));
  const names = async (pragma: string, table: string): Promise<string[]> =>
    (await query(`SELECT name FROM pragma_${pragma}($1)`, [table])).flat();
  const typeOf = ({ kind, list }: ExportColumn): string => (!list && TYPES[kind]) || "TEXT";
  try {
    // Without shared memory, the driver opens a database in WAL mode only under an exclusive lock.
    connection.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY; BEGIN");
    await work({
      query,
      typeOf,
      keepsMisfits: true,
      nameFor: (name) => name,
      holds: (type, wanted) => (type === "TEXT") === (wanted === "TEXT"),
      columnsOf: (table) => names("table_info", table),
      indexesOf: (table) => names("index_list", table),
      retype: async (table, column, type) =>
        connection.exec(
          `ALTER TABLE ${table} DROP COLUMN ${column}; ALTER TABLE ${table} ADD COLUMN ${column} ${type}`,
        ),
      async insert(table, columns, rows) {
        const quoted = columns.map(({ name }) => quoteName(name));
        const insert = connection.prepare(`INSERT INTO ${table} (${quoted}) VALUES (${columns.map(() => "?")})`);
        try {
          for (const row of rows) {
            const values = columns.map((column, at) => convert(row[at], column, JSON_VALUES));
            insert.run(values.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value)));
          }
        } finally {
          insert.finalize();
        }
      },
    });
    connection.exec("COMMIT");
    return connection.get("SELECT total_changes() AS rows")?.rows !== 0;
  } finally {
    connection.close();
  }
}
