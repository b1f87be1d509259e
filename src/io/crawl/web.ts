// The network as the strategies see it: pages, sitemaps and searches in place of bytes.
import { InputError } from "../../core/errors.ts";
import { DOCUMENT, type Page } from "../../html/page.ts";
import { asUtf8, encodingOf, WESTERN } from "../../html/parse/decode.ts";
import { parseBytes } from "../../html/parse/parse.ts";
import { readText } from "../../html/reading.ts";
import { charsetOf } from "../pages/model.ts";
import type { ReplyStore } from "./archive/store.ts";
import { elementsNamed, linksOf } from "./links.ts";
import type { PageVisit, Sitemap, Target, Web } from "./model.ts";
import type { Fetcher } from "./net/fetcher.ts";
import { type HttpReply, ignoreRefusal, isPage, Refusal } from "./net/model.ts";
import type { Renderer } from "./net/render.ts";
import { readSitemap } from "./sitemap.ts";
import { RENDER } from "./tuning.ts";

export class LiveWeb implements Web {
  readonly #fetcher: Fetcher;
  readonly #store: ReplyStore;
  readonly #renderer: Renderer | undefined;

  constructor(fetcher: Fetcher, store: ReplyStore, renderer?: Renderer) {
    this.#fetcher = fetcher;
    this.#store = store;
    this.#renderer = renderer;
  }

  async visit({ url, from }: Target): Promise<PageVisit | Refusal> {
    try {
      const sent = await this.#fetcher.get({ url, from, kind: "page" });
      if (sent.status >= 300) return new Refusal("failed", `HTTP status ${sent.status}`, sent.status);
      if (!isPage(sent)) return new Refusal("failed", `not HTML, but ${sent.headers["content-type"]}`);
      const { body, headers } = await this.#built(sent);
      // A page is archived as it was sent, so its encoding may still be named later. Its links' bytes are right anyway.
      const page = parseBytes(await asUtf8(body, charsetOf(headers["content-type"] ?? ""), WESTERN), sent.url);
      const encoding = await encodingOf(sent.body, charsetOf(sent.headers["content-type"] ?? ""), WESTERN);
      return { url: sent.url, zone: sent.zone, page, links: linksOf(page, sent.url, encoding) };
    } catch (error) {
      if (error instanceof InputError) return new Refusal("limit", error.message);
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  async sitemapsOf({ url, from }: Target): Promise<string[]> {
    return (await this.#fetcher.sitemaps({ url, from, kind: "sitemap" }).catch(ignoreRefusal)) ?? [];
  }

  async sitemap({ url, from }: Target): Promise<Sitemap | undefined> {
    const reply = await this.#fetcher.get({ url, from, kind: "sitemap" }).catch(ignoreRefusal);
    return reply?.status === 200 ? readSitemap(reply) : undefined;
  }

  /** A recrawl renders again even an unchanged page, since what its scripts fetch may have changed. */
  async #built(sent: HttpReply): Promise<HttpReply> {
    if (!this.#renderer) return sent;
    const stored = this.#store.get(sent.url, true);
    if (stored?.current) return stored;
    const built = await this.#renderer.render(sent);
    this.#store.put(built);
    return built;
  }
}

/** Whether a page is a shell for scripts to fill: hardly any text, or little and an empty mount point. */
export function needsScripts(page: Page): boolean {
  if (elementsNamed(page, "script").length === 0) return false;
  const text = readText(page, elementsNamed(page, "body")[0] ?? DOCUMENT).length;
  const isEmptyMount = (node: number): boolean =>
    /^(?:_*(?:app|root|next|nuxt)|main|content)$/.test(page.attribute(node, "id") ?? "") &&
    readText(page, node).length < RENDER.shellText / 10;
  const mounted = [...elementsNamed(page, "div"), ...elementsNamed(page, "main")].some(isEmptyMount);
  return text < (mounted ? 10 * RENDER.shellText : RENDER.shellText / 4);
}
