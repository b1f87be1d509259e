import { dayFirstIn } from "./date.ts";
import { DIGITS, decimalMarkOf } from "./number.ts";
import { LONGEST_VALUE } from "./tuning.ts";

/** How a column or a site spells what one value alone leaves open. Undefined where nothing shows it. */
export interface Conventions {
  decimalComma?: boolean;
  dayFirst?: boolean;
}

/** How a field's values are read: what a run found out, kept in the wrapper for later pages. */
export interface Reading extends Conventions {
  /** The name of a value type. */
  type?: string;
  /** The unit of bare numbers, or the currency of amounts that name none or only a sign such as "$". */
  unit?: string;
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

const FIRST_NUMBER = new RegExp(String.raw`^\D{0,9}?(${DIGITS})`);

/** Lets the values that can be read only one way vote on how to read the others. */
export function conventionsOf(values: Iterable<string>): Conventions {
  let commas = 0;
  let days = 0;
  for (const value of values) {
    if (value.length > LONGEST_VALUE || !/\d[.,/-]\d/.test(value)) continue;
    const dayFirst = dayFirstIn(value);
    if (dayFirst !== undefined) days += dayFirst ? 1 : -1;
    const digits = FIRST_NUMBER.exec(value)?.[1];
    // Dates and version numbers have dots too.
    const mark = digits && !/\.\d\d?\./.test(digits) ? decimalMarkOf(digits) : undefined;
    if (mark) commas += mark === "," ? 1 : -1;
    // Those who write the euro sign last group with a dot, but any proof outweighs that.
    else if (/^\d{1,3}\.\d{3}\s?€$/.test(value)) commas += 1e-9;
  }
  return { decimalComma: commas === 0 ? undefined : commas > 0, dayFirst: days === 0 ? undefined : days > 0 };
}
