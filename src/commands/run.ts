import { keepingWarnings } from "../core/monitor.ts";
import type { Schema } from "../core/schema.ts";
import type { IntegrationOptions } from "../integrate/integrate.ts";
import { readLocales } from "../integrate/match/locale.ts";
import { checkFolder } from "../io/output/folder.ts";
import { writeResults } from "../io/output/results.ts";
import type { Summary } from "../io/output/summary.ts";
import { readOverrides } from "../io/overrides.ts";
import { findSites } from "../io/pages/sites.ts";
import type { LearnOptions } from "../learn/draft.ts";
import { learnSite } from "../runtime/harvest.ts";
import { assemble } from "./stages/assemble.ts";
import { leftovers, withRecords } from "./stages/harvests.ts";
import { harvestSites, type PipelineOptions } from "./stages/pipeline.ts";
import { crawlUrls } from "./stages/url-inputs.ts";

export interface RunOptions extends PipelineOptions, LearnOptions, IntegrationOptions {
  /** The columns wanted, or their file, in the form that `repair` takes. By default, those that the sites share. */
  schema?: string | Schema;
}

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
  readLocales(options);
  const schema = options.schema ? (await import("./repair/input.ts")).readSchema(options.schema) : undefined;
  const learning = { records: options.records, rules: options.rules, rivals: options.refine !== false };
  const inputs = await crawlUrls(options);
  const sites = await findSites({ ...options, ...inputs });
  const all = await harvestSites(sites, options, (runner) =>
    Promise.all(sites.map((site) => learnSite(site, learning, runner))),
  );
  const assembled = await assemble(withRecords(all, options), { ...options, schema, overrides });
  for (const warning of assembled.integration.warnings) given.onWarning?.(warning);
  const origin = { command: "run", options: { ...given, ...inputs } } as const;
  return writeResults(options.out, { ...assembled, ...leftovers(all), warnings, origin }, options);
}
