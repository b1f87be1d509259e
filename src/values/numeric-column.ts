import { commonest, count, median, share } from "../core/collections.ts";
import { snakeCase } from "../core/text.ts";
import { type Amount, parseAmount, parseDashedHeight } from "./amount.ts";
import type { Normal } from "./normal.ts";
import { printNumber } from "./number.ts";
import type { ColumnHints, Reader } from "./reader.ts";
import { CODE_DIGITS, CONVERTED_DIGITS, DISTANCE_CM, PADDED_SHARE, TYPED_SHARE } from "./tuning.ts";
import { currencyOf, type Unit, unitOf } from "./units.ts";

const CODE_LABEL =
  /(?:^|_)(?:isbn\d*|issn|ean|upc|gtin\d*|sku|mpn|id|zip|postcode|plz|phone|telephone|tel|fax|code|model)(?:_(?:\d+|no|number))?$/;

/** The reader that a sample suggests for a column of numbers, quantities or money; none for codes. */
export function numericReader(sample: string[], hints: ColumnHints): Reader | undefined {
  const dashed = areDashedHeights(sample, hints);
  const parse = cached(
    (text) => (dashed ? parseDashedHeight(text) : undefined) ?? parseAmount(text, hints.decimalComma),
  );
  const amounts = sample.flatMap((text) => parse(text) ?? []);
  if (amounts.length === 0) return undefined;
  const kind = commonest(amounts.map(kindOf));
  const written = amounts.filter(({ unit, currency }) => unit || currency);
  const implied = hints.bareUnit ?? unitInLabel(hints.labels?.[0] ?? "");
  // A unit on a few values, as on the first of a table's rows, is the unit of them all.
  const typical = kind === "" ? (implied ? bare(implied) : mostlyBare(written, amounts)) : commonestOf(written, kind);
  if (!typical && areCodes(sample, hints)) return undefined;
  if (typical?.currency) return moneyReader(parse, typical.currency);
  const unit = unitOf(typical?.unit ?? "");
  if (unit) return quantityReader(parse, unit, amounts, hints);
  return typical && kind !== "" && isCodeSuffix(sample, typical.unit) ? undefined : numberReader(parse, typical?.unit);
}

/** What must be the same for two amounts to share a column. */
function kindOf({ unit, currency }: Amount): string {
  return currency ? "money" : unit && (unitOf(unit)?.type ?? unitKey(unit));
}

/** A unit that is not converted, without its case, plural and full stop. */
export function unitKey(unit: string): string {
  const key = unit.toLowerCase().replace(/(?<=\p{L}{2})s\b|\./gu, "");
  return key === "minute" || key === "minuten" ? "min" : key;
}

function bare(unit: string): Amount {
  return { number: "0", unit, currency: currencyOf(unit) };
}

function commonestOf(amounts: Amount[], kind: string | undefined): Amount {
  const units = amounts.filter((amount) => kindOf(amount) === kind).map(({ unit, currency }) => currency ?? unit);
  return bare(commonest(units) ?? "");
}

function mostlyBare(written: Amount[], amounts: Amount[]): Amount | undefined {
  const kind = commonest(written.map(kindOf));
  const enough = count(written, (amount) => kindOf(amount) === kind) > (1 - TYPED_SHARE) * amounts.length;
  return enough ? commonestOf(written, kind) : undefined;
}

/** The unit in "Weight (kg)", "Price in €" or "height_cm". */
function unitInLabel(label: string): string | undefined {
  const word = /(?:[([]|[ _,])([^\s()[\]_,]{1,12})[)\]]?:?$/.exec(label.slice(-40))?.[1] ?? "";
  const bracketed = /[)\]]:?$/.test(label);
  if (currencyOf(word.toUpperCase()))
    return word.length === 3 && !bracketed && !/usd|eur|gbp/i.test(word) ? undefined : word.toUpperCase();
  // Without brackets, "check in" and "shots on t" name no unit. Nor is a share under "FG %" always out of 100.
  return unitOf(word) && (bracketed || /^(?:[ckm]m|kg|lbs?|oz)$/i.test(word)) ? word : undefined;
}

/** 6-7 is a height only among its like: results and ranges also take low first numbers, and never 10 or 11. */
function areDashedHeights(sample: string[], { labels = [], type }: ColumnHints): boolean {
  if (type === "length" || /height|\bht\b/i.test(labels[0] ?? "")) return true;
  const tall = (text: string): boolean => /^[5-7]/.test(text) && parseDashedHeight(text) !== undefined;
  return sample.length >= 5 && share(sample, tall) >= 0.9 && !/score|result|record|age|set/i.test(labels[0] ?? "");
}

function areCodes(sample: string[], { labels = [], type }: ColumnHints): boolean {
  if (type !== undefined) return false;
  if (share(sample, (text) => /^0\d+$/.test(text) && text !== "00") >= PADDED_SHARE) return true;
  const digits = sample.filter((text) => /^\d+$/.test(text));
  if (digits.length < sample.length / 2) return false;
  const width = commonest(digits.map((text) => text.length)) ?? 0;
  const oneWidth = share(digits, (text) => text.length === width) >= TYPED_SHARE;
  return (oneWidth && width >= CODE_DIGITS) || CODE_LABEL.test(snakeCase(labels[0] ?? ""));
}

/** "12A" and "3rd" are labels, and a phrase that opens with a number is no quantity. */
function isCodeSuffix(sample: string[], unit: string): boolean {
  if (/^(?:st|nd|rd|th)\b/.test(unit) || unit.split(" ").length > 4) return true;
  return /^[A-Z]$/.test(unit) && !/[VWL]/.test(unit) && sample.some((text) => /\d[A-Z]$/.test(text));
}

type Parse = (text: string) => Amount | undefined;

/** A sample's values are read three times: to choose the reader, to test it, and for their normal forms. */
function cached(parse: Parse): Parse {
  const known = new Map<string, Amount | undefined>();
  return (text) => {
    if (!known.has(text)) known.set(text, parse(text));
    return known.get(text);
  };
}

function moneyReader(parse: Parse, usual: string): Reader {
  const read = (text: string): Normal | undefined => {
    const amount = parse(text);
    return amount?.unit === "" ? { value: amount.number, unit: amount.currency ?? usual } : undefined;
  };
  return { type: "money", unit: usual, read };
}

function quantityReader(parse: Parse, usual: Unit, amounts: Amount[], hints: ColumnHints): Reader {
  const { type } = usual;
  const sizeOf = (amount: Amount): number | undefined => {
    const written = amount.unit === "" && !amount.currency ? usual : unitOf(amount.unit);
    return written?.type === type ? written.size : undefined;
  };
  const typical = median(amounts.map((amount) => Math.abs(Number(amount.number)) * (sizeOf(amount) ?? 0)));
  const far = hints.unit ? hints.unit === "km" : Math.max(typical, usual.size) >= DISTANCE_CM;
  const unit = type === "length" ? (far ? "km" : "cm") : type === "weight" ? "kg" : "percent";
  const read = (text: string): Normal | undefined => {
    const amount = parse(text);
    const size = amount && sizeOf(amount);
    if (!amount || !size) return undefined;
    const factor = unit === "km" ? size / 100_000 : size;
    if (factor === 1) return { value: amount.number, unit };
    const metric = Number.isInteger(Math.log10(size));
    return { value: printNumber(Number(amount.number) * factor, metric ? undefined : CONVERTED_DIGITS), unit };
  };
  return { type, unit, read };
}

function numberReader(parse: Parse, unit: string | undefined): Reader {
  const key = unitKey(unit ?? "");
  const read = (text: string): Normal | undefined => {
    const amount = parse(text);
    if (!amount || amount.currency) return undefined;
    const hours = key === "min" && /^(?:h|hr|hour)$/.test(unitKey(amount.unit));
    if (!hours && amount.unit !== "" && amount.unit !== unit && unitKey(amount.unit) !== key) return undefined;
    const value = hours ? printNumber(Number(amount.number) * 60) : amount.number;
    return unit ? { value, unit } : { value };
  };
  return { type: "decimal", unit, read };
}
