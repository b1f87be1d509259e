// The archive: WARC 1.1, a gzip member for each record.
import { createHash, randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from "node:fs";
import { STATUS_CODES } from "node:http";
import { gzipSync } from "node:zlib";
import { ANCHOR_HEADER } from "../../pages/model.ts";
import { USER_AGENT } from "../net/http.ts";
import type { HttpReply } from "../net/model.ts";

type Fields = Record<string, string | number | undefined>;

export interface Archivable extends HttpReply {
  anchor?: string;
}

/** Writes to `scratch` first, so that an earlier archive stays whole until this one is. A buffer is a record of that. */
export async function writeWarc(
  file: string,
  scratch: string,
  pages: AsyncIterable<Archivable | Buffer>,
): Promise<void> {
  const handle = openSync(scratch, "w");
  try {
    const about = lines({ software: USER_AGENT, format: "WARC File Format 1.1", robots: "obey" });
    const info = { "WARC-Date": new Date().toISOString(), "Content-Type": "application/warc-fields" };
    writeFileSync(handle, record("warcinfo", info, Buffer.from(about)));
    for await (const page of pages) writeFileSync(handle, Buffer.isBuffer(page) ? page : pageRecord(page));
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
  renameSync(scratch, file);
}

/** A rendered page is not what the server sent, so it is a `resource`. There are no `request` records to leak from. */
function pageRecord({ url, status, headers, body, fetched, rendered, anchor }: Archivable): Buffer {
  const fields = {
    "WARC-Target-URI": url,
    "WARC-Date": fetched,
    "WARC-Payload-Digest": digestOf(body),
    [ANCHOR_HEADER]: anchor && encodeURIComponent(Buffer.from(anchor).toString()),
  };
  if (rendered) return record("resource", { ...fields, "Content-Type": headers["content-type"] }, body);
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ""}\r\n${lines({ ...headers, "content-length": body.length })}\r\n`;
  const block = Buffer.concat([Buffer.from(head, "latin1"), body]);
  return record("response", { ...fields, "Content-Type": "application/http; msgtype=response" }, block);
}

function record(type: string, fields: Fields, block: Buffer): Buffer {
  const head = lines({
    "WARC-Type": type,
    "WARC-Record-ID": `<urn:uuid:${randomUUID()}>`,
    ...fields,
    "WARC-Block-Digest": digestOf(block),
    "Content-Length": block.length,
  });
  return gzipSync(Buffer.concat([Buffer.from(`WARC/1.1\r\n${head}\r\n`), block, Buffer.from("\r\n\r\n")]));
}

function lines(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => (value === undefined ? "" : `${name}: ${value}\r\n`))
    .join("");
}

export function digestOf(bytes: Buffer): string {
  return `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
}
