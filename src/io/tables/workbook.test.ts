import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import writeSheets, { type SheetData } from "write-excel-file/node";
import { folderWith } from "../../../test/support/command.ts";
import { atOnce } from "../../core/monitor.ts";
import { ownAttributes } from "../../integrate/match/given.ts";
import { readTable } from "./read.ts";
import { tableSite } from "./site.ts";

async function tableOf(data: SheetData) {
  const path = join(folderWith(), "t.xlsx");
  writeFileSync(path, await writeSheets(data).toBuffer());
  return readTable(path, {});
}

test.each([
  [2134, "00000", "02134", "02134"],
  [12345678, "000\\-00\\-0000", "012-34-5678", "012-34-5678"],
  [36.5 / 24, "[h]:mm", "36:30", "2190"],
  [1.75 / 24, "[h]:mm", "1:45", "105"],
  [225 / 86_400, "mm:ss", "3:45", "3.75"],
  [0.75, "h:mm AM/PM", "18:00", "18:00"],
  [0.125, "0%", "12.5%", "12.5"],
  [0.07, "0.0%", "7.0%", "7"],
  [1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €", "1234.5"],
  [-12, '_("£"* #,##0.00_);_("£"* \\(#,##0.00\\);_("£"* "-"??_)', "£(12.00)", "-12"],
  [0, '_("£"* #,##0.00_);_("£"* \\(#,##0.00\\);_("£"* "-"??_)', "0", "0"],
  [-5, "0;[Red]0", "-5", "-5"],
  [1_234_567, '0.0,,"M"', "1.234567M", "1234567"],
  [2.5, '0.0" kg"', "2.5 kg", "2.5"],
  [1.234, undefined, "1.234", "1.234"],
  [43952, "dd/mm/yyyy", "2020-05-01", "2020-05-01"],
  [43952, "mmm yyyy", "2020-05", "2020-05"],
  [43952.5, "m/d/yy h:mm", "2020-05-01T12:00", "2020-05-01T12:00"],
])("%d formatted %s shows %s and means %s", async (value, format, shown, normal) => {
  const table = await tableOf([
    ["Name", "Figure"],
    ["Ash", { value, format }],
    ["Birch", { value, format }],
  ]);
  expect(table.rows[0][1]).toBe(shown);
  expect(atOnce(ownAttributes(tableSite("t", table)))[1].members[0].normals[0]).toMatchObject({ value: normal });
});

test("a cell that spans rows is in each of them, also in a table that does not start at A1", async () => {
  const { rows } = await tableOf([
    [null, null, null],
    [null, "Region", "Zip"],
    [null, { value: "North", rowSpan: 2 }, { value: 501, format: "00000" }],
    [null, null, { value: 502, format: "00000" }],
    [null, "South", { value: 503, format: "00000" }],
  ]);
  expect(rows.map((row) => row.filter(Boolean))).toEqual([
    ["North", "00501"],
    ["North", "00502"],
    ["South", "00503"],
  ]);
});
