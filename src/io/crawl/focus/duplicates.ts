import { createHash } from "node:crypto";
import { addTo } from "../../../core/collections.ts";
import { DOCUMENT } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { canonicalOf, headingsOf } from "../links.ts";
import type { PageVisit } from "../model.ts";
import { RENDER } from "../tuning.ts";
import { keyOf, parameters } from "../urls.ts";

/** Bounds the work on a site whose pages all have one path and one title. */
const VARIANTS_COMPARED = 20;

/** Recognises one page under several addresses. */
export class Duplicates {
  readonly #marks = new Map<string, string>();
  readonly #variants = new Map<string, URL[]>();

  /** The URL under which the page has been seen before. If there is none, the page is remembered. */
  originalOf({ url, page }: PageVisit): string | undefined {
    const headings = headingsOf(page).join("\n");
    const visible = readText(page, DOCUMENT);
    // A page with little to see may hold its data in a script.
    const text = visible.length >= RENDER.shellText ? visible : page.stringValue(DOCUMENT);
    // The headings guard against sites that give every page one canonical address.
    const canonical = `${keyOf(canonicalOf(page, url) ?? url)}\n${headings}`;
    const marks = [keyOf(url), canonical, createHash("sha256").update(text).digest("base64")];
    const address = new URL(url);
    const family = `${address.pathname}\n${headings}`;
    const variant = this.#variants
      .get(family)
      ?.slice(-VARIANTS_COMPARED)
      .find((other) => differsByExtras(address, other));
    const original = variant?.href ?? marks.map((mark) => this.#marks.get(mark)).find(Boolean);
    if (original) return original;
    for (const mark of marks) this.#marks.set(mark, url);
    addTo(this.#variants, family, address);
    return undefined;
  }
}

/** As `?id=7` and `?id=7&tab=photos` do. */
function differsByExtras(a: URL, b: URL): boolean {
  const [fewer, more] = [parameters(a), parameters(b)].sort((x, y) => x.length - y.length);
  return fewer.every((part) => more.includes(part));
}
