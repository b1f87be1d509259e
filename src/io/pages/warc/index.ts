// An index of the pages in a WARC (ISO 28500), so that each can be read on its own.
import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from "warcio";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { Monitor } from "../../../core/monitor.ts";
import { compressionOf } from "../../packed/decompress.ts";
import { readAt, streamOf, unpacked, within } from "../../packed/location.ts";
import type { ByteSpan, StoredFile } from "../../packed/model.ts";
import type { CountUnread } from "../model.ts";
import { type Archived, describe } from "./captures.ts";

const CUT_SHORT = "it ends in the middle of a record";
const MAX_HEADER_BYTES = 2 ** 20;
/** Chromium's limit on the headers of a response. */
const MAX_HTTP_HEAD_BYTES = 2 ** 18;
/** The line ends around a record. */
const SEPARATOR_BYTES = 8;

/** warcio holds a record's headers in memory, however long they run. */
class BoundedReader extends AsyncIterReader {
  end = MAX_HEADER_BYTES;

  override _next(): ReturnType<AsyncIterReader["_next"]> {
    if (this.getReadOffset() > this.end) throw new Error("a record's headers are longer than the limit of 1 MB");
    return super._next();
  }
}

/** The captures of pages, redirects and errors, in the file's order. `name` is what messages call the file. */
export async function indexWarc(
  packed: StoredFile,
  name: string,
  unread: CountUnread,
  monitor: Monitor,
): Promise<Archived[]> {
  const found: (Archived | string)[] = [];
  /** What a browser's scripts and tags asked for, as the requests show. */
  const fetchedByPages = new Set<string>();
  try {
    const plain = unpacked(packed);
    const stored = compressionOf(await readAt(plain, 0, 4)) === "zstd" ? unpacked(plain, "zstd") : plain;
    const reader = new BoundedReader(streamOf(stored));
    // warcio would look for the end of the HTTP headers beyond the end of their record.
    const parser = new WARCParser(reader, { parseHttp: false });
    let start = 0;
    for await (const record of parser) {
      monitor.signal?.throwIfAborted();
      if (!isWhole(record)) throw new Error("expected a WARC record");
      const length = record.warcContentLength;
      const end = reader.getReadOffset() + length;
      reader.end = end + MAX_HEADER_BYTES;
      const opening = await readBlock(record);
      // A gzip member with more than this record in it: the file has no offsets to seek to.
      if (reader.compressed && inflatedBytes(reader) > end - start + SEPARATOR_BYTES) {
        return await indexWarc(unpacked(stored, "gzip"), name, unread, monitor);
      }
      start = end;
      if (record.warcType === "request" && /^(?:referer|origin):/im.test(opening)) {
        fetchedByPages.add(record.warcTargetURI ?? "");
      }
      const capture = describe(record, opening, stored.stamp, (bodyLength) => {
        const span: ByteSpan = reader.compressed
          ? { offset: parser.offset, length: parser.recordLength, compression: "gzip" }
          : { offset: end - bodyLength, length: bodyLength };
        return within(stored, span);
      });
      if (capture) found.push(capture);
      monitor.onProgress?.({ stage: "indexing the archive", done: found.length });
    }
    if (reader.compressed && start > 0 && !reader.inflator?.ended) throw new Error(CUT_SHORT);
  } catch (error) {
    monitor.signal?.throwIfAborted();
    if (found.length === 0) throw new InputError(`${name} is not a readable WARC: ${messageOf(error)}`);
    monitor.onWarning?.(`${name} is damaged (${messageOf(error)}); the pages before the damage are used`);
  }
  const hasHtml = found.some((capture) => typeof capture !== "string" && !capture.format && capture.status === 200);
  return found.flatMap((capture) => {
    if (typeof capture === "string") unread(capture);
    else if (capture.format === "json" && hasHtml && fetchedByPages.has(capture.url)) unread("application/json");
    else return [capture];
    return [];
  });
}

function isWhole(record: WARCRecord): boolean {
  return record.warcHeaders.statusline.startsWith("WARC/") && /^\d+$/.test(record.warcHeader("Content-Length") ?? "");
}

/** How much of the current gzip member has been inflated. */
function inflatedBytes({ inflator }: AsyncIterReader): number {
  return (inflator as unknown as { strm: { total_out: number } }).strm.total_out;
}

/** Passes a record's block, and gives its start in Latin-1. warcio's own skipping never ends on a file that is cut short. */
async function readBlock(record: WARCRecord): Promise<string> {
  const block = record.reader as LimitReader;
  let opening = "";
  for await (const { buffer, byteOffset, length } of block) {
    if (opening.length < MAX_HTTP_HEAD_BYTES) opening += Buffer.from(buffer, byteOffset, length).toString("latin1");
  }
  if (!(block.limit <= 0)) throw new Error(CUT_SHORT);
  return opening;
}
