// The public API: a function for each command, and three that work in memory.
// Whatever is exported here keeps working in every later release.
// Each function loads its command when first called, so that `run` does not pay for the crawler or the queue.

import type { CrawlOptions, CrawlSummary } from "./commands/crawl.ts";
import type { ExtractOptions, ExtractSummary } from "./commands/extract.ts";
import type { FuseOptions } from "./commands/fuse.ts";
import type { GenerateOptions, GenerateSummary } from "./commands/generate.ts";
import type { FusedRows, FuseRowsOptions } from "./commands/memory/fuse-rows.ts";
import type { LearnWrapperOptions } from "./commands/memory/learn-wrapper.ts";
import type { HtmlPage } from "./commands/memory/model.ts";
import type { OXPathOptions, OXPathSummary } from "./commands/oxpath.ts";
import type { RepairOptions, RepairSummary } from "./commands/repair.ts";
import type { RunOptions } from "./commands/run.ts";
import type { UpdateOptions, UpdateSummary } from "./commands/update.ts";
import type { WorkerOptions } from "./commands/worker.ts";
import type { Summary } from "./io/output/summary.ts";
import type { UiOptions, Workbench } from "./server/ui.ts";
import type { Wrapper } from "./wrapper/model.ts";

export { applyWrapper, type PageRow } from "./commands/memory/apply-wrapper.ts";
export type { Row } from "./commands/memory/model.ts";
export { InputError } from "./core/errors.ts";
export type { Progress } from "./core/monitor.ts";
export type { Schema } from "./core/schema.ts";
export type { Recogniser } from "./values/recognise/model.ts";
export type {
  CrawlOptions,
  CrawlSummary,
  ExtractOptions,
  ExtractSummary,
  FusedRows,
  FuseOptions,
  FuseRowsOptions,
  GenerateOptions,
  GenerateSummary,
  HtmlPage,
  LearnWrapperOptions,
  OXPathOptions,
  OXPathSummary,
  RepairOptions,
  RepairSummary,
  RunOptions,
  Summary,
  UiOptions,
  UpdateOptions,
  UpdateSummary,
  Workbench,
  WorkerOptions,
  Wrapper,
};

/**
 * Learns one site's wrapper from its pages. It is plain JSON, the same as the files that `run` writes.
 *
 * @example
 * const wrapper = await learnWrapper([{ html, url }, { html: other, url: otherUrl }]);
 */
export async function learnWrapper(pages: HtmlPage[], options?: LearnWrapperOptions): Promise<Wrapper> {
  return (await import("./commands/memory/learn-wrapper.ts")).learnWrapper(pages, options);
}

/**
 * Matches, links and fuses the rows of several sites.
 *
 * @example
 * const { entities } = await fuseRows({ north: [{ name: "Bothy 3", weight: "2.6 kg" }], south: rows });
 */
export async function fuseRows(sites: Record<string, object[]>, options?: FuseRowsOptions): Promise<FusedRows> {
  return (await import("./commands/memory/fuse-rows.ts")).fuseRows(sites, options);
}

/**
 * Learns a wrapper for each site, and writes one table of what they all say.
 *
 * @example
 * const { entities } = await run({ inputs: ["examples/shops"], out: "out" }); // 14
 */
export async function run(options: RunOptions): Promise<Summary> {
  return (await import("./commands/run.ts")).run(options);
}

/**
 * Applies the wrappers of an earlier output folder, or one wrapper file, to new pages.
 *
 * @example
 * await extract({ from: "out", inputs: ["new-pages"], out: "later", heal: true });
 */
export async function extract(options: ExtractOptions): Promise<ExtractSummary> {
  return (await import("./commands/extract.ts")).extract(options);
}

/**
 * Brings new or changed pages into an output folder, in place. Its other records stay.
 *
 * @example
 * const { changes } = await update({ out: "out", inputs: ["this-week"] });
 */
export async function update(options: UpdateOptions): Promise<UpdateSummary> {
  return (await import("./commands/update.ts")).update(options);
}

/**
 * Matches, links and fuses tables that already exist.
 *
 * @example
 * await fuse({ tables: ["a.csv", "b.xlsx"], out: "out" });
 */
export async function fuse(options: FuseOptions): Promise<Summary> {
  return (await import("./commands/fuse.ts")).fuse(options);
}

/**
 * Repairs a badly extracted table, and the wrapper that made it.
 *
 * @example
 * const { fields } = await repair({ input: "table.csv", schema: "schema.json", out: "out" });
 */
export async function repair(options: RepairOptions): Promise<RepairSummary> {
  return (await import("./commands/repair.ts")).repair(options);
}

/**
 * Executes an OXPath wrapper.
 *
 * @example
 * await oxpath({ file: "shop.oxp", out: "out" });
 */
export async function oxpath(options: OXPathOptions): Promise<OXPathSummary> {
  return (await import("./commands/oxpath.ts")).oxpath(options);
}

/**
 * From a few example pages, gathers the pages like them into a WARC file.
 *
 * @example
 * await crawl({ urls: ["https://shop.example/item/1"], out: "pages.warc.gz" });
 */
export async function crawl(options: CrawlOptions): Promise<CrawlSummary> {
  return (await import("./commands/crawl.ts")).crawl(options);
}

/**
 * Writes synthetic sites and their right answers.
 *
 * @example
 * await generate({ out: "synthetic", sites: 10, pages: 50 });
 */
export async function generate(options: GenerateOptions): Promise<GenerateSummary> {
  return (await import("./commands/generate.ts")).generate(options);
}

/**
 * Serves the workbench on loopback until it is closed.
 *
 * @example
 * const { url, close } = await ui({ out: "out" });
 */
export async function ui(options?: UiOptions): Promise<Workbench> {
  return (await import("./server/ui.ts")).ui(options);
}

/**
 * Takes work from a queue until its `signal` aborts.
 *
 * @example
 * await worker({ redis: "redis://127.0.0.1:6379", signal });
 */
export async function worker(options: WorkerOptions): Promise<{ pages: number }> {
  return (await import("./commands/worker.ts")).worker(options);
}
