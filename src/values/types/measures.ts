import { median } from "../../core/collections.ts";
import type { Amount } from "../amount.ts";
import { compareNumbers } from "../distance.ts";
import type { Normal } from "../normal.ts";
import { printNumber } from "../number.ts";
import { amountReader, amountsOf } from "../read/amounts.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import { CONVERTED_DIGITS, DISTANCE_CM } from "../tuning.ts";
import type { ValueType } from "../types.ts";
import { type Unit, unitOf } from "../units.ts";
import { AMOUNT } from "./number.ts";

function measure(type: "length" | "weight"): Find {
  return matching(String.raw`${AMOUNT}[ -]?(\p{L}{1,12})`, ([, unit]) => {
    if (unitOf(unit)?.type !== type) return 0;
    return unit === "in" ? 0.5 : 0.9;
  });
}

const findLength: Find = anyOf(
  measure("length"),
  matching(String.raw`\d{1,2} ?(?:['’′]|ft\.?|feet) ?\d{1,2}(?:\.\d+)? ?(?:["”″]|''|in(?:ches)?)`, 0.95),
  matching(String.raw`\d{1,2}['’′] ?\d{1,2}`, 0.7),
  matching(`${AMOUNT}["”″'’′]`, 0.6),
  matching(String.raw`[4-7]-(?:1[01]|\d)`, 0.3),
);

const findWeight: Find = anyOf(
  measure("weight"),
  matching(String.raw`\d+ ?(?:lbs?|st)\.? ?\d{1,2} ?(?:oz|lbs?)`, 0.95),
);

/** Converts to centimetres (kilometres for distances), kilograms or percent. */
function readerOf(type: Unit["type"]): ValueType["read"] {
  return (column): Reader | undefined => {
    const { all, kind, usual: bareUnit = "" } = amountsOf(column);
    const usual = unitOf(bareUnit);
    if (kind !== type || !usual || (bareUnit === "m" && amountsOf(column).meaningOfM === "duration")) return undefined;
    const sizeOf = (amount: Amount): number | undefined => {
      const written = amount.currency ? undefined : amount.unit === "" ? usual : unitOf(amount.unit);
      return written?.type === type ? written.size : undefined;
    };
    const typical = median(all.map((amount) => Math.abs(Number(amount.number)) * (sizeOf(amount) ?? 0)));
    const far = column.hints.unit ? column.hints.unit === "km" : Math.max(typical, usual.size) >= DISTANCE_CM;
    const unit = type === "length" ? (far ? "km" : "cm") : type === "weight" ? "kg" : "percent";
    const convert = (amount: Amount): Normal | undefined => {
      const size = sizeOf(amount);
      if (!size) return undefined;
      const factor = unit === "km" ? size / 100_000 : size;
      if (factor === 1) return { value: amount.number, unit };
      const metric = Number.isInteger(Math.log10(size));
      return { value: printNumber(Number(amount.number) * factor, metric ? undefined : CONVERTED_DIGITS), unit };
    };
    return amountReader(column, convert, { unit, reading: { bareUnit, unit: type === "length" ? unit : undefined } });
  };
}

export const length: ValueType = {
  name: "length",
  writtenAs: "length",
  labels: "length height width depth",
  find: findLength,
  read: readerOf("length"),
  compare: compareNumbers,
};

export const weight: ValueType = {
  name: "weight",
  writtenAs: "weight",
  labels: "weight gewicht poids peso",
  find: findWeight,
  read: readerOf("weight"),
  compare: compareNumbers,
};

export const percent: ValueType = {
  name: "percent",
  writtenAs: "percent",
  read: readerOf("percent"),
  compare: compareNumbers,
};
