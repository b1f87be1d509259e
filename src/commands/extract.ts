import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { count } from "../core/collections.ts";
import { InputError } from "../core/errors.ts";
import { lazily } from "../core/lazily.ts";
import { keepingWarnings } from "../core/monitor.ts";
import { stageOptions } from "../core/tasks.ts";
import { integrate } from "../integrate/integrate.ts";
import { readLocales } from "../integrate/match/locale.ts";
import type { RecordRef } from "../integrate/model.ts";
import { checkDatabase } from "../io/database/sync/sync.ts";
import { driftWarnings } from "../io/output/drift.ts";
import { type Files, type OutputFolder, recoverFolder, withFolder } from "../io/output/folder.ts";
import { readLinkModel } from "../io/output/link-model.ts";
import { CORRECTIONS } from "../io/output/manifest.ts";
import type { Results } from "../io/output/model.ts";
import { standingDoubts } from "../io/output/past/doubts.ts";
import { EarlierFolder } from "../io/output/past/earlier.ts";
import type { Purpose } from "../io/output/replace/ownership.ts";
import { writeResults } from "../io/output/results.ts";
import { type FolderSchema, fixedIn } from "../io/output/schema.ts";
import type { Summary } from "../io/output/summary.ts";
import { pairSites, readLearned } from "../io/output/wrappers.ts";
import { readInputs } from "../io/pages/sites.ts";
import type { EarlierSite } from "../maintain/drift/model.ts";
import { earlierEntity } from "../maintain/drift/recognise.ts";
import { type DriftSummary, driftSummary } from "../maintain/update/summary.ts";
import { type Watched, watchSites } from "../runtime/sites/watch.ts";
import { withWorkers } from "../runtime/workers.ts";
import type { Site } from "../wrapper/site.ts";
import { compareWithPast } from "./stages/compare.ts";
import { editedWrappers, overridesFor, withNewExamples } from "./stages/corrections.ts";
import { leftovers } from "./stages/harvests.ts";
import { callOf, harvestSites, type PipelineOptions } from "./stages/pipeline.ts";
import { crawlUrls } from "./stages/url-inputs.ts";
import { withoutRefused } from "./teach/kinds.ts";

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
  await checkDatabase(options);
  const learned = await readLearned(options.from);
  // A wrapper file that is named outright outranks the folder's own.
  const edited = editedWrappers(folder, learned.schema ? learned.wrappers.map(({ site }) => site) : [], options);
  const before = learned.wrappers.map((wrapper) => edited.get(wrapper.site) ?? wrapper);
  const source = learned.schema && new EarlierFolder(options.from, learned.schema, before);
  const { schema, missing } = source ?? {};
  if (missing)
    options.onWarning?.(`${options.from} has no ${missing}, so entities get new ids and changes.csv is not written`);
  // The earlier records are read while the threads start.
  const readEarlier = lazily(() => ({ earlier: missing ? undefined : source?.sites() }));
  const linkModel = schema && readLinkModel(options.from);
  const inputs = await crawlUrls(options);
  const input = await readInputs({ ...options, ...inputs });
  const paired = pairSites(input.sites, before, options);
  const known = { wrappers: before, attributes: schema && fixedIn(schema) };
  const { wrappers, attributes, changed, examples } = await withNewExamples(
    [options.from, options.out],
    known,
    paired,
    options,
  );
  const sites = paired.map((site) => ({
    ...withoutRefused(site, examples),
    wrapper: wrappers[before.indexOf(site.wrapper)],
  }));
  const harvests = await harvestSites(sites, options, (runner) =>
    watchSites(sites, { ...readEarlier(), heal: options.heal, schema, retaught: changed }, runner),
  );
  const { earlier } = readEarlier();
  const found = harvests.map(({ site }) => site);
  if (folder.manifest?.job === "run" && schema && !options.force) {
    checkNoLoss(folder.name, schema, found);
    folder.job = "run";
  }
  const drift = harvests.flatMap((harvest) => harvest.drift);
  for (const warning of driftWarnings(drift, "stays empty")) given.onWarning?.(warning);
  const earlierId = ({ site, row }: RecordRef): string | undefined => earlierEntity(harvests[site].past, row);
  const integration = await withWorkers(found, options, (workers) =>
    integrate(withLocales(found), {
      ...stageOptions({ ...options, workers }),
      refine: false,
      overrides,
      fixed: attributes,
      linkModel,
      earlierId,
    }),
  );
  for (const warning of integration.warnings) given.onWarning?.(warning);
  const comparison =
    source &&
    earlier &&
    compareWithPast(integration, harvests, {
      folder: source,
      sites: earlier,
      earlierId,
      unread: unread(earlier, harvests),
    });
  const after = wrappers.map((wrapper) => harvests.find(({ site }) => site.name === wrapper.site)?.wrapper ?? wrapper);
  const now = { integration, wrappers: after, ...leftovers(harvests) };
  if (source) integration.doubts.push(...standingDoubts(source, earlier ?? [], { ...now, examples }));
  const results: Results = {
    ...now,
    unread: input.unread,
    warnings,
    edited,
    overrides,
    drift,
    comparison,
    earlierSchema: schema,
    files: correctionsToCarry(options),
    origin: callOf("extract", given, inputs),
  };
  return { ...(await writeResults(folder, results, options)), ...driftSummary(drift, comparison?.counts) };
}

/** The earlier sites that were not given, or of which every field has drifted. */
function unread(earlier: EarlierSite[], harvests: Watched[]): Set<string> {
  const read = harvests.filter(
    ({ site, drift }) => count(drift, ({ outcome }) => outcome !== "healed") < site.fields.length,
  );
  return new Set(earlier.flatMap(({ name }) => (read.some(({ site }) => site.name === name) ? [] : name)));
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
