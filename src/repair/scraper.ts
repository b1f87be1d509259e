// A wrapper in either language: read from its file, run on pages, and repaired.
import { InputError, messageOf } from "../errors.ts";
import { loadPage } from "../input/load.ts";
import type { SitePages } from "../input/model.ts";
import { draftOf } from "../jobs/drafts.ts";
import { applyDraft } from "../jobs/harvest.ts";
import { openRunner, type RunnerOptions } from "../jobs/runner.ts";
import { compileOXPath, rowsOnPage } from "../oxpath/program.ts";
import { collapse } from "../text.ts";
import { parseWrapper, printWrapper } from "../wrapper/file.ts";
import { repairOXPath } from "./into-oxpath.ts";
import { repairWrapper } from "./into-wrapper.ts";
import type { FieldRepair } from "./model.ts";
import type { Relation } from "./repair.ts";

export interface WrapperFile {
  /** Its ending says which language: `.oxp` is OXPath. */
  name: string;
  text: string;
  /** For OXPath's `${name}`. */
  variables?: Record<string, string>;
}

/** The columns that say where a record was found, before the wrapper's own. */
export const ORIGIN = ["_page", "_record"];

export function isOXPath({ name, text }: WrapperFile): boolean {
  return /\.oxp(?:ath)?$/i.test(name) || (!/\.json$/i.test(name) && !/^\s*\{/.test(text));
}

export function columnsOf(file: WrapperFile): string[] {
  if (isOXPath(file)) return compileOXPath(file.text, file.name).header;
  return parseWrapper(file.text, file.name).fields.map(({ name }) => name);
}

export async function runWrapper(file: WrapperFile, site: SitePages, options: RunnerOptions): Promise<Relation> {
  if (isOXPath(file)) return runOXPath(file, site, options);
  const wrapper = parseWrapper(file.text, file.name);
  const runner = await openRunner(site.pages.length, options);
  const harvest = await applyDraft(site, draftOf(wrapper), runner).finally(() => runner.close());
  for (const { page, reason } of harvest.unreadable) options.onWarning?.(`skipped ${page}: ${reason}`);
  const { records, fields } = harvest.site;
  return {
    header: [...ORIGIN, ...fields.map(({ name }) => name)],
    rows: records.map(({ page, record }, row) => [page, String(record), ...fields.map(({ values }) => values[row])]),
    labels: [...ORIGIN.map(() => []), ...wrapper.fields.map(({ labels = [] }) => labels.slice(0, 1))],
  };
}

async function runOXPath(file: WrapperFile, { pages }: SitePages, monitor: RunnerOptions): Promise<Relation> {
  const program = compileOXPath(file.text, file.name, file.variables ?? {});
  const rows: string[][] = [];
  for (const [done, ref] of pages.entries()) {
    monitor.signal?.throwIfAborted();
    monitor.onProgress?.({ stage: "reading pages", done, total: pages.length });
    const page = await loadPage(ref).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      monitor.onWarning?.(`skipped ${ref.page}: ${messageOf(error)}`);
    });
    for (const [at, cells] of (page ? await rowsOnPage(program, page) : []).entries())
      rows.push([ref.page, String(at + 1), ...cells]);
  }
  return { header: [...ORIGIN, ...program.header], rows };
}

/** The wrapper with the fields' expressions in it. `original` is what the old one gave. */
export function repairedWrapper(file: WrapperFile, fields: FieldRepair[], original: Relation): WrapperFile {
  if (!isOXPath(file))
    return { name: "wrapper.json", text: printWrapper(repairWrapper(parseWrapper(file.text, file.name), fields)) };
  const untidy = original.header.filter((_, column) =>
    original.rows.some((cells) => cells[column] !== collapse(cells[column])),
  );
  const text = repairOXPath(compileOXPath(file.text, file.name), fields, new Set(untidy));
  return { name: "wrapper.oxp", text, variables: file.variables };
}
