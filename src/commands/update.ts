import { InputError } from "../core/errors.ts";
import { keepingWarnings } from "../core/monitor.ts";
import { readLocales } from "../integrate/match/locale.ts";
import { checkDatabase } from "../io/database/sync/sync.ts";
import { type OutputFolder, withFolder } from "../io/output/folder.ts";
import { EarlierFolder } from "../io/output/past/earlier.ts";
import { basisOf, readStore } from "../io/output/past/store.ts";
import { readSchema } from "../io/output/read.ts";
import { writeResults } from "../io/output/results.ts";
import { readLearned } from "../io/output/wrappers.ts";
import { driftSummary } from "../maintain/update/summary.ts";
import type { Wrapper } from "../wrapper/model.ts";
import type { ExtractSummary } from "./extract.ts";
import { editedWrappers, overridesFor, savedExamples } from "./stages/corrections.ts";
import { leftovers } from "./stages/harvests.ts";
import { callOf, type PipelineOptions } from "./stages/pipeline.ts";
import { crawlAgain } from "./stages/url-inputs.ts";
import { readBatch } from "./update/batch.ts";
import { merge } from "./update/merge.ts";
import { fitsStore } from "./update/part.ts";
import { joinUrls, settingsOf, urlsOf } from "./update/settings.ts";

export interface UpdateOptions extends PipelineOptions {
  /** The sites given are whole: a page that they lack is gone. */
  complete?: boolean;
  /** Learns the new template of a site that has drifted, and carries its columns over. */
  heal?: boolean;
  /** Without inputs, the URLs that the folder was made from are crawled again, unless this is false. */
  recrawl?: boolean;
}

export type UpdateSummary = ExtractSummary;

/**
 * Brings new or changed pages into the output folder `out`, in place. Its other records stay.
 *
 * @example
 * const { changes, drifted } = await update({ out: "out", inputs: ["this-week"] });
 */
export function update(options: UpdateOptions): Promise<UpdateSummary> {
  return withFolder(options, { job: "update", continues: ["run", "extract"] }, (folder) =>
    updateFolder(folder, options),
  );
}

async function updateFolder(folder: OutputFolder, given: UpdateOptions): Promise<UpdateSummary> {
  const { earlier, wrappers } = await openEarlier(folder, given);
  const settings = settingsOf(folder, given);
  const urls = urlsOf(folder, earlier);
  const hasInputs = (given.inputs?.length ?? 0) + Object.keys(given.sites ?? {}).length > 0;
  const recrawled = !hasInputs && given.recrawl !== false && urls;
  const stated = { ...given, ...settings, ...recrawled };
  const { options, warnings } = keepingWarnings(stated);
  const overrides = overridesFor([folder.name], options.overrides);
  const isCorrected = overrides || savedExamples([folder.name]).length > 0;
  if (!hasInputs && !urls && !isCorrected && !given.database && !given.format)
    throw new InputError(`give the new pages: ${folder.name} was not made from URLs that could be crawled again`);
  readLocales(options);
  const schema = options.schema ? (await import("./repair/input.ts")).readSchema(options.schema) : undefined;
  await checkDatabase(options);
  const edited = editedWrappers(
    folder,
    wrappers.map(({ site }) => site),
    {},
  );
  const before = wrappers.map((wrapper) => edited.get(wrapper.site) ?? wrapper);

  const known = recrawled ? Array.from(earlier.records(), ([site, { page }]) => ({ site, page })) : [];
  const { inputs, failedSites: unreached } = await crawlAgain(options, known);
  const batch = await readBatch(earlier, before, { ...options, ...inputs });
  for (const { site, failure } of batch.newcomers) {
    const fate =
      site.records.length > 0
        ? "is a new site"
        : "is a new site, and is left out: it takes two pages of one template to learn it";
    if (!failure) options.onWarning?.(`${site.name} ${fate}`);
  }
  const after = batch.wrappers.map(
    (wrapper) => batch.known.find(({ site }) => site.name === wrapper.site)?.wrapper ?? wrapper,
  );
  const stored = options.ids || given.locale ? undefined : readStore(folder);
  const store = stored?.basis === basisOf(after, overrides) && fitsStore(stored, earlier, batch) ? stored : undefined;
  const results = await merge(earlier, after, batch, { ...options, schema, overrides, store });
  for (const warning of results.integration.warnings) given.onWarning?.(warning);

  const drift = batch.known.flatMap((harvest) => harvest.drift);
  const { failedSites: unreadable = [] } = leftovers([...batch.known, ...batch.newcomers]);
  const failedSites = [...new Set([...unreached, ...unreadable])];
  // Without pages of its own, an update leaves the workbench those of the command before.
  const { inputs: lastInputs, sites } = folder.manifest?.origin?.options ?? {};
  const isGiven = (inputs.inputs?.length ?? 0) + Object.keys(inputs.sites ?? {}).length > 0;
  const call = callOf("update", stated, isGiven ? inputs : {});
  const origin = {
    ...call,
    options: { ...call.options, ...(!isGiven && { inputs: lastInputs, sites }), schema },
    urls: joinUrls(urls, call.urls),
  };
  const summary = await writeResults(
    folder,
    { ...results, drift, failedSites, unread: batch.unread, warnings, edited, overrides, origin },
    options,
  );
  return { ...summary, ...driftSummary(drift, results.comparison?.counts) };
}

/** Throws unless the folder has all that an update builds on. */
async function openEarlier(
  folder: OutputFolder,
  { force }: UpdateOptions,
): Promise<{ earlier: EarlierFolder; wrappers: Wrapper[] }> {
  const { name } = folder;
  const { wrappers } = await readLearned(name);
  const earlier = new EarlierFolder(name, await readSchema(name), wrappers);
  const { missing, recordFiles, schema } = earlier;
  if (missing) throw new InputError(`${earlier.at(missing)} is missing, and an update builds on it`);
  const bare = schema.sites.find((site) => wrappers.every((wrapper) => wrapper.site !== site.name));
  if (bare) throw new InputError(`${earlier.at(`wrappers/${bare.file}.json`)} is missing, and an update needs it`);
  // A spreadsheet that saves a table may change any cell of it, such as 007 to 7.
  const changed = !force && folder.manifest?.version === 2 && recordFiles.find((file) => folder.isEdited(file));
  if (changed) {
    throw new InputError(
      `${earlier.at(changed)} was edited, and an update builds on it; put it back and correct values in overrides.json, ` +
        "or add --force to go on from the site's tables as they are",
    );
  }
  return { earlier, wrappers };
}
