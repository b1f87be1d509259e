import { keepingWarnings } from "../core/monitor.ts";
import { integrate } from "../integrate/integrate.ts";
import { readLocales } from "../integrate/match/locale.ts";
import { driftFiles, driftSections, driftWarnings } from "../io/output/drift.ts";
import { readEarlier } from "../io/output/earlier.ts";
import { checkFolder } from "../io/output/folder.ts";
import type { Results } from "../io/output/model.ts";
import { writeResults } from "../io/output/results.ts";
import type { Summary } from "../io/output/summary.ts";
import { pairSites, readLearned } from "../io/output/wrappers.ts";
import { readOverrides } from "../io/overrides.ts";
import { findSites } from "../io/pages/sites.ts";
import { findChanges } from "../maintain/drift/changes.ts";
import { earlierEntity } from "../maintain/drift/recognise.ts";
import { type DriftSummary, driftSummary } from "../maintain/drift/summary.ts";
import { watchSites } from "../runtime/watch.ts";
import { leftovers } from "./stages/harvests.ts";
import { harvestSites, type PipelineOptions } from "./stages/pipeline.ts";
import { crawlUrls } from "./stages/url-inputs.ts";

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
