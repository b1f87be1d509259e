import { count } from "../../core/collections.ts";
import { scattered } from "../../core/columns.ts";
import { parseDate, parseDayNumber, parseMoment } from "../date.ts";
import type { Normal } from "../normal.ts";
import { chooseCentury, chooseOrder } from "../read/calendar.ts";
import type { ColumnEvidence } from "../read/evidence.ts";
import { namesCodes } from "../read/labels.ts";
import { plainDigits } from "../read/plain.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find, Mention } from "../recognise/model.ts";
import { FIRST_LOOK } from "../tuning.ts";
import type { ValueType } from "../types.ts";
import { number } from "./number.ts";
import { areTimes, CLOCK, HOUR } from "./time.ts";

const findYear: Find = matching(String.raw`1[4-9]\d\d|20\d\d`, ([year]) => (year >= "1900" ? 0.7 : 0.4));

const DAY = String.raw`\d\d?(?:st|nd|rd|th|er|\.)?`;
const MONTH = String.raw`\p{L}{3,12}`;

function dated(confidence: number): (match: RegExpExecArray) => number {
  return ([text]) => (parseMoment(text)?.date ? confidence : 0);
}

/** A day without a year has no normal form, so it is tried in a leap year. */
function yearless([text]: RegExpExecArray): number {
  return parseMoment(`${text} 2000`)?.date ? 0.7 : 0;
}

const findBareDate = anyOf(
  matching(String.raw`\d{1,4}([./-]) ?\d\d?\1 ?\d{2,4}(?:T[\d:.]{5,12}(?:Z|[+-][\d:]{4,5})?)?`, dated(0.95)),
  matching(String.raw`${DAY}[ -](?:of |de )?${MONTH}\.?(?:,? (?:de )?\d{4}|-\d\d(?:\d\d)?)`, dated(0.95)),
  matching(String.raw`${MONTH}\.? ${DAY},? \d{4}`, dated(0.95)),
  matching(String.raw`\d{4} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?`, dated(0.95)),
  matching(String.raw`${MONTH}\.?,? (?:de )?\d{4}`, dated(0.8)),
  matching(String.raw`\d{4}-\d\d|\d\d?/\d{4}`, dated(0.4)),
  matching(`${DAY} (?:of |de )?${MONTH}`, yearless),
  matching(String.raw`${MONTH}\.? \d\d?(?:st|nd|rd|th)?`, yearless),
);

const CLOCK_AFTER = new RegExp(`^,? (?:at |um |à )?(?:${CLOCK}|${HOUR})`, "i");

/** Dates in the languages that normalisation reads, also with the weekday before and the time after. */
const findDate: Find = (text) =>
  /\d/.test(text) ? findBareDate(text).flatMap((date) => [date, ...widened(text, date)]) : [];

function widened(text: string, date: Mention): Mention[] {
  const [word] = /(?<!\p{L})\p{L}{3,10}\.?,? $/u.exec(text.slice(Math.max(0, date.start - 14), date.start)) ?? [""];
  const isWeekday = word !== "" && !/^(?:the|den|del) /i.test(word) && parseMoment(`${word}1 May 2000`)?.date;
  const whole = isWeekday ? { ...date, start: date.start - word.length } : date;
  const clock = CLOCK_AFTER.exec(text.slice(date.end));
  const timed = clock ? [{ ...whole, end: date.end + clock[0].length, confidence: date.confidence * 0.85 }] : [];
  return isWeekday ? [whole, ...timed] : timed;
}

/** chrono adds the English spellings that have no normal form: ranges, "tomorrow", "3 days ago". */
async function loadSpokenDates(): Promise<Find> {
  const { casual } = await import("chrono-node/en");
  const worthAsking = /\b(?:ago|today|tomorrow|yesterday)\b|\d ?[-–] ?\d\d? \p{L}{3}|\p{L}{3} \d\d? ?[-–] ?\d/iu;
  const anyDay = new Date(2000, 0, 1);
  return (text) =>
    (worthAsking.test(text) ? casual.parse(text, anyDay) : [])
      .filter(({ start }) => start.isCertain("day"))
      .map((found) => ({ start: found.index, end: found.index + found.text.length, confidence: 0.75 }));
}

/** "1996", "07.2007" and "??.10.2023": dates among dates, and numbers on their own. */
const PARTIAL = /^(?:\?\?[./])?(?:(?:\?\?|(0[1-9]|1[0-2]))[./])?([12]\d{3})(?:-\?\?){0,2}$/;

function parsePartial(text: string): string | undefined {
  const match = PARTIAL.exec(plainDigits(text));
  return match?.[1] ? `${match[2]}-${match[1]}` : match?.[2];
}

function read(column: ColumnEvidence): Reader | undefined {
  const { sample, hints, hasDigits } = column;
  if (!hasDigits) return undefined;
  const language = hints.locale?.given ?? hints.locale?.language;
  const whole = count(
    scattered(sample, FIRST_LOOK),
    (text) => parseDate(text, { language }) ?? (hints.locale && parseDate(text, { dateOrder: "ymd" })),
  );
  const numbered = sample.some(parseDayNumber) && (whole > 2 || column.expected.includes("date"));
  if (
    hints.type !== "date" &&
    !numbered &&
    (whole === 0 || hints.type === "time" || areTimes(sample) || namesCodes(column.label))
  )
    return undefined;
  const order = chooseOrder(column);
  const century = chooseCentury(column, { language, dateOrder: order.value });
  const reading = { dateOrder: order.value, lastYear: century.value };
  const style = { ...reading, language };
  const partly = hints.type === "date" || whole > 2;
  const readOne = (text: string): Normal | undefined => {
    const value = (partly && parsePartial(text)) || (numbered && parseDayNumber(text)) || parseDate(text, style);
    return value ? { value } : undefined;
  };
  return { read: readOne, reading, ambiguities: [order.ambiguity ?? [], century.ambiguity ?? []].flat() };
}

export const date: ValueType = {
  name: "date",
  writtenAs: "date",
  labels: "date datum fecha",
  find: findDate,
  read,
  load: async () => anyOf(findDate, await loadSpokenDates()),
  spot: {
    gate: /\d\d?\D{1,14}\d{4}|\d{4}-\d\d-/,
    least: 0.95,
    patterns: [
      String.raw`\b\d{1,4}[./-]\d\d?[./-]\d{2,4}\b`,
      String.raw`\b\d\d?(?:st|nd|rd|th|\.)? (?:de )?\pL+\.?,? (?:de )?\d{4}\b`,
      String.raw`\pL+\.? \d\d?(?:st|nd|rd|th)?,? \d{4}\b`,
    ],
  },
  // Dates are equal at the precision that both give.
  compare: (a, b) => (a.startsWith(b) || b.startsWith(a) ? 0 : 1),
};

export const year: ValueType = {
  name: "year",
  writtenAs: "decimal",
  labels: "year jahr annee",
  find: findYear,
  read: (column) => (column.hints.type === "year" ? number.read?.(column) : undefined),
};
