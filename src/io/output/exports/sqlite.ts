import { writeFileSync } from "node:fs";
import sqlite from "node-sqlite3-wasm";
import { claimName } from "../../../core/text.ts";
import type { Files } from "../folder.ts";
import { convert, type ExportKind, JSON_VALUES, type TypedTable } from "./typed.ts";

/** SQLite keeps dates and times as ISO 8601 text, which its date functions read. */
const DECLARED: Partial<Record<ExportKind, string>> = { boolean: "INTEGER", integer: "INTEGER", number: "REAL" };

const quoted = (name: string): string => `"${name.replaceAll('"', '""').replaceAll("\0", "")}"`;

export function exportFiles(tables: TypedTable[]): Files {
  return { "entities.sqlite": async (path) => write(path, tables) };
}

function write(path: string, tables: TypedTable[]): void {
  // The driver would create it readable by its owner alone, unlike the files beside it.
  writeFileSync(path, "");
  const database = new sqlite.Database(path);
  try {
    // The file is thrown away unless it is finished, so it needs no journal.
    database.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    const taken = new Set<string>();
    for (const table of tables) fill(database, claimName(table.name.replaceAll("/", "_").toLowerCase(), taken), table);
    database.exec("COMMIT");
  } finally {
    database.close();
  }
}

function fill(database: sqlite.Database, name: string, { columns, rows }: TypedTable): void {
  const declared = columns.map(({ name, kind, list }) => `${quoted(name)} ${(!list && DECLARED[kind]) || "TEXT"}`);
  database.exec(`CREATE TABLE ${quoted(name)} (${declared.join(", ")})`);
  const insert = database.prepare(`INSERT INTO ${quoted(name)} VALUES (${columns.map(() => "?").join(", ")})`);
  try {
    for (const row of rows()) {
      const values = columns.map((column, c) => convert(row[c], column, JSON_VALUES));
      insert.run(values.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value)));
    }
  } finally {
    insert.finalize();
  }
  if (columns.some((column) => column.name === "_entity")) {
    database.exec(`CREATE INDEX ${quoted(`${name}_by_entity`)} ON ${quoted(name)} (_entity)`);
  }
}
