import "@exodus/bytes/encoding.js";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { groupBy } from "../../core/collections.ts";
import { collapse } from "../../core/text.ts";
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import { readText } from "../../html/reading.ts";
import { looksLikeToken, mayBePage, parameters, webUrl, withoutDigits, withoutSession } from "./urls.ts";

export interface PageLink {
  url: string;
  text: string;
  /** Where it sits in the template. Links in one place lead to one kind of page, as a rule. */
  place: string;
  /** Its `rel`, class and label, which may say that it leads to the next page. */
  hints: string;
  node: NodeId;
}

const PLACE_DEPTH = 4;
const TEXT_LENGTH = 200;

/** The links that may lead to pages, without session ids, in the page's order. */
export function linksOf(page: Page, url: string, encoding = "UTF-8"): PageLink[] {
  const links: PageLink[] = [];
  const [baseElement] = elementsNamed(page, "base");
  const base = (baseElement && webUrl(page.attribute(baseElement, "href") ?? "", url)) || url;
  for (let node = 0; node < page.size; node++) {
    const href = hrefOf(page, node)?.trim();
    const target = href && !href.startsWith("#") && webUrl(withQueryIn(encoding, href), base);
    if (!target || !mayBePage(target)) continue;
    const hints = ["rel", "class", "aria-label", "title"].map((name) => page.attribute(node, name) ?? "").join(" ");
    links.push({ url: target, text: textOf(page, node), place: placeOf(page, node), hints, node });
  }
  const sessions = sessionsIn(links);
  return links.map((link) => ({ ...link, url: withoutSession(link.url, sessions) }));
}

/** By the URL standard, a path is always sent in UTF-8, but a query in the encoding of its page. */
function withQueryIn(encoding: string, href: string): string {
  if (/^utf-/i.test(encoding)) return href;
  return href.replace(/\?[^#]*/, (query) =>
    query.replace(/[^\0-\x7f]+/g, (text) => percentEncodeAfterEncoding(encoding, text, ` "#'<>`)),
  );
}

export function elementsNamed(page: Page, tag: string): NodeId[] {
  const nodes: NodeId[] = [];
  for (let node = 0; node < page.size; node++) if (page.tag(node) === tag) nodes.push(node);
  return nodes;
}

/** What a page says that it is about: its main headings, then its title. */
export function headingsOf(page: Page): string[] {
  const nodes = [...elementsNamed(page, "h1").slice(0, 3), ...elementsNamed(page, "title").slice(0, 1)];
  return nodes.map((node) => readText(page, node).slice(0, TEXT_LENGTH)).filter(Boolean);
}

/** The address that a page gives as its own. */
export function canonicalOf(page: Page, url: string): string | undefined {
  const node = elementsNamed(page, "link").find((link) => page.attribute(link, "rel")?.toLowerCase() === "canonical");
  return node === undefined ? undefined : webUrl(page.attribute(node, "href") ?? "", url);
}

function hrefOf(page: Page, node: NodeId): string | undefined {
  const tag = page.tag(node);
  if (tag === "a" || tag === "area") return page.attribute(node, "href");
  if (tag === "frame") return page.attribute(node, "src");
  if (tag === "link" && /^(?:next|prev)$/i.test(page.attribute(node, "rel") ?? "")) return page.attribute(node, "href");
  // A menu that jumps to the chosen address.
  const value = tag === "option" ? page.attribute(node, "value") : undefined;
  return value && /^(?:https?:\/\/|\/\w|\?\w+=)/.test(value) ? value : undefined;
}

/** A link around a whole card is named by the card's heading, and one around a picture by its `alt`. */
function textOf(page: Page, link: NodeId): string {
  let alt = "";
  let named = link;
  for (let node = page.end(link) - 1; node > link; node--) {
    if (/^h[1-6]$/.test(page.tag(node))) named = node;
    alt = page.attribute(node, "alt") ?? alt;
  }
  return (readText(page, named) || collapse(alt)).slice(0, TEXT_LENGTH);
}

/** The nearest ancestors' names, and the first class of the outer ones: the inner ones say "odd" or "active". */
function placeOf(page: Page, link: NodeId): string {
  let place = "";
  let node = page.parent(link);
  for (let up = 0; up < PLACE_DEPTH && node > DOCUMENT && page.tag(node) !== "body"; up++, node = page.parent(node)) {
    const tag = page.tag(node);
    const className =
      tag === "li" || tag === "tr" ? "" : (page.attribute(node, "class") ?? "").trim().split(/\s/, 1)[0];
    place += `${tag}.${withoutDigits(className)} `;
  }
  return place;
}

/** A token that most links to a host carry, whatever their path, is a session id under another name. */
function sessionsIn(links: readonly PageLink[]): Set<string> {
  const sessions = new Set<string>();
  const urls = links.map(({ url }) => new URL(url));
  for (const siblings of groupBy(urls, (url) => url.host).values()) {
    const carried = siblings.flatMap((url) => parameters(url).map((part) => ({ part, url })));
    const tokens = carried.filter(({ part }) => looksLikeToken(part.slice(part.indexOf("=") + 1)));
    for (const [part, carriers] of groupBy(tokens, ({ part }) => part)) {
      const paths = new Set(carriers.map(({ url }) => url.pathname));
      if (carriers.length >= 0.8 * siblings.length && (paths.size >= 3 || paths.has("/"))) sessions.add(part);
    }
  }
  return sessions;
}
