// A column as numbers with units: what the types of money, measures, durations and plain numbers all start from.
import { commonest, count, share } from "../../core/collections.ts";
import { type Amount, parseAmount, parseDashedHeight } from "../amount.ts";
import type { Normal } from "../normal.ts";
import { shift } from "../number.ts";
import type { Ambiguity, Reader } from "../reader.ts";
import { TYPED_SHARE } from "../tuning.ts";
import { currencyOf, unitKey, unitOf } from "../units.ts";
import type { ColumnEvidence } from "./evidence.ts";
import { currencyInLabel, magnitudeInLabel, unitInLabel } from "./labels.ts";
import { parseLapse } from "./lapse.ts";
import { chooseDecimalMark, chooseMeaningOfM } from "./numerals.ts";
import { tailOf } from "./qualifiers.ts";

export interface Amounts {
  parse: (text: string) => Amount | undefined;
  /** Those of the sample. */
  all: Amount[];
  /** What most of them are: "money", the type of a unit that is converted, another unit's key, or "" if bare. */
  kind: string;
  /** The unit or currency of those that name none. */
  usual?: string;
  /** The type of "90m" here. */
  meaningOfM?: string;
  decimalComma?: boolean;
  ambiguities: Ambiguity[];
}

const parsed = new WeakMap<ColumnEvidence, Amounts>();

export function amountsOf(column: ColumnEvidence): Amounts {
  const amounts = parsed.get(column) ?? parseColumn(column);
  parsed.set(column, amounts);
  return amounts;
}

function parseColumn(column: ColumnEvidence): Amounts {
  if (!mayHoldAmounts(column)) return { parse: () => undefined, all: [], kind: "", ambiguities: [] };
  const mark = chooseDecimalMark(column);
  const m = chooseMeaningOfM(column);
  const dashed = areDashedHeights(column);
  const places = magnitudeInLabel(column.label);
  const parse = (text: string): Amount | undefined => {
    const amount = (dashed ? parseDashedHeight(text) : undefined) ?? parseAmount(text, mark.value);
    const meant = amount && m.value ? withM(amount, m.value) : amount;
    return meant && places && !meant.magnitude ? { ...meant, number: moved(meant, places) } : meant;
  };
  const all = column.sample.flatMap((text) => parse(text) ?? []);
  const ambiguities = [mark.ambiguity ?? [], m.ambiguity ?? []].flat();
  return { parse, all, ...usualUnit(all, column), meaningOfM: m.value, decimalComma: mark.value, ambiguities };
}

/** Most columns with digits are dates, codes or sentences. One odd value more than a type allows shows that. */
function mayHoldAmounts({ hasDigits, sample, needed }: ColumnEvidence): boolean {
  const first = sample.slice(0, sample.length - needed + 1);
  return hasDigits && first.some((text) => parseAmount(text) ?? parseDashedHeight(text) ?? parseLapse(text));
}

function moved({ number }: Amount, places: number): string {
  return number.replace(/[\d.]+/, (size) => shift(size, places));
}

function withM(amount: Amount, meaning: string): Amount {
  if (amount.currency) return amount;
  if (amount.magnitude === "M" && meaning !== "number") return { ...amount, number: moved(amount, -6), unit: "m" };
  return amount.unit === "m" && meaning === "number"
    ? { ...amount, number: moved(amount, 6), unit: "", magnitude: "m" }
    : amount;
}

function kindOf({ unit, currency }: Pick<Amount, "unit" | "currency">): string {
  return currency ? "money" : unit && (unitOf(unit)?.type ?? unitKey(unit));
}

/** A unit in the label, or on a few values, as on the first of a table's rows, is the unit of them all. */
function usualUnit(all: Amount[], { hints, label }: ColumnEvidence): Pick<Amounts, "kind" | "usual"> {
  const written = all.filter(({ unit, currency }) => unit || currency);
  const implied = all.length > written.length && (hints.bareUnit ?? currencyInLabel(label) ?? unitInLabel(label));
  const impliedKind = implied && kindOf({ unit: implied, currency: currencyOf(implied) });
  const kind = commonest(written.map(kindOf)) ?? "";
  const named = count(written, (amount) => kindOf(amount) === kind);
  if (implied && impliedKind && (impliedKind === kind || named < all.length / 2))
    return { kind: impliedKind, usual: implied };
  // One "20 per week" does not make the others weekly.
  const bareShare = tailOf(kind).per ? 0.5 : TYPED_SHARE;
  if (all.length - named >= bareShare * all.length) return { kind: "" };
  const units = written.filter((amount) => kindOf(amount) === kind).map(({ unit, currency }) => currency ?? unit);
  return { kind, usual: commonest(units) };
}

/** 6-7 is a height only among its like: results and ranges also take low first numbers, and never 10 or 11. */
function areDashedHeights({ sample, label, hints }: ColumnEvidence): boolean {
  if (hints.type === "length" || /height|\bht\b/i.test(label)) return true;
  const tall = (text: string): boolean => /^[5-7]/.test(text) && parseDashedHeight(text) !== undefined;
  return sample.length >= 5 && share(sample, tall) >= 0.9 && !/score|result|record|age|set/i.test(label);
}

/** A reader of the amounts that `convert` takes. One that says more than its number would keeps its spelling. */
export function amountReader(
  column: ColumnEvidence,
  convert: (amount: Amount, text: string) => Normal | undefined,
  { unit, reading, ambiguities = [] }: Omit<Reader, "read">,
): Reader {
  const amounts = amountsOf(column);
  const { all, parse, decimalComma } = amounts;
  const allRough = all.every(({ rough }) => rough);
  const read = (text: string): Normal | undefined => {
    const amount = parse(text);
    const normal = amount && convert(amount, text);
    return normal && (amount.bound || (amount.rough && !allRough)) ? { value: text, unread: true } : normal;
  };
  return { unit, read, reading: { decimalComma, ...reading }, ambiguities: [...amounts.ambiguities, ...ambiguities] };
}
