// Gets a URL as a good citizen would: past the address guard and robots.txt at every hop, and only if it is not stored.
import type { ReplyStore } from "../archive/store.ts";
import { DEFAULTS, NET } from "../tuning.ts";
import { webUrl } from "../urls.ts";
import { mayReach, type Zone } from "./address.ts";
import { Http, type HttpOptions } from "./http.ts";
import { type Ask, type HttpReply, Refusal } from "./model.ts";
import { parseRobots, type Robots } from "./robots.ts";
import { type Pace, Scheduler } from "./scheduler.ts";

export interface FetcherOptions extends HttpOptions {
  store: ReplyStore;
  maxRedirects: number;
  concurrency: number;
  delaySecs?: number;
  onWarning?: (message: string) => void;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export class Fetcher {
  /** Requests sent, retries included. */
  requests = 0;
  readonly #options: FetcherOptions;
  readonly #http: Http;
  readonly #scheduler = new Scheduler();
  readonly #robots = new Map<string, Promise<Robots>>();
  readonly #warned = new Set<string>();
  readonly #crawlDelays = new Map<string, number>();

  constructor(options: FetcherOptions) {
    this.#options = options;
    this.#http = new Http(options);
  }

  /** The reply at the end of any redirects. Throws a `Refusal` if there is none. */
  async get(first: Ask): Promise<HttpReply> {
    const visited = new Set<string>();
    const most = first.kind === "robots" ? NET.robotsRedirects : this.#options.maxRedirects;
    for (let ask = first, hops = 0; hops <= most; hops++) {
      // A site may set a cookie and redirect to the same URL, which must then be asked for afresh.
      const reply = await this.#getOne(ask, visited.has(ask.url));
      if (!REDIRECTS.has(reply.status) || !reply.headers.location) return reply;
      // A header has a character for each byte, and browsers escape the bytes as they are.
      const location = reply.headers.location.replace(
        /[\x80-\xff]/g,
        (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
      );
      const url = webUrl(location, ask.url);
      if (!url) throw new Refusal("failed", "redirected to something that is not a web address");
      visited.add(ask.url);
      ask = { url, from: reply.zone, kind: ask.kind };
    }
    throw new Refusal("limit", `more than ${most} redirects`);
  }

  /** Those that robots.txt names, or else the customary one. */
  async sitemaps(ask: Ask): Promise<string[]> {
    const named = (await this.#robotsFor(ask)).sitemaps;
    return (named.length > 0 ? named : ["/sitemap.xml"]).flatMap((url) => webUrl(url, ask.url) ?? []);
  }

  /** From here on nothing is sent. With a `Refusal` as the reason, stored replies are still given. */
  stop(reason: unknown): void {
    this.#scheduler.stop(reason);
  }

  async close(): Promise<void> {
    this.stop(new Refusal("time", "the crawl has ended"));
    await this.#http.close();
  }

  async #getOne(ask: Ask, afresh: boolean): Promise<HttpReply> {
    const { store } = this.#options;
    const found = ask.post ? undefined : store.get(ask.url);
    const stored = found && mayReach(ask.from, found.zone) ? found : undefined;
    // A resumed crawl reads robots.txt again, and asks again where it was turned away.
    if (stored?.current && stored.status !== 401 && stored.status !== 403 && !afresh && ask.kind !== "robots")
      return stored;
    let reply: HttpReply;
    try {
      reply = await this.#send(ask, stored);
    } catch (error) {
      // What an earlier crawl got is better than nothing, unless the page is forbidden by now.
      if (stored && error instanceof Refusal && (error.reason === "failed" || error.reason === "time")) {
        if (error.reason === "failed" && !stored.current) this.#warnOfOldCopy(ask.url, error);
        return stored;
      }
      throw error;
    }
    if (!ask.post) store.put(reply);
    return reply;
  }

  #warnOfOldCopy(url: string, { message }: Refusal): void {
    const { host } = new URL(url);
    if (!this.#warned.has(host))
      this.#options.onWarning?.(`${host}: ${message}; earlier copies stand in for what fails`);
    this.#warned.add(host);
  }

  async #send(ask: Ask, earlier: HttpReply | undefined): Promise<HttpReply> {
    const zone = await this.#http.admit(ask);
    if (ask.kind !== "robots" && ask.kind !== "service") {
      const robots = await this.#robotsFor(ask);
      if (!robots.allows(ask.url)) throw new Refusal("robots", "robots.txt forbids it");
    }
    const attempt = (signal: AbortSignal): Promise<HttpReply> => {
      this.requests++;
      return this.#http.exchange(ask, earlier, signal);
    };
    return this.#scheduler.send(ask.url, this.#paceOf(ask.url, zone), attempt, ask.post ? 0 : undefined);
  }

  #paceOf(url: string, zone: Zone): Pace {
    const { concurrency, delaySecs = zone === "loopback" ? 0 : DEFAULTS.delaySecs } = this.#options;
    const asked = this.#crawlDelays.get(new URL(url).host) ?? 0;
    return { delayMs: Math.max(delaySecs, asked) * 1000, concurrency: asked > 0 ? 1 : concurrency };
  }

  #robotsFor({ url, from }: Ask): Promise<Robots> {
    const file = new URL("/robots.txt", url).href;
    const robots = this.#robots.get(file) ?? this.#readRobots({ url: file, from, kind: "robots" });
    this.#robots.set(file, robots);
    return robots;
  }

  /** RFC 9309: a missing file allows everything, and an unreachable one nothing. */
  async #readRobots(ask: Ask): Promise<Robots> {
    const { body } = await this.get(ask).catch((error) => {
      if (!(error instanceof Refusal) || error.reason === "time") throw error;
      if (error.reason === "limit") return { body: Buffer.alloc(0) };
      // Where no server answers, robots.txt is beside the point.
      if (error.reason === "failed" && !error.status) throw error;
      throw new Refusal(error.reason, `robots.txt cannot be read (${error.message})`);
    });
    const robots = parseRobots(ask.url, new TextDecoder().decode(body));
    const { host } = new URL(ask.url);
    const delay = robots.delaySecs;
    if (delay > NET.longestWaitSecs) throw new Refusal("limit", `robots.txt asks for ${delay} s between requests`);
    if (delay > 10) this.#options.onWarning?.(`${host}: robots.txt asks for ${delay} s between requests`);
    this.#crawlDelays.set(host, delay);
    return robots;
  }
}
