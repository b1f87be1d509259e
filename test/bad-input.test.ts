// Oversized, random and hostile input, through whole commands. Each parser's fuzzing stands beside it in src.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import sqlite from "node-sqlite3-wasm";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { plain } from "../src/cli/terminal.ts";
import { extract } from "../src/commands/extract.ts";
import { repair } from "../src/commands/repair.ts";
import { range } from "../src/core/collections.ts";
import { InputError } from "../src/core/errors.ts";
import { readTable } from "../src/io/tables/read.ts";
import { proposeSchema } from "../src/maintain/repair/propose/propose.ts";
import { repairTable } from "../src/maintain/repair/repair.ts";
import { csvRows, entry, folderWith, sitefuse } from "./support/command.ts";
import { resultsIn, start } from "./support/processes.ts";
import { warcRecord } from "./support/warc.ts";

/** Runs the command after a shell's `ulimit`, with a small heap. */
async function capped(limit: string, ...args: string[]): Promise<{ status: number | null; output: string }> {
  const node = [process.execPath, "--max-old-space-size=768", entry];
  const command = start("sh", ["-c", `ulimit ${limit}; exec "$@"`, "sh", ...node, ...args]);
  return { status: await command.exited, output: command.output() };
}

/** Seconds of processor time. It only ends a runaway: each case takes a few. */
const RUNAWAY = "-t 120";

describe("past a limit, under a cap on memory,", () => {
  test.each([
    ["tall.csv", () => `a,b\n${"1,2\n".repeat(9_000_000)}`, "2,000,000 rows"],
    ["blank.csv", () => `a,b\n1,2${"\n".repeat(50_000_000)}`, "2,000,000 rows"],
    ["wide.csv", () => ",".repeat(50_000_000), "20,000,000 cells"],
    ["tall.jsonl", () => "{}\n".repeat(20_000_000), "2,000,000 rows"],
    ["deep.json", () => `[{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}]`, "limit of 32"],
  ])("%s is refused", async (name, content, cause) => {
    const folder = folderWith({ [name]: content() });
    const result = await capped(RUNAWAY, "fuse", join(folder, name), "-o", join(folder, "out"));
    expect(result).toEqual({ status: 2, output: expect.stringContaining(cause) });
    expect(readdirSync(folder)).toEqual([name]);
  });

  test("a page is set aside, and the others are used", async () => {
    const folder = folderWith({
      ...Object.fromEntries(range(3).map((n) => [`shop/${n}.html`, `<h1>Tent ${n}</h1><p>Price: <b>$${n}5</b>`])),
      "shop/bomb.html.gz": Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(2 ** 20, " ")))),
      "shop/deep.html": "<div>".repeat(1_000_000),
      "shop/nodes.html": "<br>".repeat(4_000_000),
    });
    const { status, output } = await capped(RUNAWAY, "run", join(folder, "shop"), "-o", join(folder, "out"));
    expect(status, output).toBe(0);
    expect(csvRows(folder, "out", "records.csv")).toHaveLength(3);
    expect(csvRows(folder, "out", "strays.csv").filter(({ reason }) => reason.includes("limit"))).toHaveLength(3);
  });
});

test("a megabyte of one piece in a cell is fused and repaired", async () => {
  const long = ["Ab 12, ", "1", "([", 'a, "'].map((piece) => `${piece.repeat(2 ** 20 / piece.length)}.`);
  const rows = range(32).map((n) => [long[n] ?? `Tent ${n}`, `Price: $${n}.50`]);
  const folder = folderWith({
    "table.csv": Papa.unparse([["name", "price"], ...rows]),
    "schema.json": '{ "fields": [{ "name": "name", "type": "text" }, { "name": "price", "type": "money" }] }',
  });
  const [table, schema, fused, repaired] = ["table.csv", "schema.json", "a", "b"].map((name) => join(folder, name));
  expect(await capped(RUNAWAY, "fuse", table, "-o", fused)).toMatchObject({ status: 0 });
  expect(await capped(RUNAWAY, "repair", table, "--schema", schema, "-o", repaired)).toMatchObject({ status: 0 });
  expect(long.map((cell, n) => csvRows(fused, "records.csv")[n].name === cell)).toEqual([true, true, true, true]);
  expect(csvRows(repaired, "repaired.csv").map(({ price }) => price)).toEqual(range(32).map((n) => `$${n}.50`));
});

describe("random input", () => {
  const textOf = (pieces: string[], maxLength: number): fc.Arbitrary<string> =>
    fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((all) => all.join(""));

  test("is read as a rectangular table with distinct names, or refused as input", async () => {
    const path = join(folderWith(), "table.csv");
    const text = textOf([...',,;\t|"\n\n\r {}[]:\ufeff', "a", "12", "Total", "sep=", '{"a":', "kg", "__proto__"], 40);
    await fc.assert(
      fc.asyncProperty(text, async (content) => {
        writeFileSync(path, content);
        const table = await readTable(path).catch((error: Error) => error);
        if (table instanceof Error) expect(table.cause).toBeInstanceOf(InputError);
        else expect(table.rows.map((row) => row.length)).toEqual(table.rows.map(() => new Set(table.header).size));
      }),
      { numRuns: 500 },
    );
  });

  test("is repaired row for row, by the schema that is proposed for it", async () => {
    const cell = textOf(
      [..."()[]'\".,:|¦␤\\$ \n😀", " ", " at ", "Leeds", "Price: ", "12", "3.5 kg", "AB-1", "x@y.org"],
      8,
    );
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(rows, cell, async (cells, constant) => {
        const table = { header: ["a", "b"], rows: cells.map(([a, b]) => [a + constant + b, b]) };
        const schema = await proposeSchema(table);
        fc.pre(schema.fields.length > 0);
        const repaired = await repairTable(table, schema);
        expect(repaired.rows.map((row) => row.length)).toEqual(cells.map(() => schema.fields.length));
      }),
      { numRuns: 15 },
    );
  });
});

test("a full disk leaves an earlier repair and an earlier OXPath result whole", async () => {
  const lines = (count: number): string[] => range(count).map((n) => `Tent number ${n} of the range`);
  const folder = folderWith({
    "small.csv": `name\n${lines(3).join("\n")}`,
    "large.csv": `name\n${lines(2000).join("\n")}`,
    "schema.json": '{ "fields": [{ "name": "name", "type": "text" }] }',
    "page.html": `<p>${lines(2000).join("<p>")}`,
    "wrapper.oxp": 'doc("page.html")//p:<row>[.:<text=string(.)>]',
    "rows.csv": "earlier",
  });
  const at = (name: string): string => join(folder, name);
  const flags = ["--schema", at("schema.json"), "-o", at("out")];
  await repair({ input: at("small.csv"), schema: at("schema.json"), out: at("out") });
  const [earlier, files] = [resultsIn(at("out")), readdirSync(folder)];
  // A limit on the size of files makes writes fail as a full disk does.
  expect(await capped("-f 16", "repair", at("large.csv"), ...flags)).toMatchObject({ status: 1 });
  expect(await capped("-f 16", "oxpath", at("wrapper.oxp"), "-o", at("rows.csv"), "--force")).toMatchObject({
    status: 1,
  });
  expect([resultsIn(at("out")), readdirSync(folder)]).toEqual([earlier, files]);
  expect(readFileSync(at("rows.csv"), "utf8")).toBe("earlier");
});

describe("hostile text stays text", () => {
  const LABELS = [`It's "x"]|//*[`, "__proto__", "constructor", "<script>alert", "../../up", "\x1b]0;title\x07"];
  const VALUES = [
    "=cmd|'/c calc'!A",
    "<img src=x onerror=alert>",
    "'); DROP TABLE entities; --",
    "\x1b[2J",
    "@SUM",
    "{{x}}",
  ];
  const CONTROL = /(?!\n)\p{Cc}/u;

  test("from pages, through the wrappers, to every output", async () => {
    const escaped = (text: string): string => text.replaceAll("<", "&lt;");
    const valuesOf = (n: number): string[] => [...VALUES.slice(n), ...VALUES.slice(0, n)];
    const page = (n: number): string =>
      `<h1>Tent ${"ABCDE"[n]}</h1><dl>${LABELS.map((label, at) => `<dt>${escaped(label)}:<dd>${escaped(valuesOf(n)[at])}`).join("")}</dl>`;
    const records = ["..", "con", "a'b\"c.example"].flatMap((host) => [
      ...range(5).map((n) => warcRecord({ url: `http://${host}/../${n}?"><script>`, body: page(n) })),
      warcRecord({ url: `http://${host}/\x1b[2J`, body: "<div>".repeat(3000) }),
    ]);
    const folder = folderWith({ "pages.warc": Buffer.concat(records) });
    const [warc, out, again] = ["pages.warc", "deep/out", "deep/again"].map((name) => join(folder, name));
    mkdirSync(join(folder, "deep"));
    const { status, stderr } = await sitefuse("run", warc, "-o", out, "--format", "sqlite,xlsx,jsonl,parquet");
    expect(status, stderr).toBe(0);
    expect(stderr).not.toMatch(CONTROL);
    expect(readdirSync(join(folder, "deep"))).toEqual(["out"]);
    expect(readdirSync(join(out, "wrappers")).sort()).toEqual(["__.json", "_con.json", "a'b_c.example.json"]);
    expect(readFileSync(join(out, "report.html"), "utf8")).not.toMatch(/<script|<img/);
    const cells = csvRows(out, "records.csv").flatMap(Object.values);
    expect(cells.filter((cell) => /^[=@]/.test(cell))).toEqual([]);
    expect(cells).toContain(`'${valuesOf(0)[0]}`);
    const database = new sqlite.Database(join(out, "entities.sqlite"));
    expect(database.all("SELECT * FROM entities").flatMap(Object.values)).toContain(valuesOf(0)[2]);
    database.close();

    expect(await extract({ from: out, inputs: [warc], out: again })).toMatchObject({ drifted: [], failedSites: [] });
    expect(resultsIn(join(again, "sites"))).toEqual(resultsIn(join(out, "sites")));
  });

  test("in the names and cells of a repair that is committed to a database", async () => {
    const [table, column] = ['t"; DROP TABLE scraped; --', 'a", b TEXT); --'];
    const input = join(folderWith(), "shop.db");
    const database = new sqlite.Database(input);
    database.exec('CREATE TABLE scraped ("x | ""y""" TEXT)');
    for (const value of VALUES) database.run("INSERT INTO scraped VALUES (?)", value);
    database.close();
    const out = join(folderWith(), "out");
    const expressions = { [column]: '"x | \\"y\\""' };
    await repair({ input, schema: { fields: [{ name: column, type: "text" }] }, expressions, commit: table, out });
    const after = new sqlite.Database(input);
    expect(after.all(`SELECT * FROM "${table.replaceAll('"', '""')}"`).map((row) => row[column])).toEqual(VALUES);
    expect(after.all("SELECT * FROM scraped")).toHaveLength(VALUES.length);
    after.close();
    for (const file of ["original.csv", "repaired.csv"])
      expect(Object.values(csvRows(out, file)[0])).toEqual([`'${VALUES[0]}`]);
  });

  test("on a terminal", () => {
    expect(plain("a\x1b[2J\x9b\rb\u202e\r\nc\n")).toBe("a\ufffd[2J\ufffd\ufffdb\ufffd\r\nc\n");
  });
});
