// Lets Chromium build a page. It has no network of its own: the fetcher answers each of its requests, with every guard.
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext, Page, Route } from "playwright-core";
import { messageOf } from "../../../core/errors.ts";
import { launchBrowser } from "../../browser.ts";
import { RENDER } from "../tuning.ts";
import { webUrl } from "../urls.ts";
import type { Fetcher } from "./fetcher.ts";
import { USER_AGENT } from "./http.ts";
import { type HttpReply, Refusal } from "./model.ts";

/** Pictures, fonts, styles and frames add no text. */
const NEEDED = new Set(["script", "xhr", "fetch"]);

/** For what routing cannot see: prefetching of names, and WebRTC. */
const NO_NETWORK = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

export class Renderer {
  readonly #browser: Browser;
  readonly #fetcher: Fetcher;
  readonly #isNamed: (url: string) => boolean;
  readonly #tabs: Promise<unknown>[] = Array.from({ length: RENDER.tabs }, () => Promise.resolve());
  #turn = 0;

  /** `isNamed` tells the hosts that the user named from those that links led to. */
  static async start(fetcher: Fetcher, isNamed: (url: string) => boolean): Promise<Renderer> {
    return new Renderer(await launchBrowser({ args: NO_NETWORK, handleSIGINT: false }), fetcher, isNamed);
  }

  constructor(browser: Browser, fetcher: Fetcher, isNamed: (url: string) => boolean) {
    this.#isNamed = isNamed;
    this.#browser = browser;
    this.#fetcher = fetcher;
  }

  /** The document that `reply` becomes once its scripts have run. */
  render(reply: HttpReply): Promise<HttpReply> {
    const tab = this.#turn++ % this.#tabs.length;
    const rendering = this.#tabs[tab].then(() => this.#render(reply));
    this.#tabs[tab] = rendering.catch(() => undefined);
    return rendering;
  }

  close(): Promise<void> {
    return this.#browser.close();
  }

  async #render(reply: HttpReply): Promise<HttpReply> {
    const context = await this.#browser.newContext({ userAgent: USER_AGENT, serviceWorkers: "block", offline: true });
    // A script that never yields would hold every call to the page.
    const watchdog = setTimeout(() => void context.close().catch(() => undefined), 2 * RENDER.longestMs);
    try {
      const html = await this.#build(context, reply);
      return {
        ...reply,
        headers: { "content-type": "text/html; charset=utf-8" },
        body: Buffer.from(html),
        rendered: true,
      };
    } catch (error) {
      throw error instanceof Refusal
        ? error
        : new Refusal("failed", `not rendered (${messageOf(error).split("\n")[0]})`);
    } finally {
      clearTimeout(watchdog);
      await context.close();
    }
  }

  async #build(context: BrowserContext, reply: HttpReply): Promise<string> {
    const traffic: Traffic = { asked: 0, open: 0 };
    await context.routeWebSocket(/./, (socket) => socket.close());
    await context.addInitScript("delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection");
    await context.route(/./, async (route) => {
      traffic.open++;
      await this.#answer(route, reply, traffic).catch(async (error) => {
        if (error instanceof Refusal && error.reason === "time") traffic.cutShort = error;
        await route.abort().catch(() => undefined);
      });
      traffic.open--;
    });
    const page = await context.newPage();
    await page.goto(reply.url, { waitUntil: "commit" });
    const html = await whenQuiet(page, traffic);
    if (traffic.cutShort) throw traffic.cutShort;
    return html;
  }

  async #answer(route: Route, document: HttpReply, traffic: Traffic): Promise<void> {
    const request = route.request();
    if (request.isNavigationRequest()) {
      // 204 leaves the page where it is when a script tries to leave.
      return traffic.asked++ === 0 ? fulfil(route, document) : route.fulfill({ status: 204 });
    }
    const url = webUrl(request.url());
    const method = request.method();
    const needed = url && NEEDED.has(request.resourceType()) && (method === "GET" || method === "POST");
    if (!needed || ++traffic.asked > RENDER.requestsPerPage) return route.abort();
    const contentType = request.headers()["content-type"] ?? "text/plain";
    const post = method === "POST" ? { body: request.postDataBuffer() ?? Buffer.alloc(0), contentType } : undefined;
    // A stranger's script must not act, or read, with the credentials that the user gave for another host.
    const isIntrusion = (target: string): boolean => this.#isNamed(target) && !this.#isNamed(document.url);
    if (isIntrusion(url)) return route.abort();
    const reply = await this.#fetcher.get({ url, from: document.zone, kind: "resource", post });
    return isIntrusion(reply.url) ? route.abort() : fulfil(route, reply);
  }
}

interface Traffic {
  asked: number;
  open: number;
  cutShort?: Refusal;
}

function fulfil(route: Route, { status, headers, body }: HttpReply): Promise<void> {
  return route.fulfill({ status, headers, body });
}

async function whenQuiet(page: Page, traffic: Traffic): Promise<string> {
  const deadline = Date.now() + RENDER.longestMs;
  for (let before = ""; ; ) {
    const asked = traffic.asked;
    await sleep(RENDER.quietMs);
    const html = await page.content();
    const idle = traffic.open === 0 && traffic.asked === asked;
    // Clocks and carousels change a page without making it longer.
    if ((idle && before !== "" && html.length <= before.length) || Date.now() > deadline) return html;
    before = html;
  }
}
