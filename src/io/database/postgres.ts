import pg from "pg";
import { createStatement, type Database, quoteName } from "./model.ts";

const CONNECT_MS = 15_000;
const INSERT_ROWS = 5000;
/** PostgreSQL cuts a longer name short without an error. */
const NAME_BYTES = 63;

export async function openPostgres(url: string): Promise<Database> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_MS,
    // Values keep the server's own spelling.
    types: { getTypeParser: () => (text: string) => text },
  });
  // A connection lost while idle fails the next query. Unheard, it would end the process.
  client.on("error", () => {});
  await client.connect();

  const transaction = async <T>(mode: string, work: () => Promise<T>): Promise<T> => {
    await client.query(`BEGIN ${mode}`);
    try {
      const result = await work();
      await client.query("COMMIT");
      return result;
    } catch (error) {
      await client.query("ROLLBACK").catch(() => {});
      throw error;
    }
  };
  const select: Database["select"] = (text) =>
    transaction("READ ONLY", async () => {
      // The extended protocol takes one statement, so the query cannot end the transaction and go on.
      const query = { text, rowMode: "array", queryMode: "extended" } as const;
      const { fields, rows } = await client.query<(string | null)[]>(query);
      return { header: fields.map(({ name }) => name), rows: rows.map((row) => row.map((cell) => cell ?? "")) };
    });
  const nameOf = (table: string): string =>
    table
      .split(/(?<=^[^.]+)\./)
      .map(quoteName)
      .join(".");

  return {
    select,
    nameOf,
    async tables() {
      const name = "CASE WHEN table_schema = current_schema() THEN '' ELSE table_schema || '.' END || table_name";
      const kept = "table_schema NOT IN ('pg_catalog', 'information_schema')";
      return (await select(`SELECT ${name} FROM information_schema.tables WHERE ${kept} ORDER BY 1`)).rows.flat();
    },
    create: (table, { header, rows }) =>
      transaction("READ WRITE", async () => {
        const long = [...table.split("."), ...header].find((name) => Buffer.byteLength(name) > NAME_BYTES);
        if (long) throw new Error(`the name "${long}" is longer than PostgreSQL's ${NAME_BYTES} bytes`);
        await client.query(createStatement(nameOf(table), header));
        const arrays = header.map((_, column) => `$${column + 1}::text[]`).join();
        for (let first = 0; first < rows.length; first += INSERT_ROWS) {
          const some = rows.slice(first, first + INSERT_ROWS);
          const columns = header.map((_, column) => some.map((row) => row[column] || null));
          await client.query(`INSERT INTO ${nameOf(table)} SELECT * FROM unnest(${arrays})`, columns);
        }
      }),
    close: () => client.end(),
  };
}
