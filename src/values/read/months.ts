// The names of months and weekdays, from `Intl`. Each set of languages is built when a word first needs it.
import { range } from "../../core/collections.ts";
import { words } from "../../core/text.ts";

/** Their months are read on any page, and also abbreviated. */
const COMMON = "de de-AT fr es it pt nl da nb sv pl ru".split(" ");
/** Their months are read in full, since "Pro 2020" and "LED 2020" are not Czech dates. */
const OTHERS = "tr cs sk hu ro fi et lv lt sl hr ca id ms el uk bg sr ar fa he hi bn".split(" ");

/** What stands in a date but not in `Intl`'s own spelling of one. */
const JOINING_WORDS = "st nd rd th er o of the on at del le a um am den om uhr года".split(" ");

interface Names {
  /** 0 for a word that means two months. */
  months: Map<string, number>;
  fillers: Set<string>;
}

const known = new Map<string, Names>();

function namesIn(languages: readonly string[], abbreviated: boolean): Names {
  const key = languages.join();
  const names = known.get(key) ?? collect(languages, abbreviated);
  known.set(key, names);
  return names;
}

function collect(languages: readonly string[], abbreviated: boolean): Names {
  const names: Names = { months: new Map(), fillers: new Set(JOINING_WORDS) };
  // A month is declined beside a day, and the firsts of twelve months fall on every weekday.
  const styles: Intl.DateTimeFormatOptions[] = [{ dateStyle: "full" }, { month: "long" }];
  for (const language of Intl.DateTimeFormat.supportedLocalesOf([...languages])) {
    for (const style of styles) {
      const format = new Intl.DateTimeFormat(language, { ...style, calendar: "gregory", timeZone: "UTC" });
      for (const month of range(12)) {
        for (const { type, value } of format.formatToParts(Date.UTC(2021, month, 1))) {
          for (const word of words(value).filter((one) => !/\p{Nd}/u.test(one))) {
            for (const form of abbreviated ? shortForms(word) : [word]) {
              if (type !== "month") names.fillers.add(form);
              else names.months.set(form, (names.months.get(form) ?? month + 1) === month + 1 ? month + 1 : 0);
            }
          }
        }
      }
    }
  }
  return names;
}

/** "sep" and "sept", and "mrz" and "mrt", which lose their vowel. */
function shortForms(word: string): string[] {
  const contracted = /^ma+r[tz]$/.test(word) ? [word.replace(/a/g, "")] : [];
  return [word.slice(0, 3), word.slice(0, 4), word.slice(0, 5), word, ...contracted];
}

function* candidates(language: string | undefined, widely: boolean): Generator<Names> {
  yield namesIn(["en"], true);
  if (language) yield namesIn([language], true);
  yield namesIn(COMMON, true);
  if (widely) yield namesIn(OTHERS, false);
}

/** What a folded word is in a date: a month from 1 to 12, 0 for a weekday or a joining word, or nothing. */
export function monthOf(word: string, language: string | undefined, widely: boolean): number | undefined {
  for (const { months, fillers } of candidates(language, widely)) {
    if (months.has(word)) return months.get(word) || undefined;
    if (fillers.has(word)) return 0;
  }
  return undefined;
}
