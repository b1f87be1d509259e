// What `Intl` says of the languages and currencies that most runs ask about.

import { conventionsFor, type DateWords, dateWordsIn } from "../read/intl.ts";
import type { Conventions } from "../read/spelling.ts";

/** Their months are read on any page, and also abbreviated. */
const COMMON = "de de-AT fr es it pt nl da nb sv pl ru".split(" ");
/** Their months are read in full, since "Pro 2020" and "LED 2020" are not Czech dates. */
const OTHERS = "tr cs sk hu ro fi et lv lt sl hr ca id ms el uk bg sr ar fa he hi bn".split(" ");

const USUAL_TAGS = ["en", "en-US", "en-GB", ...COMMON];

/** By tag in lower case. */
function byTag<T>(lookUp: (tag: string) => T): Record<string, T> {
  return Object.fromEntries(USUAL_TAGS.map((tag) => [tag.toLowerCase(), lookUp(tag)]));
}

export function usualConventions(): Record<string, Conventions | undefined> {
  return byTag(conventionsFor);
}

export function usualDateWords(): Record<string, DateWords> {
  return byTag((tag) => dateWordsIn([tag], true));
}

export function commonDateWords(): DateWords {
  return dateWordsIn(COMMON, true);
}

export function otherDateWords(): DateWords {
  return dateWordsIn(OTHERS, false);
}

/** By currency, where that is not two. */
export function oddDecimals(): Record<string, number> {
  const decimalsOf = (currency: string): number =>
    new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().minimumFractionDigits ?? 2;
  const all = Intl.supportedValuesOf("currency").map((code) => [code, decimalsOf(code)] as const);
  return Object.fromEntries(all.filter(([, decimals]) => decimals !== 2));
}
