import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../test/support/command.ts";
import { startPostgres } from "../../../test/support/postgres.ts";
import { describeWith } from "../../../test/support/programs.ts";
import { makeCertificates } from "../../../test/support/tls.ts";
import { connectPostgres } from "./connect.ts";
import { checkNewTable, listTables, readDatabase } from "./database.ts";

vi.mock("../tables/tuning.ts", async (original) => ({ ...(await original()), MAX_TABLE_BYTES: 100_000 }));

const FILL = `CREATE TABLE sales (name TEXT, "2024" INT, "2023" INT); INSERT INTO sales VALUES ('a', 4, 3), ('b', 2, 1);
  CREATE TABLE "shop.example" (name TEXT, price TEXT)`;
const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";

function behavesAsADatabase(open) {
  test("columns and rows keep their order", async () => {
    expect(await readDatabase(open(), { query: "SELECT * FROM sales ORDER BY name DESC" })).toEqual({
      header: ["name", "2024", "2023"],
      rows: ["b21".split(""), "a43".split("")],
    });
  });

  test("an empty table with a dot in its name has its header", async () => {
    expect(await readDatabase(open(), { table: "shop.example" })).toEqual({ header: ["name", "price"], rows: [] });
  });

  test("a query without end stops at the limit", async () => {
    await expect(readDatabase(open(), { query: ENDLESS })).rejects.toThrow("larger than the limit");
  });

  test("checking a new table leaves none behind", async () => {
    const address = open();
    await checkNewTable(address, "clean");
    expect(await listTables(address)).not.toContain("clean");
    await expect(checkNewTable(address, "sales")).rejects.toThrow("exists");
  });
}

describe("SQLite", () => {
  behavesAsADatabase(() => {
    const path = join(folderWith(), "shop.db");
    const database = new sqlite.Database(path);
    database.exec(FILL);
    database.close();
    return path;
  });
});

describeWith("initdb", "PostgreSQL", (initdb) => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres(initdb);
    const client = await connectPostgres(server.url);
    const more = "CREATE MATERIALIZED VIEW totals AS SELECT 6 AS n; CREATE USER secure; CREATE USER plain";
    await client.query(`${FILL}; ${more}`).finally(() => client.end());
  });
  afterAll(() => server.stop());

  behavesAsADatabase(() => server.url);

  test("materialised views are listed, and a table may be named with its schema", async () => {
    expect(await listTables(server.url)).toEqual(["sales", "shop.example", "totals"]);
    expect((await readDatabase(server.url, { table: "public.totals" })).rows).toEqual([["6"]]);
  });

  test.each([
    ["public.sales", "exists"],
    ["nowhere.clean", 'schema "nowhere" does not exist'],
    ["é".repeat(32), "63 bytes"],
  ])("the new table %s is refused before the work", async (name, cause) => {
    await expect(checkNewTable(server.url, name)).rejects.toThrow(cause);
  });

  /** "t" with TLS and "f" without, or else the error. */
  const tryAt = (login, parameters) =>
    readDatabase(`postgres://${login}:${server.port}/postgres?${parameters.replace("CA", server.caFile)}`, {
      query: "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
    }).then(({ rows }) => rows[0][0], String);

  test.each([
    ["secure@127.0.0.1", "", /^t$/],
    ["plain@127.0.0.1", "", /^f$/],
    ["tester@127.0.0.1", "sslmode=allow", /^f$/],
    ["secure@127.0.0.1", "sslmode=allow", /^t$/],
    ["secure@127.0.0.1", "sslmode=disable", /rejects connection/],
    ["tester@127.0.0.1", "application_name=x&sslmode=require", /^t$/],
    ["plain@127.0.0.1", "sslmode=require", /rejects connection/],
    ["tester@127.0.0.1", "sslmode=verify-ca&sslrootcert=CA", /^t$/],
    ["tester@127.0.0.1", "sslmode=verify-full&sslrootcert=CA", /does not match/],
    ["tester@localhost", "sslmode=verify-full&sslrootcert=CA", /^t$/],
    ["tester@localhost", "sslmode=verify-full", /unable to verify/],
    ["tester@localhost", "sslrootcert=system", /unable to verify/],
    ["tester@localhost", "sslmode=maybe", /sslmode must be one of/],
  ])("%s?%s connects as psql does", async (login, parameters, outcome) => {
    expect(await tryAt(login, parameters)).toMatch(outcome);
  });

  test("the environment counts, and a root certificate is checked wherever one is given", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("PGSSLMODE", "require");
    vi.stubEnv("PGSSLROOTCERT", makeCertificates(folderWith()).caFile);
    expect(await tryAt("tester@localhost", "")).toMatch(/certificate/);
  });
});
