// One request and its response. Redirects, retries and waiting are the callers' business.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { Agent, type Dispatcher, fetch, ProxyAgent, type Response } from "undici";
import manifest from "../../../../package.json" with { type: "json" };
import { NET } from "../tuning.ts";
import { mayReach, within, type Zone, zoneOfHost } from "./address.ts";
import type { Credentials } from "./credentials.ts";
import { type Ask, isHtml, Refusal, type Reply } from "./model.ts";

export const USER_AGENT = `${manifest.name}/${manifest.version}`;

const KEPT_HEADERS = "content-type content-language date etag last-modified location retry-after".split(" ");

export interface HttpOptions {
  credentials: Credentials;
  proxy?: string;
  timeoutSecs: number;
  maxPageBytes: number;
  /** Finds a name's addresses; by default as the system does. */
  resolve?: (hostname: string) => Promise<LookupAddress[]>;
}

export class Http {
  readonly #options: HttpOptions;
  readonly #dispatcher: Dispatcher;
  readonly #zones = new Map<string, Zone>();

  constructor(options: HttpOptions) {
    this.#options = options;
    this.#dispatcher = options.proxy
      ? new ProxyAgent({ uri: options.proxy, proxyTunnel: false })
      : new Agent({ connect: { lookup: this.#guardedLookup, autoSelectFamily: true } });
  }

  /** The zone of the URL's host. Throws if the one who asks may not go there. */
  async admit({ url, from }: Ask): Promise<Zone> {
    const { hostname, host } = new URL(url);
    if (!this.#zones.has(hostname)) {
      const zone = await this.#resolve(hostname).then(zoneOfHost, (error): Zone => {
        // Behind a proxy, public names often resolve only there.
        if (this.#options.proxy) return "public";
        throw new Refusal("failed", `the name ${hostname} was not found (${error.code})`);
      });
      this.#zones.set(hostname, this.#zones.get(hostname) ?? zone);
    }
    const zone = this.#zones.get(hostname) as Zone;
    if (!mayReach(from, zone)) throw new Refusal("address", `a ${from} site leads to ${host}, a ${zone} address`);
    return zone;
  }

  /** With an `earlier` reply, asks only for a newer one. */
  async exchange(ask: Ask, earlier: Reply | undefined, signal: AbortSignal): Promise<Reply> {
    const { url, kind, post } = ask;
    const { credentials, timeoutSecs, maxPageBytes } = this.#options;
    const zone = await this.admit(ask);
    const { etag, "last-modified": modified } = earlier?.status === 200 ? earlier.headers : ({} as Reply["headers"]);
    const response = await fetch(url, {
      dispatcher: this.#dispatcher,
      redirect: "manual",
      signal: AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(timeoutSecs * 1000))]),
      method: post ? "POST" : "GET",
      body: post?.body,
      headers: {
        "user-agent": USER_AGENT,
        accept: kind === "page" ? "text/html,application/xhtml+xml,*/*;q=0.1" : "*/*",
        ...(post && { "content-type": post.contentType }),
        ...(etag && { "if-none-match": etag }),
        ...(modified && { "if-modified-since": modified }),
        ...credentials.headersFor(url),
      },
    });
    credentials.remember(url, response.headers.getSetCookie());
    const fetched = new Date().toISOString();
    if (response.status === 304 && earlier) return { ...earlier, fetched };
    const headers = Object.fromEntries([...response.headers].filter(([name]) => KEPT_HEADERS.includes(name)));
    const wanted = response.ok && (kind !== "page" || isHtml({ headers }));
    if (!wanted) await response.body?.cancel();
    const limit = kind === "robots" ? NET.robotsBytes : kind === "sitemap" ? NET.sitemapBytes : maxPageBytes;
    const body = wanted ? await readPast(limit, response) : Buffer.alloc(0);
    if (body.length > limit && kind !== "robots") throw new Refusal("limit", `larger than ${limit} bytes`);
    return { url, status: response.status, headers, body, fetched, zone };
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  #resolve(hostname: string): Promise<LookupAddress[]> {
    const name = hostname.replace(/^\[|\]$/g, "");
    return this.#options.resolve?.(name) ?? lookup(name, { all: true });
  }

  /** The socket connects to what this gives it, so nothing can change between the check and the connection. */
  readonly #guardedLookup: LookupFunction = (hostname, _options, done) => {
    const zone = this.#zones.get(hostname) ?? "public";
    this.#resolve(hostname).then(
      (found) => {
        const allowed = within(zone, found);
        done(allowed.length > 0 ? null : new Refusal("address", `${hostname} has left its ${zone} address`), allowed);
      },
      (error) => done(error, []),
    );
  };
}

/** The decoded body, or as much as shows that it is over the limit. */
async function readPast(limit: number, { body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks);
}
