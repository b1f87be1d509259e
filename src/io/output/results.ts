import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../core/collections.ts";
import { tableDoubts, withDoubts } from "../../integrate/doubts.ts";
import { CHANGE_COLUMNS, type Change } from "../../maintain/update/feed.ts";
import { printWrapper } from "../../wrapper/file.ts";
import { syncDatabase } from "../database/sync/sync.ts";
import { type CsvOptions, csvBlocks } from "./csv.ts";
import { describePackage } from "./datapackage.ts";
import { driftFile } from "./drift.ts";
import { exportTables } from "./exports/index.ts";
import { type TypedTable, typeTable } from "./exports/typed.ts";
import { fileStems } from "./file-names.ts";
import { type Files, jsonText, type OutputFolder } from "./folder.ts";
import { LINK_MODEL_FILE } from "./link-model.ts";
import type { OutputOptions, Results } from "./model.ts";
import { originOf } from "./origin.ts";
import { doubtsFile } from "./past/doubts.ts";
import { HISTORY_FILE } from "./past/history.ts";
import { storeFiles } from "./past/store.ts";
import { shareFile } from "./replace/ownership.ts";
import { printReport } from "./report/report.ts";
import { describeSchema, withAbsentSites } from "./schema.ts";
import { allWarnings, type Summary, summarise } from "./summary.ts";
import { doubtTable, listTables, mainTables, type OutputTable, siteTable, strayTable } from "./tables.ts";

/** Writes the output folder of `run`, `extract`, `update` or `fuse`, and the database if there is one. */
export async function writeResults(folder: OutputFolder, given: Results, options: OutputOptions): Promise<Summary> {
  const ofTable = given.part?.doubts ?? tableDoubts(given.integration);
  const results = { ...given, integration: withDoubts(given.integration, ofTable) };
  const { integration, wrappers = [], lists = [], strays = [], origin, earlierSchema, comparison, part } = results;
  const stems = fileStems([
    ...integration.sites.map(({ name }) => name),
    ...[...wrappers, ...lists].map(({ site }) => site),
  ]);
  const stemOf = (site: string): string => stems.get(site) ?? site;
  const whole = (table: OutputTable): TypedTable => typeTable(part?.remainder.table(table) ?? table);
  const childTables = [...groupBy(lists, ({ site }) => site)].flatMap(([site, own]) => listTables(own, stemOf(site)));
  const exported = [...mainTables(integration), ...childTables].map(whole);
  const doubts = whole(doubtTable(integration.doubts));
  const tables = [
    ...exported,
    ...integration.sites.map((site) => whole(siteTable(site, stemOf(site.name)))),
    doubts,
    ...(strays.length > 0 ? [whole(strayTable(strays))] : []),
  ];
  const feed = comparison ? [changeTable(comparison.changes)] : [];
  const [described, counted] = [describeSchema(integration, stems), summarise(folder.name, results)];
  const [schema, summary] = [
    part?.remainder.schema(described) ?? described,
    part?.remainder.summary(counted) ?? counted,
  ];

  const files: Files = {
    ...results.files,
    ...(results.drift && driftFile(results.drift)),
    ...historyFile(folder, results, options),
    ...(wrappers.length > 0 && { ...storeFiles(results), ...doubtsFile({ ...given, wrappers }, ofTable) }),
    ...(await exportTables(exported, options.format ?? [], options)),
    "schema.json": jsonText(earlierSchema ? withAbsentSites(schema, earlierSchema) : schema),
    [LINK_MODEL_FILE]: jsonText(integration.linkModel),
    "datapackage.json": jsonText(describePackage(tables)),
    "report.html": printReport(results, schema, summary),
  };
  for (const table of [...tables, ...feed]) files[`${table.name}.csv`] = csvOf(table, options);
  const wrapperFile = (site: string): string => `wrappers/${stemOf(site)}.json`;
  for (const wrapper of wrappers)
    if (wrapper !== results.edited?.get(wrapper.site)) files[wrapperFile(wrapper.site)] = printWrapper(wrapper);
  const past = comparison ? [...feed, comparison.history] : [];
  await folder.write(files, {
    edited: [...(results.edited?.keys() ?? [])].map(wrapperFile),
    origin: origin && originOf(origin, folder.path, allWarnings(results)),
    beforeSwap:
      options.database === undefined
        ? undefined
        : () => syncDatabase([...exported, doubts, ...past.map(typeTable)], options),
  });
  return summary;
}

export function csvOf({ columns, rows }: OutputTable, options: CsvOptions, separator?: "\t"): Iterable<Buffer> {
  return csvBlocks(
    columns.map(({ name }) => name),
    rows(),
    options,
    separator,
  );
}

export function changeTable(changes: Change[]): OutputTable {
  function* rows(): Generator<string[]> {
    for (const { change, entity, name, site, attribute = "", before = "", after = "" } of changes)
      yield [change, entity, name, site, attribute, before, after];
  }
  return { name: "changes", columns: CHANGE_COLUMNS.map((name) => ({ name, type: "text" })), rows };
}

/** No pages can bring a history back, so a command that adds nothing to it leaves it. */
function historyFile({ path, manifest }: OutputFolder, { comparison }: Results, options: CsvOptions): Files {
  if (comparison) return { [HISTORY_FILE]: csvOf(comparison.history, options, "\t") };
  const held = join(path, HISTORY_FILE);
  return manifest?.files.has(HISTORY_FILE) && existsSync(held)
    ? { [HISTORY_FILE]: async (to) => shareFile(held, to) }
    : {};
}
