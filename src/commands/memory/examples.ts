// Examples as rows in memory.
import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Schema } from "../../core/schema.ts";
import { joinList } from "../../core/text.ts";
import { examplesIn } from "../../io/examples.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { NO_VALUE } from "../../learn/examples/model.ts";
import { examplesOn, type Syllabus, syllabusOf } from "../teach/table.ts";
import type { Row } from "./model.ts";

export function syllabusOfRows(rows: Row[], site: SitePages, asked: Schema | undefined, monitor: Monitor): Syllabus {
  if (!Array.isArray(rows) || !rows.every(isObject))
    throw new InputError('"examples" must be a list of rows, such as [{ _page: 1, price: "$19.97" }]');
  if (rows.length === 0) return { schema: asked, examples: [] };
  const header = [...new Set(["_page", ...rows.flatMap(Object.keys)])].filter((column) => column !== "_site");
  const cellOf = (row: Row, column: string): string => {
    const value = row[column];
    if (column === "_page" && /^\d+$/.test(`${value}`)) return site.pages[Number(value) - 1]?.page ?? `${value}`;
    if (value === null || (Array.isArray(value) && value.length === 0)) return column[0] === "_" ? "" : NO_VALUE;
    return Array.isArray(value) ? joinList(value.map(String)) : String(value ?? "");
  };
  const table = { header, rows: rows.map((row) => header.map((column) => cellOf(row, column))) };
  const given = examplesIn(table, "the examples", (row) => `example ${row + 1}`);
  const { examples, ...columns } = syllabusOf([], given, asked, monitor);
  return { ...columns, examples: examplesOn(examples, [site], monitor) };
}
