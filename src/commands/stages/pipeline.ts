// The stages that `run` and `extract` share, in order: find the pages, harvest them, integrate, write.

import { join } from "node:path";
import { sum } from "../../core/collections.ts";
import type { LocaleOptions } from "../../integrate/match/locale.ts";
import { CACHE } from "../../io/output/manifest.ts";
import type { OutputOptions } from "../../io/output/model.ts";
import type { CommandCall } from "../../io/output/origin.ts";
import type { SitePages } from "../../io/pages/model.ts";
import type { InputOptions } from "../../io/pages/sites.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Runner } from "../../runtime/model.ts";
import { type RunnerOptions, withRunner } from "../../runtime/runner.ts";
import { warnOfUnreadable } from "./harvests.ts";
import { isUrl, type UrlOptions } from "./url-inputs.ts";

export interface PipelineOptions extends InputOptions, RunnerOptions, LocaleOptions, OutputOptions, UrlOptions {
  /** A table with the columns site, page and id. Pages with equal ids describe one entity. */
  ids?: string;
  /** A JSON file of decisions that outrank what is found, besides the folder's `overrides.json`: see docs/reference/overrides.md. */
  overrides?: string;
}

/** Harvests all the sites at once, on threads or workers. The harvests are in the order of the sites. */
export async function harvestSites<H extends Harvest>(
  sites: SitePages[],
  options: PipelineOptions,
  harvest: (runner: Runner) => Promise<H[]>,
): Promise<H[]> {
  const addIds = options.ids ? await (await import("../../io/pages/ids.ts")).readIds(options.ids, options) : undefined;
  const job = { pages: sum(sites.map(({ pages }) => pages.length)), cacheFolder: join(options.out, CACHE, "pages") };
  const harvests = await withRunner(job, options, harvest);
  warnOfUnreadable(harvests, options);
  addIds?.(harvests.map(({ site }) => site));
  return harvests;
}

/** Lends `work` a runner for reading the pages again, as examples need. Its cache is apart from the harvest's. */
export function rereading<T>(
  sites: SitePages[],
  options: PipelineOptions,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  const job = { pages: sum(sites.map(({ pages }) => pages.length)), cacheFolder: join(options.out, CACHE, "examples") };
  return withRunner(job, options, work);
}

/** What the folder remembers of a command that read pages. `found` has archives in place of its URLs. */
export function callOf(command: CommandCall["command"], given: InputOptions, found: InputOptions): CommandCall {
  const inputs = given.inputs?.filter(isUrl) ?? [];
  const sites = Object.entries(given.sites ?? {}).filter(([, input]) => isUrl(input));
  const urls = inputs.length + sites.length > 0 ? { inputs, sites: Object.fromEntries(sites) } : undefined;
  return { command, options: { ...given, ...found }, urls };
}
