import { memoised } from "../../core/collections.ts";
import { HEALTH_SAMPLE, SHORT_VALUE } from "./tuning.ts";

/**
 * What values of one kind share: "$1,299.00" is `$9`, "12 May 2020" is `9 a 9`, "203 cm" is `9 cm`.
 * Words say little about their kind, so all that starts with one and has few digits is `text`.
 */
export const shapeOf = memoised((value): string => {
  if (/^(https?:\/\/|\.{0,2}\/)\S*$/.test(value)) return "url";
  const start = value.slice(0, SHORT_VALUE).replace(/(?<=.) ?[(|;].*/, "");
  if (!/^\P{L}*(\p{L}{1,9}\P{L}{0,2})?\d/u.test(start) || (value.length > SHORT_VALUE && /^\p{L}/u.test(value)))
    return "text";
  const shape = start.replace(/^[-+−]/, "").replace(/\d+(?:[.,]\d+)*/g, "9");
  if (/^\P{L}*9 ?\p{L}{1,3}\.?$/u.test(shape)) return shape;
  return shape
    .replace(/\p{L}[\p{L}\p{M}.' ]*(?<! )/gu, "a")
    .slice(0, 8)
    .trim();
}, HEALTH_SAMPLE);

/** A value's first number, whatever its separators mean: enough to tell one magnitude from another. */
export function magnitudeOf(value: string): number {
  const digits = value.slice(0, SHORT_VALUE).match(/\d+(?:[.,]\d{3}(?!\d))*(?:[.,]\d+)?/)?.[0];
  return digits ? Number(digits.replace(/(?<!^0)[.,](?=\d{3}(?!\d))/g, "").replace(",", ".")) : Number.NaN;
}
