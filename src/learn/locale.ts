// What a site's pages say of their language, country and currency. It settles 03/04/2020, 1.234 and a bare $.
import { maxBy, spread, tally } from "../core/collections.ts";
import type { Page } from "../html/page.ts";
import type { Locale } from "../values/conventions.ts";
import { countryOfHost } from "../values/read/locale.ts";

const LOCALE_PAGES = 8;
const EMBEDDED_CURRENCY = /"(?:priceCurrency|currency(?:_?[cC]ode)?)\\?" ?: ?\\?"([A-Z]{3})\\?"/g;

export function localeOf(pages: Page[]): Locale | undefined {
  const sample = spread(pages, LOCALE_PAGES);
  const locale = {
    language: agreed(sample.flatMap(languageOf)),
    country: agreed(sample.flatMap(countryOf)),
    currency: agreed(sample.flatMap(currenciesOf)),
  };
  return Object.values(locale).some(Boolean) ? locale : undefined;
}

/** What nearly all of the statements say. A site in several languages has none. */
function agreed(statements: string[]): string | undefined {
  const [usual, times = 0] = maxBy(tally(statements), ([, times]) => times) ?? [];
  return times >= 0.8 * statements.length ? usual : undefined;
}

/** The contents of the meta tags with such a name. */
function metaContents(page: Page, name: RegExp): string[] {
  return page.tagged("meta").flatMap((node) => {
    const named = page.attributes(node).some((attribute) => attribute.name !== "content" && name.test(attribute.value));
    return (named && page.attribute(node, "content")) || [];
  });
}

function languageOf(page: Page): string[] {
  const [root] = page.tagged("html");
  const own = root === undefined ? undefined : page.attribute(root, "lang") || page.attribute(root, "xml:lang");
  const tag = (own || metaContents(page, /^content-language$/i)[0] || "").trim().replace("_", "-");
  return /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,2}$/i.test(tag) ? [tag] : [];
}

function countryOf(page: Page): string[] {
  const canonical = page.tagged("link").find((node) => page.attribute(node, "rel") === "canonical");
  const url = page.url ?? (canonical && page.attribute(canonical, "href")) ?? metaContents(page, /^og:url$/)[0];
  return [countryOfHost(url || "") ?? []].flat();
}

/** Markup for search engines is about the page's own prices. Other scripts may list every currency on offer. */
function currenciesOf(page: Page): string[] {
  const tagged = metaContents(page, /^priceCurrency$|:price:currency$/).filter((code) => /^[A-Z]{3}$/.test(code));
  if (tagged.length > 0) return tagged;
  const found = page.tagged("script").flatMap((node) => [...page.stringValue(node).matchAll(EMBEDDED_CURRENCY)]);
  const offered = found.filter(([text]) => text.startsWith('"priceCurrency'));
  return (offered.length > 0 ? offered : found).map(([, code]) => code);
}
