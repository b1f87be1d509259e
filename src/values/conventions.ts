// What one value alone leaves open, and how the values that can be read only one way settle it for the others.
import { orderIn } from "./date.ts";
import { DIGITS, decimalMarkOf } from "./number.ts";
import { plainDigits } from "./read/plain.ts";
import type { Conventions } from "./read/spelling.ts";
import { LONGEST_VALUE, TYPED_SHARE } from "./tuning.ts";

/** How a field's values are read: what a run found out, kept in the wrapper for later pages. */
export interface Reading extends Conventions {
  /** The name of a value type. */
  type?: string;
  /** For lengths, "cm" or "km": the unit to convert to. */
  unit?: string;
  /** The unit of bare numbers, or the currency of amounts that name none or only a sign such as "$". */
  bareUnit?: string;
  /** What an amount of money is usually for: "month", "kg". */
  per?: string;
  /** The latest year that two digits can mean. */
  lastYear?: number;
}

/** What is known of where a site's pages are from. */
export interface Locale {
  /** The user's `--locale`. */
  given?: string;
  /** The pages' `lang`. */
  language?: string;
  /** The ISO code of the host's country. */
  country?: string;
  /** The ISO code of the currency in the pages' embedded data. */
  currency?: string;
}

/** Most values have neither a mark between digits, nor digits of another script. */
const MAY_SHOW = /\d[.,/-]\d|[\u0600-\u1fff\ua620-\uffff]/;
const FIRST_NUMBER = new RegExp(String.raw`^\D{0,9}?(${DIGITS})`);

export function conventionsOf(values: Iterable<string>): Conventions {
  const marks = { ",": 0, ".": 0 };
  const orders = { dmy: 0, mdy: 0 };
  for (const spelled of values) {
    if (spelled.length > LONGEST_VALUE || !MAY_SHOW.test(spelled)) continue;
    const value = plainDigits(spelled);
    if (!/\d[.,/-]\d/.test(value)) continue;
    const order = orderIn(value);
    if (order) orders[order]++;
    const digits = FIRST_NUMBER.exec(value)?.[1];
    // Dates and version numbers have dots too.
    const mark = digits && !/\.\d\d?\.|^\d\d?\.\d{4}$/.test(digits) ? decimalMarkOf(digits) : undefined;
    if (mark) marks[mark]++;
  }
  const mark = winner(marks);
  return { decimalComma: mark && mark === ",", dateOrder: winner(orders) };
}

/** Values that are spelled both ways prove nothing about the rest. */
function winner<Key extends string>(votes: Record<Key, number>): Key | undefined {
  const [[first, most], [, fewer]] = (Object.entries(votes) as [Key, number][]).sort((a, b) => b[1] - a[1]);
  return most > 0 && most >= TYPED_SHARE * (most + fewer) ? first : undefined;
}
