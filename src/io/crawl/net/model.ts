import type { Referrer, Zone } from "./address.ts";

/** One HTTP response, or the page that Chromium built from it. */
export interface HttpReply {
  url: string;
  status: number;
  /** Only those that describe the content, so never a credential. Names are in lower case. */
  headers: Record<string, string>;
  /** Without transfer or content encoding. */
  body: Buffer;
  /** ISO 8601. */
  fetched: string;
  zone: Zone;
  rendered?: boolean;
}

export interface Ask {
  url: string;
  from: Referrer;
  /** A `service` is an API that the user named, to which robots.txt does not apply. */
  kind: "page" | "sitemap" | "robots" | "resource" | "service";
  /** What a page's script sends. Such a request is never stored or repeated. */
  post?: { body: Buffer; contentType: string };
}

/** Why a URL gave no reply. */
export class Refusal extends Error {
  override name = "Refusal";
  readonly reason: "robots" | "address" | "limit" | "time" | "failed";
  /** The server's, if it answered. */
  readonly status: number | undefined;

  constructor(reason: Refusal["reason"], message: string, status?: number) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

export function isGone({ status }: Refusal): boolean {
  return status === 404 || status === 410;
}

/** Turns a refusal into "no answer", and lets faults of our own through. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}

export function isPage({ headers }: Pick<HttpReply, "headers">): boolean {
  return /html|json/i.test(headers["content-type"] ?? "text/html");
}
