import { existsSync } from "node:fs";
import sqlite, { type Database as Connection } from "node-sqlite3-wasm";
import { collectRows, createStatement, type Database, quoteName } from "./model.ts";

export function openSqlite(path: string): Database {
  const withConnection = async <T>(readOnly: boolean, work: (connection: Connection) => Promise<T>): Promise<T> => {
    // This driver cannot see other programs' locks, but it can see their journals.
    if (!readOnly && ["-wal", "-journal"].some((suffix) => existsSync(path + suffix))) {
      throw new Error("another program has the database open; close it first");
    }
    const connection = new sqlite.Database(path, { readOnly, fileMustExist: true });
    try {
      // Without shared memory, the driver opens a database in WAL mode only under an exclusive lock.
      connection.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
      return await work(connection);
    } finally {
      connection.close();
    }
  };
  const select: Database["select"] = (sql) =>
    withConnection(true, async (connection) => {
      // A view can only read, knows its columns even without rows, and gives repeated names a suffix.
      connection.run(`CREATE TEMP VIEW sitefuse_query AS SELECT * FROM (${sql.trim().replace(/;$/, "")}\n)`);
      const header = connection.all("PRAGMA temp.table_info(sitefuse_query)").map(({ name }) => String(name));
      // The driver gives rows as objects, in which a name such as "2024" would move to the front.
      const keys = header.map((_, column) => `c${column}`);
      const query = connection.prepare(`WITH keyed(${keys}) AS (SELECT * FROM sitefuse_query) SELECT * FROM keyed`);
      function* fetched(): Generator<string[]> {
        for (const record of query.iterate()) yield keys.map((key) => textOf(record[key]));
      }
      return { header, rows: await collectRows(fetched()).finally(() => query.finalize()) };
    });
  return {
    select,
    nameOf: async (table) => quoteName(table),
    async tables() {
      const kept = "type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";
      return (await select(`SELECT name FROM sqlite_schema WHERE ${kept} ORDER BY name`)).rows.flat();
    },
    // Closing the connection rolls back a transaction that has failed.
    create: (table, { header, rows }, end) =>
      withConnection(false, async (connection) => {
        connection.exec(`BEGIN IMMEDIATE; ${createStatement(quoteName(table), header)}`);
        const insert = connection.prepare(`INSERT INTO ${quoteName(table)} VALUES (${header.map(() => "?").join()})`);
        try {
          for (const row of rows) insert.run(row.map((cell) => cell || null));
        } finally {
          insert.finalize();
        }
        connection.exec(end);
      }),
    close: async () => {},
  };
}

function textOf(value: unknown): string {
  return value instanceof Uint8Array ? Buffer.from(value).toString() : String(value ?? "");
}
