// The two things that a column of dates may leave open: the order of day and month, and the century.
import { maxBy } from "../../core/collections.ts";
import { snakeCase } from "../../core/text.ts";
import { conceptsIn } from "../concepts/vocabulary.ts";
import { type DateStyle, parseDate } from "../date.ts";
import { DOUBTFUL_YEAR, FUTURE_YEAR, LATEST_YEAR, PRESENT_YEAR } from "../tuning.ts";
import type { ColumnEvidence } from "./evidence.ts";
import { orderInLabel } from "./labels.ts";
import type { Choice } from "./numerals.ts";
import { plainDigits } from "./plain.ts";
import type { DateOrder } from "./spelling.ts";

const IN_DIGITS = /(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d\d(?:\d\d)?)(?!\d)/;

export function chooseOrder(column: ColumnEvidence): Choice<DateOrder> {
  const dates = [...new Set(column.values)]
    .map((text) => IN_DIGITS.exec(plainDigits(text)))
    .filter((date) => date !== null);
  if (dates.length === 0) return {};
  const short = dates.every(
    ([, first, , month, last]) => first.length === 2 && last.length === 2 && Number(month) <= 12 && Number(last) <= 31,
  );
  // Where the year comes first, 03/04/2020 is foreign, and the locale says nothing of it.
  const fitting = (order?: DateOrder): DateOrder | undefined => (order === "ymd" && !short ? undefined : order);
  const stated = fitting(orderInLabel(column.label)) ?? fitting(column.stated("dateOrder"));
  const proven = column.proven.dateOrder;
  // 25/03/04 proves no day where years come first.
  if (short && (stated ?? (column.hints.locale && column.suggested("dateOrder"))) === "ymd") return { value: "ymd" };
  if (proven ?? stated) return { value: proven ?? stated };
  const open = dates.find(
    ([, first, , second]) => Number(first) !== Number(second) && Math.max(Number(first), Number(second)) <= 12,
  );
  if (!open) return {};
  const suggested = open[2] === "." ? "dmy" : fitting(column.suggested("dateOrder"));
  const value = suggested ?? "mdy";
  const doubt = suggested ? undefined : "may have its day or its month first; --locale en-GB or en-US settles it";
  return {
    value,
    ambiguity: { options: [{ dateOrder: value }, { dateOrder: value === "mdy" ? "dmy" : "mdy" }], doubt },
  };
}

const BIRTH = /birth|born|dob\b|death|died|geboren|geburt/;
const PAST = /found|establish|built|releas|publish|creat|join|issu|regist|updat|modif|post|since|hired|opened/;
const FUTURE = /expir|due\b|until|valid|deadline|matur|renew|best before|ends?\b/;

/** The latest year that a label allows. */
function limitOf(label: string): number | undefined {
  const names = label === "" ? [] : (conceptsIn(label)?.concepts.map(({ name }) => name) ?? []);
  const said = [snakeCase(label), ...names.slice(0, 1)].join(" ").replaceAll("_", " ");
  return BIRTH.test(said) ? PRESENT_YEAR : FUTURE.test(said) ? FUTURE_YEAR : PAST.test(said) ? LATEST_YEAR : undefined;
}

/** Two-digit years are read so that they lie together, and no later than the label allows. */
export function chooseCentury(column: ColumnEvidence, style: DateStyle): Choice<number> {
  if (column.hints.lastYear) return { value: column.hints.lastYear };
  const short = [...new Set(column.values)].filter((text) => !/\p{Nd}{4}/u.test(text));
  const years = [...new Set(short.flatMap((text) => parseDate(text, style)?.slice(0, 4) ?? []))].map(Number);
  if (years.length === 0) return {};
  const labelled = limitOf(column.label);
  const limit = labelled ?? LATEST_YEAR;
  const sorted = years
    .map((year) => (year > limit ? year - 100 : year <= limit - 100 ? year + 100 : year))
    .sort((a, b) => a - b);
  const gapAfter = (at: number): number => (sorted[at + 1] ?? sorted[0] + 100) - sorted[at];
  // With 22, 35 and 48 as years of birth, the first is no 2022: the widest gap follows the last of them.
  const widest = maxBy(sorted.keys(), gapAfter) ?? 0;
  const last = gapAfter(widest) > 2 * gapAfter(sorted.length - 1) ? widest : sorted.length - 1;
  const value = Math.min(limit, sorted[last] + Math.floor(gapAfter(last) / 2));
  const either = labelled === undefined && sorted[last] + 100 <= DOUBTFUL_YEAR;
  const doubt = either
    ? 'may be in this century or the last; a label such as "born" or "expires" settles it'
    : undefined;
  return { value, ambiguity: { options: [value, value + 100, value - 100].map((lastYear) => ({ lastYear })), doubt } };
}
