import { createHash } from "node:crypto";
import { type Conversions, convert, type ExportColumn, type ExportKind } from "../../output/exports/typed.ts";
import { connectPostgres } from "../connect.ts";
import { quoteName } from "../model.ts";
import type { Transaction } from "./transaction.ts";

const TYPES: Record<ExportKind, string> = {
  text: "text",
  boolean: "boolean",
  integer: "bigint",
  number: "numeric",
  date: "date",
  time: "time",
  datetime: "timestamp",
  instant: "timestamptz",
};
/** Values travel as text, which the server reads without losing a digit. Its text cannot hold NUL. */
const VALUES: Conversions<string | null> = { misfit: () => null, text: (value) => value.replaceAll("\0", "") };
const INSERT_ROWS = 5000;
/** PostgreSQL cuts a longer name short without an error. */
const NAME_BYTES = 63;

const typeOf = ({ kind, list }: ExportColumn): string => TYPES[kind] + (list ? "[]" : "");

export async function transact(url: string, work: (database: Transaction) => Promise<void>): Promise<void> {
  const client = await connectPostgres(url);
  const query: Transaction["query"] = async (text, values) =>
    (await client.query({ text, values, rowMode: "array" })).rows;
  const names = async (sql: string, table: string): Promise<string[]> => (await query(sql, [table])).flat();
  const database: Transaction = {
    query,
    typeOf,
    keepsMisfits: false,
    holds: (type, wanted) => type === wanted || type === wanted.replace("bigint", "numeric"),
    retype: async (table, column, type) =>
      void (await query(`ALTER TABLE ${table} ALTER ${column} TYPE ${type} USING NULL`)),
    columnsOf: (table) =>
      names(
        "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(quote_ident($1)) AND attnum > 0 AND NOT attisdropped",
        table,
      ),
    indexesOf: (table) =>
      names(
        "SELECT relname FROM pg_index JOIN pg_class ON oid = indexrelid WHERE indrelid = to_regclass(quote_ident($1))",
        table,
      ),
    nameFor(name) {
      if (Buffer.byteLength(name) <= NAME_BYTES) return name;
      const start = Buffer.from(name)
        .toString("utf8", 0, NAME_BYTES - 9)
        .replace(/\ufffd$/, "");
      return `${start}_${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
    },
    async insert(table, columns, rows) {
      const quoted = columns.map(({ name }) => quoteName(name));
      const shape = columns.map((column, at) => `"${at}" ${typeOf(column)}`);
      const sql = `INSERT INTO ${table} (${quoted}) SELECT * FROM json_to_recordset($1) AS given(${shape})`;
      const batch: object[] = [];
      for (const row of rows) {
        batch.push({ ...columns.map((column, at) => convert(row[at], column, VALUES)) });
        if (batch.length === INSERT_ROWS) await query(sql, [JSON.stringify(batch.splice(0))]);
      }
      await query(sql, [JSON.stringify(batch)]);
    },
  };
  try {
    // Two folders that share a database take turns.
    await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtext('sitefuse'))");
    await work(database);
    await client.query("COMMIT");
  } finally {
    // Ending the connection rolls back a transaction that has failed.
    await client.end();
  }
}
