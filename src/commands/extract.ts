import { findChanges } from "../drift/changes.ts";
import { earlierEntity } from "../drift/recognise.ts";
import { driftFiles, driftSections, driftWarnings } from "../drift/report.ts";
import { type DriftSummary, driftSummary } from "../drift/summary.ts";
import { watchSites } from "../drift/watch.ts";
import { readEarlier } from "../input/earlier.ts";
import { findSites } from "../input/sites.ts";
import { pairSites, readLearned } from "../input/wrappers.ts";
import { integrate } from "../integrate.ts";
import { readLocales } from "../match/locale.ts";
import { keepingWarnings } from "../monitor.ts";
import { checkFolder } from "../output/folder.ts";
import type { Results } from "../output/model.ts";
import { writeResults } from "../output/results.ts";
import type { Summary } from "../output/summary.ts";
import { readOverrides } from "../overrides/file.ts";
import { harvestSites, leftovers, type PipelineOptions } from "../pipeline.ts";
import { crawlUrls } from "../url-inputs.ts";

export interface ExtractOptions extends PipelineOptions {
  /** The output folder of an earlier run, or one wrapper file. */
  from: string;
  /** Learns the new template of a site that has drifted, and carries its columns over. */
  heal?: boolean;
}

export interface ExtractSummary extends Summary, DriftSummary {}

/**
 * Applies wrappers that exist to new pages. The columns stay as they were, and each is checked for drift.
 *
 * @example
 * const { records, drifted } = await extract({ from: "out", inputs: ["new-pages"], out: "out-2" });
 */
export async function extract(given: ExtractOptions): Promise<ExtractSummary> {
  const { options, warnings } = keepingWarnings(given);
  await checkFolder(options.out);
  const overrides = readOverrides(options.overrides);
  const withLocales = readLocales(options);
  const { wrappers, schema } = await readLearned(options.from);
  const inputs = await crawlUrls(options);
  const sites = pairSites(await findSites({ ...options, ...inputs }), wrappers, options);
  const earlier = schema && (await readEarlier(options.from, schema, options));
  const harvests = await harvestSites(sites, options, (runner) =>
    watchSites(sites, { heal: options.heal, earlier, schema }, runner),
  );
  const drift = harvests.flatMap((harvest) => harvest.drift);
  for (const warning of driftWarnings(drift)) given.onWarning?.(warning);
  const integration = integrate(withLocales(harvests.map(({ site }) => site)), {
    refine: false,
    overrides,
    fixed: schema?.attributes.map((attribute) => ({ ...attribute, unit: attribute.unit ?? undefined })),
    earlierId: ({ site, row }) => earlierEntity(harvests[site].past, row),
  });
  for (const warning of integration.warnings) given.onWarning?.(warning);
  const changes =
    earlier &&
    findChanges(
      integration,
      earlier,
      harvests.map(({ past }) => past),
      drift,
    );
  const results: Results = {
    integration,
    wrappers: wrappers.map((wrapper) => harvests.find(({ site }) => site.name === wrapper.site)?.wrapper ?? wrapper),
    ...leftovers(harvests),
    warnings,
    files: driftFiles(drift, changes, options),
    sections: driftSections(drift, changes),
    origin: { command: "extract", options: { ...given, ...inputs } },
  };
  return { ...(await writeResults(options.out, results, options)), ...driftSummary(drift, changes) };
}
