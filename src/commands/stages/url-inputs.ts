// URLs as inputs: they are crawled into the output folder's cache, and the archive takes their place.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { CACHE } from "../../io/output/manifest.ts";
import { siteOfUrl } from "../../io/pages/model.ts";
import type { InputOptions } from "../../io/pages/sites.ts";
import type { CrawlOptions } from "../crawl.ts";
import { type RecordsOption, recordsFor } from "./records-option.ts";

/** The settings of the crawl that URLs among the inputs set off. */
export type UrlOptions = Pick<CrawlOptions, "maxPages" | "delaySecs" | "render">;

type Inputs = Pick<InputOptions, "inputs" | "sites">;
type CrawlingOptions = InputOptions & UrlOptions & Pick<CrawlOptions, "out"> & { records?: RecordsOption };

export const isUrl = (input: string): boolean => /^https?:\/\//i.test(input);

/** The inputs, with archives in place of URLs. The crawler is loaded only if there are any. */
export async function crawlUrls(options: CrawlingOptions): Promise<Inputs> {
  return (await crawlAgain(options, [])).inputs;
}

/** The same for a folder that has read the `known` pages before. Its cache may have lost their archive. */
export async function crawlAgain(
  options: CrawlingOptions,
  known: { site: string; page: string }[],
): Promise<{ inputs: Inputs; failedSites: string[] }> {
  const { maxPages, delaySecs, render, onProgress, onWarning, signal } = options;
  const { found, archives } = archivedInputs(options);
  const failedSites: string[] = [];
  for (const [out, urls] of archives) {
    const { crawl } = await import("../crawl.ts");
    const named = Object.entries(found.sites ?? {}).find(([, archive]) => archive === out)?.[0];
    // Where the sites of one crawl differ, their pages decide.
    const choices = new Set(
      urls.map((url) => recordsFor(named ?? (URL.canParse(url) ? siteOfUrl(url) : ""), options.records)),
    );
    const [records] = choices.size === 1 ? choices : [];
    const own = known.filter(({ site, page }) => isUrl(page) && site === (named ?? siteOfUrl(page)));
    const settings = { urls, out, maxPages, delaySecs, render, records, onProgress, onWarning, signal };
    const summary = await crawl(settings, [...new Set(own.map(({ page }) => page))]);
    failedSites.push(...summary.failedSites.map((site) => named ?? site));
  }
  return { inputs: found, failedSites };
}

/** The same without crawling, and which URLs each archive is for. */
export function archivedInputs({ inputs, sites, out }: Inputs & { out: string }): {
  found: Inputs;
  archives: Map<string, string[]>;
} {
  const archives = new Map<string, string[]>();
  const archiveOf = (urls: string[]): string => {
    const name = createHash("sha256").update(urls.toSorted().join("\n")).digest("hex").slice(0, 16);
    const archive = resolve(out, CACHE, "crawl", `${name}.warc.gz`);
    archives.set(archive, urls);
    return archive;
  };
  const urls = inputs?.filter(isUrl) ?? [];
  const found = { inputs: inputs?.filter((input) => !isUrl(input)), sites: sites && { ...sites } };
  if (urls.length > 0) found.inputs?.push(archiveOf(urls));
  for (const [name, input] of Object.entries(sites ?? {})) {
    if (isUrl(input)) found.sites = { ...found.sites, [name]: archiveOf([input]) };
  }
  return { found, archives };
}
