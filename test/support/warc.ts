import { randomUUID } from "node:crypto";

export interface Response {
  url: string;
  body?: string | Buffer;
  status?: number;
  date?: string;
  headers?: Record<string, string>;
  warcHeaders?: Record<string, string>;
}

const lines = (first: string, headers: Record<string, string | number>): Buffer =>
  Buffer.from([first, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`), "", ""].join("\r\n"));

/** One response record, written by hand so that the reader is not tested against its own library. */
export function warcRecord({ url, body = "", status = 200, date, headers, warcHeaders }: Response): Buffer {
  const head = lines(`HTTP/1.1 ${status} Status`, { "Content-Type": "text/html", ...headers });
  return warcBlock(url, Buffer.concat([head, Buffer.from(body)]), {
    ...(date && { "WARC-Date": date }),
    ...warcHeaders,
  });
}

/** A record with any block at all. */
export function warcBlock(url: string, content: string | Buffer, warcHeaders: Record<string, string> = {}): Buffer {
  const block = Buffer.from(content);
  const warc = lines("WARC/1.0", {
    "WARC-Type": "response",
    "WARC-Record-ID": `<urn:uuid:${randomUUID()}>`,
    "WARC-Target-URI": url,
    "WARC-Date": "2024-05-01T10:00:00Z",
    "Content-Type": "application/http;msgtype=response",
    "Content-Length": block.length,
    ...warcHeaders,
  });
  return Buffer.concat([warc, block, Buffer.from("\r\n\r\n")]);
}
