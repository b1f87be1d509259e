// A table under repair. Every call says all that it is about, and the slow stages are remembered.
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { oxpath } from "../../commands/oxpath.ts";
import { loadInput, type RepairInput } from "../../commands/repair/input.ts";
import { isOXPath } from "../../commands/repair/scraper.ts";
import { run } from "../../commands/run.ts";
import { crawlUrls, isUrl } from "../../commands/stages/url-inputs.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Schema } from "../../core/schema.ts";
import { wrapperFiles } from "../../io/output/read.ts";
import type { TableOptions } from "../../io/tables/model.ts";
import { readUserFile } from "../../io/user-file.ts";
import type { Repair } from "../../maintain/repair/model.ts";
import type { Plan } from "../../maintain/repair/plan.ts";
import { applyPlan, learnPlan } from "../../maintain/repair/repair.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";
import { onThreads } from "../../runtime/repair-threads.ts";
import { compileOXPath } from "../../wrapper/oxpath/program.ts";
import { memo } from "../memo.ts";
import { confine, confineInput, type Places } from "../places.ts";
import type { Context } from "../protocol.ts";

export interface Source {
  /** A table's file, an SQLite file or a PostgreSQL URL. */
  input?: string;
  /** Of a database. */
  table?: string;
  reading?: Pick<TableOptions, "encoding" | "delimiter" | "headerRow" | "sheet">;
  /** Without one, a wrapper is learned from the pages. */
  wrapper?: string;
  /** A folder, a WARC file or a URL. */
  pages?: string;
  maxPages?: number;
  /** The target schema to start from, or its file. */
  schema?: Schema | string;
  /** Tells one opening of a source from the next, when it is read afresh. */
  opened: number;
}

export interface RepairSettings {
  source: Source;
  schema: Schema;
  /** The input columns to read; all by default. */
  columns?: string[];
  /** By field, in place of the induced ones. */
  expressions?: Record<string, string>;
}

export interface OpenTable extends RepairInput {
  warnings: string[];
}

const tables = memo<OpenTable>(2);
const plans = memo<Plan>(2);
const repairs = memo<Repair>(2);

export function confineAddress(places: Places, address: string): string {
  return /^postgres(?:ql)?:\/\//i.test(address) ? address : confine(places, address);
}

export function tableOf(source: Source, { places, monitor: given }: Context): Promise<OpenTable> {
  return tables(source, async () => {
    const warnings: string[] = [];
    const onWarning = (warning: string): void => {
      warnings.push(warning);
      given.onWarning?.(warning);
    };
    const monitor = { ...given, onWarning };
    const out = join(places.scratch, `pages-${Number(source.opened)}`);
    const wanted = source.pages ? [confineInput(places, source.pages)] : [];
    const { inputs: pages = [] } = await crawlUrls({ inputs: wanted, out, maxPages: source.maxPages, ...monitor });
    const learn = async (): Promise<string> => {
      const learned = await mkdtemp(join(places.scratch, "learned-"));
      await run({ inputs: pages, out: learned, ...monitor });
      return (await wrapperFiles(learned))[0];
    };
    const wrapper = source.wrapper ? confine(places, source.wrapper) : source.pages && (await learn());
    const isLive = wrapper && !source.input && !source.pages;
    const input = isLive
      ? await runLive(wrapper, `${out}.csv`, monitor)
      : source.input && confineAddress(places, source.input);
    return {
      ...(await loadInput({ ...source.reading, input, table: source.table, wrapper, pages, ...monitor })),
      warnings,
    };
  });
}

/** Runs an OXPath wrapper from its own `doc(…)`, and returns the file with its table. */
async function runLive(file: string, out: string, monitor: Monitor): Promise<string | undefined> {
  const text = readUserFile(file);
  if (!isOXPath({ name: file, text })) return undefined;
  // From a file, a wrapper could click its way out of the workbench's folders.
  if (![...compileOXPath(text, file, {}).addresses().values()].every(isUrl)) {
    throw new InputError("This wrapper starts from a file. Give that file, or its folder, as the pages.");
  }
  await oxpath({ file, out, ...monitor });
  return out;
}

export function planOf({ source, schema, columns }: RepairSettings, context: Context): Promise<Plan> {
  return plans([source, schema, columns], async () => {
    const { relation } = await tableOf(source, context);
    context.monitor.onProgress?.({ stage: "analysing the table", done: 0 });
    return learnPlan(relation, checkSchema(schema, "the schema"), { columns });
  });
}

export function repairOf(settings: RepairSettings, context: Context): Promise<Repair> {
  const { source, schema, columns, expressions = {} } = settings;
  return repairs([source, schema, columns, expressions], async () => {
    const { relation } = await tableOf(source, context);
    return applyPlan(relation, await planOf(settings, context), {
      expressions,
      runBatches: onThreads(context.monitor),
    });
  });
}
