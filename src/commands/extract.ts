import { findSites } from "../input/sites.ts";
import { pairSites, readLearned } from "../input/wrappers.ts";
import { integrate } from "../integrate.ts";
import { extractSite } from "../jobs/harvest.ts";
import { checkFolder } from "../output/folder.ts";
import { writeResults } from "../output/results.ts";
import type { Summary } from "../output/summary.ts";
import { harvestSites, keepingWarnings, leftovers, type PipelineOptions } from "../pipeline.ts";
import { crawlUrls } from "../url-inputs.ts";

export interface ExtractOptions extends PipelineOptions {
  /** The output folder of an earlier run, or one wrapper file. */
  from: string;
}

/**
 * Applies wrappers that exist to new pages. The columns stay as they were.
 *
 * @example
 * const { records } = await extract({ from: "out", inputs: ["new-pages"], out: "out-2" });
 */
export async function extract(given: ExtractOptions): Promise<Summary> {
  const { options, warnings } = keepingWarnings(given);
  await checkFolder(options.out);
  const { wrappers, schema } = await readLearned(options.from);
  const inputs = await crawlUrls(options);
  const sites = pairSites(await findSites({ ...options, ...inputs }), wrappers, options);
  const harvests = await harvestSites(sites, options, (site, runner) => extractSite(site, site.wrapper, runner));
  const integration = integrate(
    harvests.map(({ site }) => site),
    {
      refine: false,
      fixed: schema?.attributes.map((attribute) => ({ ...attribute, unit: attribute.unit ?? undefined })),
    },
  );
  const origin = { command: "extract", options: { ...given, ...inputs } } as const;
  return writeResults(options.out, { integration, wrappers, ...leftovers(harvests), warnings, origin }, options);
}
