// The options of the command that made a folder. A folder may come from a stranger, so only these are believed.
import { resolve } from "node:path";
import { z } from "zod";
import { checkJson } from "../../core/json.ts";
import { MANIFEST } from "../../io/output/manifest.ts";
import { FORMATS } from "../../io/output/model.ts";
import type { Origin } from "../../io/output/origin.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";

const perPage = z.enum(["one", "many"]);

/** Those that hold for every later update. */
export const LASTING = {
  baseUrls: z.record(z.string(), z.string()),
  ids: z.string(),
  overrides: z.string(),
  locale: z.array(z.string()),
  format: z.array(z.enum(FORMATS)),
  rawCsv: z.boolean(),
  maxPages: z.number(),
  delaySecs: z.number(),
  render: z.boolean(),
  encoding: z.string(),
  records: z.union([perPage, z.record(z.string(), perPage)]),
  rules: z.enum(["anchored", "absolute"]),
  matcher: z.enum(["closest-pairs", "naive", "split-and-merge"]),
  threshold: z.number(),
  refine: z.boolean(),
  /** Format 1 kept its path. */
  schema: z.union([z.string(), z.looseObject({}).transform((schema) => checkSchema(schema, MANIFEST))]),
};

const savedShape = z
  .object({
    ...LASTING,
    inputs: z.array(z.string()),
    sites: z.record(z.string(), z.string()),
    tables: z.array(z.string()),
    from: z.string(),
    examples: z.string(),
    heal: z.boolean(),
    complete: z.boolean(),
    allFields: z.boolean(),
    delimiter: z.string(),
    headerRow: z.number(),
    sheet: z.string(),
    /** The workbench has since corrected the folder from its records, so the command no longer gives it. */
    amended: z.boolean(),
  })
  .partial();

export type SavedOptions = z.infer<typeof savedShape>;

/** With absolute paths. */
export function savedOptions(folder: string, { options = {}, cwd = "." }: Partial<Origin> = {}): SavedOptions {
  const saved = checkJson(savedShape, options, `${folder}/${MANIFEST}`);
  const absolute = (path: string): string => resolve(folder, cwd, path);
  for (const name of ["from", "ids", "overrides", "examples", "schema"] as const) {
    const path = saved[name];
    if (typeof path === "string") saved[name] = absolute(path);
  }
  const sites = Object.entries(saved.sites ?? {}).map(([site, input]) => [site, absolute(input)]);
  return {
    ...saved,
    inputs: saved.inputs?.map(absolute),
    tables: saved.tables?.map(absolute),
    sites: Object.fromEntries(sites),
  };
}
