// An update goes on as the folder was made, in whatever the caller does not say otherwise.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { checkJson, isObject } from "../../core/json.ts";
import type { OutputFolder } from "../../io/output/folder.ts";
import { MANIFEST } from "../../io/output/manifest.ts";
import { FORMATS } from "../../io/output/model.ts";
import type { Origin } from "../../io/output/origin.ts";
import type { EarlierFolder } from "../../io/output/past/earlier.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";
import type { RunOptions } from "../run.ts";

const perPage = z.enum(["one", "many"]);

/** A folder may come from a stranger, so only these options are believed. */
const lasting = z
  .object({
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
    schema: z.unknown(),
  })
  .partial();

export type LastingOptions = Pick<RunOptions, keyof z.infer<typeof lasting>>;

/** The pages that set off a crawl of a site, where only its records say where it is. */
const EXAMPLE_PAGES = 3;

export function settingsOf({ manifest, path, name }: OutputFolder, given: LastingOptions): LastingOptions {
  const { options = {}, cwd = "." } = manifest?.origin ?? {};
  const { schema, ...saved } = checkJson(lasting, options, `${name}/${MANIFEST}`);
  const file = (option: "ids" | "overrides"): string | undefined => {
    const earlier = saved[option] && resolve(path, cwd, saved[option]);
    if (given[option] !== undefined || !earlier || existsSync(earlier)) return given[option] ?? earlier;
    throw new InputError(`${name} was made with --${option} ${saved[option]}, which is gone; give --${option} again`);
  };
  const stated = Object.entries(given).filter(([option, value]) => option in lasting.shape && value !== undefined);
  const columns =
    typeof schema === "string" ? resolve(path, cwd, schema) : isObject(schema) && checkSchema(schema, MANIFEST);
  return {
    ...saved,
    ...Object.fromEntries(stated),
    baseUrls: { ...saved.baseUrls, ...given.baseUrls },
    ids: file("ids"),
    overrides: file("overrides"),
    schema: columns || undefined,
  };
}

/** The URLs that the folder was made from. Format 1 kept only the names of their archives. */
export function urlsOf({ manifest }: OutputFolder, earlier: EarlierFolder): Origin["urls"] {
  const { urls, options } = manifest?.origin ?? {};
  if (manifest?.version !== 1 || !/\.cache[\\/]+crawl/.test(JSON.stringify(options ?? {}))) return urls;
  const examples = new Map<string, string[]>();
  for (const [site, { url, fetched }] of earlier.records()) {
    const own = examples.get(site) ?? [];
    if (url && fetched && own.length < EXAMPLE_PAGES) examples.set(site, [...own, url]);
  }
  return { inputs: [...examples.values()].flat(), sites: {} };
}

export function joinUrls(a: Origin["urls"], b: Origin["urls"]): Origin["urls"] {
  return a && b ? { inputs: [...new Set([...a.inputs, ...b.inputs])], sites: { ...a.sites, ...b.sites } } : (a ?? b);
}
