// Columns that can be read in two ways, where nothing in the table says which.
import { share, spread } from "../collections.ts";
import type { Site } from "../model.ts";
import { conventionsOf } from "../values/conventions.ts";
import { CONVENTION_VALUES, SAMPLE_ROWS } from "./tuning.ts";

const DATE = /^(\d\d?)[/-](\d\d?)[/-]\d\d(?:\d\d)?(?![\d/-])/;
const NUMBER = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** A warning for each, with the reading that is taken. */
export function doubtsIn({ fields }: Site): string[] {
  const table = conventionsOf(fields.flatMap(({ values }) => spread(values, CONVENTION_VALUES)));
  return fields.flatMap(({ name, values }) => {
    const sample = spread(values, SAMPLE_ROWS).filter(Boolean);
    const date = sample.find(isEitherDate);
    const number = sample.find((value) => NUMBER.test(value));
    if (date === undefined && number === undefined) return [];
    const own = conventionsOf(values);
    if (date && (own.dayFirst ?? table.dayFirst) === undefined && share(sample, (value) => DATE.test(value)) > 0.5)
      return [
        `${name}: ${date} is read month first, as no date shows the order; spell them as 2020-12-31 to settle it`,
      ];
    if (number && (own.decimalComma ?? table.decimalComma) === undefined)
      return [
        `${name}: ${number} is read as a fraction, as no number shows the decimal mark; if the point groups thousands, remove it`,
      ];
    return [];
  });
}

function isEitherDate(value: string): boolean {
  const [, first, second] = DATE.exec(value) ?? [];
  return Number(first) <= 12 && Number(first) !== Number(second);
}
