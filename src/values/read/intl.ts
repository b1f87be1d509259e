// What `Intl` knows of a language. Its first use takes 20 ms, so the usual answers are precomputed.
import { range } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import type { Conventions, DateOrder } from "./spelling.ts";

/** What stands in a date but not in `Intl`'s own spelling of one. */
const JOINING_WORDS = "st nd rd th er o of the on at del le a um am den om uhr года".split(" ");

/** By folded word: its month from 1 to 12, 0 for a weekday or a joining word, and null if it means two months. */
export type DateWords = Record<string, number | null>;

export function dateWordsIn(languages: readonly string[], abbreviated: boolean): DateWords {
  const months = new Map<string, number | null>();
  const fillers = new Set(JOINING_WORDS);
  // A month is declined beside a day, and the firsts of twelve months fall on every weekday.
  const styles: Intl.DateTimeFormatOptions[] = [{ dateStyle: "full" }, { month: "long" }];
  for (const language of Intl.DateTimeFormat.supportedLocalesOf([...languages])) {
    for (const style of styles) {
      const format = new Intl.DateTimeFormat(language, { ...style, calendar: "gregory", timeZone: "UTC" });
      for (const month of range(12)) {
        for (const { type, value } of format.formatToParts(Date.UTC(2021, month, 1))) {
          for (const word of words(value).filter((one) => !/\p{Nd}/u.test(one))) {
            for (const form of abbreviated ? shortForms(word) : [word]) {
              if (type !== "month") fillers.add(form);
              else months.set(form, !months.has(form) || months.get(form) === month + 1 ? month + 1 : null);
            }
          }
        }
      }
    }
  }
  return Object.fromEntries([...Array.from(fillers, (word) => [word, 0]), ...months]);
}

/** "sep" and "sept", and "mrz" and "mrt", which lose their vowel. */
function shortForms(word: string): string[] {
  const contracted = /^ma+r[tz]$/.test(word) ? [word.replace(/a/g, "")] : [];
  return [word.slice(0, 3), word.slice(0, 4), word.slice(0, 5), word, ...contracted];
}

/** Nothing for a tag that is not known. */
export function conventionsFor(tag: string): Conventions | undefined {
  const locale = localeFor(tag);
  if (!locale || Intl.NumberFormat.supportedLocalesOf(locale.baseName).length === 0) return undefined;
  const parts = new Intl.DateTimeFormat(locale.baseName, { calendar: "gregory" }).formatToParts(0);
  const order = parts.flatMap(({ type }) => (type === "day" || type === "month" || type === "year" ? type[0] : []));
  return {
    decimalComma: (0.5).toLocaleString(locale.baseName, { numberingSystem: "latn" }).includes(","),
    dateOrder: (order[0] === "y" ? "ymd" : order.join("")) as DateOrder,
  };
}

export function localeFor(tag: string | undefined): Intl.Locale | undefined {
  try {
    return tag ? new Intl.Locale(tag.replace("_", "-")) : undefined;
  } catch {
    return undefined;
  }
}
