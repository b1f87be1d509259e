// How two fields' values are compared, given their types.
import { maxBy } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import { numberDistance } from "../../../values/distance.ts";
import { type ColumnType, isNumeric } from "../../../values/types.ts";
import { unitKey, unitOf } from "../../../values/units.ts";
import type { RowPair } from "../alignment.ts";
import { memoised, minutesOf, type Profile } from "../profile.ts";
import { SIZE_RATIO } from "../tuning.ts";
import { gramSimilarity, initialSimilarity, initials } from "./fingerprint.ts";
import { sharedWords } from "./label-similarity.ts";

/** The distance from a row of one field to a row of another: 0 for equal values, 1 for unrelated ones. */
export type Measure = (a: number, b: number) => number;

/** The units that sites leave unsaid. */
const BARE_UNITS: Partial<Record<ColumnType, string[]>> = {
  weight: ["kg", "lb", "g"],
  length: ["cm", "m", "in", "mm"],
};

const DAYS_A_YEAR = 365.25;
const MINUTES_A_DAY = 1440;

/** Undefined where types or statistics rule a match out (section 4.3 of the Flint paper). */
export function measureOf(a: Profile, b: Profile): Measure | undefined {
  if (a.textual || b.textual) return textMeasure(a, b);
  const [left, right] = [a.typed.type, b.typed.type];
  if (isNumeric(left) && isNumeric(right)) {
    const scale = scaleBetween(a, b);
    return scale === undefined ? undefined : (i, j) => numberDistance(a.numbers[i], b.numbers[j] * scale);
  }
  if (left === "time" || right === "time") return isNumeric(left) || isNumeric(right) ? undefined : timeMeasure(a, b);
  return (left === "date" || areYears(a)) && (right === "date" || areYears(b)) ? dateMeasure(a, b) : undefined;
}

/** The aligned rows where both fields have a value. */
export function bothFilled(a: Profile, b: Profile, rows: RowPair[]): RowPair[] {
  return rows.filter((pair) => a.typed.normals[pair[0]] && b.typed.normals[pair[1]]);
}

export function areYears({ typed, size }: Profile): boolean {
  return typed.type === "integer" && !typed.unit && size > 1500 && size < 2100;
}

/** A typed field is compared as text with a text field, which may be the same thing spelled in a way we cannot read. */
function textMeasure(a: Profile, b: Profile): Measure | undefined {
  if ((a.typed.type === "url") !== (b.typed.type === "url")) return undefined;
  const [left, right] = [spelledLength(a), spelledLength(b)];
  if (Math.max(left, right) > SIZE_RATIO * (Math.min(left, right) + 6)) return undefined;
  const spelled: Measure = (i, j) => 1 - gramSimilarity(a.grams(i), b.grams(j));
  if (Math.min(left, right) > 4 || !a.textual || !b.textual) return spelled;
  const [first, second] = [initialsOf(a), initialsOf(b)];
  return (i, j) => Math.min(spelled(i, j), 1 - 0.9 * initialSimilarity(first[i], second[j]));
}

function spelledLength(field: Profile): number {
  return field.textual ? field.size : (field.column.values[field.filled[0]]?.length ?? 0);
}

const initialsOf = memoised((field): number[] => field.column.values.map(initials));

function timeMeasure(a: Profile, b: Profile): Measure {
  const [left, right] = [a, b].map(
    (field) => (row: number) => (field.typed.type === "time" ? field.numbers[row] : minutesOf(field.text(row))),
  );
  return (i, j) => {
    const apart = Math.abs(left(i) - right(j));
    return Number.isNaN(apart) ? 1 : (2 * Math.min(apart, MINUTES_A_DAY - apart)) / MINUTES_A_DAY;
  };
}

/** Dates are equal at the precision that both give, and unrelated when a year or more apart. */
function dateMeasure(a: Profile, b: Profile): Measure {
  const precise = a.typed.type === b.typed.type;
  return (i, j) => {
    const [left, right] = [a.text(i).slice(0, 10), b.text(j).slice(0, 10)];
    // A year is a weaker match for a date than another date is.
    if (left.startsWith(right) || right.startsWith(left)) return precise ? 0 : 0.05;
    const apart = precise ? Math.abs(a.numbers[i] - b.numbers[j]) / DAYS_A_YEAR : 1;
    return apart < 1 ? 0.3 + 0.7 * apart : 1;
  };
}

/** What to multiply the numbers of `b` by to compare them with those of `a`; undefined if they cannot be the same. */
export function scaleBetween(a: Profile, b: Profile): number | undefined {
  const [left, right] = [a.typed, b.typed];
  if (left.type === "money" && right.type === "money" && left.unit !== right.unit) return a.size / b.size || 1;
  const scale = unitScale(a, b);
  if (scale === undefined) return undefined;
  const [low, high] = [Math.min(a.size, b.size * scale), Math.max(a.size, b.size * scale)];
  return high <= SIZE_RATIO * low ? scale : undefined;
}

const unitWords = memoised(({ typed }): string[] => words(unitKey(typed.unit ?? "")));

function unitScale(a: Profile, b: Profile): number | undefined {
  const [left, right] = [a.typed, b.typed];
  if (left.unit === right.unit) return 1;
  if (left.type === "length" && right.type === "length") return left.unit === "km" ? 1e-5 : 1e5;
  if (left.unit && right.unit) {
    const plain = [left.type, right.type].every((type) => type === "integer" || type === "decimal");
    return plain && sharedWords(unitWords(a), unitWords(b)) > 0.5 ? 1 : undefined;
  }
  return left.unit ? bareUnitOf(b, a).size : 1 / bareUnitOf(a, b).size;
}

/** The unit in which bare numbers come closest to a field that names its unit: 240 beside 108 kg is pounds. */
export function bareUnitOf(bare: Profile, { typed, size }: Profile): { name?: string; size: number } {
  const names = typed.unit === "km" ? ["km", "mi"] : (BARE_UNITS[typed.type] ?? []);
  const units = names.map((name) => ({ name, size: (unitOf(name)?.size ?? 1) / (typed.unit === "km" ? 1e5 : 1) }));
  const same = { name: typed.unit, size: 1 };
  const choices = typed.type === "percent" ? [same, { name: "fraction", size: 100 }] : units;
  return maxBy(choices, (unit) => -Math.abs(Math.log((bare.size * unit.size) / size))) ?? same;
}
