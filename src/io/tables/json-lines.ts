import { InputError, messageOf } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { parseExactJson } from "../../core/responses.ts";
import type { Table } from "../../core/table.ts";
import { joinList } from "../../core/text.ts";
import { recordsIn } from "./envelope.ts";
import type { TableOptions } from "./model.ts";
import { checkSize, MAX_JSON_DEPTH, MAX_ROWS } from "./tuning.ts";

/** An object a line, or one document that holds a list of them. Nested objects become columns such as `address.city`. */
export function jsonTable(text: string, isLines: boolean, options: TableOptions): Table {
  const found = documents(text);
  const isOneObject = found.length === 1 && !isLines && text.trimStart().startsWith("{");
  return objectTable(recordsIn(found, isOneObject, options));
}

/** Each object comes with what an error calls it. */
export function objectTable(objects: Iterable<[where: string, record: unknown]>): Table {
  const columns = new Map<string, number>();
  const lists = new Set<string>();
  const fractions = new Set<string>();
  const rows: string[][] = [];

  const add = (row: string[], name: string, value: unknown, depth: number): void => {
    if (isObject(value) && !(value instanceof Date)) {
      for (const [key, inner] of Object.entries(value)) add(row, depth ? `${name}.${key}` : key, inner, depth + 1);
      return;
    }
    const column = columns.get(name) ?? columns.size;
    columns.set(name, column);
    checkSize(rows.length, columns.size);
    if (Array.isArray(value)) lists.add(name);
    if (typeof value === "number" && !Number.isInteger(value)) fractions.add(name);
    row[column] = Array.isArray(value) ? joinList(value.map(spell).filter(Boolean)) : spell(value);
  };

  for (const [where, record] of objects) {
    if (!isObject(record)) throw new InputError(`${where} is not a JSON object`);
    const row: string[] = [];
    checkDepth(record, 0);
    add(row, "", record, 0);
    if (row.some(Boolean)) rows.push(row);
  }
  const header = [...columns.keys()];
  const stored = fractions.size > 0 && {
    stored: header.map((name) => (fractions.has(name) ? ("number" as const) : undefined)),
  };
  return { header, rows: rows.map((row) => header.map((_, c) => row[c] ?? "")), lists: [...lists], ...stored };
}

function checkDepth(value: unknown, depth: number): void {
  if (depth > MAX_JSON_DEPTH) throw new InputError(`objects nest deeper than the limit of ${MAX_JSON_DEPTH}`);
  if (typeof value === "object" && value !== null)
    for (const inner of Object.values(value)) checkDepth(inner, depth + 1);
}

/** The items of an array, the lines of JSON Lines, or one object however it is laid out. */
function documents(text: string): [where: string, document: unknown][] {
  if (text.trimStart().startsWith("[")) {
    return (parse(text, "the array") as unknown[]).map((item, i) => [`item ${i + 1}`, item]);
  }
  // In JSON Lines, the first line ends the object that it begins.
  const [first] = text.trimStart().split(/[\r\n]/, 1);
  if (first.startsWith("{") && !first.trimEnd().endsWith("}")) return [["the object", parse(text, "the object")]];
  const lines = text.split(/\r\n?|\n/, MAX_ROWS + 1);
  checkSize(lines.length, 1);
  return lines.flatMap((line, i) => (line.trim() ? [[`line ${i + 1}`, parse(line, `line ${i + 1}`)]] : []));
}

function parse(json: string, where: string): unknown {
  try {
    // An identifier of sixteen digits or more would lose its last ones as a number.
    return parseExactJson(withoutNaN(json), /(?<![.\d])\d{16,}(?![.\deE])/);
  } catch (error) {
    throw new InputError(`${where} is not valid JSON (${messageOf(error)})`);
  }
}

/** Python writes a missing number as `NaN`, which is no JSON. */
function withoutNaN(json: string): string {
  if (!json.includes("NaN")) return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g, (token) => (token === "NaN" ? "null" : token));
}

function spell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return value.toJSON() ?? "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
