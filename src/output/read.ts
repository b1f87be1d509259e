// Reads an output folder back.
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { z } from "zod";
import { InputError, messageOf } from "../errors.ts";
import { readUserJson } from "../input/user-file.ts";
import { unguard } from "./csv.ts";
import { staysInside } from "./manifest.ts";
import type { Schema } from "./schema.ts";

const schemaFile: z.ZodType<Schema> = z.object({
  version: z.literal(1),
  attributes: z.array(
    z.object({
      name: z.string(),
      labels: z.array(z.object({ text: z.string(), score: z.number() })),
      type: z.enum(["text", "integer", "decimal", "date", "time", "length", "weight", "money", "percent", "url"]),
      unit: z.string().nullable(),
      list: z.boolean(),
      currencyColumn: z.string().optional(),
      perSite: z.boolean(),
      cohesion: z.number(),
      members: z.array(z.object({ site: z.string(), field: z.string(), coverage: z.number() })),
    }),
  ),
  sites: z.array(
    z.object({
      name: z.string(),
      file: z.string().refine(staysInside, "not a name inside the folder"),
      records: z.number(),
      accuracy: z.number().nullable(),
    }),
  ),
});

export async function readSchema(out: string): Promise<Schema> {
  const path = join(out, "schema.json");
  if (!existsSync(path))
    throw new InputError(`${out} is not the output of run, extract or fuse: it has no schema.json`);
  const json = readUserJson(path) as { version?: number } | null;
  if (json?.version !== undefined && json.version > 1)
    throw new InputError(`${path}: version ${json.version} needs a later sitefuse`);
  const parsed = schemaFile.safeParse(json);
  if (!parsed.success) throw new InputError(`${path}: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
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
  const text = await readFile(path, "utf8").catch((error) => Promise.reject(new InputError(messageOf(error))));
  const rows = parseOutputCsv(text);
  return { header: rows.shift() ?? [], rows };
}

export function parseOutputCsv(text: string): string[][] {
  return Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true, transform: unguard }).data;
}
