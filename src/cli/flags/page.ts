import type { Command } from "commander";
import type { PipelineOptions } from "../../commands/stages/pipeline.ts";
import { DEFAULTS as CRAWL } from "../../io/crawl/tuning.ts";
import { namedValue, positiveNumber, seconds } from "../options.ts";
import { terminalMonitor } from "../terminal.ts";
import { addRunnerFlags } from "./runner.ts";
import { encoding, PAGE_ENCODING } from "./table.ts";

/** Adds the inputs and flags that `run` and `extract` share. */
export function addPageFlags(command: Command): Command {
  command
    .argument("[inputs...]", "folders of pages, zip, tar or WARC files, URLs of example pages, or s3://BUCKET/PREFIX")
    .option("--site <name=path>", "read this folder or WARC as one site (repeatable)", namedValue)
    .option("--base-url <name=url>", "where the saved pages of a site came from (repeatable)", namedValue)
    .option("--encoding <name>", PAGE_ENCODING, encoding)
    .option("--ids <file>", "a table with the columns site, page and id; equal ids are one entity")
    .option("--max-pages <n>", `for URLs: pages to gather from one site (default: ${CRAWL.maxPages})`, positiveNumber)
    .option("--delay <seconds>", `for URLs: between requests to a host (default: ${CRAWL.delaySecs})`, seconds)
    .option("--render", "for URLs: let Chromium run each page's JavaScript");
  return addRunnerFlags(command);
}

export interface PageFlags extends Pick<PipelineOptions, "out"> {
  site?: Record<string, string>;
  baseUrl?: Record<string, string>;
  delay?: number;
}

/** A command's flags as the options of its function. */
export function pageOptions(inputs: string[], { site, baseUrl, delay, ...flags }: PageFlags): PipelineOptions {
  return { inputs, sites: site, baseUrls: baseUrl, delaySecs: delay, ...flags, ...terminalMonitor() };
}
