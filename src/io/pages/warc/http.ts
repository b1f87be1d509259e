// The HTTP message in a WARC record (RFC 9112), read as leniently as a browser reads it.
import { InputError } from "../../../core/errors.ts";
import { MAX_PAGE_BYTES } from "../../../html/limits.ts";
import { decompress } from "../../packed/decompress.ts";
import type { Capture } from "../model.ts";

export interface HttpHead {
  status: number;
  /** By name in lower case. */
  headers: Map<string, string>;
  /** Where the body starts. */
  length: number;
}

/** `opening` is the start of the block in Latin-1. Undefined if the headers have no end. */
export function parseHead(opening: string): HttpHead | undefined {
  const end = /\r?\n\r?\n/g;
  for (let start = 0; ; start = end.lastIndex) {
    const status = /^HTTP\/[\d.]+ +(\d{3})/i.exec(opening.slice(start, start + 32))?.[1];
    // HTTP/0.9 sends the body alone.
    if (!status) return { status: 200, headers: new Map(), length: start };
    if (!end.test(opening)) return undefined;
    // An interim response, such as 103 Early Hints, comes before the real one.
    if (status.startsWith("1")) continue;
    const fields = opening.slice(start, end.lastIndex).matchAll(/^([\w-]+):(.*(?:\r?\n[ \t].*)*)/gm);
    const headers = new Map(Array.from(fields, ([, name, value]) => [name.toLowerCase(), value.trim()]));
    return { status: Number(status), headers, length: end.lastIndex };
  }
}

/** Whether the headers show that a body of this length is only part of the page. */
export function isPartial({ status, headers }: HttpHead, length: number): boolean {
  const [, last, size] = /^bytes 0-(\d+)\/(\d+)$/.exec(headers.get("content-range") ?? "") ?? [];
  if (status === 206 && Number(last) + 1 !== Number(size)) return true;
  return !headers.has("transfer-encoding") && Number(headers.get("content-length")) > length;
}

/** Gzip and zstd are left to the caller, who goes by the bytes: some archivers keep the header of a decoded body. */
export async function bodyOf(stored: Buffer, { bodyLength, chunked, contentEncoding }: Capture): Promise<Buffer> {
  // A record ends with its body and two line ends.
  const sent = bodyLength === undefined ? stored : stored.subarray(-bodyLength - 4, -4);
  const body = chunked ? joinChunks(sent) : sent;
  if (!contentEncoding || /^(?:(?:x-)?gzip|zstd|identity|none|utf-8)$/.test(contentEncoding)) return body;
  if (/^\s*<(?:!doctype|html)/i.test(body.toString("latin1", 0, 64))) return body;
  if (contentEncoding === "br") return decompress(body, "br", MAX_PAGE_BYTES);
  if (contentEncoding === "deflate") return decompress(body, (body[0] & 15) === 8 ? "zlib" : "deflate", MAX_PAGE_BYTES);
  throw new InputError(`sent with the content encoding "${contentEncoding}", which is not supported`);
}

/** Undoes the chunked transfer coding (section 7.1). */
function joinChunks(sent: Buffer): Buffer {
  const body = Buffer.allocUnsafe(sent.length);
  for (let at = 0, length = 0; at < sent.length; ) {
    const start = sent.indexOf("\n", at) + 1;
    const digits = /^[\da-f]+(?=\s*[;\n])/i.exec(sent.toString("latin1", at, start));
    if (!digits && at === 0) return sent;
    if (!digits) break;
    const size = Number.parseInt(digits[0], 16);
    if (size === 0) return body.subarray(0, length);
    length += sent.copy(body, length, start, Math.min(start + size, sent.length));
    at = start + size + 2;
  }
  throw new InputError("its chunked body is damaged or cut short");
}
