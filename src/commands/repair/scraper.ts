// A wrapper in either language: read from its file, run on pages, and repaired.

import type { Table } from "../../core/table.ts";
import { collapse } from "../../core/text.ts";
import { tableOf } from "../../io/oxpath/formats.ts";
import { runLive, runSaved } from "../../io/oxpath/run.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { draftOf } from "../../learn/drafts.ts";
import type { FieldRepair, KeptColumns } from "../../maintain/repair/model.ts";
import { repairOXPath } from "../../maintain/repair/rewrite/into-oxpath.ts";
import { repairWrapper } from "../../maintain/repair/rewrite/into-wrapper.ts";
import { openRunner, type RunnerOptions } from "../../runtime/runner.ts";
import { applyDraft } from "../../runtime/sites/harvest.ts";
import { parseWrapper, printWrapper } from "../../wrapper/file.ts";
import { compileOXPath } from "../../wrapper/oxpath/program.ts";

export interface WrapperFile {
  /** Its ending says which language: `.oxp` is OXPath. */
  name: string;
  text: string;
  /** For OXPath's `${name}`. */
  variables?: Record<string, string>;
}

/** The columns that say where a record was found, before the wrapper's own. */
const ORIGIN = ["_page", "_record"];

export function isOXPath({ name, text }: WrapperFile): boolean {
  return /\.oxp(?:ath)?$/i.test(name) || (!/\.json$/i.test(name) && !/^\s*\{/.test(text));
}

export function columnsOf(file: WrapperFile): string[] {
  if (isOXPath(file)) return compileOXPath(file.text, file.name).header;
  return parseWrapper(file.text, file.name).fields.map(({ name }) => name);
}

/** Without saved pages, an OXPath wrapper starts from its own `doc(…)`. */
export async function runWrapper(
  file: WrapperFile,
  site: SitePages | undefined,
  options: RunnerOptions,
): Promise<Table> {
  if (!site || isOXPath(file)) return runOXPath(file, site, options);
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

async function runOXPath(file: WrapperFile, site: SitePages | undefined, monitor: RunnerOptions): Promise<Table> {
  const program = compileOXPath(file.text, file.name, file.variables ?? {});
  const { header } = program;
  return tableOf(
    site
      ? { header, pages: await runSaved(program, [site], monitor) }
      : { header, extracted: await runLive(program, monitor) },
  );
}

/** The wrapper with the fields' expressions in it. `original` is what the old one gave. */
export function repairedWrapper(
  file: WrapperFile,
  fields: FieldRepair[],
  original: Table,
  kept: KeptColumns,
): WrapperFile {
  if (!isOXPath(file))
    return {
      name: "wrapper.json",
      text: printWrapper(repairWrapper(parseWrapper(file.text, file.name), fields, kept)),
    };
  const untidy = original.header.filter((_, column) =>
    original.rows.some((cells) => cells[column] !== collapse(cells[column])),
  );
  const text = repairOXPath(compileOXPath(file.text, file.name), fields, new Set(untidy), kept);
  return { name: "wrapper.oxp", text, variables: file.variables };
}
