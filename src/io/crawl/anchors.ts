import { maxBy, tally } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import type { PageLink } from "./links.ts";
import { FRONTIER } from "./tuning.ts";
import { keyOf } from "./urls.ts";

const TEXTS_PER_URL = 5;

/** The texts of the links seen on a site, from which each page gets its identifier. */
export class Anchors {
  readonly #texts = new Map<string, Set<string>>();

  note(links: readonly Pick<PageLink, "url" | "text">[]): void {
    for (const { url, text } of links) {
      const key = keyOf(url);
      const texts = this.#texts.get(key) ?? new Set();
      if (texts.size < TEXTS_PER_URL && fold(text)) this.#texts.set(key, texts.add(text));
    }
  }

  /** For each page, given its addresses: the text that its headings repeat, or else one that few pages share. */
  choose(pages: readonly { urls: string[]; headings: string[] }[]): (string | undefined)[] {
    const texts = pages.map(({ urls }) => [
      ...new Set(urls.flatMap((url) => [...(this.#texts.get(keyOf(url)) ?? [])])),
    ]);
    const uses = tally(texts.flat());
    return pages.map(({ headings }, i) => {
      const heading = fold(headings.join(" "));
      const specific = texts[i].filter((text) => (uses.get(text) ?? 0) < FRONTIER.genericAnchor);
      return maxBy(specific, (text) => (heading.includes(fold(text)) ? text.length : 0));
    });
  }
}
