import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { range } from "../src/core/collections.ts";
import { repair as repairInProcess } from "../src/index.ts";
import { commitTable, listTables, readDatabase } from "../src/io/database/database.ts";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";
import { fieldsOf, maker } from "./support/damaged.ts";
import { freePorts } from "./support/processes.ts";
import { describeWith } from "./support/programs.ts";

const ODD = 'who"); DROP TABLE scraped; --';
const make = maker(5);
const people = range(20).map((row) => [make.person(), row === 3 ? "" : make.phone()]);
const values = people.map(
  ([name, phone], id) => `(${id}, '${name.replaceAll("'", "''")}${phone && ` Tel: ${phone}`}')`,
);
const FILL = `CREATE TABLE scraped (id INTEGER, contact TEXT); INSERT INTO scraped VALUES ${values.join()}; CREATE TABLE other (x TEXT)`;

/** What holds for both databases. `open` gives the address of one that `FILL` has filled. */
function behavesAsADatabase(open: () => string) {
  const repair = (address: string, ...args: string[]) => {
    const folder = folderWith({
      "s.json": JSON.stringify({
        fields: [
          { name: ODD, type: "person" },
          { name: "phone", type: "phone" },
        ],
      }),
    });
    const out = join(folder, "out");
    return sitefuse("repair", address, "--schema", join(folder, "s.json"), "-o", out, ...args).then((result) => ({
      ...result,
      out,
    }));
  };

  test("repairs a table and commits a new one, once", async () => {
    const address = open();
    const args = ["--table", "scraped", "--commit", 'clean "up"'];
    expect(await repair(address, ...args)).toMatchObject({ status: 0 });
    expect(await readDatabase(address, { table: 'clean "up"' })).toEqual({ header: [ODD, "phone"], rows: people });
    expect(
      (await readDatabase(address, { query: 'SELECT count(*) FROM "clean ""up""" WHERE phone IS NULL' })).rows,
    ).toEqual([["1"]]);
    expect(await repair(address, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("exists") });
  });

  test("commits the columns that were not read, and amounts with their signs", async () => {
    const input = open();
    const query =
      "SELECT id, CASE WHEN id % 4 = 1 THEN 'Paid -$' ELSE 'Paid $' END || id || '.50' AS paid FROM scraped ORDER BY id";
    const schema = { fields: fieldsOf("amount:money") };
    await repairInProcess({ input, query, columns: ["paid"], schema, commit: "signed", out: folderWith() });
    expect(await readDatabase(input, { table: "signed" })).toEqual({
      header: ["id", "amount"],
      rows: range(20).map((id) => [`${id}`, `${id % 4 === 1 ? "-" : ""}$${id}.50`]),
    });
  });

  test("repairs what a query gives", async () => {
    const [out, query] = [folderWith(), "SELECT contact, contact FROM scraped WHERE id >= 5 ORDER BY id;"];
    await repairInProcess({ input: open(), query, schema: { fields: fieldsOf("name:person phone:phone") }, out });
    expect(csvRows(out, "repaired.csv").map(Object.values)).toEqual(people.slice(5));
  });

  test("asks which table, and names them", async () => {
    await expect(readDatabase(open(), {})).rejects.toThrow(/say which --table to read: .*other, scraped/);
  });

  test.each(["DELETE FROM scraped RETURNING id", "COMMIT; DELETE FROM scraped"])(
    "the query %s changes nothing",
    async (query) => {
      const address = open();
      await expect(readDatabase(address, { query })).rejects.toThrow();
      expect((await readDatabase(address, { table: "scraped" })).rows).toHaveLength(20);
    },
  );

  test("a commit that fails at its last row leaves no table", async () => {
    const address = open();
    // One cell too many for SQLite, and a character that PostgreSQL refuses.
    const rows = [...range(6000).map(() => ["fine"]), ["\0", "extra"]];
    await expect(commitTable(address, "half", { header: ["a"], rows })).rejects.toThrow();
    expect(await listTables(address)).not.toContain("half");
  });
}

describe("SQLite", () => {
  const open = (setUp = "") => {
    const path = join(folderWith(), "shop.db");
    const database = new sqlite.Database(path);
    database.exec(setUp + FILL);
    database.close();
    return path;
  };
  behavesAsADatabase(open);

  test("a database in WAL mode is read and written, and nothing is left beside it", async () => {
    const path = open("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;");
    await commitTable(path, "copy", await readDatabase(path, { table: "scraped" }));
    expect(await listTables(path)).toContain("copy");
    expect(readdirSync(dirname(path))).toEqual(["shop.db"]);
  });

  test("a database that another program is writing is not written", async () => {
    const path = open();
    writeFileSync(`${path}-journal`, "");
    await expect(commitTable(path, "copy", { header: ["a"], rows: [] })).rejects.toThrow(/another program/);
  });
});

describeWith("initdb", "PostgreSQL", (initdb) => {
  let [folder, url] = ["", ""];
  // The server refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  const call = (program: string, ...args: string[]) =>
    execFileSync(join(dirname(initdb), program), ["-D", join(folder, "data"), ...args], {
      ...nobody,
      cwd: folder,
      stdio: "ignore",
    });

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "sitefuse-test-"));
    if (nobody) chownSync(folder, nobody.uid, nobody.gid);
    const [port] = await freePorts(1);
    call("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-sync", "--no-locale");
    call("pg_ctl", "start", "-w", "-o", `-F -h 127.0.0.1 -p ${port} -k ''`);
    url = `postgres://tester:secret@127.0.0.1:${port}/postgres`;
    const client = new pg.Client(url);
    await client.connect();
    await client.query(`${FILL}; CREATE SCHEMA archive`).finally(() => client.end());
  });

  afterAll(() => {
    call("pg_ctl", "stop", "-m", "immediate");
    rmSync(folder, { recursive: true, force: true });
  });

  behavesAsADatabase(() => url);

  test("a table may be in another schema, and values keep the server's spelling", async () => {
    const table = await readDatabase(url, { query: "SELECT date '2020-03-04' AS day, 1.50 AS price" });
    await commitTable(url, "archive.days", table);
    expect((await readDatabase(url, { table: "archive.days" })).rows).toEqual([["2020-03-04", "1.50"]]);
  });

  test("an error does not show the password", async () => {
    const { status, stderr } = await sitefuse("repair", url, "--table", "nope", "-o", folderWith());
    expect([status, stderr]).toEqual([2, expect.stringContaining('"nope" does not exist')]);
    expect(stderr).not.toContain("secret");
  });
});
