import type { RecordOrigin } from "../../core/records.ts";

/** Where a page's bytes are. Small and serialisable, so that jobs carry it instead of the page. */
export interface PageRef extends Pick<RecordOrigin, "page" | "url" | "fetched" | "anchor"> {
  /** An absolute path, or `s3://BUCKET/KEY`. */
  file: string;
  /** Differs whenever the page's bytes may differ. */
  stamp: string;
  capture?: Capture;
  /** The page itself, where the library was given it in place of a file. */
  html?: string;
}

/** A response body inside a WARC. */
export interface Capture {
  /** The bytes to read: the body itself, or the gzip member that holds its record. */
  offset: number;
  length: number;
  /** The length of the body inside a gzip member; absent in an uncompressed WARC. */
  bodyLength?: number;
  chunked?: boolean;
  contentEncoding?: string;
  charset?: string;
}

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

/** A file of a folder or a bucket. */
export interface StoredFile {
  /** Inside the folder that was listed, with `/` between its parts. */
  path: string;
  file: string;
  stamp: string;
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
