// From example pages to the pages like them on the same site.
import { groupBy, maxBy } from "../../../core/collections.ts";
import { siteOfUrl } from "../../pages/model.ts";
import { Anchors } from "../anchors.ts";
import { headingsOf } from "../links.ts";
import type { CrawledSite, GatherOptions, PageVisit, Web } from "../model.ts";
import type { Zone } from "../net/address.ts";
import { Refusal } from "../net/model.ts";
import { FRONTIER, LIKENESS } from "../tuning.ts";
import { isHome, keyOf, mayBePage, resemblance, shapeOf, withoutDigits } from "../urls.ts";
import { Coverage } from "./coverage.ts";
import { Duplicates } from "./duplicates.ts";
import { Frontier, type FrontierEntry, isProven } from "./frontier.ts";
import { Guesser, type PlacedLink } from "./guesses.ts";
import { type Signature, signatureOf, Template } from "./likeness.ts";

export interface FocusOptions extends GatherOptions {
  /** For a trial: links whose text passes go first, and no more than `maxVisits` pages are looked at. */
  wanted?: (text: string) => boolean;
  maxVisits?: number;
}

export async function gatherAlike(
  web: Web,
  examples: readonly PageVisit[],
  options: FocusOptions,
): Promise<CrawledSite> {
  return new Gathering(web, examples, await homeOf(web, examples[0]), options).run();
}

/** The home page, or failing that the shortest link to another kind of URL: a page that shows the site's frame. */
async function homeOf(web: Web, { url, zone, links }: PageVisit): Promise<PageVisit | undefined> {
  const others = links.filter(
    (link) =>
      siteOfUrl(link.url) === siteOfUrl(url) && resemblance(shapeOf(link.url), shapeOf(url)) < LIKENESS.similarUrl,
  );
  const shortest = maxBy(
    others.filter((link) => !isHome(link.url)),
    (link) => -link.url.length,
  );
  for (const candidate of [new URL("/", url).href, ...(shortest ? [shortest.url] : [])]) {
    const visit = await web.visit({ url: candidate, from: zone });
    if (!(visit instanceof Refusal) && siteOfUrl(visit.url) === siteOfUrl(url)) return visit;
  }
  return undefined;
}

class Gathering {
  readonly #web: Web;
  readonly #options: FocusOptions;
  readonly #first: Pick<PageVisit, "url" | "zone">;
  readonly #templates: Template[] = [];
  readonly #frontier = new Frontier();
  readonly #guesser: Guesser;
  readonly #anchors = new Anchors();
  readonly #duplicates = new Duplicates();
  readonly #kept = new Map<string, { urls: string[]; headings: string[] }>();
  /** Keys of the pages kept, under all of their addresses. */
  readonly #keptKeys = new Set<string>();
  readonly #coverage = new Coverage();
  readonly #doubtful: FrontierEntry[] = [];
  readonly #outbound = new Map<string, CrawledSite["outbound"][number]>();
  readonly #missed: CrawledSite["missed"] = [];

  constructor(web: Web, examples: readonly PageVisit[], home: PageVisit | undefined, options: FocusOptions) {
    this.#web = web;
    this.#options = options;
    this.#first = examples[0];
    this.#guesser = new Guesser(options.wanted);
    const frame = home && signatureOf(home.page);
    for (const { url } of examples) this.#guesser.learn(url);
    for (const { url } of home ? [...examples, home] : examples) this.#frontier.markTaken(url);
    for (const example of examples) {
      const signature = signatureOf(example.page);
      const template = this.#templateOf(signature, LIKENESS.alikeAtOtherUrl);
      if (template) template.learn(signature);
      else this.#templates.push(new Template(signature, frame));
      const lead: FrontierEntry = { url: example.url, from: example.zone, depth: 0 };
      this.#keep(lead, example);
      this.#expand(lead, example);
    }
    if (home) this.#expand({ url: home.url, from: home.zone, depth: 0 }, home);
  }

  async run(): Promise<CrawledSite> {
    const { maxPages, maxVisits = Number.POSITIVE_INFINITY } = this.#options;
    const { url, zone } = this.#first;
    this.#addSitemaps(await this.#web.sitemapsOf({ url, from: zone }), zone);
    for (const ancestor of ancestorsOf(url)) {
      const guess = { place: "ancestors", pattern: "", kind: "other", prior: FRONTIER.prior.ancestor } as const;
      this.#frontier.add({ url: ancestor, from: zone, depth: 1 }, guess);
    }
    for (let visits = 0; this.#kept.size < maxPages && visits < maxVisits; ) {
      const leads = this.#frontier.take(
        Math.min(FRONTIER.batch, maxPages - this.#kept.size),
        this.#coverage.patience(this.#kept.size),
      );
      // Near misses get a second look, now that the template is better known.
      const again = leads.length === 0 ? this.#doubtful.splice(0, 1) : [];
      if (leads.length + again.length === 0) break;
      visits += leads.length;
      await this.#follow([...leads, ...again], leads.length > 0);
    }
    const kept = [...this.#kept.values()];
    const anchors = this.#anchors.choose(kept);
    return {
      pages: kept.map(({ urls }, i) => ({ url: urls[0], anchor: anchors[i] })),
      outbound: [...this.#outbound.values()],
      missed: this.#missed,
      limited: this.#kept.size >= maxPages,
    };
  }

  /** Fetches together, but judges in order, so that the outcome does not depend on timing. */
  async #follow(leads: FrontierEntry[], firstLook: boolean): Promise<void> {
    if (leads[0].group?.guess.kind === "sitemap") return this.#readSitemap(leads[0]);
    const visits = await Promise.all(leads.map((lead) => this.#web.visit(lead)));
    for (const [i, lead] of leads.entries()) {
      const visit = visits[i];
      if (visit instanceof Refusal) this.#miss(lead, visit);
      else {
        if (firstLook) this.#frontier.charge(lead);
        this.#judge(lead, visit, firstLook);
      }
    }
  }

  #miss(lead: FrontierEntry, refusal: Refusal): void {
    const { url, group } = lead;
    const wanted = group && (isProven(group) || group.guess.kind === "resembling");
    const index = group?.guess.kind === "other" && group.paid >= 1;
    if (wanted || index) this.#missed.push({ url, refusal });
    // A forbidden link costs no request, and says nothing about its siblings.
    if (refusal.reason !== "robots") this.#frontier.charge(lead);
  }

  #judge(lead: FrontierEntry, visit: PageVisit, firstLook: boolean): void {
    this.#frontier.markTaken(visit.url);
    if (!this.#isOnSite(visit.url)) {
      this.#outbound.set(visit.url, { url: visit.url, from: this.#first.zone, text: "" });
      return;
    }
    const signature = signatureOf(visit.page);
    const similarUrl = this.#guesser.resemblance(shapeOf(visit.url)) >= LIKENESS.similarUrl;
    const needed = similarUrl ? LIKENESS.alike : LIKENESS.alikeAtOtherUrl;
    const template = isHome(visit.url) ? undefined : this.#templateOf(signature, needed);
    if (template) {
      if (!this.#keep(lead, visit)) return;
      template.learn(signature);
      this.#guesser.learn(visit.url);
    } else if (firstLook && this.#doubtful.length < LIKENESS.doubtful && this.#templateOf(signature, needed / 2)) {
      this.#doubtful.push(lead);
    }
    this.#expand(lead, visit);
  }

  #templateOf(signature: Signature, needed: number): Template | undefined {
    const scored = this.#templates.map((template) => ({ template, score: template.likeness(signature) }));
    const best = maxBy(scored, ({ score }) => score);
    return best && best.score >= needed ? best.template : undefined;
  }

  /** False for a page that is already kept under another address. */
  #keep(lead: FrontierEntry, visit: PageVisit): boolean {
    this.#keptKeys.add(keyOf(lead.url)).add(keyOf(visit.url));
    const original = this.#duplicates.originalOf(visit);
    if (original) {
      this.#kept.get(original)?.urls.push(lead.url);
      return false;
    }
    this.#kept.set(visit.url, { urls: [visit.url, lead.url], headings: headingsOf(visit.page) });
    lead.kept = true;
    this.#coverage.noteKept(keyOf(lead.url), lead.parent);
    this.#frontier.credit(lead);
    this.#options.onKept?.(visit.url);
    return true;
  }

  #expand(lead: FrontierEntry, { url, zone, links }: PageVisit): void {
    const byScope = groupBy(links, (link) => this.#isOnSite(link.url));
    for (const link of byScope.get(false) ?? [])
      this.#outbound.set(link.url, { url: link.url, text: link.text, from: zone });
    const inner = (byScope.get(true) ?? []).filter((link) => link.url !== url);
    this.#anchors.note(inner);
    const wanted = this.#enqueue(lead, inner, zone);
    if (lead.kept || lead.depth === 0) return;
    // An index pays even if its pages are known: it names them, and its next page may have others.
    if (this.#coverage.listsAnew(wanted)) this.#frontier.credit(lead);
  }

  /** Returns the keys of those links that are known, or proven, to lead to wanted pages. */
  #enqueue(parent: FrontierEntry, links: readonly PlacedLink[], from: Zone): string[] {
    const wanted = new Set<string>();
    // Menus are looked for on the first pages only, and paging adds no depth.
    const level = parent.parent?.parent ? Math.max(parent.depth, 2) : parent.depth;
    for (const [{ url }, guess] of this.#guesser.guess(links, level)) {
      const depth = parent.depth + (isSideways(parent, url) ? 0 : 1);
      if (depth > this.#options.maxDepth) continue;
      const group = this.#frontier.add({ url, from, depth, parent }, guess);
      if (isProven(group) || this.#keptKeys.has(keyOf(url))) wanted.add(keyOf(url));
    }
    return [...wanted];
  }

  async #readSitemap(lead: FrontierEntry): Promise<void> {
    const sitemap = await this.#web.sitemap(lead);
    this.#frontier.charge(lead);
    if (!sitemap) return;
    if (sitemap.nested) return this.#addSitemaps(sitemap.urls, sitemap.zone, lead);
    const urls = sitemap.urls.filter((url) => this.#isOnSite(url) && mayBePage(url));
    const byShape = groupBy(urls, (url) => this.#guesser.resemblance(shapeOf(url)) >= FRONTIER.resemblance);
    // URLs like the examples' have a place of their own, so that those of other files cannot use up its strikes.
    const placed = (alike: boolean): PlacedLink[] =>
      (byShape.get(alike) ?? []).map((url) => ({
        url,
        text: "",
        place: `sitemap ${alike} ${withoutDigits(lead.url)}`,
      }));
    // After some fruitless files, the other URLs of hundreds more would only fill the memory.
    const links = [...placed(true), ...((lead.group?.strikes ?? 0) > FRONTIER.mostStrikes ? [] : placed(false))];
    if (this.#enqueue(lead, links, sitemap.zone).length >= FRONTIER.indexLinks) this.#frontier.credit(lead);
  }

  #addSitemaps(urls: readonly string[], from: Zone, parent?: FrontierEntry): void {
    for (const url of urls) {
      const guess = { place: withoutDigits(url), pattern: "", kind: "sitemap", prior: FRONTIER.prior.sitemap } as const;
      const depth = parent ? parent.depth + 1 : 0;
      if (depth < this.#options.maxDepth) this.#frontier.add({ url, from, depth, parent }, guess);
    }
  }

  #isOnSite(url: string): boolean {
    return siteOfUrl(url) === siteOfUrl(this.#first.url);
  }
}

/** The next page of a list, or the next entity, is no deeper than this one. */
function isSideways(from: FrontierEntry, url: string): boolean {
  const close = resemblance(shapeOf(from.url), shapeOf(url));
  return from.depth > 0 && close >= (from.kept ? LIKENESS.similarUrl : 1);
}

/** The folders above a page, nearest first. One of them is often its index. */
function ancestorsOf(url: string): string[] {
  const segments = new URL(url).pathname.split("/").filter(Boolean);
  return segments.slice(1).map((_, i) => new URL(`/${segments.slice(0, -1 - i).join("/")}/`, url).href);
}
