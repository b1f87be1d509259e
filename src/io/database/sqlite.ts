import { existsSync } from "node:fs";
import sqlite, { type Database as Connection } from "node-sqlite3-wasm";
import { createStatement, type Database, quoteName } from "./model.ts";

export function openSqlite(path: string): Database {
  const withConnection = async <T>(readOnly: boolean, work: (connection: Connection) => T): Promise<T> => {
    // This driver cannot see other programs' locks, but it can see their journals.
    if (!readOnly && ["-wal", "-journal"].some((suffix) => existsSync(path + suffix))) {
      throw new Error("another program has the database open; close it first");
    }
    const connection = new sqlite.Database(path, { readOnly, fileMustExist: true });
    try {
      // Without shared memory, the driver opens a database in WAL mode only under an exclusive lock.
      connection.exec("PRAGMA locking_mode = EXCLUSIVE");
      return work(connection);
    } finally {
      connection.close();
    }
  };
  const select: Database["select"] = (sql) =>
    withConnection(true, (connection) => {
      // As a subquery it can only read, and SQLite gives repeated column names a suffix.
      const records = connection.all(`SELECT * FROM (${sql.trim().replace(/;$/, "")}\n)`);
      const header = Object.keys(records[0] ?? {});
      return { header, rows: records.map((record) => header.map((column) => textOf(record[column]))) };
    });
  return {
    select,
    nameOf: quoteName,
    async tables() {
      const kept = "type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";
      return (await select(`SELECT name FROM sqlite_schema WHERE ${kept} ORDER BY name`)).rows.flat();
    },
    // Closing the connection rolls back a transaction that has failed.
    create: (table, { header, rows }) =>
      withConnection(false, (connection) => {
        connection.exec(`BEGIN IMMEDIATE; ${createStatement(quoteName(table), header)}`);
        const insert = connection.prepare(`INSERT INTO ${quoteName(table)} VALUES (${header.map(() => "?").join()})`);
        try {
          for (const row of rows) insert.run(row.map((cell) => cell || null));
        } finally {
          insert.finalize();
        }
        connection.exec("COMMIT");
      }),
    close: async () => {},
  };
}

function textOf(value: unknown): string {
  return value instanceof Uint8Array ? Buffer.from(value).toString() : String(value ?? "");
}
