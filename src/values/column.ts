import { count, share, spread } from "../core/collections.ts";
import { conventionsOf } from "./conventions.ts";
import { parseDate, parseMoment, parseTime } from "./date.ts";
import type { Normal } from "./normal.ts";
import { numericReader } from "./numeric-column.ts";
import type { ColumnHints, Reader } from "./reader.ts";
import { EXPECTED_SHARE, TYPE_SAMPLE, TYPED_SHARE } from "./tuning.ts";
import type { ColumnType } from "./types.ts";

export interface TypedColumn {
  type: ColumnType;
  /** For money, the commonest currency. */
  unit?: string;
  /** One per value; undefined where it is empty or says "N/A". */
  normals: (Normal | undefined)[];
}

const NOTHING =
  /^(?:|[-–—?]{1,3}|n\/a|n\.a\.?|#(?:n\/a|div\/0!|value!|ref!|num!|name\?|null!)|null|undefined|not (?:available|applicable)|k\. ?a\.)$/i;
/** These are nothing among numbers and dates, but "NA" is also Namibia and "Unknown" a film. */
const NO_NUMBER = /^(?:na|nan|none|nil|unknown|tb[acd]|n\/?d|\.+)(?:$|%| ?\()/i;

/** Under these, 3:45 is no time of day. */
const DURATION_LABEL = /duration|length|run(?:ning)? ?time|pace|lap\b/i;

const TEXT: Reader = { type: "text", read: (value) => ({ value }) };
const URLS: Reader = {
  type: "url",
  read: (value) => (/^(?:https?:\/\/\S|\.{0,2}\/[^\s/]*\/)\S*$/i.test(value) ? { value } : undefined),
};

/** Whether a cell is empty or says that there is no value. */
export function isNothing(text: string): boolean {
  return text.length < 16 && NOTHING.test(text);
}

/**
 * Finds a column's type and the normal form of each value.
 *
 * @example typeColumn(["1.299,00 €", "15 €", "N/A"]) // money: 1299 EUR, 15 EUR, undefined
 */
export function typeColumn(values: readonly string[], hints: ColumnHints = {}): TypedColumn {
  const normalOf = new Map<string, Normal | undefined>();
  const filled = values.filter((value) => !isNothing(value));
  const reader = labelledReader(filled, hints) ?? chooseReader(filled, hints);
  const codes = reader === TEXT && share(filled, (value) => value.length <= 3) >= TYPED_SHARE;
  for (const value of filled) {
    if (normalOf.has(value)) continue;
    const nothing = reader === TEXT ? value === "NA" && !codes : NO_NUMBER.test(value);
    normalOf.set(value, nothing ? undefined : (reader.read(value) ?? { value, unread: true }));
  }
  const normals = values.map((value) => normalOf.get(value));
  const whole = reader.type === "decimal" && normals.every((normal) => normal?.unread || !normal?.value.includes("."));
  return { type: whole ? "integer" : reader.type, unit: reader.unit, normals };
}

/** A scraped table may repeat the label in every cell: "Weight: 190". */
function labelledReader(filled: string[], hints: ColumnHints): Reader | undefined {
  const label = /^\p{L}[\p{L} .]{0,30}: /u.exec(filled[0] ?? "")?.[0];
  if (!label || !filled.every((value) => value.startsWith(label) || value === label.trim())) return undefined;
  const unlabelled = (value: string): string => value.slice(label.length);
  const reader = chooseReader(filled.map(unlabelled), { ...hints, labels: [label.slice(0, -2)] });
  return reader === TEXT ? undefined : { ...reader, read: (value) => reader.read(unlabelled(value)) };
}

function chooseReader(filled: string[], hints: ColumnHints): Reader {
  if (hints.type === "text") return TEXT;
  const sample = spread(filled, TYPE_SAMPLE).filter((value) => !NO_NUMBER.test(value));
  if (sample.length === 0) return TEXT;
  // However short the column, one odd value among three good ones is allowed.
  const needed = Math.min(sample.length * (hints.type ? EXPECTED_SHARE : TYPED_SHARE), Math.max(3, sample.length - 1));
  if (fits(URLS, sample, needed)) return URLS;
  if (hints.list || count(sample, (value) => /[\d０-９]/.test(value)) < needed) return TEXT;
  const own = conventionsOf(filled);
  const dates = momentReader(sample, hints.type, own.dayFirst ?? hints.dayFirst);
  const duration = dates.type === "time" && !hints.type && DURATION_LABEL.test(hints.labels?.[0] ?? "");
  if (!duration && fits(dates, sample, needed)) return dates;
  const numbers = numericReader(sample, { ...hints, decimalComma: own.decimalComma ?? hints.decimalComma });
  return numbers && fits(numbers, sample, needed) ? numbers : TEXT;
}

function fits(reader: Reader, sample: string[], needed: number): boolean {
  let spare = sample.length - needed;
  return sample.every((value) => reader.read(value) || --spare >= 0);
}

function momentReader(sample: string[], expected: ColumnType | undefined, dayFirst: boolean | undefined): Reader {
  const moments = spread(sample, 12).flatMap((value) => parseMoment(value, dayFirst) ?? []);
  const normal = (value: string | undefined): Normal | undefined => (value ? { value } : undefined);
  if (expected === "time" || share(moments, (moment) => !moment.date) > 0.5) {
    return { type: "time", read: (text) => normal(parseTime(text)) };
  }
  // A bare year is a date among dates, and a number on its own.
  const years = expected === "date" || moments.length > 2;
  const yearIn = (text: string): string | undefined => (years && /^[12]\d{3}$/.test(text) ? text : undefined);
  return { type: "date", read: (text) => normal(yearIn(text) ?? parseDate(text, dayFirst)) };
}
