import { join, resolve } from "node:path";
import { count } from "../core/collections.ts";
import { InputError } from "../core/errors.ts";
import type { Schema } from "../core/schema.ts";
import { counted } from "../core/text.ts";
import { checkNewTable, commitTable, isDatabase } from "../io/database/database.ts";
import type { CsvOptions } from "../io/output/csv.ts";
import { type FolderOptions, type OutputFolder, withFolder } from "../io/output/folder.ts";
import type { SitePages } from "../io/pages/model.ts";
import { readUserJson } from "../io/user-file.ts";
import type { FieldRepair, Repair } from "../maintain/repair/model.ts";
import { proposeSchema } from "../maintain/repair/propose/propose.ts";
import { expressionsIn } from "../maintain/repair/record.ts";
import { type PlanOptions, repairTable } from "../maintain/repair/repair.ts";
import { DOUBTFUL_RATE } from "../maintain/repair/tuning.ts";
import { onThreads } from "../runtime/repair-threads.ts";
import { columnsRead, loadInput, type RepairSource, readSchema } from "./repair/input.ts";
import { keptColumns, repairedTable, repairFiles, wrapperAfter } from "./repair/output.ts";
import { runWrapper, type WrapperFile } from "./repair/scraper.ts";
import { crawlUrls } from "./stages/url-inputs.ts";

export interface RepairOptions extends RepairSource, PlanOptions, CsvOptions, FolderOptions {
  /** The target schema, or its file. Without one, it is proposed from the table. */
  schema?: string | Schema;
  /** Expressions to use in place of the induced ones: by field name, or the file of an earlier repairs.json. */
  expressions?: string | Record<string, string>;
  /** The name of a new table in the input's database, for the result. */
  commit?: string;
}

export interface RepairSummary extends Pick<Repair, "fields" | "fitness"> {
  out: string;
  rows: number;
  files: string[];
}

/**
 * Repairs a badly extracted table, and the wrapper that made it.
 *
 * @example
 * const { fields } = await repair({ input: "table.csv", schema: "schema.json", out: "out" });
 */
export function repair(options: RepairOptions): Promise<RepairSummary> {
  const { out, input, wrapper } = options;
  // The folder's copy of the table is written again as it is.
  const isCopy = input !== undefined && resolve(input) === resolve(join(String(out), "original.csv"));
  const inputs = isCopy ? [wrapper] : [input, wrapper];
  return withFolder(options, { job: "repair", inputs }, (folder) => repairInto(folder, options));
}

async function repairInto(folder: OutputFolder, options: RepairOptions): Promise<RepairSummary> {
  const { out, input: address = "", commit, recognisers = [], onProgress } = options;
  if (commit !== undefined) {
    if (!(await isDatabase(address)))
      throw new InputError("--commit needs the input to be an SQLite file or a PostgreSQL URL");
    await checkNewTable(address, commit);
  }
  const edited: string[] = [];
  /** What the options name, or else the folder's own file, if the user has edited it. */
  const chosen = <T>(option: T | string | undefined, name: string): T | string | undefined => {
    const own = folder.correction(name);
    if (own && option === undefined) options.onWarning?.(`${own} was edited, and applies; --force discards the edit`);
    const source = option ?? own;
    if (own && typeof source === "string" && resolve(source) === resolve(own)) edited.push(name);
    return source;
  };
  const [wanted, edits] = [chosen(options.schema, "schema.json"), chosen(options.expressions, "repairs.json")];
  const given = wanted === undefined ? undefined : readSchema(wanted, recognisers);
  const expressions = typeof edits === "string" ? expressionsIn(readUserJson(edits), edits) : edits;
  const { inputs: pages } = await crawlUrls({ ...options, inputs: options.pages });
  const input = await loadInput({ ...options, pages });

  onProgress?.({ stage: "analysing the table", done: 0 });
  const schema = given ?? (await proposeSchema(columnsRead(input.relation, options.columns), recognisers));
  if (schema.fields.length === 0) throw new InputError("every cell of the table is empty");
  if (commit !== undefined) {
    const names = [...keptColumns(input.original, schema, options).values(), ...schema.fields.map(({ name }) => name)];
    await checkNewTable(address, commit, names);
  }
  const result = await repairTable(input.relation, schema, { ...options, expressions, runBatches: onThreads(options) });
  for (const warning of result.fields.flatMap(warningsFor)) options.onWarning?.(warning);
  const wrapper = wrapperAfter(input, result, options);
  if (wrapper && input.site) await verify(wrapper, input.site, result, options);

  const files = repairFiles(input, schema, result, options);
  if (edited.includes("schema.json")) delete files["schema.json"];
  await folder.write(files, { edited });
  if (commit !== undefined) await commitTable(address, commit, repairedTable(input, result, options));
  return { out, rows: result.rows.length, fields: result.fields, fitness: result.fitness, files: Object.keys(files) };
}

function warningsFor({ name, filled, errorRate }: FieldRepair): string[] {
  const advice = "give the field examples or a pattern";
  if (filled === 0) return [`nothing in the table looks like "${name}"; ${advice}`];
  const wrong = `about ${Math.round(100 * errorRate)}% of "${name}" may be wrong`;
  return errorRate >= DOUBTFUL_RATE ? [`${wrong}; check it, and ${advice}`] : [];
}

/** Runs the repaired wrapper. It differs if the table is not what the old one gives, or a marker has several values. */
async function verify(
  wrapper: WrapperFile,
  site: SitePages,
  result: Repair,
  { jobs, signal, onWarning }: RepairOptions,
): Promise<void> {
  const { header, rows } = await runWrapper(wrapper, site, { jobs, signal });
  const columns = result.fields.map(({ name }) => header.indexOf(name));
  const given = new Set(rows.map((cells) => JSON.stringify(columns.map((column) => cells[column]))));
  const lacking = count(result.rows, (cells) => cells.some(Boolean) && !given.has(JSON.stringify(cells)));
  if (lacking > 0)
    onWarning?.(`on these pages, ${wrapper.name} does not give ${counted(lacking, "row")} of repaired.csv`);
}
