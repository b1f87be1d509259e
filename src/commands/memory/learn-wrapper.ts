import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Schema } from "../../core/schema.ts";
import type { LocaleOptions } from "../../integrate/match/locale.ts";
import { siteOfUrl } from "../../io/pages/model.ts";
import type { LearnOptions } from "../../learn/draft.ts";
import { inlineRunner } from "../../runtime/local.ts";
import { printWrapper } from "../../wrapper/file.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import { assemble } from "../stages/assemble.ts";
import { warnOfUnreadable, withRecords } from "../stages/harvests.ts";
import { learnTaught } from "../teach/kinds.ts";
import { checkPage, type HtmlPage, type Row } from "./model.ts";

export interface LearnWrapperOptions extends LearnOptions, LocaleOptions, Monitor {
  /** The site's name. By default, the host of the first page's `url`, or else "site". */
  site?: string;
  /** The columns wanted. By default, all that the pages have. */
  schema?: Schema;
  /**
   * Right values for a few pages, by column. `_page` is a page's `url`, or its place in `pages` from 1, and null says
   * that the page has no such value. Without a schema, their columns are the ones wanted.
   */
  examples?: Row[];
}

export async function learnWrapper(pages: HtmlPage[], options: LearnWrapperOptions = {}): Promise<Wrapper> {
  if (!Array.isArray(pages) || pages.length === 0)
    throw new InputError("learnWrapper takes a list of pages, each { html, url? }");
  options.signal?.throwIfAborted();
  const refs = pages.map((given, at) => {
    const { html, url } = checkPage(given, `page ${at + 1}`);
    return { page: url ?? String(at + 1), url, html, file: "", stamp: "" };
  });
  const asked =
    options.schema && (await import("../../maintain/repair/schema.ts")).checkSchema(options.schema, "the schema");
  const name = options.site ?? ((refs[0].url && siteOfUrl(refs[0].url)) || "site");
  const found = { name, pages: refs, setAside: [] };
  const { schema, examples, guessed } = options.examples
    ? (await import("./examples.ts")).syllabusOfRows(options.examples, found, asked, options)
    : { schema: asked, examples: [], guessed: [] };
  const learning = { records: options.records, rules: options.rules, rivals: true, schema };
  const runner = await inlineRunner();
  const [harvest] = await learnTaught([{ ...found, options: learning }], examples, runner, schema);
  warnOfUnreadable([harvest], options);
  const teaching = examples.length > 0 ? { examples, guessed, pages: [found], runner } : undefined;
  const { integration, wrappers } = await assemble(withRecords([harvest], options), { ...options, schema, teaching });
  for (const warning of integration.warnings) options.onWarning?.(warning);
  return JSON.parse(printWrapper(wrappers[0]));
}
