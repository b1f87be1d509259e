// The stages that `run` and `extract` share, in order: find the pages, harvest them, integrate, write.
import { join } from "node:path";
import { sum } from "./collections.ts";
import { InputError } from "./errors.ts";
import type { SitePages } from "./input/model.ts";
import type { InputOptions } from "./input/sites.ts";
import type { Harvest } from "./jobs/harvest.ts";
import type { Runner } from "./jobs/model.ts";
import { type RunnerOptions, withRunner } from "./jobs/runner.ts";
import type { LocaleOptions } from "./match/locale.ts";
import { CACHE } from "./output/manifest.ts";
import type { OutputOptions, Results } from "./output/model.ts";
import { counted } from "./text.ts";
import type { UrlOptions } from "./url-inputs.ts";

export interface PipelineOptions extends InputOptions, RunnerOptions, LocaleOptions, OutputOptions, UrlOptions {
  out: string;
  /** A table with the columns site, page and id. Pages with equal ids describe one entity. */
  ids?: string;
  /** A JSON file of decisions that outrank what is found: see docs/overrides.md. */
  overrides?: string;
}

/** Unreadable pages of one site that get a warning each. The report lists them all. */
const PAGES_NAMED = 10;

/** Harvests all the sites at once, on threads or workers. The harvests are in the order of the sites. */
export async function harvestSites<H extends Harvest>(
  sites: SitePages[],
  options: PipelineOptions,
  harvest: (runner: Runner) => Promise<H[]>,
): Promise<H[]> {
  const addIds = options.ids ? await (await import("./input/ids.ts")).readIds(options.ids, options) : undefined;
  const job = { pages: sum(sites.map(({ pages }) => pages.length)), cacheFolder: join(options.out, CACHE, "pages") };
  const harvests = await withRunner(job, options, harvest);
  for (const { site, unreadable } of harvests) {
    for (const { page, reason } of unreadable.slice(0, PAGES_NAMED)) {
      options.onWarning?.(`${site.name}: skipped ${page}: ${reason}`);
    }
    const more = unreadable.length - PAGES_NAMED;
    if (more > 0) options.onWarning?.(`${site.name}: skipped ${counted(more, "more unreadable page")}`);
  }
  if (sum(harvests.map(({ unreadable }) => unreadable.length)) === job.pages) {
    throw new InputError("no page could be read: expected HTML, plain or gzipped");
  }
  addIds?.(harvests.map(({ site }) => site));
  return harvests;
}

/** What the output folder holds of the harvests, besides their records. */
export function leftovers(harvests: Harvest[]): Pick<Results, "strays" | "lists"> {
  return { strays: harvests.flatMap(({ strays }) => strays), lists: harvests.flatMap(({ lists }) => lists) };
}
