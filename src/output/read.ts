// Reads an output folder back.
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { InputError, messageOf } from "../errors.ts";
import { readUserJson } from "../input/user-file.ts";
import { VALUE_TYPES, type ValueType } from "../values/types.ts";
import { type Check, flag, listOf, must, object, text } from "../wrapper/shape.ts";
import { unguard } from "./csv.ts";
import { staysInside } from "./manifest.ts";
import type { Schema } from "./schema.ts";

const number = must("a number", (value) => typeof value === "number");

function orNull(check: Check): Check {
  return (value, place) => value === null || check(value, place);
}

const attribute = object(
  {
    name: text,
    labels: listOf("label", object({ text, score: number })),
    type: must(`one of ${VALUE_TYPES.join(", ")}`, (value) => VALUE_TYPES.includes(value as ValueType)),
    unit: orNull(text),
    list: flag,
    perSite: flag,
    cohesion: number,
    members: listOf("member", object({ site: text, field: text, coverage: number })),
  },
  { currencyColumn: text },
);
const site = object({
  name: text,
  file: must("a name inside the folder", (value) => typeof value === "string" && staysInside(value)),
  records: number,
  accuracy: orNull(number),
});
const schemaFile = object({
  version: must("1", (value) => value === 1),
  attributes: listOf("attribute", attribute),
  sites: listOf("site", site),
});

export async function readSchema(out: string): Promise<Schema> {
  const path = join(out, "schema.json");
  if (!existsSync(path))
    throw new InputError(`${out} is not the output of run, extract or fuse: it has no schema.json`);
  const json = readUserJson(path) as { version?: number } | null;
  if (json?.version !== undefined && json.version > 1)
    throw new InputError(`${path}: version ${json.version} needs a later sitefuse`);
  schemaFile(json, [path]);
  return json as Schema;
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
export async function readOutputTable(out: string, file: string): Promise<{ header: string[]; rows: string[][] }> {
  const path = join(out, file);
  const content = await readFile(path, "utf8").catch((error) => Promise.reject(new InputError(messageOf(error))));
  const rows = parseOutputCsv(content);
  return { header: rows.shift() ?? [], rows };
}

export function parseOutputCsv(content: string): string[][] {
  return Papa.parse<string[]>(content, { delimiter: ",", skipEmptyLines: true, transform: unguard }).data;
}
