import { groupBy } from "../../core/collections.ts";
import { printWrapper } from "../../wrapper/file.ts";
import { csvLines } from "./csv.ts";
import { describePackage } from "./datapackage.ts";
import { exportTables } from "./exports/index.ts";
import { typeTable } from "./exports/typed.ts";
import { fileStems } from "./file-names.ts";
import { type Files, jsonText, type OutputFolder } from "./folder.ts";
import type { OutputOptions, Results } from "./model.ts";
import { originOf } from "./origin.ts";
import { printReport } from "./report/report.ts";
import { describeSchema, withAbsentSites } from "./schema.ts";
import { allWarnings, type Summary, summarise } from "./summary.ts";
import { doubtTable, listTables, mainTables, siteTable, strayTable } from "./tables.ts";

/** Writes the output folder of `run`, `extract` or `fuse`. */
export async function writeResults(folder: OutputFolder, results: Results, options: OutputOptions): Promise<Summary> {
  const { integration, wrappers = [], lists = [], strays = [], origin, earlierSchema } = results;
  const stems = fileStems([
    ...integration.sites.map(({ name }) => name),
    ...[...wrappers, ...lists].map(({ site }) => site),
  ]);
  const stemOf = (site: string): string => stems.get(site) ?? site;
  const childTables = [...groupBy(lists, ({ site }) => site)].flatMap(([site, own]) => listTables(own, stemOf(site)));
  const exported = [...mainTables(integration), ...childTables].map(typeTable);
  const others = integration.sites.map((site) => siteTable(site, stemOf(site.name)));
  others.push(doubtTable(integration.doubts));
  if (strays.length > 0) others.push(strayTable(strays));
  const tables = [...exported, ...others.map(typeTable)];
  const schema = describeSchema(integration, stems);
  const summary = summarise(folder.name, results);

  const files: Files = {
    ...results.files,
    ...(await exportTables(exported, options.format ?? [], options)),
    "schema.json": jsonText(earlierSchema ? withAbsentSites(schema, earlierSchema) : schema),
    "datapackage.json": jsonText(describePackage(tables)),
    "report.html": printReport(results, schema, summary),
  };
  for (const { name, columns, rows } of tables) {
    const header = columns.map((column) => column.name);
    files[`${name}.csv`] = csvLines(header, rows(), options);
  }
  const wrapperFile = (site: string): string => `wrappers/${stemOf(site)}.json`;
  for (const wrapper of wrappers)
    if (wrapper !== results.edited?.get(wrapper.site)) files[wrapperFile(wrapper.site)] = printWrapper(wrapper);
  await folder.write(files, {
    edited: [...(results.edited?.keys() ?? [])].map(wrapperFile),
    origin: origin && originOf(origin, folder.path, allWarnings(results)),
  });
  return summary;
}
