// What becomes of the pages of an earlier archive. A page goes, or is replaced, only on good evidence.
import { statSync } from "node:fs";
import { count, groupBy, share, spread } from "../../../core/collections.ts";
import type { Monitor } from "../../../core/monitor.ts";
import { words } from "../../../core/text.ts";
import { DOCUMENT, type Page } from "../../../html/page.ts";
import { WESTERN } from "../../../html/parse/decode.ts";
import { readText } from "../../../html/reading.ts";
import { storedFile } from "../../pages/folder.ts";
import { loadPage } from "../../pages/load.ts";
import { siteOfUrl } from "../../pages/model.ts";
import type { Archived } from "../../pages/warc/captures.ts";
import { signatureOf, Template } from "../focus/likeness.ts";
import { headingsOf } from "../links.ts";
import type { KeptPage, Web } from "../model.ts";
import { isGone, Refusal } from "../net/model.ts";
import { FRONTIER, LIKENESS, RECRAWL } from "../tuning.ts";
import type { ReplyStore } from "./store.ts";
import { digestOf } from "./warc.ts";

export interface Reconciled {
  /** As this crawl got them. */
  pages: KeptPage[];
  /** Earlier copies that stand, each with what the site gave in its place. */
  standing: { copy: Archived; cause: string }[];
  /** The URLs that now answer 404 or 410. */
  gone: string[];
  /** Known pages without an earlier copy that could not be had. */
  missed: { site: string; url: string; cause: string }[];
}

export interface RecrawlContext {
  web: Web;
  store: ReplyStore;
  render?: boolean;
  maxPages: number;
  /** Of the URLs that the user gave. */
  origins: ReadonlySet<string>;
  /** The URLs of pages that were gathered before, of which the archive may have no copy. */
  known: string[];
  /** Whether the command still asks for a page. */
  isAsked: (page: { site: string; url: string }) => boolean;
  /** Whether some URL that the user gave led nowhere, so that it is not known what else was asked for. */
  isTroubled: boolean;
}

const UNLIKE = "another page came in its place, as a block or a notice of maintenance does";

/** The pages in an archive that an earlier crawl wrote. */
export async function earlierPages(file: string, { onWarning, signal }: Monitor): Promise<Archived[]> {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return [];
  const { indexWarc } = await import("../../pages/warc/index.ts");
  const captures = await indexWarc(storedFile(file, file), file, () => {}, { onWarning, signal });
  return captures.filter(({ status, fault }) => status < 300 && !fault);
}

export async function reconcile(
  gathered: KeptPage[],
  earlier: Archived[],
  context: RecrawlContext,
): Promise<Reconciled> {
  const recrawl = new Recrawl(gathered, context);
  const byNeed = groupBy(earlier, (copy) => recrawl.pages.has(copy.url) || context.isAsked(copy));
  await Promise.all([...groupBy(byNeed.get(true) ?? [], ({ site }) => site).values()].map((own) => recrawl.check(own)));
  const copied = new Set(earlier.map(({ url }) => url));
  const lost = context.known.filter((url) => !copied.has(url) && context.isAsked({ site: siteOfUrl(url), url }));
  await Promise.all([...groupBy(lost, siteOfUrl)].map(([site, urls]) => recrawl.seek(site, urls)));
  const { pages, standing, gone, missed } = recrawl;
  if (context.isTroubled || standing.length > 0) {
    for (const copy of byNeed.get(false) ?? []) standing.push({ copy, cause: "not reached while other pages failed" });
  }
  const stands = new Set(standing.map(({ copy }) => copy.url));
  return { pages: [...pages.values()].filter(({ url }) => !stands.has(url)), standing, gone, missed };
}

class Recrawl {
  readonly pages: Map<string, KeptPage>;
  readonly standing: Reconciled["standing"] = [];
  readonly gone: string[] = [];
  readonly missed: Reconciled["missed"] = [];
  /** By site, the words of a page that came in place of another. */
  readonly #notices = new Map<string, Set<string>>();
  readonly #context: RecrawlContext;

  constructor(gathered: KeptPage[], context: RecrawlContext) {
    this.pages = new Map(gathered.map((page) => [page.url, page]));
    this.#context = context;
  }

  /** `copies` are one site's. */
  async check(copies: Archived[]): Promise<void> {
    const { store, render, maxPages } = this.#context;
    const frame = await frameWords(copies);
    let room = maxPages - count(this.pages.keys(), (url) => siteOfUrl(url) === copies[0].site);
    let failures: string[] = [];
    for (const copy of copies) {
      const kept = this.pages.get(copy.url);
      if (kept) kept.anchor ??= copy.anchor;
      const reply = kept && store.get(copy.url, render);
      if (reply && copy.names.includes(digestOf(reply.body))) continue;
      const takesRequest = !kept && !store.get(copy.url)?.current;
      if (takesRequest && room <= 0) continue;
      // A site that turns everything away is not asked for the rest.
      const cause =
        takesRequest && failures.length >= FRONTIER.mostStrikes ? failures[0] : await this.#renew(copy, frame);
      if (cause) this.standing.push({ copy, cause });
      if (cause) failures.push(cause);
      else failures = [];
      if (!kept && (cause || this.pages.has(copy.url))) room--;
    }
    await this.#dropNotices(copies, frame);
  }

  /** Asks for those of a site's known pages that no link led to. With no copy to go by, one must be like the others. */
  async seek(site: string, urls: string[]): Promise<void> {
    const own = [...this.pages.keys()].filter((url) => siteOfUrl(url) === site);
    const wanted = urls
      .filter((url) => !this.pages.has(url))
      .slice(0, Math.max(0, this.#context.maxPages - own.length));
    const example = wanted.length > 0 && own.length > 0 ? await this.#visit(own[0]) : undefined;
    const template = example && !(example instanceof Refusal) ? new Template(signatureOf(example.page)) : undefined;
    let failures: string[] = [];
    for (const url of wanted) {
      const cause = failures.length >= FRONTIER.mostStrikes ? failures[0] : await this.#fetchAnew(url, template);
      if (cause) this.missed.push({ site, url, cause });
      failures = cause ? [...failures, cause] : [];
    }
  }

  async #fetchAnew(url: string, template: Template | undefined): Promise<string | undefined> {
    const visit = await this.#visit(url);
    if (visit instanceof Refusal) {
      if (!isGone(visit)) return visit.message;
      this.gone.push(url);
    } else if (visit.url !== url) return "it leads to another page";
    else if (template && template.likeness(signatureOf(visit.page)) >= LIKENESS.alikeAtOtherUrl)
      this.pages.set(url, { url });
    else return UNLIKE;
    return undefined;
  }

  /** A blocked crawl also gets the notice at URLs that are new to the archive. */
  async #dropNotices(copies: Archived[], frame: Set<string>): Promise<void> {
    const [{ site }] = copies;
    const notice = this.#notices.get(site);
    if (!notice) return;
    const known = new Set(copies.map(({ url }) => url));
    for (const url of this.pages.keys()) {
      if (known.has(url) || siteOfUrl(url) !== site) continue;
      const visit = await this.#visit(url);
      if (visit instanceof Refusal) continue;
      const own = [...wordsOf(visit.page, frame)];
      if (share(own, (word) => notice.has(word)) > RECRAWL.sameNotice) this.pages.delete(url);
    }
  }

  #visit(url: string): ReturnType<Web["visit"]> {
    const { web, store, origins } = this.#context;
    return web.visit({ url, from: origins.has(new URL(url).origin) ? "user" : (store.get(url)?.zone ?? "public") });
  }

  /** Takes the page as it is now, or lets it go; or else says why neither can be done. */
  async #renew(copy: Archived, frame: Set<string>): Promise<string | undefined> {
    const { store } = this.#context;
    const { url, anchor } = copy;
    const visit = await this.#visit(url);
    if (visit instanceof Refusal) {
      if (isGone(visit)) this.gone.push(url);
      return isGone(visit) || visit.reason === "robots" ? undefined : visit.message;
    }
    if (succeeds(visit.page, await pageOf(copy), frame)) {
      if (!this.pages.has(visit.url)) this.pages.set(visit.url, { url: visit.url, anchor });
      return undefined;
    }
    const status = store.get(url)?.status;
    if (status === 301 || status === 308) return undefined;
    this.#notices.set(copy.site, wordsOf(visit.page, frame));
    this.pages.delete(visit.url);
    // Its date may be later than the real page's, and would then have the server answer "not modified".
    store.forget(url);
    return UNLIKE;
  }
}

/** After a redesign a page still says what only it said. With other content it is as full, and has its template. */
function succeeds(page: Page, earlier: Page, frame: Set<string>): boolean {
  // With one page to go by, the frame is not known and would pass for the page's own words. Its heading is its own.
  const heading = frame.size === 0 ? words(headingsOf(earlier)[0] ?? "") : [];
  const shown = words(headingsOf(page).join(" "));
  if (heading.length > 0 && shown.length > 0 && !heading.some((word) => shown.includes(word))) return false;
  const [now, before] = [wordsOf(page, frame), wordsOf(earlier, frame)];
  if (count(before, (word) => now.has(word)) > RECRAWL.sameWords * before.size) return true;
  const likeness = new Template(signatureOf(earlier)).likeness(signatureOf(page));
  return now.size >= RECRAWL.asFull * before.size && likeness >= LIKENESS.alikeAtOtherUrl;
}

/** The words that all of a site's pages have, going by a few of them. */
async function frameWords(copies: Archived[]): Promise<Set<string>> {
  const sample = copies.length > 1 ? await Promise.all(spread(copies, RECRAWL.framePages).map(pageOf)) : [];
  const [first = [], ...others] = sample.map((page) => wordsOf(page));
  return new Set([...first].filter((word) => others.every((other) => other.has(word))));
}

function pageOf(copy: Archived): Promise<Page> {
  return loadPage({ ...copy, encoding: WESTERN });
}

function wordsOf(page: Page, except?: Set<string>): Set<string> {
  return new Set(words(readText(page, DOCUMENT)).filter((word) => !except?.has(word)));
}
