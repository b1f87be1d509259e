import { groupBy } from "../collections.ts";
import { csvLines } from "./csv.ts";
import { fileStems } from "./file-names.ts";
import { type Files, jsonText, writeFolder } from "./folder.ts";
import type { OutputOptions, Results } from "./model.ts";
import { ORIGIN_FILE, printOrigin } from "./origin.ts";
import { describeSchema } from "./schema.ts";
import { allWarnings, type Summary, summarise } from "./summary.ts";
import { listTables, mainTables, siteTable } from "./tables.ts";

/** Writes the output folder of `run`, `extract` or `fuse`. */
export async function writeResults(out: string, results: Results, options: OutputOptions = {}): Promise<Summary> {
  const { integration, wrappers = [], lists = [], origin } = results;
  const stems = fileStems([...integration.sites.map(({ name }) => name), ...wrappers.map(({ site }) => site)]);
  const listsBySite = groupBy(lists, ({ site }) => site);
  const main = mainTables(integration);
  const perSite = integration.sites.flatMap((site) => {
    const stem = stems.get(site.name) ?? site.name;
    return [siteTable(site, stem), ...listTables(listsBySite.get(site.name) ?? [], stem)];
  });

  const files: Files = { ...results.files };
  for (const { name, columns, rows } of [...main, ...perSite]) {
    const header = columns.map((column) => column.name);
    files[`${name}.csv`] = csvLines(header, rows(), options);
  }
  for (const wrapper of wrappers) files[`wrappers/${stems.get(wrapper.site)}.json`] = jsonText(wrapper);
  files["schema.json"] = jsonText(describeSchema(integration, stems));
  if (origin) files[ORIGIN_FILE] = printOrigin(origin, allWarnings(results));
  await writeFolder(out, files, options);
  return summarise(out, results);
}
