// What a language and a country say about dates, numbers and currency signs.
import { memoised } from "../../core/collections.ts";
import { lazily } from "../../core/lazily.ts";
import type { Locale } from "../conventions.ts";
import { usualConventions } from "../precomputed/locales.ts";
import { TAGS_KEPT } from "../tuning.ts";
import { conventionsFor, localeFor } from "./intl.ts";
import type { Conventions } from "./spelling.ts";

const usual = lazily(usualConventions);

/** Nothing for a tag that is not known. */
export const conventionsIn = memoised(
  (tag) => (Object.hasOwn(usual(), tag.toLowerCase()) ? usual()[tag.toLowerCase()] : conventionsFor(tag)),
  TAGS_KEPT,
);

/** Country domains that are sold the world over. */
const GENERIC_DOMAINS = new Set(
  "ac ad ai am as bz cc cd co dj eu fm gg im io la ly me ms nu sc sh sr su tk to tv ws".split(" "),
);

/** The country of an address, or of a host's name alone. */
export function countryOfHost(address: string): string | undefined {
  const [, second, top] = /^(?:https?:\/\/)?(?:[^/?#]*\.)?([^/?#.]+)\.([a-z]{2})(?:[:/?#]|$)/.exec(address) ?? [];
  if (!top || (GENERIC_DOMAINS.has(top) && second !== "com")) return undefined;
  return top === "uk" ? "GB" : top.toUpperCase();
}

/** What a page's language and its host's country agree on. English alone says nothing of dates: it is spelled both ways. */
export function pageConventions({ language, country }: Locale): Conventions {
  const own = localeFor(language);
  const inCountry = (spoken = localeFor(`und-${country}`)?.maximize().language): Conventions | undefined =>
    country ? conventionsIn(`${spoken}-${country}`) : undefined;
  const [tagged, local] = [own && conventionsIn(own.baseName), inCountry(own?.language)];
  const isBare = (name: string): boolean => own?.language === name && !own.region;
  return {
    // Spanish has both decimal marks, so the host decides where the tag names no country.
    decimalComma: agreed([isBare("es") && local ? undefined : tagged?.decimalComma, local?.decimalComma]),
    dateOrder: agreed([
      isBare("en") ? undefined : tagged?.dateOrder,
      (own?.language === "en" ? inCountry() : local)?.dateOrder,
    ]),
  };
}

function agreed<T>(statements: (T | undefined)[]): T | undefined {
  const said = new Set(statements.filter((one) => one !== undefined));
  return said.size === 1 ? [...said][0] : undefined;
}

/** The currencies that share a sign. Each code starts with that of its country. */
const SHARED_SIGNS = new Map(
  Object.entries({
    $: "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU BRL",
    "¥": "JPY CNY",
    kr: "SEK NOK DKK ISK",
    Rs: "INR PKR LKR NPR",
    // These have one usual meaning, which stands unless the pages say otherwise.
    GBP: "GBP EGP",
    RUB: "RUB BYN",
  }).map(([sign, codes]) => [sign, codes.split(" ")]),
);
/** Each is spoken in several countries whose signs are the same. */
const WIDESPREAD = new Set(["en", "es", "fr", "pt", "ru"]);

/** The currencies that a sign such as "$" may be; none for an ISO code. */
export function currenciesOf(sign: string): readonly string[] {
  return /^[A-Z]{3}$/.test(sign) ? [] : (SHARED_SIGNS.get(sign) ?? []);
}

/** The currency that a sign means on a site: the one named for the field, in the pages' data, or by their country. */
export function resolveSign(sign: string, named: string | undefined, locale: Locale = {}): string {
  const codes = SHARED_SIGNS.get(sign);
  if (!codes) return sign;
  const { given, country, language, currency } = locale;
  const stated = [named, currency].find((code) => code && codes.includes(code));
  // Data in another currency shows a shop that sells abroad, where its own country says nothing.
  const home = regionOf(given) ?? (currency ? undefined : (country ?? regionOf(language)));
  return stated ?? codes.find((code) => home && code.startsWith(home)) ?? sign;
}

function regionOf(tag: string | undefined): string | undefined {
  const locale = localeFor(tag);
  return locale && (WIDESPREAD.has(locale.language) ? locale : locale.maximize()).region;
}
