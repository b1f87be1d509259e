// The two things that a column of numbers may leave open: its decimal mark, and what "90m" is.
import { share } from "../../core/collections.ts";
import { parseAmount } from "../amount.ts";
import type { Ambiguity } from "../reader.ts";
import { unitOf } from "../units.ts";
import type { ColumnEvidence } from "./evidence.ts";
import { resolveSign } from "./locale.ts";
import { plain } from "./plain.ts";

export interface Choice<T> {
  value?: T;
  ambiguity?: Ambiguity;
}

/** One mark, before exactly three digits. */
const EITHER_WAY = /^\D*[1-9]\d{0,2}([.,])\d{3}(?![.,]?\d)/;
/** Prices in these have three decimals: fuel, shares and dinars. */
const FINE_CURRENCIES = new Set(["$", "USD", "GBP", "KWD"]);

export function chooseDecimalMark(column: ColumnEvidence): Choice<boolean> {
  const firm = column.proven.decimalComma ?? column.stated("decimalComma");
  const example = firm === undefined ? column.values.find((text) => EITHER_WAY.test(plain(text))) : undefined;
  if (example === undefined) return { value: firm };
  const dotted = EITHER_WAY.exec(plain(example))?.[1] === ".";
  const { currency: sign, magnitude } = parseAmount(example) ?? {};
  const currency = sign && resolveSign(sign, column.hints.bareUnit, column.hints.locale);
  // Few prices have three decimals, so their mark groups: but for "1,799 €" at a German pump.
  const groups = currency && !magnitude && (dotted ? !FINE_CURRENCIES.has(currency) : !/^\d/.test(plain(example)));
  const forMachines = column.hints.embedded && /^-?[\d.]+$/.test(example);
  const suggested = groups ? dotted : !forMachines && column.suggested("decimalComma");
  // Where nothing speaks for a decimal comma, "1,234" is a thousand. "1.234" is as often one as the other.
  const value = suggested ?? false;
  const doubt =
    suggested === undefined && dotted ? "may be a fraction or thousands; --locale en or de settles it" : undefined;
  return { value, ambiguity: { options: [{ decimalComma: value }, { decimalComma: !value }], doubt } };
}

const LONE_M = /^[-+~]?[\d.,]+ ?m$/i;
const LENGTH_LABEL = /distance|depth|altitude|elevation|span|range|resist|radius|diameter|size|height|width/i;
const COUNT_LABEL =
  /population|follower|view|user|subscriber|share|sale|sold|download|visit|play(?:s|er)|stream|volume|like|cap\b|worth|value|total/i;
const MEANINGS = ["length", "duration", "number"];

/** Metres, minutes or millions: by the type asked for, the column's other units, or its label. */
export function chooseMeaningOfM(column: ColumnEvidence): Choice<string> {
  const lone = column.sample.filter((text) => LONE_M.test(text));
  if (lone.length === 0) return {};
  const { type } = column.hints;
  if (type && type !== "number") return { value: MEANINGS.includes(type) ? type : "number" };
  const told = meaningByOthers(column.sample) ?? meaningByLabel(column);
  if (told || type) return { value: told ?? "number" };
  if (share(lone, (text) => text.endsWith("M")) > 0.5) return { value: "number" };
  // Minutes are whole, and millions are not set apart from their number.
  const metres = lone.some((text) => text.includes(" ")) || lone.every((text) => /^[12][.,]\d\dm$/.test(text));
  const doubt = metres
    ? undefined
    : "may be metres, minutes or millions; its type in --schema, or a label that says it, settles it";
  return { value: "length", ambiguity: { options: MEANINGS.map((one) => ({ type: one })), doubt } };
}

function meaningByOthers(sample: readonly string[]): string | undefined {
  for (const text of sample.filter((other) => !LONE_M.test(other))) {
    if (/\d ?(?:h|hrs?|s|secs?|mins?)\b/.test(text)) return "duration";
    const { magnitude, unit = "" } = parseAmount(text) ?? {};
    if (magnitude) return "number";
    if (unitOf(unit)?.type === "length") return "length";
  }
  return undefined;
}

/** Whether a label speaks of money or of how many there are. */
export function countsThings({ expected, label }: ColumnEvidence): boolean {
  return expected.includes("money") || COUNT_LABEL.test(label);
}

function meaningByLabel(column: ColumnEvidence): string | undefined {
  const { expected, label, sample } = column;
  const length = expected.includes("length");
  const lasts = expected.includes("duration") || expected.includes("time");
  if (lasts && !length) return "duration";
  // "Length" is that of a cable or of a film.
  if (lasts) return sample.some((text) => /\d[.,]\d/.test(text)) ? "length" : undefined;
  if (length || LENGTH_LABEL.test(label)) return "length";
  return countsThings(column) ? "number" : undefined;
}
