import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { csvText, unguard } from "./csv.ts";
import { fileStems } from "./file-names.ts";
import { CsvStream, parseOutputCsv } from "./read.ts";

const line = (cell: string, rawCsv = false) => csvText(["a"], [[cell]], { rawCsv }).slice(3, -2);

test.each(["=1+1", "+44 20 7946", "-2+3", "@SUM(A1)", "\t=1", " =1"])(
  "the formula %j is guarded unless CSV is raw",
  (cell) => {
    expect(line(cell)).toBe(`'${cell}`);
    expect(line(cell, true)).toBe(cell);
  },
);

test.each(["-5", "+3.25", "-", "a=b", "'tis"])("%j is written as it is", (cell) => {
  expect(line(cell)).toBe(cell);
});

test("any table is read back as it was", () => {
  const cell = fc.string({ unit: fc.constantFrom("'", "=", "-", "5", '"', ",", "\n", "\r", " ", "é") });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
      const text = csvText(["a", "b"], rows);
      const read = Papa.parse(text, { delimiter: ",", newline: "\r\n", skipEmptyLines: true, transform: unguard });
      expect(read.data.slice(1)).toEqual(rows);
    }),
  );
});

test("a table is read the same in any two pieces, also as a spreadsheet saves it", () => {
  const rows = [
    ["a\nb", "c"],
    ['say "so", then', "=1"],
    ["", "é"],
  ];
  const text = csvText(rows[0], rows.slice(1));
  for (const saved of [text, `\ufeff${text.replaceAll("\r\n", "\n")}\n`, text.replaceAll("\r\n", "\r").trimEnd()]) {
    for (let cut = 0; cut <= saved.length; cut++) {
      const stream = new CsvStream(",");
      expect([...stream.read(saved.slice(0, cut), false), ...stream.read(saved.slice(cut), true)]).toEqual(rows);
    }
  }
});

test("rows and cells that are larger than a block are written whole", () => {
  const rows = [["語".repeat(300_000), '"'.repeat(400_000)], ...Array(50_000).fill(["plain", "é"])];
  expect(parseOutputCsv(csvText(["a", "b"], rows)).slice(1)).toEqual(rows);
});

test("a site's name is its file's, unless that would be unsafe or ambiguous", () => {
  const names = [
    "café du coin",
    "shop.example_8080",
    "../../etc",
    "a\\b\n",
    "NUL",
    "Shop",
    "shop",
    "",
    "é".repeat(300),
  ];
  expect([...fileStems(names).values()]).toEqual([
    "café du coin",
    "shop.example_8080",
    "_._.._etc",
    "a_b_",
    "_NUL",
    "Shop",
    "shop_2",
    "_",
    "é".repeat(100),
  ]);
});
