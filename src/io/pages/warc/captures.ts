// What a WARC record says of a page, and which of a URL's records counts.
import { unescape as unescapeQuery } from "node:querystring";
import type { WARCRecord } from "warcio";
import { groupBy } from "../../../core/collections.ts";
import { withoutPasswords } from "../../../core/passwords.ts";
import type { ByteLocation } from "../../packed/model.ts";
import { kindOfOpening } from "../files.ts";
import { ANCHOR_HEADER, charsetOf, type PageRef, siteOfUrl } from "../model.ts";
import { type HttpHead, isPartial, parseHead } from "./http.ts";

/** One response to one URL. */
export interface Archived extends PageRef {
  site: string;
  url: string;
  status: number;
  /** Why it holds no whole page. */
  fault?: string;
  /** By which a revisit may name it: its ID, the digest of its body, and its URL with its date. */
  names: string[];
  /** It has no body, but repeats that of the capture with one of these names. */
  revisits?: string[];
}

const NO_HEAD: HttpHead = { status: 200, headers: new Map(), length: 0 };

/** A capture, or the media type of what is no page, or nothing for a record that is no response at all. */
export function describe(
  record: WARCRecord,
  opening: string,
  fileStamp: string,
  locate: (bodyLength: number) => ByteLocation,
): Archived | string | undefined {
  const { warcType: type, warcDate: date, warcPayloadDigest: digest } = record;
  const url = withoutPasswords(record.warcTargetURI ?? "");
  if (type !== "response" && type !== "resource" && type !== "revisit") return undefined;
  if (!/^https?:/i.test(url) || !URL.canParse(url) || new URL(url).pathname === "/robots.txt") return undefined;
  const parsed = type === "resource" ? NO_HEAD : parseHead(type === "revisit" ? `${opening}\r\n\r\n` : opening);
  const head = parsed ?? NO_HEAD;
  const { status, headers } = head;
  if (status === 304 && type !== "revisit") return undefined;
  const length = record.warcContentLength - head.length;
  const contentType = (type === "resource" ? record.warcContentType : headers.get("content-type")) ?? "";
  const mediaType = /^[\w.+-]+\/[\w.+-]+/.exec(contentType)?.[0].toLowerCase();
  const isPlain = parsed && length > 0 && !headers.has("content-encoding") && !headers.has("transfer-encoding");
  const kind = mediaType ?? (isPlain && type !== "revisit" ? kindOfOpening(opening.substr(head.length, 2048)) : "html");
  if (status < 300 && !/html|json$/.test(kind)) return kind;

  const location = locate(length);
  const id = record.warcHeader("WARC-Record-ID");
  const anchor = record.warcHeader(ANCHOR_HEADER);
  const capture: Archived = {
    ...location,
    site: siteOfUrl(url),
    page: url,
    url,
    fetched: date ?? undefined,
    anchor: anchor ? unescapeQuery(anchor) : undefined,
    // A record's ID is unique for ever, so a page stays cached when the archive is appended to.
    stamp: `${id}:${digest ?? fileStamp}`,
    format: kind.endsWith("json") ? "json" : undefined,
    capture: {
      bodyLength: location.span?.compression && length,
      chunked: /chunked/i.test(headers.get("transfer-encoding") ?? ""),
      contentEncoding: headers.get("content-encoding")?.toLowerCase(),
      charset: charsetOf(contentType),
    },
    status,
    names: [id, digest, `${url} ${date}`].flatMap((name) => name ?? []),
  };
  if (type === "revisit") {
    const target = record.warcRefersToDate && `${record.warcRefersToTargetURI ?? url} ${record.warcRefersToDate}`;
    // In the profile "server-not-modified", a digest is that of the empty reply.
    const names = [record.warcHeader("WARC-Refers-To"), target, status === 304 ? null : digest];
    return { ...capture, revisits: names.flatMap((name) => name ?? []) };
  }
  const isCut = record.warcHeader("WARC-Truncated") ?? record.warcHeader("WARC-Segment-Number");
  if (status < 300 && (isCut || !parsed || isPartial(head, length))) capture.fault = "the capture is cut short";
  else if (status < 300 && length === 0) capture.fault = "the capture is empty";
  return capture;
}

/** For each URL of a site, its latest capture. One that is not whole counts only where there is no other. */
export function latestCaptures(captures: Archived[]): Archived[] {
  const time = ({ fetched }: Archived): number => Date.parse(fetched ?? "") || 0;
  const named = new Map<string, Archived>();
  for (const capture of captures) if (!capture.revisits) for (const name of capture.names) named.set(name, capture);
  return [...groupBy(captures, ({ site, url }) => `${site} ${url}`).values()].flatMap((own) => {
    let latest: Archived | undefined;
    for (const capture of own.sort((a, b) => time(a) - time(b))) {
      const meant = capture.revisits ? revisited(capture, latest, named) : capture;
      if (!meant.fault || meant.revisits || !latest) latest = meant;
    }
    return latest ?? [];
  });
}

/** The body of the capture that a revisit names, with the revisit's own URL and date. */
function revisited(revisit: Archived, before: Archived | undefined, named: Map<string, Archived>): Archived {
  const { revisits = [], status } = revisit;
  if (status >= 300 && status !== 304) return revisit;
  const original = revisits.length > 0 ? revisits.map((name) => named.get(name)).find(Boolean) : before;
  if (!original) return { ...revisit, status: 200, fault: "it repeats a capture that is not among the inputs" };
  const { file, layers, span, stamp, format, capture, fault } = original;
  return {
    ...revisit,
    file,
    layers,
    span,
    stamp,
    format,
    capture,
    fault,
    status: original.status,
    revisits: undefined,
  };
}
