// An index of the pages in a WARC (ISO 28500), so that each can be read on its own.
import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unescape as unescapeQuery } from "node:querystring";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from "warcio";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { isGzip, readBytes, streamBytes } from "../bytes.ts";
import { ANCHOR_HEADER, type Capture, charsetOf, type PageRef, type StoredFile } from "./model.ts";

/** One response to one URL. */
export interface Archived extends PageRef {
  url: string;
  status: number;
}

const CUT_SHORT = "it ends in the middle of a record";
const MAX_HEADER_BYTES = 2 ** 20;

/** warcio holds a record's headers in memory, however long they run. */
class BoundedReader extends AsyncIterReader {
  end = MAX_HEADER_BYTES;

  override _next(): ReturnType<AsyncIterReader["_next"]> {
    if (this.getReadOffset() > this.end) throw new Error("a record's headers are longer than the limit of 1 MB");
    return super._next();
  }
}

/** The captures of pages, redirects and errors, in the file's order. */
export async function indexWarc(stored: StoredFile, monitor: Monitor): Promise<Archived[]> {
  const reader = new BoundedReader(streamBytes(stored.file));
  const parser = new WARCParser(reader);
  const captures: Archived[] = [];
  let records = 0;
  try {
    for await (const record of parser) {
      monitor.signal?.throwIfAborted();
      if (!isWhole(record)) throw new Error("expected a WARC record");
      // A second record in the first gzip member: the file was compressed as a whole, and has no offsets to seek to.
      if (records++ === 1 && reader.compressed && !(await startsMember(stored.file, parser.offset))) {
        return await indexWarc({ ...stored, file: await unpack(stored.file) }, monitor);
      }
      const offset = reader.getReadOffset();
      reader.end = offset + record.warcContentLength + MAX_HEADER_BYTES;
      const length = await skipBody(record);
      const place = reader.compressed
        ? { offset: parser.offset, length: parser.recordLength, bodyLength: length }
        : { offset, length };
      const capture = describe(record, stored, place);
      if (capture) captures.push(capture);
      monitor.onProgress?.({ stage: "indexing the archive", done: captures.length });
    }
    if (reader.compressed && records > 0 && !reader.inflator?.ended) throw new Error(CUT_SHORT);
  } catch (error) {
    monitor.signal?.throwIfAborted();
    if (captures.length === 0) throw new InputError(`${stored.file} is not a readable WARC: ${messageOf(error)}`);
    monitor.onWarning?.(`${stored.file} is damaged (${messageOf(error)}); the pages before the damage are used`);
  }
  return captures;
}

function isWhole(record: WARCRecord): boolean {
  return record.warcHeaders.statusline.startsWith("WARC/") && /^\d+$/.test(record.warcHeader("Content-Length") ?? "");
}

async function startsMember(file: string, offset: number): Promise<boolean> {
  return offset > 0 && isGzip(await readBytes(file, offset, 2));
}

/** warcio's own skipping never ends on a file that is cut short. */
async function skipBody(record: WARCRecord): Promise<number> {
  const body = record.reader as LimitReader;
  const length = body.limit;
  for await (const _ of body);
  if (!(body.limit <= 0)) throw new Error(CUT_SHORT);
  return length;
}

function describe(record: WARCRecord, { file, stamp }: StoredFile, place: Capture): Archived | undefined {
  const url = record.warcTargetURI ?? "";
  const http = record.httpHeaders;
  if (record.warcType !== "response" && record.warcType !== "resource") return undefined;
  if (!/^https?:/i.test(url) || !URL.canParse(url) || new URL(url).pathname === "/robots.txt") return undefined;
  const status = Number(http?.statusCode ?? 200);
  const type = (http ? http.headers.get("Content-Type") : record.warcContentType) ?? "text/html";
  if (status === 304 || (status < 300 && !/html/i.test(type))) return undefined;
  const anchor = record.warcHeader(ANCHOR_HEADER);
  const capture = {
    ...place,
    chunked: /chunked/i.test(http?.headers.get("Transfer-Encoding") ?? ""),
    contentEncoding: http?.headers.get("Content-Encoding")?.toLowerCase(),
    charset: charsetOf(type),
  };
  return {
    page: url,
    url,
    fetched: record.warcDate ?? undefined,
    anchor: anchor ? unescapeQuery(anchor) : undefined,
    file,
    // A record's ID is unique for ever, so a page stays cached when the archive is appended to.
    stamp: `${record.warcHeader("WARC-Record-ID")}:${record.warcPayloadDigest ?? stamp}`,
    capture,
    status,
  };
}

/** Decompresses to a file that lasts as long as the process. */
async function unpack(file: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const plain = join(folder, "unpacked.warc");
  await pipeline(streamBytes(file), createGunzip(), createWriteStream(plain));
  return plain;
}
