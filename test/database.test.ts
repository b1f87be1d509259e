// --database, against real SQLite files and a real PostgreSQL server.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { fuse } from "../src/commands/fuse.ts";
import { run } from "../src/commands/run.ts";
import { update } from "../src/commands/update.ts";
import { connectPostgres } from "../src/io/database/connect.ts";
import { book, books } from "./support/catalogue.ts";
import { folderWith } from "./support/command.ts";
import { filesIn, shop } from "./support/folders.ts";
import { startPostgres } from "./support/postgres.ts";
import { describeWith } from "./support/programs.ts";

type Open = () => Promise<{ database: string; sql: (text: string) => Promise<Record<string, unknown>[]> }>;

function suite(open: Open, typeOf: (table: string, column: string) => string, types: Record<string, string>) {
  it("follows a run and its updates, and leaves what the user has added", async () => {
    const { database, sql } = await open();
    const out = join(folderWith(), "out");
    await run({ inputs: [folderWith(shop("north", books(12)))], out, database });
    for (const [column, type] of Object.entries(types))
      expect(await sql(typeOf("entities", column))).toEqual([{ type }]);
    await sql("ALTER TABLE entities ADD COLUMN note TEXT");
    await sql("UPDATE entities SET note = 'mine'");
    await sql("CREATE VIEW cheap AS SELECT name, note FROM entities WHERE price < 2");

    const later = shop("north", [{ ...book(1), price: "$1.25" }, ...books(11, 2)]);
    await update({ out, inputs: [folderWith(later)], complete: true, database });
    expect(await sql("SELECT * FROM cheap")).toEqual([{ name: book(1).title, note: "mine" }]);
    const names = await sql("SELECT name FROM entities ORDER BY code");
    expect(names).toEqual(books(12, 1).map(({ title }) => ({ name: title })));
    const past =
      "SELECT value FROM history JOIN entities USING (_entity) WHERE attribute = 'price' AND _site = 'north'";
    expect(await sql(`${past} AND valid_to IS NOT NULL`)).toEqual([{ value: "22.17" }]);
    expect(JSON.stringify(filesIn(out))).not.toContain("HUSH");
  });

  it("adds columns as they come, changes their types, and empties those that go", async () => {
    const { database, sql } = await open();
    const folder = folderWith();
    const write = (text: string) => {
      writeFileSync(join(folder, "t.csv"), text);
      return fuse({ tables: [join(folder, "t.csv")], out: join(folder, "out"), database, tablePrefix: 'a"b_' });
    };
    await write("name,size,colour\nAsh,1,red\nElm,2,blue\n");
    await write("name,size,order\nAsh,007,'); DROP TABLE x; --\nElm,tall,last\n");
    expect(await sql('SELECT name, size, colour, "order" FROM "a""b_entities" ORDER BY name')).toEqual([
      { name: "Ash", size: "007", colour: null, order: "'); DROP TABLE x; --" },
      { name: "Elm", size: "tall", colour: null, order: "last" },
    ]);
  });

  it("refuses a table that it did not make, and then writes nothing at all", async () => {
    const { database, sql } = await open();
    const [out, inputs] = [join(folderWith(), "out"), [folderWith(shop("north", books(12)))]];
    await sql("CREATE TABLE claims (mine TEXT)");
    await expect(run({ inputs, out, database })).rejects.toThrow(/did not make its table "claims"/);
    expect(existsSync(join(out, "entities.csv"))).toBe(false);

    // This one is met only after the others have been written.
    await sql("ALTER TABLE claims RENAME TO history");
    await run({ inputs, out, database });
    const before = filesIn(out);
    const later = [folderWith(shop("north", [book(20)]))];
    await expect(update({ out, inputs: later, database })).rejects.toThrow(/did not make its table "history"/);
    expect(await sql("SELECT name FROM entities")).toHaveLength(12);
    expect(filesIn(out)).toEqual(before);
  });
}

describe("SQLite", () => {
  const open: Open = async () => {
    const path = join(folderWith(), "shop.db");
    const sql = async (text: string) => {
      const connection = new sqlite.Database(path);
      try {
        return connection.all(text);
      } finally {
        connection.close();
      }
    };
    return { database: `sqlite:${path}`, sql };
  };
  const typeOf = (table: string, column: string) =>
    `SELECT type FROM pragma_table_info('${table}') WHERE name = '${column}'`;
  suite(open, typeOf, { price: "REAL", pages: "INTEGER", code: "TEXT" });

  it("leaves a file that is no database alone", async () => {
    const folder = folderWith({ "notes.txt": "mine ".repeat(40), "t.csv": "name\nAsh\n" });
    const options = { tables: [join(folder, "t.csv")], out: join(folder, "out"), database: join(folder, "notes.txt") };
    await expect(fuse(options)).rejects.toThrow(/notes\.txt: file is not a database/);
    expect(readFileSync(options.database, "utf8")).toBe("mine ".repeat(40));
  });
});

describeWith("initdb", "PostgreSQL, with a password and TLS", (initdb) => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  const query = async (url: string, text: string) => {
    const client = await connectPostgres(url);
    return (await client.query(text).finally(() => client.end())).rows;
  };
  const urlOf = (password: string, name: string) =>
    `postgres://guarded:${password}@localhost:${server.port}/${name}?sslmode=verify-full&sslrootcert=${server.caFile}`;
  beforeAll(async () => {
    server = await startPostgres(initdb);
    await query(server.url, "CREATE USER guarded PASSWORD 'HUSH'");
  });
  afterAll(() => server?.stop());

  let made = 0;
  const open: Open = async () => {
    const name = `shop${made++}`;
    await query(server.url, `CREATE DATABASE ${name} OWNER guarded`);
    return { database: urlOf("HUSH", name), sql: (text) => query(urlOf("HUSH", name), text) };
  };
  const typeOf = (table: string, column: string) =>
    `SELECT data_type AS type FROM information_schema.columns WHERE table_name = '${table}' AND column_name = '${column}'`;
  suite(open, typeOf, { price: "numeric", pages: "bigint", code: "text" });

  it("says that a password is wrong, without showing it", async () => {
    const failure = await fuse({ tables: ["t.csv"], out: folderWith(), database: urlOf("WRONG", "postgres") }).catch(
      String,
    );
    expect(failure).toMatch(/password authentication failed/);
    expect(failure).not.toContain("WRONG");
  });
});
