import { commonest, share } from "../../core/collections.ts";
import type { Amount } from "../amount.ts";
import { compareNumbers } from "../distance.ts";
import type { Normal } from "../normal.ts";
import { DIGITS } from "../number.ts";
import { amountReader, amountsOf } from "../read/amounts.ts";
import type { ColumnEvidence } from "../read/evidence.ts";
import { namesCodes } from "../read/labels.ts";
import { countsThings } from "../read/numerals.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import { CODE_DIGITS, LONG_INTEGER_DIGITS, PADDED_SHARE, TYPED_SHARE } from "../tuning.ts";
import type { ValueType } from "../types.ts";
import { magnitudeOf, unitKey } from "../units.ts";

const FRACTION = String.raw`(?:\d+ )?\d/\d\d?|\d* ?[¼½¾⅓⅔⅛]`;
export const AMOUNT = `(?:${FRACTION}|${DIGITS})`;

/** A space between digits groups thousands in "1 299" and parts two numbers in "3 120", so both readings are given. */
const findNumber: Find = (text) => [
  ...Array.from(text.matchAll(/(?<![\p{L}\d]|\p{L}_)(?:(?<=^|[\s(:])[-−])?\d+(?:[.,]\d+)*/gu), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    confidence: 0.5,
  })),
  ...findLongNumber(text),
];

const findLongNumber = anyOf(
  matching(String.raw`(?:(?<=^|[\s(:])[-−+])?\d+(?:[.,]\d+)*(?:[kKMBT]| ?(\p{L}{2,10}))`, ([, word]) =>
    word === undefined || magnitudeOf(word) ? 0.55 : 0,
  ),
  matching(String.raw`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?`, 0.5),
  matching(FRACTION, 0.45),
);

function read(column: ColumnEvidence): Reader | undefined {
  const { all, kind, usual: unit } = amountsOf(column);
  // Counts of reviews stand in brackets too, so only beside other numbers do those mean a loss.
  if (all.every(({ bracketed }) => bracketed) || kind === "money") return undefined;
  if (unit ? isCodeSuffix(column.sample, unit) : areCodes(column)) return undefined;
  const convert = (amount: Amount): Normal | undefined => {
    if (amount.currency || (amount.unit !== "" && unitKey(amount.unit) !== unitKey(unit ?? ""))) return undefined;
    return unit ? { value: amount.number, unit } : { value: amount.number };
  };
  return amountReader(column, convert, { unit, reading: { bareUnit: unit } });
}

function areCodes(column: ColumnEvidence): boolean {
  const { values, sample, hints, label } = column;
  if (hints.type !== undefined) return false;
  if (share(sample, (text) => /^0\d+$|^\+\d{8,}$/.test(text) && text !== "00") >= PADDED_SHARE) return true;
  if (namesCodes(label)) return true;
  // Gate 3B is no three billion, unless the label speaks of amounts.
  const mayBeCodes = areVersions(values) || (label !== "" && sample.every((text) => /^\d\d?[BT]$/.test(text)));
  if (mayBeCodes && !countsThings(column) && !column.expected.some((type) => type !== "text")) return true;
  const widths = sample.filter((text) => /^\d+$/.test(text)).map((text) => text.length);
  if (widths.length < sample.length / 2) return false;
  const usual = commonest(widths) ?? 0;
  const oneWidth = share(widths, (width) => width === usual) >= TYPED_SHARE;
  return (oneWidth && usual >= CODE_DIGITS) || widths.some((width) => width >= LONG_INTEGER_DIGITS);
}

/** A column that has 1.10 beside 1.9, and never 1.05, counts after the dot. */
function areVersions(values: readonly string[]): boolean {
  const has = (shape: RegExp): boolean => values.some((text) => shape.test(text));
  return has(/^\d{1,3}\.[1-9]0$/) && has(/\.\d$/) && values.every((text) => /^\d+(?:\.(?:0|[1-9]\d*))+$/.test(text));
}

/** "12A" and "3rd" are labels, and a phrase that opens with a number is no quantity. */
function isCodeSuffix(sample: readonly string[], unit: string): boolean {
  if (/^(?:st|nd|rd|th)\b/.test(unit) || unit.split(" ").length > 4) return true;
  return /^[A-Z]$/.test(unit) && !/[VWLK]/.test(unit) && sample.some((text) => /\d[A-Z]$/.test(text));
}

export const number: ValueType = {
  name: "number",
  writtenAs: "decimal",
  find: findNumber,
  read,
  compare: compareNumbers,
};
