import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeSheets from "write-excel-file/node";
import { folderWith } from "../../../test/support/command.ts";
import { readTable, tableName } from "./read.ts";
import { tableSite } from "./site.ts";

const read = (content, options = {}, name = "t.csv") => readTable(join(folderWith({ [name]: content }), name), options);
const CLEAN = {
  header: ["name", "town", "price"],
  rows: [
    ["Café", "Oslo", "1,50"],
    ["Mill", "Bern", "2,25"],
  ],
};
const SEMICOLONS = "name;town;price\nCafé;Oslo;1,50\nMill;Bern;2,25\n";

test.each([
  ["commas and quotes", 'name,town,price\nCafé,Oslo,"1,50"\nMill,Bern,"2,25"'],
  ["a space before quotes", 'name,town,price\nCafé,Oslo, "1,50"\nMill,Bern, "2,25"'],
  ["semicolons and decimal commas", SEMICOLONS],
  ["tabs", SEMICOLONS.replaceAll(";", "\t")],
  ["a byte order mark", `\ufeff${SEMICOLONS}`],
  ["UTF-16", Buffer.from(`\ufeff${SEMICOLONS}`, "utf16le")],
  ["mixed line ends", SEMICOLONS.replace("\n", "\r\n")],
  ["Excel's sep= line", `sep=;\n${SEMICOLONS}`],
  ["a title", `Prices, spring\n\n${SEMICOLONS}`],
  ["a padded title and a note", `Prices;;\nExported;2024-01-01;\n;;\n${SEMICOLONS}`],
  ["empty rows", `\n${SEMICOLONS.replace("50\n", "50\n;;\n\n")};;\n`],
  ["a repeated header", SEMICOLONS.replace("50\n", "50\nname;town;price\n")],
  ["a row of totals", `${SEMICOLONS}Total;;3,75\n`],
  ["notes below it", `${SEMICOLONS}\nSource: a survey\nPrices in euros\n`],
  ["names for groups of columns", `Where;;How much\n${SEMICOLONS}`],
  ["empty columns", SEMICOLONS.replaceAll("\n", ";;\n")],
])("a file with %s gives the clean table", async (_, content) => {
  expect(await read(content)).toEqual(CLEAN);
});

test("a legacy encoding is refused with the flag that settles it", async () => {
  const bytes = Buffer.from(SEMICOLONS, "latin1");
  await expect(read(bytes)).rejects.toThrow(/t\.csv: not utf-8 text.*--encoding windows-1252/);
  expect(await read(bytes, { encoding: "windows-1252" })).toEqual(CLEAN);
});

test("a missing header is noticed, and --header-row has the last word", async () => {
  const body = SEMICOLONS.replace(/.*\n/, "");
  expect(await read(body)).toEqual({ header: ["column1", "column2", "column3"], rows: CLEAN.rows });
  expect((await read(body, { headerRow: 1 })).header).toEqual(CLEAN.rows[0]);
  expect((await read(SEMICOLONS, { headerRow: 0 })).rows).toHaveLength(3);
  expect((await read("country,2019,2020\nChad,1200,1300\n")).header).toEqual(["country", "2019", "2020"]);
});

test("ragged rows lose nothing, and every column gets its own name", async () => {
  const warnings = [];
  const table = await read("a,,a\n1,2,3\n4\n5,6,7,8\n", { onWarning: (message) => warnings.push(message) });
  expect(table).toEqual({
    header: ["a", "column2", "a_2", "column4"],
    rows: [
      ["1", "2", "3", ""],
      ["4", "", "", ""],
      ["5", "6", "7", "8"],
    ],
  });
  expect(warnings).toEqual([expect.stringContaining("data row 3 has more cells")]);
});

test("a row of units joins the header, and a sparse last row is data", async () => {
  expect(await read("name,mass\n,kg\nAnvil,40\nVice,7\nAwl,\n")).toEqual({
    header: ["name", "mass (kg)"],
    rows: [
      ["Anvil", "40"],
      ["Vice", "7"],
      ["Awl", ""],
    ],
  });
});

test("punctuation in a lone column is not a delimiter", async () => {
  expect((await read("genres\nDrama | War\nComedy | War\n")).rows).toEqual([["Drama | War"], ["Comedy | War"]]);
});

test("JSON Lines are flattened, with lists and long identifiers intact", async () => {
  const lines = '{"id":12345678901234567891,"at":{"town":"Oslo"},"tags":["a","b|c"]}\n\n{"__proto__":"x","id":null}';
  expect(await read(lines, {}, "t.jsonl")).toEqual({
    header: ["id", "at.town", "tags", "__proto__"],
    rows: [
      ["12345678901234567891", "Oslo", "a | b\\|c", ""],
      ["", "", "", "x"],
    ],
    lists: ["tags"],
  });
});

test("a workbook's table is found among notes, and a choice of tables is left to --sheet", async () => {
  const data = [
    ["name", "price", "sold"],
    ["Kettle", 0.1 + 0.2, { value: new Date("2021-03-04"), format: "dd/mm/yyyy" }],
  ];
  const book = (...sheets) => writeSheets(sheets).toBuffer();
  const expected = { header: data[0], rows: [["Kettle", "0.3", "2021-03-04"]] };
  expect(await read(await book({ sheet: "Notes", data: [["Read me"]] }, { sheet: "A", data }), {}, "t.xlsx")).toEqual(
    expected,
  );
  const two = await book(
    {
      sheet: "A",
      data: [
        ["x", "y"],
        [1, 2],
      ],
    },
    { sheet: "B", data },
  );
  await expect(read(two, {}, "t.xlsx")).rejects.toThrow(/"A", "B".*--sheet/);
  expect(await read(two, { sheet: "b" }, "t.xlsx")).toEqual(expected);
});

test("a workbook that would fill memory is refused before it is read", async () => {
  const parts = unzipSync(await writeSheets([["a"]]).toBuffer());
  const sheet = '<worksheet><sheetData><row r="1000000"><c r="ZZ1000000"><v>1</v></c></row></sheetData></worksheet>';
  await expect(read(zipSync({ ...parts, "xl/worksheets/sheet1.xml": strToU8(sheet) }), {}, "t.xlsx")).rejects.toThrow(
    /limit of 20,000,000 cells/,
  );
  const bomb = Buffer.from(zipSync({ "large.xml": randomBytes(300_000), ...parts }));
  bomb.writeUInt32LE(2 ** 28 + 1, bomb.indexOf("PK\x01\x02") + 24);
  await expect(read(bomb, {}, "t.xlsx")).rejects.toThrow(/256 MB when decompressed/);
});

test.each([
  ["t.csv", "", /the table is empty/],
  ["t.csv", 'a,b\n1,"2\n3,4\n', /row 2 has a quote that is not closed/],
  ["t.csv", "x,".repeat(3000), /limit of 2,000 columns/],
  ["t.jsonl", '{"a":1}\n{"a":', /line 2 is not valid JSON/],
  ["t.jsonl", `${'{"a":'.repeat(99)}1${"}".repeat(99)}`, /nest deeper/],
  ["t.xlsx", "a,b", /not a readable xlsx workbook/],
  ["t.xls", "a,b", /expected CSV, TSV, xlsx or JSON/],
])("bad input %# is refused with its cause", async (name, content, cause) => {
  await expect(read(content, {}, name)).rejects.toThrow(cause);
});

test("a megabyte in one cell is read", async () => {
  expect((await read(`a,b\n1,"${'x, ""y'.repeat(200_000)}"\n`)).rows[0][1]).toHaveLength(1_000_000);
});

test("a header is a label only where it means something", () => {
  const { fields, records } = tableSite("s", {
    header: ["_page", "_url", "Unit Price", "column4"],
    rows: [["a.html", "https://shop.example/a", " 1 ", "2"]],
  });
  expect(fields.map(({ name, labels, values }) => [name, labels.length, values])).toEqual([
    ["unit_price", 1, ["1"]],
    ["column4", 0, ["2"]],
  ]);
  expect(records).toEqual([{ page: "1", record: 1, url: "https://shop.example/a" }]);
});

test.each([
  ["t.csv.gz", gzipSync(SEMICOLONS)],
  ["t.csv.zip", zipSync({ "export/t.csv": strToU8(SEMICOLONS) })],
])("%s is read as if unpacked", async (name, bytes) => {
  expect([tableName(name), await read(bytes, {}, name)]).toEqual(["t", CLEAN]);
});

test.each([
  ["padded", "Inn;;\nOld Forge;;"],
  ["not padded", "Inn\nOld Forge"],
  ["in another column", ";Rome;\n;Pisa;"],
  ["above a note", "Inn\nBar\n\nSource: a survey"],
])("rows of one cell after an empty row are data, %s", async (_, rest) => {
  expect((await read(`${SEMICOLONS}\n${rest}\n`)).rows).toHaveLength(4);
});

const [CAFE, MILL] = CLEAN.rows.map(([name, town, price]) => ({ name, town, price }));
const lines = (...documents) => documents.map((document) => JSON.stringify(document)).join("\n");

test.each([
  ["an envelope", lines({ status: "ok", meta: { total: 2 }, results: [CAFE, MILL] })],
  ["an indented one with a smaller list", JSON.stringify({ tags: [{ a: 1 }], shop: { all: [CAFE, MILL] } }, null, 2)],
  ["GraphQL's edges", lines({ data: { inns: { edges: [{ node: CAFE }, { node: MILL }] } } })],
  ["a page on each line", lines({ page: 1, inns: [CAFE] }, { page: 2, inns: [MILL] })],
  ["columns and rows", lines({ columns: CLEAN.header, index: [0, 1], data: CLEAN.rows })],
  ["an object for each column", lines(Object.fromEntries(CLEAN.header.map((c) => [c, { 0: CAFE[c], 1: MILL[c] }])))],
])("JSON with %s gives its records", async (_, content) => {
  expect(await read(content, {}, "t.json")).toMatchObject(CLEAN);
});

test("records that have lists stay records, and --sheet chooses among an object's lists", async () => {
  const orders = lines({ order: 1, items: [CAFE, MILL] }, { order: 2, items: [CAFE] });
  expect((await read(orders, {}, "t.jsonl")).header).toEqual(["order", "items"]);
  expect((await read(`[${orders.split("\n")[0]}]`, {}, "t.json")).header).toEqual(["order", "items"]);
  const [both, warnings] = [lines({ open: [CAFE, MILL], closed: [MILL] }), []];
  await read(both, { onWarning: (message) => warnings.push(message) }, "t.json");
  expect(warnings).toEqual([expect.stringMatching(/"open".*--sheet chooses another: closed/)]);
  expect((await read(both, { sheet: "closed" }, "t.json")).rows).toEqual([CLEAN.rows[1]]);
});

test("the NaN that Python writes into JSON is no value", async () => {
  const { rows } = await read('{"name": "NaN \\"NaN\\"", "price": NaN}\n{"name": "Mill", "price": 2}', {}, "t.jsonl");
  expect(rows).toEqual([
    ['NaN "NaN"', ""],
    ["Mill", "2"],
  ]);
});

test("a unit that the name has already is not added to it", async () => {
  const { header } = await read("name,weight_kg,height\n,kg,cm\nLamp,2,40\nDesk,31,75\n");
  expect(header).toEqual(["name", "weight_kg", "height (cm)"]);
});
