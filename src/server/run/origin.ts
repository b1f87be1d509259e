// The command that made a folder, checked so that it can be run again.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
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
    examples: z.string(),
    overrides: z.string(),
    records: z.union([z.enum(["one", "many"]), z.record(z.string(), z.enum(["one", "many"]))]),
    rules: z.enum(["anchored", "absolute"]),
    matcher: z.enum(["closest-pairs", "naive", "split-and-merge"]),
    threshold: z.number(),
    refine: z.boolean(),
    allFields: z.boolean(),
    complete: z.boolean(),
    amended: z.boolean(),
    format: z.array(z.enum(FORMATS)),
    rawCsv: z.boolean(),
    encoding: z.string(),
    delimiter: z.string(),
    headerRow: z.number(),
    sheet: z.string(),
    locale: z.array(z.string()),
  })
  .partial();

/** With absolute paths, known to be inside the workbench's folders. */
export interface Recipe {
  command: Origin["command"];
  options: Omit<z.infer<typeof savedOptions>, "amended">;
  /** Where corrections go. */
  overridesFile: string;
  /** Why its input cannot be read here. */
  unreachable?: string;
  /** Whether its command gives this folder again. One that builds on the folder itself does not. */
  isRepeatable: boolean;
}

export function recipeOf({ out, origin }: Run, places: Places): Recipe {
  // It has archives in place of URLs: a correction is about the pages as they were fetched.
  const { amended, inputs, tables, sites, from, ...saved } = savedOptions.parse(origin?.options ?? {});
  const cwd = resolve(out, origin?.cwd ?? ".");
  let unreachable = origin ? undefined : "This folder does not say where its pages are.";
  const input = (path: string): string[] => {
    try {
      if (existsSync(resolve(cwd, path))) return [confineTree(places, resolve(cwd, path))];
      unreachable ??= `${shortPath(places, resolve(cwd, path))} is no longer there.`;
    } catch (error) {
      unreachable ??= messageOf(error);
    }
    return [];
  };
  const file = (path?: string): string | undefined => path && confine(places, resolve(cwd, path));
  const baseline = from && resolve(cwd, from) !== out ? reachable(places, resolve(cwd, from)) : undefined;
  const options = {
    ...saved,
    inputs: inputs?.flatMap(input),
    tables: tables?.flatMap(input),
    sites: Object.fromEntries(
      Object.entries(sites ?? {}).flatMap(([name, path]) => input(path).map((at) => [name, at])),
    ),
    from: baseline,
    ids: file(saved.ids),
    examples: file(saved.examples),
    overrides: file(saved.overrides),
  };
  const command = origin?.command ?? (existsSync(join(out, "wrappers")) ? "update" : "fuse");
  const isSelfMade = command === "update" || (command === "extract" && !baseline);
  return {
    command,
    options,
    overridesFile: options.overrides ?? join(out, OVERRIDES_FILE),
    unreachable,
    isRepeatable: !amended && !isSelfMade && unreachable === undefined,
  };
}

function reachable(places: Places, path: string): string | undefined {
  try {
    return existsSync(confineTree(places, path)) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** What to type for the same files. */
export function commandLine({ command, options }: Recipe, out: string, places: Places): string {
  const short = (path: string): string => shortPath(places, path);
  const {
    from,
    inputs = [],
    tables = [],
    sites = {},
    baseUrls = {},
    ids,
    examples,
    overrides,
    schema,
    ...rest
  } = options;
  const { matcher, refine, format, locale = [], records = {}, ...settings } = rest;
  const flag = (name: string, value?: string | number | boolean): string[] => {
    const spelled = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return value === undefined || value === false ? [] : value === true ? [spelled] : [spelled, String(value)];
  };
  const isPlain = schema?.fields.every(({ name, type, multiple, ...more }) => !Object.values(more).some(Boolean));
  const columns = schema?.fields.map(({ name, type, multiple }) => `${name}:${type}${multiple ? "[]" : ""}`);
  return shellWords([
    "sitefuse",
    command,
    ...(from ? [from] : []).concat(inputs, tables).map(short),
    ...Object.entries(sites).flatMap(([name, path]) => flag("site", `${name}=${short(path)}`)),
    ...Object.entries(baseUrls).flatMap(([name, url]) => flag("base-url", `${name}=${url}`)),
    ...locale.flatMap((one) => flag("locale", one)),
    ...flag("ids", ids && short(ids)),
    ...flag("examples", examples && short(examples)),
    ...(isPlain ? flag("columns", columns?.join(",")) : flag("schema", schema && "YOUR-SCHEMA.json")),
    ...flag("matcher", matcher !== "closest-pairs" && matcher),
    ...Object.entries(typeof records === "string" ? { "*": records } : records).flatMap(([site, choice]) =>
      flag("records", site === "*" ? choice : `${site}=${choice}`),
    ),
    ...Object.entries(settings).flatMap(([name, value]) => flag(name, value)),
    ...flag("format", format?.join(",") || undefined),
    ...flag("no-refine", refine === false),
    ...flag("overrides", overrides && short(overrides)),
    "-o",
    short(out),
  ]);
}

export function shellWords(words: string[]): string {
  return words.map((word) => (/^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
