// Chooses how to gather each of the user's sites, and gathers them all at once.
import { groupBy } from "../../core/collections.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { LearnOptions } from "../../learn/draft.ts";
import { learnListing } from "../../learn/listing/learn.ts";
import { siteOfUrl } from "../pages/model.ts";
import { gatherAlike } from "./focus/gather.ts";
import { continues, gatherListing } from "./listing/paging.ts";
import { type CrawledSite, emptySite, type GatherOptions, type PageVisit, type Web } from "./model.ts";
import { Refusal } from "./net/model.ts";
import { FRONTIER } from "./tuning.ts";
import { isHome } from "./urls.ts";
import { needsScripts } from "./web.ts";

export interface SiteOptions extends GatherOptions, Pick<LearnOptions, "records">, Pick<Monitor, "onWarning"> {
  details?: boolean;
  render?: boolean;
}

/** An example that gives no page is reported and left out. */
export async function visitExamples(web: Web, urls: readonly string[], options: SiteOptions): Promise<PageVisit[]> {
  const visits = await Promise.all(urls.map((url) => web.visit({ url, from: "user" })));
  return visits.flatMap((visit, i) => {
    if (!(visit instanceof Refusal)) return [visit];
    options.onWarning?.(`${urls[i]}: ${visit.message}`);
    return [];
  });
}

export async function gatherSites(
  web: Web,
  examples: PageVisit[],
  options: SiteOptions,
): Promise<Map<string, CrawledSite>> {
  const sites = [...groupBy(examples, ({ url }) => siteOfUrl(url))];
  return new Map(
    await Promise.all(sites.map(async ([name, own]) => [name, await gatherSite(web, own, options)] as const)),
  );
}

async function gatherSite(web: Web, examples: PageVisit[], options: SiteOptions): Promise<CrawledSite> {
  const { records, details, maxPages } = options;
  const force = records === "many" || details;
  const harvests: CrawledSite[] = [];
  const room = (): SiteOptions => ({ ...options, maxPages: maxPages - harvests.flatMap(({ pages }) => pages).length });
  const others: PageVisit[] = [];
  for (const example of examples) {
    warnOfScripts(example, options);
    const draft = records === "one" ? undefined : learnListing([example.page], { force });
    if (force && !draft) options.onWarning?.(`${example.url}: no list of records was found on it`);
    if (draft && (force || (await continues(web, example, draft))))
      harvests.push(await gatherListing(web, example, draft, room()));
    else if (!isHome(example.url)) others.push(example);
    else
      options.onWarning?.(
        `${example.url} is a home page, which has no like: give a page about one thing, or a listing`,
      );
  }
  if (others.length > 0) harvests.push(await gatherAlike(web, others, room()));
  return {
    pages: harvests.flatMap(({ pages }) => pages),
    outbound: harvests.flatMap(({ outbound }) => outbound),
    missed: harvests.flatMap(({ missed }) => missed),
    limited: harvests.some(({ limited }) => limited),
  };
}

/** Fetches exactly these URLs, and follows no link. */
export async function fetchList(
  web: Web,
  urls: readonly string[],
  options: SiteOptions,
): Promise<Map<string, CrawledSite>> {
  const fetchSite = async ([name, own]: [string, string[]]): Promise<[string, CrawledSite]> => {
    const harvest = emptySite();
    for (let at = 0; at < own.length; at += FRONTIER.batch) {
      const batch = own.slice(at, at + FRONTIER.batch);
      for (const [i, visit] of (await Promise.all(batch.map((url) => web.visit({ url, from: "user" })))).entries()) {
        if (visit instanceof Refusal) harvest.missed.push({ url: batch[i], refusal: visit });
        else {
          if (harvest.pages.push({ url: visit.url }) === 1) warnOfScripts(visit, options);
          options.onKept?.(visit.url);
        }
      }
    }
    return [name, harvest];
  };
  return new Map(await Promise.all([...groupBy(urls, siteOfUrl)].map(fetchSite)));
}

function warnOfScripts({ url, page }: PageVisit, { render, onWarning }: SiteOptions): void {
  if (!render && needsScripts(page)) onWarning?.(`${url} seems to be built by JavaScript: crawl it with --render`);
}
