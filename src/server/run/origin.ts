// The command that made a folder, checked so that it can be run again.
import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { OVERRIDES_FILE } from "../../io/output/manifest.ts";
import { FORMATS } from "../../io/output/model.ts";
import type { Origin } from "../../io/output/origin.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";
import { confine, confineTree, type Places, shortPath } from "../places.ts";
import type { Run } from "./store.ts";

/** A folder may come from a stranger, so only these options are believed. */
const savedOptions = z
  .object({
    inputs: z.array(z.string()),
    tables: z.array(z.string()),
    sites: z.record(z.string(), z.string()),
    baseUrls: z.record(z.string(), z.string()),
    from: z.string(),
    heal: z.boolean(),
    schema: z.unknown().transform((schema) => (isObject(schema) ? checkSchema(schema, "the schema") : undefined)),
    ids: z.string(),
    overrides: z.string(),
    records: z.union([z.enum(["one", "many"]), z.record(z.string(), z.enum(["one", "many"]))]),
    rules: z.enum(["anchored", "absolute"]),
    matcher: z.enum(["closest-pairs", "naive", "split-and-merge"]),
    threshold: z.number(),
    refine: z.boolean(),
    format: z.array(z.enum(FORMATS)),
    rawCsv: z.boolean(),
    encoding: z.string(),
    delimiter: z.string(),
    headerRow: z.number(),
    sheet: z.string(),
    locale: z.array(z.string()),
  })
  .partial();

/** With absolute paths, all but `from` known to be inside the workbench's folders. */
export interface Recipe {
  command: Origin["command"];
  options: z.infer<typeof savedOptions> & { overrides: string };
}

export function recipeOf({ out, origin }: Run, places: Places): Recipe {
  if (!origin) {
    throw new InputError("This folder does not say where its input is. Run its command again.");
  }
  // It has archives in place of URLs: a correction is about the pages as they were fetched.
  const saved = savedOptions.parse(origin.options);
  const cwd = resolve(out, origin.cwd);
  const input = (path: string): string => confineTree(places, resolve(cwd, path));
  const options = {
    ...saved,
    inputs: saved.inputs?.map(input),
    tables: saved.tables?.map(input),
    sites: saved.sites && Object.fromEntries(Object.entries(saved.sites).map(([name, path]) => [name, input(path)])),
    from: saved.from && resolve(cwd, saved.from),
    ids: saved.ids && input(saved.ids),
    overrides: confine(places, resolve(cwd, saved.overrides ?? join(out, OVERRIDES_FILE))),
  };
  return { command: origin.command, options };
}

/** What to type for the same result. */
export function commandLine({ command, options }: Recipe, out: string, hasOverrides: boolean, places: Places): string {
  const short = (path: string): string => shortPath(places, path);
  const {
    inputs = [],
    tables = [],
    sites = {},
    baseUrls = {},
    ids,
    overrides,
    refine,
    rawCsv,
    format,
    locale = [],
    ...rest
  } = options;
  const { matcher, from, heal, schema, records = {}, ...settings } = rest;
  const flag = (name: string, value?: string | number | false): string[] =>
    value === undefined || value === false ? [] : [`--${name.replace("R", "-r")}`, String(value)];
  return shellWords([
    "sitefuse",
    command,
    ...(command === "extract" ? [out] : []).concat(inputs, tables).map(short),
    ...Object.entries(sites).flatMap(([name, path]) => flag("site", `${name}=${short(path)}`)),
    ...Object.entries(baseUrls).flatMap(([name, url]) => flag("base-url", `${name}=${url}`)),
    ...locale.flatMap((one) => flag("locale", one)),
    ...flag("ids", ids && short(ids)),
    ...flag("matcher", matcher !== "closest-pairs" && matcher),
    ...Object.entries(typeof records === "string" ? { "*": records } : records).flatMap(([site, choice]) =>
      flag("records", site === "*" ? choice : `${site}=${choice}`),
    ),
    ...Object.entries(settings).flatMap(([name, value]) => flag(name, value)),
    ...flag("format", format?.join(",") || undefined),
    ...(refine === false ? ["--no-refine"] : []),
    ...(heal ? ["--heal"] : []),
    ...(rawCsv ? ["--raw-csv"] : []),
    ...flag("overrides", hasOverrides && short(overrides)),
    "-o",
    short(out),
  ]);
}

export function shellWords(words: string[]): string {
  return words.map((word) => (/^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
