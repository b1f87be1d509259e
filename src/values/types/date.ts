import { parseMoment } from "../date.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find, Mention } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";
import { CLOCK, HOUR } from "./time.ts";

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

export const date: ValueType = {
  name: "date",
  writtenAs: "date",
  labels: "date datum fecha",
  find: findDate,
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

export const year: ValueType = { name: "year", writtenAs: "decimal", labels: "year jahr annee", find: findYear };
