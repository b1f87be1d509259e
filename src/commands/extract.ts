import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { keepingWarnings } from "../core/monitor.ts";
import { integrate } from "../integrate/integrate.ts";
import { readLocales } from "../integrate/match/locale.ts";
import { driftFiles, driftSections, driftWarnings } from "../io/output/drift.ts";
import { readEarlier } from "../io/output/earlier.ts";
import { type Files, type OutputFolder, recoverFolder, withFolder } from "../io/output/folder.ts";
import { CORRECTIONS } from "../io/output/manifest.ts";
import type { Results } from "../io/output/model.ts";
import type { Purpose } from "../io/output/replace/ownership.ts";
import { writeResults } from "../io/output/results.ts";
import type { FolderSchema } from "../io/output/schema.ts";
import type { Summary } from "../io/output/summary.ts";
import { pairSites, readLearned } from "../io/output/wrappers.ts";
import { findSites } from "../io/pages/sites.ts";
import { findChanges } from "../maintain/drift/changes.ts";
import { earlierEntity } from "../maintain/drift/recognise.ts";
import { type DriftSummary, driftSummary } from "../maintain/drift/summary.ts";
import { watchSites } from "../runtime/watch.ts";
import type { Site } from "../wrapper/site.ts";
import { editedWrappers, overridesFor } from "./stages/corrections.ts";
import { leftovers } from "./stages/harvests.ts";
import { callOf, harvestSites, type PipelineOptions } from "./stages/pipeline.ts";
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
export async function extract(options: ExtractOptions): Promise<ExtractSummary> {
  const { from, out } = options;
  await recoverFolder(from, options);
  const inPlace = existsSync(from) && existsSync(out) && realpathSync(from) === realpathSync(out);
  const purpose: Purpose = { job: "extract", continues: inPlace ? ["run"] : [], inputs: [from] };
  return withFolder(options, purpose, (folder) => extractInto(folder, options));
}

async function extractInto(folder: OutputFolder, given: ExtractOptions): Promise<ExtractSummary> {
  const { options, warnings } = keepingWarnings(given);
  const overrides = overridesFor([options.from, options.out], options.overrides);
  const withLocales = readLocales(options);
  const { schema, ...learned } = await readLearned(options.from);
  // A wrapper file that is named outright outranks the folder's own.
  const edited = editedWrappers(folder, schema ? learned.wrappers.map(({ site }) => site) : [], options);
  const wrappers = learned.wrappers.map((wrapper) => edited.get(wrapper.site) ?? wrapper);
  const inputs = await crawlUrls(options);
  const sites = pairSites(await findSites({ ...options, ...inputs }), wrappers, options);
  const earlier = schema && (await readEarlier(options.from, schema, options));
  const harvests = await harvestSites(sites, options, (runner) =>
    watchSites(sites, { heal: options.heal, earlier, schema }, runner),
  );
  if (folder.manifest?.job === "run" && schema && !options.force) {
    checkNoLoss(
      folder.name,
      schema,
      harvests.map(({ site }) => site),
    );
    folder.job = "run";
  }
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
    edited,
    earlierSchema: schema,
    files: { ...driftFiles(drift, changes, options), ...correctionsToCarry(options) },
    sections: driftSections(drift, changes),
    origin: callOf("extract", given, inputs),
  };
  return { ...(await writeResults(folder, results, options)), ...driftSummary(drift, changes) };
}

/** Extracting into the run's own folder refreshes it. Given only a part of its pages, it would destroy the rest. */
function checkNoLoss(out: string, schema: FolderSchema, sites: Site[]): void {
  const lost = schema.sites.filter(
    ({ name, records }) => (sites.find((site) => site.name === name)?.records.length ?? 0) <= records / 2,
  );
  if (lost.length === 0) return;
  throw new InputError(
    `${out} would lose most of its records from ${lost.map(({ name }) => name).join(", ")}; ` +
      "add to them with sitefuse update, give -o another folder, or add --force",
  );
}

/** The corrections of the earlier folder go with its wrappers, so that they reach the extract after this one. */
function correctionsToCarry({ from, out }: ExtractOptions): Files {
  const carried = CORRECTIONS.filter((name) => existsSync(join(from, name)) && !existsSync(join(out, name)));
  return Object.fromEntries(carried.map((name) => [name, readFileSync(join(from, name))]));
}
