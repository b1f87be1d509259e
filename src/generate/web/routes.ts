// The pages of one site of the small web.
import { escapeUTF8 as escaped } from "entities";
import { groupBy, range } from "../../core/collections.ts";
import { framed, frameSite, type PageContent } from "../frame.ts";
import { detailMarkup, type Hyperlink, headingOf, link, linkList, listingMarkup } from "../markup.ts";
import { Random } from "../random.ts";
import type { SyntheticRecord } from "../sites.ts";
import { WEB } from "../tuning.ts";
import { capitalised, phrase, prose, word } from "../words.ts";
import type { WebSite } from "./plan.ts";

export interface Resource {
  type: string;
  body: string;
}

export interface Routes {
  /** `path` includes the query. */
  get(path: string): Resource | undefined;
  /** What a search engine would list. */
  titles: Hyperlink[];
}

/** What every site's robots.txt forbids, and links to. */
export const FORBIDDEN = ["/print/", "/account/"];

type Pages = Map<string, () => Omit<PageContent, "aside">>;

export function routesOf(site: WebSite, web: readonly WebSite[], seed: number): Routes {
  const random = new Random(seed, site.name, "routes");
  const pages: Pages = new Map();
  const entities = site.content.records.map((record) => ({ href: site.pathOf(record), text: headingOf(record) }));
  const news = addArticles(pages, site, "news", entities);
  const forum = addArticles(pages, site, "forum", []);
  const annex = site.annex.records.map((record) => {
    const anchor = { href: `/extras/${record.key}`, text: headingOf(record) };
    pages.set(anchor.href, () => ({ title: anchor.text, main: detailMarkup(site.annex, record) }));
    return anchor;
  });
  addEntities(pages, site, web, seed);
  const menu = random.shuffled([
    { href: addIndex(pages, site), text: random.pick([capitalised(site.topic), "Browse", "Directory"]) },
    ...Object.entries({ news, forum, extras: annex }).map(([name, anchors]) => ({
      href: addPaged(pages, capitalised(name), anchors, (page) => `/${name}/?page=${page}`, linkList),
      text: capitalised(name),
    })),
    { href: "/events?month=24300", text: "Events" },
    { href: "/account/login", text: "Sign in" },
  ]);
  const plain = (title: string, html = ""): Hyperlink => {
    const href = `/${title.toLowerCase()}`;
    pages.set(href, () => ({ title, main: `<h1>${title}</h1><p>${prose(site.name + title, 400)}</p>${html}` }));
    return { href, text: title };
  };
  const partners = random
    .sample(WEB.partners, web.length)
    .map((i) => ({ href: `${web[i].origin}/`, text: web[i].name }));
  const footer = [plain("About"), plain("Contact"), plain("Privacy"), ...partners];
  const featured = `<h2>Featured</h2>${linkList(entities.slice(0, 3))}<h2>Latest</h2>${linkList(news.slice(0, 10))}`;
  pages.set("/", () => ({ title: "Home", main: `<h1>Welcome</h1>${featured}` }));
  const frame = frameSite(`${seed} ${site.name}`, site.content.design, {
    menu: [{ href: "/", text: "Home" }, ...menu],
    footer,
  });
  const listed = ["/", ...[...entities, ...news, ...annex].map(({ href }) => href)];

  const get = (path: string): Resource | undefined => {
    if (path === "/robots.txt") return robots(site);
    if (path === "/sitemap.xml") return site.sitemap ? sitemap(site, listed) : undefined;
    const content = pages.get(path.replace(/^\/print\//, "/"))?.() ?? calendar(path);
    const picks = new Random(site.name, path);
    const aside = range(3).map(() => picks.pick(picks.pick([news, forum])));
    return content && { type: "text/html; charset=utf-8", body: framed(frame, { ...content, aside }).join("") };
  };
  return { get, titles: [...entities, ...news] };
}

function addEntities(pages: Pages, site: WebSite, web: readonly WebSite[], seed: number): void {
  for (const record of site.content.records) {
    const path = site.pathOf(record);
    pages.set(path, () => {
      const random = new Random(seed, site.name, record.key, "links");
      const other = random.pick(web);
      const elsewhere = random.chance(WEB.citing) && other !== site && other.about === site.about;
      const same = elsewhere && other.content.records.find(({ entity }) => entity === record.entity);
      const tools = [{ href: `/print${path}`, text: "Print" }];
      if (same) tools.push({ href: other.origin + other.pathOf(same), text: "Source" });
      return {
        title: headingOf(record),
        main: `${detailMarkup(site.content, record)}<p>${tools.map(link).join(" ")}</p>`,
      };
    });
  }
}

/** Returns the path of the first page. A listing site's index shows whole records. */
function addIndex(pages: Pages, { content, topic, index, pathOf }: WebSite): string {
  const title = capitalised(topic);
  const show = (records: readonly SyntheticRecord[]): string =>
    content.listing
      ? listingMarkup(content.design, records, pathOf)
      : linkList(records.map((record) => ({ href: pathOf(record), text: headingOf(record) })));
  if (index !== "letters") {
    const pathTo = (page: number): string => (index === "query" ? `/list?page=${page}` : `/${topic}/page/${page}`);
    return addPaged(pages, title, content.records, pathTo, show);
  }
  const letters = [
    ...groupBy(content.records, (record) => /^[a-z]/i.exec(headingOf(record))?.[0].toLowerCase() ?? "0"),
  ];
  const bar = linkList(
    letters.map(([letter]) => ({ href: `/az/${letter}`, text: letter.toUpperCase() })),
    "letters",
  );
  for (const [letter, records] of letters) {
    pages.set(`/az/${letter}`, () => ({ title, main: `<h1>${title}</h1>${bar}${show(records)}` }));
  }
  pages.set("/az", () => ({ title, main: `<h1>${title}</h1>${bar}` }));
  return "/az";
}

function addPaged<T>(
  pages: Pages,
  title: string,
  items: readonly T[],
  pathTo: (page: number) => string,
  show: (items: readonly T[]) => string,
): string {
  const last = Math.ceil(items.length / WEB.perPage);
  for (let page = 1; page <= last; page++) {
    const near = range(5)
      .map((i) => page + i - 2)
      .filter((other) => other >= 1 && other <= last && other !== page);
    pages.set(pathTo(page), () => {
      const pager = linkList(
        near.map((other) => ({ href: pathTo(other), text: String(other) })),
        "pager",
      );
      return {
        title,
        main: `<h1>${title}</h1>${show(items.slice((page - 1) * WEB.perPage, page * WEB.perPage))}${pager}`,
      };
    });
  }
  return pathTo(1);
}

/** Each article is headed by an entity's name, and links to one of `mentioned`. */
function addArticles(pages: Pages, site: WebSite, section: string, mentioned: readonly Hyperlink[]): Hyperlink[] {
  const random = new Random(site.name, section);
  return range(WEB.articlesPerEntity * site.names.length).map((i) => {
    const text = `${random.pick(site.names)} ${phrase(random, 4).toLowerCase()}`;
    const href = `/${section}/${word(random)}-${i}`;
    const more = mentioned.length > 0 && random.chance(0.3) ? `<p>See ${link(random.pick(mentioned))}.</p>` : "";
    pages.set(href, () => ({
      title: text,
      main: `<article><h1>${escaped(text)}</h1><p>${prose(href, 900)}</p>${more}</article>`,
    }));
    return { href, text };
  });
}

/** It has no last month. */
function calendar(path: string): Omit<PageContent, "aside"> | undefined {
  const month = Number(/^\/events\?month=(\d+)$/.exec(path)?.[1]);
  const step = (by: number, text: string): string => link({ href: `/events?month=${month + by}`, text });
  const title = `Events in ${Math.floor(month / 12)}-${(month % 12) + 1}`;
  return month ? { title, main: `<h1>${title}</h1><p>${step(-1, "Previous")} ${step(1, "Next")}</p>` } : undefined;
}

function robots({ sitemap, origin }: WebSite): Resource {
  const rules = ["User-agent: *", ...FORBIDDEN.map((path) => `Disallow: ${path}`)];
  return { type: "text/plain", body: [...rules, sitemap ? `Sitemap: ${origin}/sitemap.xml\n` : ""].join("\n") };
}

function sitemap({ origin }: WebSite, paths: readonly string[]): Resource {
  const urls = paths.map((path) => `<url><loc>${escaped(origin + path)}</loc></url>\n`).join("");
  const body = `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${urls}</urlset>\n`;
  return { type: "application/xml", body };
}
