import { connectPostgres } from "./connect.ts";
import { collectRows, createStatement, type Database, quoteName } from "./model.ts";

const BATCH_ROWS = 5000;
/** PostgreSQL cuts a longer name short without an error. */
const NAME_BYTES = 63;

/** Tables, partitioned and foreign ones, views and materialised views: as shown, in full, and as SQL. */
const RELATIONS = `
  SELECT CASE WHEN pg_table_is_visible(c.oid) THEN '' ELSE nspname || '.' END || relname,
    nspname || '.' || relname, format('%I.%I', nspname, relname)
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
    AND has_any_column_privilege(c.oid, 'SELECT')
  ORDER BY 1, pg_table_is_visible(c.oid) DESC`;

export async function openPostgres(url: string): Promise<Database> {
  // Values keep the server's own spelling.
  const client = await connectPostgres(url, { types: { getTypeParser: () => (text: string) => text } });

  const transaction = async <T>(mode: string, end: string, work: () => Promise<T>): Promise<T> => {
    await client.query(`BEGIN ${mode}`);
    try {
      const result = await work();
      await client.query(end);
      return result;
    } catch (error) {
      await client.query("ROLLBACK").catch(() => {});
      throw error;
    }
  };
  const select: Database["select"] = (sql) =>
    transaction("READ ONLY", "ROLLBACK", async () => {
      // The extended protocol takes one statement, so the query cannot end the transaction and go on.
      const declaration = { text: `DECLARE chosen NO SCROLL CURSOR FOR ${sql}`, queryMode: "extended" };
      await client.query(declaration);
      let header: string[] = [];
      async function* fetched(): AsyncGenerator<string[]> {
        for (let more = true; more; ) {
          const batch = await client.query<(string | null)[]>({ text: `FETCH ${BATCH_ROWS} chosen`, rowMode: "array" });
          header = batch.fields.map(({ name }) => name);
          for (const row of batch.rows) yield row.map((cell) => cell ?? "");
          more = batch.rows.length === BATCH_ROWS;
        }
      }
      const rows = await collectRows(fetched());
      return { header, rows };
    });

  return {
    select,
    tables: async () => (await select(RELATIONS)).rows.map(([shown]) => shown),
    async nameOf(table) {
      const { rows } = await select(RELATIONS);
      const found = rows.find(([shown]) => shown === table) ?? rows.find(([, full]) => full === table);
      return found?.[2] ?? partsOf(table).map(quoteName).join(".");
    },
    create: (table, { header, rows }, end) =>
      transaction("READ WRITE", end, async () => {
        const long = [...partsOf(table), ...header].find((name) => Buffer.byteLength(name) > NAME_BYTES);
        if (long) throw new Error(`the name "${long}" is longer than PostgreSQL's ${NAME_BYTES} bytes`);
        const name = partsOf(table).map(quoteName).join(".");
        await client.query(createStatement(name, header));
        const arrays = header.map((_, column) => `$${column + 1}::text[]`).join();
        for (let first = 0; first < rows.length; first += BATCH_ROWS) {
          const some = rows.slice(first, first + BATCH_ROWS);
          const columns = header.map((_, column) => some.map((row) => row[column] || null));
          await client.query(`INSERT INTO ${name} SELECT * FROM unnest(${arrays})`, columns);
        }
      }),
    close: () => client.end(),
  };
}

/** What comes before the first dot is the schema. */
function partsOf(table: string): string[] {
  return table.split(/(?<=^[^.]+)\./);
}
