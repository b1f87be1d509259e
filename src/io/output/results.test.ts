import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import sqlite from "node-sqlite3-wasm";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { csvRows, folderWith } from "../../../test/support/command.ts";
import { integrationOf } from "../../../test/support/integration.ts";
import { range } from "../../core/collections.ts";
import { withFolder } from "./folder.ts";
import { FORMATS } from "./model.ts";
import { readOutputTable, readSchema } from "./read.ts";
import { writeResults } from "./results.ts";

const kettles = () =>
  integrationOf({
    name: { values: ["=Kettle", "Toaster"] },
    code: { values: ["007", "5E1"] },
    stock: { type: "integer", values: ["-3", ""] },
    price: { type: "money", currency: "EUR", values: ["19.5", "30"] },
    released: { type: "date", values: ["2021-03-04", "1999-12-31"] },
    month: { type: "date", values: ["2021-03", "1999-12-31"] },
    colours: { list: true, values: ["red | a\\|b", ""] },
  });

const KETTLE = {
  _entity: "e1",
  name: "=Kettle",
  code: "007",
  stock: -3,
  price: 19.5,
  price_currency: "EUR",
  released: "2021-03-04",
  month: "2021-03",
  colours: ["red", "a|b"],
};
const text = (...path: string[]) => readFileSync(join(...path), "utf8");

function contest({ entities, fusion }) {
  for (const cells of fusion.cells) for (const at of entities.keys()) cells.set(at, { ...cells.get(at), disagree: 1 });
}

async function written(results = { integration: kettles() }, options = {}) {
  const out = folderWith();
  await withFolder({ out }, { job: "run" }, (folder) => writeResults(folder, results, { ...options, out }));
  return out;
}

test("the tables have the contract's columns", async () => {
  const lists = [
    { site: "north", name: "reviews", fields: ["stars"], pages: [{ page: "1.html", records: [["4"], ["5"]] }] },
  ];
  const out = await written({ integration: kettles(), lists });
  const start = (file: string) => text(out, file).split("\r\n").slice(0, 2);
  expect(start("entities.csv")).toEqual([
    "_entity,name,code,stock,price,price_currency,released,month,colours",
    "e1,'=Kettle,007,-3,19.5,EUR,2021-03-04,2021-03,red | a\\|b",
  ]);
  expect(start("records.csv")[0]).toBe("_site,_page,_record,_entity,name,code,stock,price,released,month,colours");
  expect(start("claims.csv")).toEqual([
    "_entity,attribute,_site,_page,_record,raw,value,unit",
    "e1,name,north,1.html,1,'=Kettle,'=Kettle,",
  ]);
  expect(start("provenance.csv")).toEqual([
    "_entity,attribute,_site,_page,_record,confidence,agree,disagree,basis",
    "e1,name,north,1.html,1,0.9,2,0,unanimous",
  ]);
  expect(text(out, "lists/north/reviews.csv")).toBe("_page,_record,stars\r\n1.html,1,4\r\n1.html,2,5\r\n");
  expect(csvRows(out, "claims.csv")).toHaveLength(24);
  expect((await readOutputTable(out, "sites/south.csv")).rows[0].slice(0, 3)).toEqual(["1.html", "1", "=Kettle"]);
});

test("every export has real types and no guard", async () => {
  const out = await written(undefined, { format: FORMATS });
  const released = new Date("2021-03-04");
  expect(JSON.parse(text(out, "entities.jsonl").split("\n")[0])).toEqual(KETTLE);

  const parquet = await parquetReadObjects({ file: await asyncBufferFromFile(join(out, "entities.parquet")) });
  expect(parquet[0]).toEqual({ ...KETTLE, stock: -3n, released });
  expect(parquet[1].stock).toBeNull();

  const database = new sqlite.Database(join(out, "entities.sqlite"));
  expect(database.get("SELECT * FROM entities")).toEqual({ ...KETTLE, colours: '["red","a|b"]' });
  expect(database.get("SELECT count(*) AS n FROM claims")).toEqual({ n: 24 });
  database.close();

  const sheet = await readSheet(join(out, "entities.xlsx"), "entities");
  expect(sheet[1]).toEqual(Object.values({ ...KETTLE, released, colours: "red | a\\|b" }));
});

test("one odd value leaves a column numeric, and is not lost", async () => {
  const integration = integrationOf({ stock: { type: "integer", values: ["Call us", ...range(20).map(String)] } });
  const out = await written({ integration }, { format: ["jsonl", "parquet"] });
  expect(text(out, "entities.jsonl")).toMatch(/^.*"stock":"Call us"}\n.*"stock":0}/);
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(join(out, "entities.parquet")) });
  expect(rows.slice(0, 2)).toMatchObject([
    { stock: null, stock_text: "Call us" },
    { stock: 0n, stock_text: null },
  ]);
  expect(JSON.parse(text(out, "datapackage.json")).resources[0].schema.fields[1].type).toBe("any");
});

test("the data package describes every CSV file's header", async () => {
  const out = await written({
    integration: integrationOf({ weight: { type: "weight", unit: "kg", values: ["1.5"] } }, ["Café Nord", "south"]),
  });
  const { resources } = JSON.parse(text(out, "datapackage.json"));
  expect(resources).toHaveLength(8);
  for (const { name, path, schema } of resources) {
    expect(name).toMatch(/^[a-z\d._-]+$/);
    expect(schema.fields.map((field) => field.name)).toEqual((await readOutputTable(out, path)).header);
  }
  expect(resources[0].schema.fields[1]).toEqual({ name: "weight", type: "number", unit: "kg" });
});

test("hostile text stays text in the report, SQL and file names", async () => {
  const evil = `"><script>alert(1)</script>'); DROP TABLE entities; --`;
  const integration = integrationOf({ [evil]: { values: [evil], labels: [{ text: evil, score: 1 }] } }, [
    evil,
    "../up",
  ]);
  contest(integration);
  const sections = [{ title: evil, intro: evil, header: [evil], rows: [[evil]] }];
  const out = await written(
    { integration, sections, warnings: [evil], strays: [{ site: evil, page: evil, reason: evil }] },
    { format: FORMATS },
  );
  expect(text(out, "report.html")).not.toContain("<script");
  expect(text(out, "report.html")).toContain("&lt;script&gt;");
  expect(csvRows(out, "sites", `${(await readSchema(out)).sites[1].file}.csv`)[0][evil]).toBe(evil);
  const database = new sqlite.Database(join(out, "entities.sqlite"));
  expect(database.get("SELECT * FROM entities")).toEqual({ _entity: "e1", [evil]: evil });
  database.close();
});

test.each([
  [1000, 15],
  [3, 600],
])("the report of %i sites and %i attributes stays under a megabyte", async (sites, attributes) => {
  const columns = Object.fromEntries(range(attributes).map((a) => [`attribute_${a}`, { values: ["one", "two"] }]));
  const integration = integrationOf(
    columns,
    range(sites).map((s) => `site-${s}`),
  );
  contest(integration);
  const report = text(await written({ integration }), "report.html");
  expect(report.length).toBeLessThan(2 ** 20);
  expect(report).toContain(sites > 3 ? "of 1,000 sites" : "of 600 attributes");
});

test("a schema of a later version, or a damaged one, is refused by name", async () => {
  const out = await written();
  writeFileSync(join(out, "schema.json"), '{"version": 3}');
  await expect(readSchema(out)).rejects.toThrow(/schema\.json: format version 3 is newer/);
  writeFileSync(join(out, "schema.json"), '{"version": 1, "sites": []}');
  await expect(readSchema(out)).rejects.toThrow(/attributes/);
});
