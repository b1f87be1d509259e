import { gunzipSync } from "node:zlib";
import { decodeXML } from "entities";
import { isGzip } from "../bytes.ts";
import type { Sitemap } from "./model.ts";
import type { HttpReply } from "./net/model.ts";
import { NET } from "./tuning.ts";
import { webUrl } from "./urls.ts";

const ROOT = /<(\w+:)?(urlset|sitemapindex|rss|RDF|feed)[\s>]/;

/**
 * Reads the formats of https://www.sitemaps.org/protocol.html, gzipped or not: XML, an index, RSS, Atom and text.
 * It searches rather than parses, since real ones often hold a bare `&`, at which an XML parser must stop.
 */
export function readSitemap({ body, url, zone }: Pick<HttpReply, "body" | "url" | "zone">): Sitemap | undefined {
  let text: string;
  try {
    text = (isGzip(body) ? gunzipSync(body, { maxOutputLength: NET.sitemapBytes }) : body).toString("utf8").trim();
  } catch {
    return undefined;
  }
  const [, prefix = "", root] = ROOT.exec(text) ?? [];
  const urls = locationsIn(text, root, prefix).flatMap((location) => webUrl(location.trim(), url) ?? []);
  return { zone, nested: root === "sitemapindex", urls };
}

function locationsIn(text: string, root: string | undefined, prefix: string): string[] {
  if (!text.startsWith("<")) return text.split(/[\r\n]/).filter((line) => /^\s*https?:/.test(line));
  if (root === "feed") {
    const links = text.match(new RegExp(`<${prefix}link\\s[^<>]*>`, "g")) ?? [];
    const pages = links.filter((link) => !/\srel\s*=\s*["'](?!alternate)/.test(link));
    return pages.flatMap((link) => /\shref\s*=\s*(["'])(.*?)\1/.exec(link)?.[2] ?? []).map(decodeXML);
  }
  // The prefix is the root's: `image:loc` names no page.
  const name = root === "rss" || root === "RDF" ? "link" : `${prefix}loc`;
  const element = new RegExp(`<${name}(?:\\s[^<>]*)?>\\s*(?:<!\\[CDATA\\[([^<]*?)\\]\\]>|([^<\\s][^<]*))`, "g");
  return Array.from(text.matchAll(element), ([, raw, escaped]) => raw ?? decodeXML(escaped));
}
