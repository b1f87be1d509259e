import { gunzipSync } from "node:zlib";
import { decodeXML } from "entities";
import { isGzip } from "../bytes.ts";
import type { Sitemap } from "./model.ts";
import type { Reply } from "./net/model.ts";
import { NET } from "./tuning.ts";
import { webUrl } from "./urls.ts";

const LOCATION = /<loc>\s*(?:<!\[CDATA\[([^<\]]*)\]\]>|([^<\s][^<]*))/g;

/**
 * Reads a sitemap or sitemap index, in XML or as lines of text, gzipped or not.
 * It searches rather than parses, since real ones often hold a bare `&`, at which an XML parser must stop.
 */
export function readSitemap({ body, url, zone }: Pick<Reply, "body" | "url" | "zone">): Sitemap | undefined {
  let text: string;
  try {
    text = (isGzip(body) ? gunzipSync(body, { maxOutputLength: NET.sitemapBytes }) : body).toString("utf8").trim();
  } catch {
    return undefined;
  }
  const locations = text.startsWith("<")
    ? Array.from(text.matchAll(LOCATION), ([, raw, escaped]) => raw ?? decodeXML(escaped))
    : text.split("\n").filter((line) => /^https?:/.test(line));
  const urls = locations.flatMap((location) => webUrl(location.trim(), url) ?? []);
  return { zone, nested: /<sitemapindex[\s>]/.test(text), urls };
}
