// An update goes on as the folder was made, in whatever the caller does not say otherwise.
import { existsSync } from "node:fs";
import { InputError } from "../../core/errors.ts";
import type { OutputFolder } from "../../io/output/folder.ts";
import type { Origin } from "../../io/output/origin.ts";
import type { EarlierFolder } from "../../io/output/past/earlier.ts";
import type { RunOptions } from "../run.ts";
import { LASTING, savedOptions } from "../stages/saved-options.ts";

export type LastingOptions = Pick<RunOptions, keyof typeof LASTING>;

/** The pages that set off a crawl of a site, where only its records say where it is. */
const EXAMPLE_PAGES = 3;

export function settingsOf({ manifest, path, name }: OutputFolder, given: LastingOptions): LastingOptions {
  const saved = savedOptions(path, manifest?.origin);
  for (const option of ["ids", "overrides"] as const) {
    const file = saved[option];
    if (given[option] === undefined && file && !existsSync(file))
      throw new InputError(`${name} was made with --${option} ${file}, which is gone; give --${option} again`);
  }
  const stated = [...Object.entries(saved), ...Object.entries(given)];
  return {
    ...Object.fromEntries(stated.filter(([option, value]) => Object.hasOwn(LASTING, option) && value !== undefined)),
    baseUrls: { ...saved.baseUrls, ...given.baseUrls },
    schema: saved.schema,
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
