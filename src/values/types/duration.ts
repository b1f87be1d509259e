import { scattered } from "../../core/columns.ts";
import { compareNumbers } from "../distance.ts";
import type { Normal } from "../normal.ts";
import { DIGITS, printNumber } from "../number.ts";
import { amountsOf } from "../read/amounts.ts";
import type { ColumnEvidence } from "../read/evidence.ts";
import { minutesIn, parseLapse } from "../read/lapse.ts";
import type { Choice } from "../read/numerals.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import { FIRST_LOOK, MINUTE_DIGITS } from "../tuning.ts";
import type { ValueType } from "../types.ts";
import { AMOUNT } from "./number.ts";

const TIME_UNIT =
  "seconds?|secs?|s|minutes?|minuten|minut[oi]s?|mins?|mn|m|hours?|hrs?|h|heures?|horas?|stunden?|std|" +
  "days?|nights?|tagen?|tage?|jours?|días?|weeks?|wochen?|months?|years?|yrs?";
const LAPSE = `${AMOUNT}(?:[-–]${DIGITS})?[ -]?(?:${TIME_UNIT})`;

const findDuration: Find = anyOf(
  matching(
    String.raw`${LAPSE}(?:\.?,? ?(?:and )?${LAPSE}){0,2}`,
    ([text]) => (/^\d+ ?[ms]$/i.test(text) ? 0.4 : 0.9),
    "i",
  ),
  matching(String.raw`\d{1,2} ?h ?\d\d`, 0.7),
  matching(String.raw`P(?:\d+D)?T(?:\d+[HMS]){1,3}`, 0.95),
  matching(String.raw`\d{1,3}:[0-5]\d(?::[0-5]\d)?`, 0.5),
);

function read(column: ColumnEvidence): Reader | undefined {
  if (!column.hasDigits) return undefined;
  const { sample, hints } = column;
  const amounts = amountsOf(column);
  if (amounts.usual !== "min" && !scattered(sample, FIRST_LOOK).some((text) => parseLapse(text))) return undefined;
  const lapses = sample.flatMap((text) => parseLapse(text, amounts.decimalComma) ?? []);
  const isSure =
    lapses.some(({ form }) => form === "sure") || amounts.meaningOfM === "duration" || amounts.usual === "min";
  // "7:30" is a time of day, and "3 days" a number with its unit, unless a duration is expected.
  const isExpected = (): boolean => column.expected.includes("duration") || /pace|\blap\b/i.test(column.label);
  const inDays = hints.type !== "duration" && lapses.every(({ form }) => form === "days");
  if (!isSure && (inDays || lapses.length === 0 || !isExpected())) return undefined;
  const lead = lapses.some(({ form }) => form === "clock")
    ? chooseLead(column)
    : { value: hints.bareUnit ?? amounts.usual };
  const allRough = lapses.every(({ rough }) => rough);
  const readOne = (text: string): Normal | undefined => {
    const lapse = parseLapse(text, amounts.decimalComma, lead.value === "h" ? 60 : 1);
    const amount = lapse ? undefined : amounts.parse(text);
    const bare =
      amount?.unit === "" && !amount.currency
        ? Number(amount.number) * (minutesIn(lead.value ?? "") ?? Number.NaN)
        : Number.NaN;
    const minutes = lapse?.minutes ?? bare;
    if (Number.isNaN(minutes)) return undefined;
    const { bound, rough } = lapse ?? amount ?? {};
    if (bound || (rough && !allRough)) return { value: text, unread: true };
    return { value: printNumber(minutes, MINUTE_DIGITS), unit: "min" };
  };
  const reading = { bareUnit: lead.value, decimalComma: amounts.decimalComma };
  return {
    unit: "min",
    read: readOne,
    reading,
    ambiguities: [...amounts.ambiguities, ...(lead.ambiguity ? [lead.ambiguity] : [])],
  };
}

/** Whether 3:45 starts with hours or with minutes. */
function chooseLead({ hints, label, sample }: ColumnEvidence): Choice<string> {
  const inHours = /\bh+:?mm?\b|hours|\(h\)/i.test(label.replaceAll("_", " "));
  const inMinutes = /\bm+:?ss?\b|\bmin|pace|lap|track|song/i.test(label.replaceAll("_", " "));
  // Beside 1:02:10, or with a fraction, the last part is seconds.
  const hasSeconds = sample.some((text) => /\d:\d\d[:.]\d/.test(text));
  const value = hints.bareUnit ?? (inHours && !hasSeconds ? "h" : inMinutes || hasSeconds ? "min" : undefined);
  if (value) return { value };
  const doubt = 'may be minutes and seconds, or hours and minutes; "(m:ss)" or "(h:mm)" in its label settles it';
  return { value: "min", ambiguity: { options: [{ bareUnit: "min" }, { bareUnit: "h" }], doubt } };
}

export const duration: ValueType = {
  name: "duration",
  writtenAs: "decimal",
  labels: "duration runtime length time dauer duree",
  find: findDuration,
  read,
  compare: compareNumbers,
};
