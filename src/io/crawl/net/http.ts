// One request and its response. Redirects, retries and waiting are the callers' business.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { Agent, type Dispatcher, fetch, Pool, ProxyAgent, type Response } from "undici";
import manifest from "../../../../package.json" with { type: "json" };
import { messageOf } from "../../../core/errors.ts";
import { NET } from "../tuning.ts";
import { mayReach, within, type Zone, zoneOfHost } from "./address.ts";
import type { Credentials } from "./credentials.ts";
import { type Ask, type HttpReply, isPage, Refusal } from "./model.ts";
import { basicLogin, proxyFromEnvironment } from "./proxy.ts";

export const USER_AGENT = `${manifest.name}/${manifest.version}`;

const KEPT_HEADERS = "content-type content-language date etag last-modified location retry-after".split(" ");

export interface HttpOptions {
  credentials: Credentials;
  /** For every request. By default the environment decides. */
  proxy?: string;
  timeoutSecs: number;
  maxPageBytes: number;
  /** Finds a name's addresses; by default as the system does. */
  resolve?: (hostname: string) => Promise<LookupAddress[]>;
}

export class Http {
  readonly #options: HttpOptions;
  /** By proxy. */
  readonly #dispatchers = new Map<string | undefined, Dispatcher>();
  readonly #zones = new Map<string, Zone>();

  constructor(options: HttpOptions) {
    this.#options = options;
  }

  /** The zone of the URL's host. Throws if the one who asks may not go there. */
  async admit({ url, from }: Ask): Promise<Zone> {
    const { hostname, host } = new URL(url);
    const proxy = this.#proxyFor(url);
    if (!this.#zones.has(hostname)) {
      const zone = await this.#resolve(hostname).then(zoneOfHost, (error): Zone => {
        // Behind a proxy, public names often resolve only there.
        if (proxy) return "public";
        throw new Refusal("failed", `the name ${hostname} was not found (${error.code})`);
      });
      this.#zones.set(hostname, this.#zones.get(hostname) ?? zone);
    }
    const zone = this.#zones.get(hostname) as Zone;
    if (!mayReach(from, zone)) throw new Refusal("address", `a ${from} site leads to ${host}, a ${zone} address`);
    return zone;
  }

  /** With an `earlier` reply, asks only for a newer one. Throws a `Refusal` where another try would be of no use. */
  exchange(ask: Ask, earlier: HttpReply | undefined, signal: AbortSignal): Promise<HttpReply> {
    return this.#exchange(ask, earlier, signal).catch((error) => {
      throw explained(error);
    });
  }

  async #exchange(ask: Ask, earlier: HttpReply | undefined, signal: AbortSignal): Promise<HttpReply> {
    const { url, kind, post } = ask;
    const { credentials, timeoutSecs, maxPageBytes } = this.#options;
    const zone = await this.admit(ask);
    const { etag, "last-modified": modified } =
      earlier?.status === 200 ? earlier.headers : ({} as HttpReply["headers"]);
    const response = await fetch(url, {
      dispatcher: this.#dispatcherFor(url),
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
    const wanted = response.ok && (kind !== "page" || isPage({ headers }));
    if (!wanted) await response.body?.cancel();
    const limit = kind === "robots" ? NET.robotsBytes : kind === "sitemap" ? NET.sitemapBytes : maxPageBytes;
    const body = wanted ? await readPast(limit, response) : Buffer.alloc(0);
    if (body.length > limit && kind !== "robots") throw new Refusal("limit", `larger than ${limit} bytes`);
    return { url, status: response.status, headers, body, fetched, zone };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
  }

  #proxyFor(url: string): string | undefined {
    return this.#options.proxy || proxyFromEnvironment(url, process.env);
  }

  #dispatcherFor(url: string): Dispatcher {
    const proxy = this.#proxyFor(url);
    const factory = (origin: string | URL, options: object): Pool =>
      new Pool(origin, { ...options, maxHeaderSize: NET.headerBytes });
    const dispatcher =
      this.#dispatchers.get(proxy) ??
      (proxy
        ? new ProxyAgent({ uri: proxy, token: basicLogin(new URL(proxy)), proxyTunnel: false, factory })
        : new Agent({ connect: { lookup: this.#guardedLookup, autoSelectFamily: true }, factory }));
    this.#dispatchers.set(proxy, dispatcher);
    return dispatcher;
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

/** `fetch` says only that it failed, and keeps the reason some causes deep. */
function explained(error: unknown): Error {
  if (error instanceof Refusal) return error;
  if (error instanceof AggregateError) return explained(error.errors[0]);
  if (error instanceof Error && error.cause instanceof Error) return explained(error.cause);
  const { name, code = "", syscall }: Partial<NodeJS.ErrnoException> = error instanceof Error ? error : {};
  const message = messageOf(error).trim();
  if (name === "TimeoutError") return new Error("no answer in time");
  if (/CERT|VERIFY/.test(code)) {
    const advice = /ALTNAME|EXPIRED/.test(code) ? "" : "; NODE_EXTRA_CA_CERTS names an authority of your own";
    return new Refusal("failed", `its certificate is not trusted (${message})${advice}`);
  }
  if (/^Proxy.*\(407\)/.test(message)) return new Refusal("failed", "the proxy refuses the login (HTTP status 407)");
  return new Error(syscall === "connect" ? `nothing answers there (${message})` : message);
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
