import { byText, count, groupBy } from "../core/collections.ts";
import { InputError } from "../core/errors.ts";
import type { Monitor } from "../core/monitor.ts";
import { earlierPages, type Reconciled, type RecrawlContext, reconcile } from "../io/crawl/archive/recrawl.ts";
import { ReplyStore } from "../io/crawl/archive/store.ts";
import { type Archivable, writeWarc } from "../io/crawl/archive/warc.ts";
import { searchAt } from "../io/crawl/discover/search.ts";
import type { CrawledSite, KeptPage } from "../io/crawl/model.ts";
import { Fetcher } from "../io/crawl/net/fetcher.ts";
import { isGone, Refusal } from "../io/crawl/net/model.ts";
import { Renderer } from "../io/crawl/net/render.ts";
import { checkArchive, parseAddress, readCredentials, readUrlList } from "../io/crawl/settings.ts";
import { fetchList, gatherSites, type SiteOptions, visitExamples } from "../io/crawl/sites.ts";
import { DEFAULTS } from "../io/crawl/tuning.ts";
import { webUrl } from "../io/crawl/urls.ts";
import { reportSite, reportStanding } from "../io/crawl/warnings.ts";
import { LiveWeb } from "../io/crawl/web.ts";
import { readAt } from "../io/packed/location.ts";
import { siteOfUrl } from "../io/pages/model.ts";

export interface CrawlOptions extends Monitor {
  /** Example pages. */
  urls?: string[];
  /** A file of URLs that are fetched as they are. */
  urlList?: string;
  /** The archive, `NAME.warc.gz`. The crawl's state is kept beside it, in `NAME.warc.gz.state`. */
  out: string;
  /** Whether an example holds one record or is a listing. By default the page decides. */
  records?: "one" | "many";
  /** Also gather the pages that a listing's records link to. */
  details?: boolean;
  /** Look for other sites about the same things. */
  discover?: boolean;
  /** A SearXNG instance to look for them at. */
  search?: string;
  render?: boolean;
  /** Each `Name: value` or `HOST=Name: value`. */
  headers?: string[];
  /** A cookies.txt file. */
  cookies?: string;
  /** By default, what HTTP_PROXY, HTTPS_PROXY and NO_PROXY say. */
  proxy?: string;
  /** Pages kept from one site. */
  maxPages?: number;
  maxSites?: number;
  maxDepth?: number;
  maxPageBytes?: number;
  maxRedirects?: number;
  /** For the whole crawl, which then writes what it has and can be resumed. */
  maxTimeSecs?: number;
  /** For one request. */
  timeoutSecs?: number;
  /** Between requests to one host. */
  delaySecs?: number;
  /** Requests in flight to one host. */
  concurrency?: number;
}

export interface CrawlSummary {
  sites: { name: string; pages: number }[];
  pages: number;
  /** Those of the pages that could not be had this time, and stand as an earlier crawl got them. */
  earlierCopies: number;
  /** The sites that gave pages before, and none this time. */
  failedSites: string[];
  requests: number;
  /** False if time ran out: the same call continues the crawl. */
  finished: boolean;
}

type Settings = CrawlOptions & Omit<typeof DEFAULTS, "delaySecs">;

/** The longest delay that a timer can hold. */
const FOR_EVER_MS = 2 ** 31 - 1;

/**
 * Gathers the pages like some examples into a WARC file. It also asks for the `known` pages, if no link leads to them.
 *
 * @example
 * const { pages } = await crawl({ urls: ["https://shop.example/item/42"], out: "shop.warc.gz" });
 */
export async function crawl(options: CrawlOptions, known: string[] = []): Promise<CrawlSummary> {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const settings: Settings = { ...DEFAULTS, delaySecs: undefined, out: options.out, ...given };
  const { out, signal, maxTimeSecs = Number.POSITIVE_INFINITY } = settings;
  const { credentials, ...addresses } = checked(settings);
  signal?.throwIfAborted();
  const earlier = await earlierPages(out, settings);
  const store = new ReplyStore(`${out}.state`);
  const fetcher = new Fetcher({ ...settings, credentials, store });
  const abort = (): void => fetcher.stop(signal?.reason);
  signal?.addEventListener("abort", abort);
  let finished = true;
  const timeUp = (): void => {
    finished = false;
    fetcher.stop(new Refusal("time", "time ran out"));
  };
  const timer = setTimeout(timeUp, Math.min(maxTimeSecs * 1000, FOR_EVER_MS));
  let renderer: Renderer | undefined;
  try {
    renderer = settings.render ? await Renderer.start(fetcher, (url) => credentials.isNamed(url)) : undefined;
    const web = new LiveWeb(fetcher, store, renderer);
    const { harvests, ...scope } = await gather(web, fetcher, addresses, settings);
    const outcome = await reconcile(distinctPages(harvests), earlier, { ...settings, ...scope, known, web, store });
    signal?.throwIfAborted();
    reportStanding(outcome, settings);
    const { pages, standing, missed } = outcome;
    const urls = [...pages, ...standing.map(({ copy }) => copy)].map(({ url }) => url).sort(byText);
    if (urls.length > 0) await writeWarc(out, store.scratchFile(), recordsOf(outcome, store, settings));
    if (finished) store.finish();
    if (urls.length === 0) throw new InputError("no page was gathered");
    const sites = [...groupBy(urls, siteOfUrl)].map(([name, own]) => ({ name, pages: own.length }));
    const fresh = earlier.length > 0 ? pages.filter(({ url }) => store.get(url)?.current) : pages;
    const answering = new Set(fresh.map(({ url }) => siteOfUrl(url)));
    const sought = new Set([...sites.map(({ name }) => name), ...missed.map(({ site }) => site)]);
    return {
      sites,
      pages: urls.length,
      earlierCopies: urls.length - fresh.length,
      failedSites: [...sought].filter((name) => !answering.has(name)),
      requests: fetcher.requests,
      finished,
    };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    await fetcher.close();
    await renderer?.close();
  }
}

interface Addresses {
  examples: string[];
  listed: string[];
  search?: string;
}

function checked(settings: Settings): Addresses & { credentials: ReturnType<typeof readCredentials> } {
  const examples = (settings.urls ?? []).map((url) => parseAddress(url));
  const listed = settings.urlList ? readUrlList(settings.urlList) : [];
  const search = settings.search ? parseAddress(settings.search, "--search: ") : undefined;
  if (settings.proxy) parseAddress(settings.proxy, "--proxy: ");
  if (examples.length + listed.length === 0) throw new InputError("no URL: give example pages, or --urls FILE");
  if (search && !settings.discover) throw new InputError("--search is for --discover, which is not given");
  checkArchive(settings.out);
  const credentials = readCredentials([...examples, ...listed], settings.headers, settings.cookies);
  if (search) credentials.addLogin(search);
  const plain = (urls: URL[]): string[] => [...new Set(urls.flatMap(({ href }) => webUrl(href) ?? []))];
  return { examples: plain(examples), listed: plain(listed), search: search && webUrl(search.href), credentials };
}

type Gathered = { harvests: CrawledSite[] } & Pick<RecrawlContext, "origins" | "isAsked" | "isTroubled">;

async function gather(web: LiveWeb, fetcher: Fetcher, addresses: Addresses, settings: Settings): Promise<Gathered> {
  const kept = new Set<string>();
  const onKept = (url: string): void => settings.onProgress?.({ stage: "crawling", done: kept.add(url).size });
  const options: SiteOptions = { ...settings, onKept };
  const examples = await visitExamples(web, addresses.examples, options);
  const listed = await fetchList(web, addresses.listed, options);
  const sites = await gatherSites(web, examples, options);
  if (settings.discover) {
    const { discover } = await import("../io/crawl/discover/discover.ts");
    const [zone, another] = new Set(examples.map((example) => example.zone));
    const home = zone && !another ? zone : "public";
    const search = addresses.search ? searchAt(addresses.search, fetcher, home, settings.onWarning) : undefined;
    for (const [name, harvest] of listed) if (!sites.has(name)) sites.set(name, harvest);
    await discover(web, sites, { ...options, maxSites: settings.maxSites, search });
  }
  const all = [...sites, ...[...listed].filter(([name, harvest]) => sites.get(name) !== harvest)];
  for (const [name, harvest] of all) reportSite(name, harvest, listed.get(name) === harvest, settings);
  const exampleSites = new Set([...addresses.examples, ...examples.map(({ url }) => url)].map(siteOfUrl));
  const listedUrls = new Set(addresses.listed);
  const gone = count(
    [...listed.values()].flatMap(({ missed }) => missed),
    ({ refusal }) => isGone(refusal),
  );
  const answered = distinctPages([...listed.values()]).length + gone + examples.length;
  return {
    harvests: all.map(([, harvest]) => harvest),
    origins: new Set([...addresses.examples, ...listedUrls].map((url) => new URL(url).origin)),
    isAsked: ({ site, url }) => settings.discover || exampleSites.has(site) || listedUrls.has(url),
    isTroubled: answered < listedUrls.size + addresses.examples.length,
  };
}

function distinctPages(harvests: CrawledSite[]): KeptPage[] {
  const byUrl = groupBy(
    harvests.flatMap(({ pages }) => pages),
    ({ url }) => url,
  );
  return [...byUrl.values()].map((same) => same.find(({ anchor }) => anchor) ?? same[0]);
}

/** The answer for a page that has gone is archived too: it tells `update` to remove that page's records. */
async function* recordsOf(
  { pages, standing, gone }: Reconciled,
  store: ReplyStore,
  { render }: Settings,
): AsyncGenerator<Archivable | Buffer> {
  for (const { url, anchor } of pages.toSorted((a, b) => byText(a.url, b.url))) {
    const reply = store.get(url, render);
    if (!reply) throw new Error(`${url} has gone from ${store.folder}; the same command fetches it again`);
    yield { ...reply, anchor };
  }
  for (const { copy } of standing) yield readAt(copy, 0, Number.POSITIVE_INFINITY);
  for (const url of gone) {
    const reply = store.get(url);
    if (reply) yield reply;
  }
}
