import { memoised } from "../core/collections.ts";
import { monthOf } from "./read/months.ts";
import { splitNote } from "./read/plain.ts";
import type { DateOrder } from "./read/spelling.ts";
import { LATEST_YEAR, LONGEST_VALUE, SPELLINGS_KEPT } from "./tuning.ts";

/** What a date alone may leave open. */
export interface DateStyle {
  /** Without it, dots put the day first and slashes the month. */
  dateOrder?: DateOrder;
  /** The latest year that two digits can mean. */
  lastYear?: number;
  /** Its months are tried first: "listopad" is October in Croatian and November in Polish. */
  language?: string;
}

/** Only the abbreviations that RFC 5322 fixes, and Europe's and Japan's. */
const ZONES: Record<string, number> = {
  ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
  ...{ CET: 1, CEST: 2, MEZ: 1, MESZ: 2, JST: 9 },
};
const ZONE = String.raw`(?:(?:GMT|UTC)?([+-])(\d\d)(?::?(\d\d))?(?![\d:])|(Z|GMT|UTC|${Object.keys(ZONES).join("|")})\b)`;
const TIME = new RegExp(
  String.raw`(?:(?<=\d)T|(?<![\d:]))(\d{1,2})(?::(\d\d)(?::(\d\d)(\.\d+)?)?|(?= ?[ap]\.?m\b))` +
    String.raw`(?: ?([ap])(?:\.? ?m\.?|\b|(?=[a-z]{3} \d)))?(?: ?${ZONE})?(?: ?(?:Uhr|h)\b)?`,
  "i",
);

/** A date, a time of day or both, each in ISO 8601 at the precision given. */
export interface Moment {
  date?: string;
  time?: string;
}

export function parseMoment(text: string, style: DateStyle = {}): Moment | undefined {
  if (text.length > LONGEST_VALUE || /^[$€£#]|^[\d,]*\.?\d*%?$/.test(text)) return undefined;
  const spelling = splitNote(text)[0].replace(/(\d)[時时] ?(\d\d)分/, "$1:$2");
  if (!/\d/.test(spelling)) return undefined;
  const clock = TIME.exec(spelling);
  const time = clock ? readTime(clock) : undefined;
  if (clock && !time) return undefined;
  const rest = clock ? spelling.replace(clock[0], " ").trim() : spelling;
  if (time && /^(?:\d\d?\/\d\d?)?$/.test(rest)) return { time };
  const date = readDate(rest, style);
  if (time && date?.length !== 10) return date === "" ? { time } : undefined;
  return date ? { date, time } : undefined;
}

/** The ISO 8601 form of a date, with its time if it has one: "2010-03", "2020-06-19T19:10". */
export function parseDate(text: string, style?: DateStyle): string | undefined {
  const moment = parseMoment(text, style);
  return moment?.date && (moment.time ? `${moment.date}T${moment.time}` : moment.date);
}

/** The days from a spreadsheet's day zero to 1970. */
const SERIAL_OF_1970 = 25_569;
const DAY_MS = 86_400_000;

/** A number that is a date only where one is expected: 20200501, a spreadsheet's serial 43952, or Unix time. */
export function parseDayNumber(text: string): string | undefined {
  const [, year, month, day] = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text) ?? [];
  if (year) return iso({}, year, month, day);
  if (/^1\d{9}(?:\d{3})?$/.test(text)) return new Date(Number(text.padEnd(13, "0"))).toISOString().replace(".000", "");
  if (!/^[1-6]\d{4}(?:\.\d+)?$/.test(text)) return undefined;
  const seconds = Math.round(((Number(text) - SERIAL_OF_1970) * DAY_MS) / 1000);
  return new Date(seconds * 1000).toISOString().replace(/(?:T00:00:00|:00)?\.000Z$/, "");
}

/** The time of day, with or without a date beside it: "19:10". */
export function parseTime(text: string): string | undefined {
  return parseMoment(text)?.time;
}

/** The order that a date in digits proves: 25/03/2020 has its day first, and 03/25/2020 its month. */
export function orderIn(text: string): "dmy" | "mdy" | undefined {
  const match = /(?<![\d./-])(\d\d?)[./-](\d\d?)[./-]\d\d(?:\d\d)?(?![./-]?\d)/.exec(text);
  if (!match) return undefined;
  const isDayAndMonth = (day: number, month: number): boolean => day > 12 && day <= 31 && month >= 1 && month <= 12;
  if (isDayAndMonth(Number(match[1]), Number(match[2]))) return "dmy";
  return isDayAndMonth(Number(match[2]), Number(match[1])) ? "mdy" : undefined;
}

function readTime(match: RegExpExecArray): string | undefined {
  const [, hours, minutes = "00", seconds, fraction = "", half, sign, zoneHours, zoneMinutes = "00", zone] = match;
  if (Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 60 || Number(zoneHours) > 14) return undefined;
  const afternoon = half?.toLowerCase() === "p" || Number(hours) > 12;
  const hour = half ? (Number(hours) % 12) + (afternoon ? 12 : 0) : Number(hours);
  const clock = `${pad(hour)}:${minutes}${seconds ? `:${seconds}${fraction}` : ""}`;
  if (sign) return `${clock}${sign}${zoneHours}:${zoneMinutes}`;
  if (!zone) return clock;
  const offset = ZONES[zone.toUpperCase()];
  return offset ? `${clock}${offset < 0 ? "-" : "+"}${pad(Math.abs(offset))}:00` : `${clock}Z`;
}

/** Nothing for a text with too many numbers or words to be a date, or with a sign among them. */
const partsOf = memoised((text): { numbers: string[]; names: string[] } | undefined => {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const tokens = bare.toLowerCase().match(/\d+|[\p{L}\p{M}]+|[^\s.,،/'’-]/gu) ?? [];
  const numbers = tokens.filter((token) => /^\d/.test(token));
  const names = tokens.filter((token) => !/^\d/.test(token));
  const isDate = numbers.length <= 3 && names.length <= 5 && names.every((name) => /^\p{L}/u.test(name));
  return isDate ? { numbers, names } : undefined;
}, SPELLINGS_KEPT);

/** "" for a day without a year, such as "Dec 2" or "Thu", which ISO 8601 cannot spell. */
function readDate(text: string, style: DateStyle): string | undefined {
  const ordered =
    /^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? /^(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?$/.exec(text);
  if (ordered) return iso(style, ordered[1], ordered[2], ordered[3]);
  const parts = partsOf(text);
  if (!parts) return undefined;
  const { numbers, names } = parts;
  // Only what has a day and a year is worth the names of every language.
  const widely = numbers.length === 2 && numbers.some((number) => /^(?:1[6-9]|20)\d\d$/.test(number));
  const months: number[] = [];
  for (const name of names) {
    const month = monthOf(name, style.language, widely);
    if (month === undefined) return undefined;
    if (month > 0) months.push(month);
  }
  if (numbers.length === 0) return "";
  // "mar" is Tuesday as well as March, so a second month is allowed only after it.
  if (months.length > (months[0] === 3 ? 2 : 1)) return undefined;
  return months.length > 0 ? withMonth(numbers, String(months.at(-1)), style) : inDigits(numbers, text, style);
}

function withMonth(numbers: string[], month: string, style: DateStyle): string | undefined {
  const [first, second] = numbers;
  if (numbers.length === 1)
    return first.length === 4 ? iso(style, first, month) : iso(style, "2000", month, first) && "";
  if (numbers.length !== 2) return undefined;
  return first.length === 4 ? iso(style, first, month, second) : iso(style, second, month, first);
}

function inDigits(numbers: string[], text: string, style: DateStyle): string | undefined {
  const [first, second, third] = numbers;
  if (numbers.length === 2) {
    if (/^(?:1[5-9]|20)\d\d[-/]\d\d$/.test(text)) return iso(style, first, second);
    return /^\d\d?[-/](?:19|20)\d\d$/.test(text) ? iso(style, second, first) : undefined;
  }
  const mark = numbers.length === 3 ? /\d([./-]) ?\d\d?\1 ?\d/.exec(text)?.[1] : undefined;
  if (!mark) return undefined;
  if (first.length === 4 || (style.dateOrder === "ymd" && third.length <= 2)) return iso(style, first, second, third);
  // 1.2.10 is a version number.
  if (mark === "." && third.length === 2 && first.length + second.length < 4) return undefined;
  const order = orderIn(numbers.join("/")) ?? style.dateOrder ?? (mark === "." ? "dmy" : "mdy");
  return order === "dmy" ? iso(style, third, second, first) : iso(style, third, first, second);
}

function iso(
  { lastYear = LATEST_YEAR }: DateStyle,
  yearDigits: string,
  month: string,
  day?: string,
): string | undefined {
  if (!/^(?:[12]\d)?\d\d$/.test(yearDigits) || month.length > 2 || Number(month) < 1 || Number(month) > 12) {
    return undefined;
  }
  const written = Number(yearDigits);
  const year = written >= 100 ? written : lastYear - ((lastYear - written) % 100);
  if (day === undefined) return `${year}-${pad(Number(month))}`;
  const last = (Date.UTC(year, Number(month)) - Date.UTC(year, Number(month) - 1)) / DAY_MS;
  if (day.length > 2 || Number(day) < 1 || Number(day) > last) return undefined;
  return `${year}-${pad(Number(month))}-${pad(Number(day))}`;
}

function pad(number: number): string {
  return String(number).padStart(2, "0");
}
