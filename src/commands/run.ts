import { InputError } from "../core/errors.ts";
import { keepingWarnings } from "../core/monitor.ts";
import type { Schema } from "../core/schema.ts";
import type { IntegrationOptions } from "../integrate/integrate.ts";
import { readLocales } from "../integrate/match/locale.ts";
import { checkDatabase } from "../io/database/sync/sync.ts";
import { type OutputFolder, withFolder } from "../io/output/folder.ts";
import { writeResults } from "../io/output/results.ts";
import type { Summary } from "../io/output/summary.ts";
import type { SitePages } from "../io/pages/model.ts";
import { readInputs } from "../io/pages/sites.ts";
import type { LearnOptions } from "../learn/draft.ts";
import { draftOf } from "../learn/drafts.ts";
import { applyDraft } from "../runtime/sites/harvest.ts";
import { withWorkers } from "../runtime/workers.ts";
import type { Wrapper } from "../wrapper/model.ts";
import { assemble } from "./stages/assemble.ts";
import { editedWrappers, overridesFor, savedExamples } from "./stages/corrections.ts";
import { leftovers, withRecords } from "./stages/harvests.ts";
import { callOf, harvestSites, type PipelineOptions, rereading } from "./stages/pipeline.ts";
import { checkRecords, type RecordsOption, recordsFor } from "./stages/records-option.ts";
import { crawlUrls } from "./stages/url-inputs.ts";
import { learnTaught, withoutRefused } from "./teach/kinds.ts";
import type { Renewal } from "./teach/renew.ts";
import type { Syllabus } from "./teach/table.ts";

export interface RunOptions extends PipelineOptions, Omit<LearnOptions, "records">, IntegrationOptions {
  /** Whether a page holds one record or many: for all the sites, or by site. By default the pages decide. */
  records?: RecordsOption;
  /** The columns wanted, or their file, in the form that `repair` takes. By default, those that the sites share. */
  schema?: string | Schema;
  /** In place of a schema: each is `NAME` or `NAME:TYPE`, and a list ends in `[]`. A string is split at commas. */
  columns?: string | string[];
  /** A table of right values for a few pages: see docs/teaching.md. Without a schema, its columns are the ones wanted. */
  examples?: string;
}

/**
 * Learns a wrapper for each site, and writes one table of what they all say.
 *
 * @example
 * const { entities, attributes } = await run({ inputs: ["pages"], out: "out" });
 */
export function run(options: RunOptions): Promise<Summary> {
  return withFolder(options, { job: "run" }, (folder) => runInto(folder, options));
}

async function runInto(folder: OutputFolder, given: RunOptions): Promise<Summary> {
  const { options, warnings } = keepingWarnings(given);
  const overrides = overridesFor([options.out], options.overrides);
  readLocales(options);
  await checkDatabase(options);
  const syllabus = await syllabusFor(options);
  const { schema } = syllabus;
  const learning = { rules: options.rules, rivals: options.refine !== false, schema };
  const inputs = await crawlUrls(options);
  const { sites, unread } = await readInputs({ ...options, ...inputs });
  const names = sites.map(({ name }) => name);
  const edited = editedWrappers(folder, names, options);
  checkRecords(options.records, names);
  const { examples, restore } = await examplesFor(syllabus, sites, options);
  const all = await harvestSites(sites, options, async (runner) => {
    const fresh = sites
      .filter(({ name }) => !edited.has(name))
      .map((site) => ({ ...site, options: { ...learning, records: recordsFor(site.name, options.records) } }));
    const applied = sites.flatMap((site) => {
      const wrapper = edited.get(site.name);
      return wrapper ? applyDraft(withoutRefused(site, examples), draftOf(wrapper), runner) : [];
    });
    const harvests = (await Promise.all([learnTaught(fresh, examples, runner, schema), ...applied])).flat();
    return harvests.sort((a, b) => names.indexOf(a.site.name) - names.indexOf(b.site.name));
  });
  const harvests = withRecords(all, options);
  const assembled = await withWorkers(
    harvests.map(({ site }) => site),
    options,
    (workers) => {
      const settings = { ...options, schema, overrides, workers };
      if (examples.length === 0) return assemble(harvests, settings);
      return rereading(sites, options, (runner) =>
        assemble(harvests, { ...settings, teaching: { examples, guessed: syllabus.guessed, pages: sites, runner } }),
      );
    },
  );
  for (const warning of assembled.integration.warnings) given.onWarning?.(warning);
  const wrappers = assembled.wrappers.map((wrapper) => edited.get(wrapper.site) ?? restore(wrapper));
  const origin = callOf("run", given, { ...inputs, ...(schema && { schema, columns: undefined }) });
  return writeResults(
    folder,
    { ...assembled, ...leftovers(all), unread, wrappers, edited, overrides, warnings, origin },
    options,
  );
}

async function syllabusFor(options: RunOptions): Promise<Syllabus> {
  const [schema, saved] = [await schemaOf(options), savedExamples([options.out])];
  if (saved.length === 0 && options.examples === undefined) return { schema, examples: [] };
  return (await import("./teach/table.ts")).readSyllabus(saved, options.examples, schema, options);
}

async function examplesFor({ examples }: Syllabus, sites: SitePages[], options: RunOptions): Promise<Renewal> {
  if (examples.length === 0) return { examples, restore: (wrapper) => wrapper };
  const [{ examplesOn }, { renewExamples }] = await Promise.all([
    import("./teach/table.ts"),
    import("./teach/renew.ts"),
  ]);
  const renewal = options.force
    ? { examples, restore: (wrapper: Wrapper) => wrapper }
    : await renewExamples(examples, sites, options.out, options);
  return { ...renewal, examples: examplesOn(renewal.examples, sites, options) };
}

async function schemaOf({ schema, columns }: RunOptions): Promise<Schema | undefined> {
  if (columns === undefined) return schema ? (await import("./repair/input.ts")).readSchema(schema) : undefined;
  if (schema) throw new InputError("give either --schema or --columns, not both");
  return (await import("./stages/columns-option.ts")).schemaOfColumns(columns);
}
