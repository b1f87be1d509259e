import { readFile } from "node:fs/promises";
import { decodeBuffer } from "encoding-sniffer";
import Papa from "papaparse";
import { InputError, messageOf } from "../errors.ts";
import type { Monitor } from "../monitor.ts";
import { unguard } from "../output/csv.ts";

export interface Table {
  header: string[];
  /** Each as wide as the header. */
  rows: string[][];
}

export interface TableOptions extends Monitor {
  encoding?: string;
}

export async function readTable(path: string, options: TableOptions = {}): Promise<Table> {
  const bytes = await readFile(path).catch((error) => Promise.reject(new InputError(messageOf(error))));
  const text = decodeBuffer(bytes, { userEncoding: options.encoding ?? "utf-8" });
  const [header, ...rows] = Papa.parse<string[]>(text, { skipEmptyLines: true, transform: unguard }).data;
  if (!header) throw new InputError(`${path}: the table is empty`);
  return { header, rows: rows.map((row) => header.map((_, column) => row[column] ?? "")) };
}
