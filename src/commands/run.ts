import { withHealth } from "../drift/health.ts";
import { InputError } from "../errors.ts";
import type { LearnOptions } from "../induce/draft.ts";
import { findSites } from "../input/sites.ts";
import { type IntegrationOptions, integrate } from "../integrate.ts";
import { wrapperOf } from "../jobs/drafts.ts";
import { type Harvest, learnSite } from "../jobs/harvest.ts";
import { readLocales } from "../match/locale.ts";
import { keepingWarnings, type Monitor } from "../monitor.ts";
import { checkFolder } from "../output/folder.ts";
import { writeResults } from "../output/results.ts";
import type { Summary } from "../output/summary.ts";
import { readOverrides } from "../overrides/file.ts";
import { harvestSites, leftovers, type PipelineOptions } from "../pipeline.ts";
import type { Schema } from "../repair/model.ts";
import { crawlUrls } from "../url-inputs.ts";

export interface RunOptions extends PipelineOptions, LearnOptions, IntegrationOptions {
  /** The columns wanted, or their file, in the form that `repair` takes. By default, those that the sites share. */
  schema?: string | Schema;
}

const NEEDED = "sitefuse needs at least two pages of one template, with different content";

/**
 * Learns a wrapper for each site, and writes one table of what they all say.
 *
 * @example
 * const { entities, attributes } = await run({ inputs: ["pages"], out: "out" });
 */
export async function run(given: RunOptions): Promise<Summary> {
  const { options, warnings } = keepingWarnings(given);
  await checkFolder(options.out);
  const overrides = readOverrides(options.overrides);
  const withLocales = readLocales(options);
  const schema = options.schema && (await import("../repair/input.ts")).readSchema(options.schema);
  const learning = { records: options.records, rules: options.rules, rivals: options.refine !== false };
  const inputs = await crawlUrls(options);
  const sites = await findSites({ ...options, ...inputs });
  const all = await harvestSites(sites, options, (runner) =>
    Promise.all(sites.map((site) => learnSite(site, learning, runner))),
  );
  const harvests = withRecords(all, options);
  const found = integrate(withLocales(harvests.map(({ site }) => site)), { ...options, overrides });
  const { integration, files } = schema
    ? await (await import("../run-schema.ts")).withSchema(found, schema, { ...options, overrides })
    : { integration: found, files: {} };
  for (const warning of integration.warnings) given.onWarning?.(warning);
  const wrappers = integration.sites.map(({ name, fields }, at) =>
    withHealth(wrapperOf(name, harvests[at].draft, fields), harvests[at], fields),
  );
  const origin = { command: "run", options: { ...given, ...inputs } } as const;
  return writeResults(options.out, { integration, files, wrappers, ...leftovers(all), warnings, origin }, options);
}

function withRecords(harvests: Harvest[], { onWarning }: Monitor): Harvest[] {
  const empty = harvests.filter(({ site }) => site.records.length === 0).map(({ site }) => site.name);
  if (empty.length === harvests.length) throw new InputError(`no records in ${empty.join(", ")}: ${NEEDED}`);
  for (const name of empty) onWarning?.(`${name}: no records, so the site is left out: ${NEEDED}`);
  return harvests.filter(({ site }) => site.records.length > 0);
}
