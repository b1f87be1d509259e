import { brotliDecompressSync, inflateRawSync, unzipSync } from "node:zlib";
import { InputError, messageOf } from "../../core/errors.ts";
import { MAX_PAGE_BYTES } from "../../html/limits.ts";
import type { Page } from "../../html/page.ts";
import { parseBytes, parsePage } from "../../html/parse/parse.ts";
import { isGzip, readBytes } from "../bytes.ts";
import type { Capture, PageRef } from "./model.ts";

const TOO_LARGE = `larger than the limit of ${MAX_PAGE_BYTES / 2 ** 20} MB`;

/** Throws `InputError`, with the cause alone, where the page itself is at fault. */
export async function loadPage(ref: PageRef): Promise<Page> {
  if (ref.html !== undefined) return parsePage(ref.html, ref.url);
  return parseBytes(await loadBytes(ref), ref.url, ref.capture?.charset);
}

async function loadBytes({ file, capture }: PageRef): Promise<Buffer> {
  if (capture && capture.length > MAX_PAGE_BYTES) throw new InputError(TOO_LARGE);
  const stored = await readBytes(file, capture?.offset ?? 0, capture?.length ?? MAX_PAGE_BYTES + 1);
  if (stored.length > MAX_PAGE_BYTES) throw new InputError(TOO_LARGE);
  const body = capture ? bodyOf(stored, capture) : stored;
  const bytes = isGzip(body) ? inflate(unzipSync, body) : body;
  if (bytes.length === 0) throw new InputError("empty");
  return bytes;
}

/** Gzip is left to the caller, who goes by the bytes: some archivers keep the header of a body that they decoded. */
function bodyOf(stored: Buffer, { bodyLength, chunked, contentEncoding }: Capture): Buffer {
  // A record ends with its body and two line ends.
  const sent = bodyLength === undefined ? stored : inflate(unzipSync, stored).subarray(-bodyLength - 4, -4);
  const body = chunked ? joinChunks(sent) : sent;
  if (contentEncoding === "br") return inflate(brotliDecompressSync, body);
  if (contentEncoding === "deflate") return inflate((body[0] & 0x0f) === 8 ? unzipSync : inflateRawSync, body);
  if (!contentEncoding || /^(?:(?:x-)?gzip|identity|none|utf-8)$/.test(contentEncoding)) return body;
  throw new InputError(`sent with the content encoding "${contentEncoding}", which is not supported`);
}

/** Undoes HTTP's chunked transfer coding (RFC 9112, section 7.1). */
function joinChunks(sent: Buffer): Buffer {
  const body = Buffer.allocUnsafe(sent.length);
  let length = 0;
  for (let at = 0; at < sent.length; ) {
    const start = sent.indexOf("\n", at) + 1;
    const digits = /^[\da-f]+(?=\s*[;\n])/i.exec(sent.toString("latin1", at, start));
    if (!digits && at === 0) return sent;
    if (!digits) throw new InputError("its chunked body is damaged");
    const size = Number.parseInt(digits[0], 16);
    if (size === 0) break;
    length += sent.copy(body, length, start, Math.min(start + size, sent.length));
    at = start + size + 2;
  }
  return body.subarray(0, length);
}

function inflate(method: (bytes: Buffer, options: { maxOutputLength: number }) => Buffer, bytes: Buffer): Buffer {
  try {
    return method(bytes, { maxOutputLength: MAX_PAGE_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw new InputError(`${TOO_LARGE} when decompressed`);
    throw new InputError(`cannot be decompressed (${messageOf(error)})`);
  }
}
