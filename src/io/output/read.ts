// Reads an output folder back.

import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { z } from "zod";
import { InputError, messageOf } from "../../core/errors.ts";
import { checkJson, checkVersion, distinctNames } from "../../core/json.ts";
import type { Table } from "../../core/table.ts";
import { COLUMN_TYPES } from "../../values/types.ts";
import { readUserJson } from "../user-file.ts";
import { unguard } from "./csv.ts";
import { staysInside } from "./manifest.ts";
import type { FolderSchema } from "./schema.ts";

const attribute = z.strictObject({
  name: z.string(),
  labels: z.array(z.strictObject({ text: z.string(), score: z.number() })),
  type: z.enum(COLUMN_TYPES),
  unit: z.string().nullable(),
  per: z.string().optional(),
  list: z.boolean(),
  currencyColumn: z.string().optional(),
  perSite: z.boolean(),
  cohesion: z.number(),
  members: z.array(z.strictObject({ site: z.string(), field: z.string(), coverage: z.number() })),
});
const site = z.strictObject({
  name: z.string(),
  file: z.string().refine(staysInside, "must be a name inside the folder"),
  records: z.number(),
  accuracy: z.number().nullable(),
});
const schemaFile = z.strictObject({
  version: z.literal([1, 2]),
  attributes: z.array(attribute).superRefine(distinctNames("attribute")),
  sites: z.array(site).superRefine(distinctNames("site")),
});
const NOUNS = { attributes: "attribute", labels: "label", members: "member", sites: "site" };

export async function readSchema(out: string): Promise<FolderSchema> {
  const path = join(out, "schema.json");
  if (!existsSync(path))
    throw new InputError(`${out} is not the output of run, extract or fuse: it has no schema.json`);
  const json = readUserJson(path);
  checkVersion(json, 2, path);
  return checkJson(schemaFile, json, path, NOUNS);
}

/** The paths of a folder's wrapper files. */
export async function wrapperFiles(out: string): Promise<string[]> {
  const folder = join(out, "wrappers");
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => join(folder, name));
}

/** One of a folder's CSV files, such as "sites/shop.csv", cell for cell as it was before it was written. */
export async function readOutputTable(out: string, file: string): Promise<Table> {
  const path = join(out, file);
  const content = await readFile(path, "utf8").catch((error) => Promise.reject(new InputError(messageOf(error))));
  const rows = parseOutputCsv(content);
  return { header: rows.shift() ?? [], rows };
}

export function parseOutputCsv(content: string, delimiter = ","): string[][] {
  return new CsvStream(delimiter).read(content, true);
}

/** Parses a text that comes in pieces. `Papa.parse` would guess each piece's line ends, which doubles the time. */
export class CsvStream {
  readonly #delimiter: string;
  #parser?: Papa.Parser;
  #rest = "";

  constructor(delimiter: string) {
    this.#delimiter = delimiter;
  }

  /** The rows that this piece completes. */
  read(piece: string, isLast: boolean): string[][] {
    let text = this.#rest + piece;
    if (!this.#parser) {
      // A spreadsheet may have saved the table with a byte order mark, and with other line ends.
      const newline = /\r\n|\n|\r(?!$)/.exec(text.replace(/"[^"]*("|$)/g, ""))?.[0] as "\r\n" | "\n" | "\r" | undefined;
      this.#rest = text;
      if (!newline && !isLast) return [];
      this.#parser = new Papa.Parser({ delimiter: this.#delimiter, newline: newline ?? "\r" });
      text = text.replace(/^\ufeff/, "");
    }
    const { data, meta }: Papa.ParseResult<string[]> = this.#parser.parse(text, 0, !isLast);
    this.#rest = text.slice(meta.cursor);
    const rows = data.filter((row) => row.length > 1 || row[0] !== "");
    // Few cells are guarded, and Papa's own `transform` doubles the time.
    for (const row of rows) for (let at = 0; at < row.length; at++) if (row[at][0] === "'") row[at] = unguard(row[at]);
    return rows;
  }
}
