import type { RecordOrigin } from "../../core/records.ts";
import type { ByteLocation } from "../packed/model.ts";

/** Where a page's bytes are. Small and serialisable, so that jobs carry it instead of the page. */
export interface PageRef extends ByteLocation, Pick<RecordOrigin, "page" | "url" | "fetched" | "anchor"> {
  /** Differs whenever the page's bytes may differ. */
  stamp: string;
  /** HTML by default. */
  format?: "json" | "mhtml";
  capture?: Capture;
  /** The user's word on the page's encoding, if that is not the UTF-8 that it is taken for. */
  encoding?: string;
  /** The page itself, where the library was given it in place of a file. */
  html?: string;
}

/** How a response body lies in a WARC. The page's span is the body itself, or the gzip member that holds its record. */
export interface Capture {
  /** The length of the body inside a gzip member; absent in an uncompressed WARC. */
  bodyLength?: number;
  chunked?: boolean;
  contentEncoding?: string;
  charset?: string;
}

/** Counts something in an input that is not read, by its kind: an extension, a media type or a cause. */
export type CountUnread = (kind: string) => void;

/** A page that gives no record, and why. */
export interface SetAside {
  page: string;
  reason: string;
}

export interface SitePages {
  name: string;
  /** In order of name. */
  pages: PageRef[];
  /** Pages known to be useless without opening them, such as error responses. */
  setAside: SetAside[];
}

/** The WARC header in which the crawler keeps, percent-encoded, the text of the link that led to a page. */
export const ANCHOR_HEADER = "Sitefuse-Anchor-Text";

export function charsetOf(contentType: string): string | undefined {
  return /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1];
}

/** A host without its `www.`, followed by `_PORT` unless the port is the default. */
export function siteOfUrl(url: string): string {
  const { hostname, port } = new URL(url);
  return hostname.replace(/^www\./, "") + (port ? `_${port}` : "");
}

/** Beside a site's HTML pages, JSON is what their scripts fetched. Among responses, one such page is an index or an error. */
export function isOfHtml(pages: number, htmlPages: number): boolean {
  return htmlPages > 1 || htmlPages >= pages / 2;
}
