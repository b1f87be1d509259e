import { memoised } from "../core/collections.ts";
import { DIGITS, printNumber, readDigits, shift } from "./number.ts";
import { splitNote } from "./read/plain.ts";
import { type Qualified, qualified, tailOf } from "./read/qualifiers.ts";
import { LONGEST_VALUE, SPELLINGS_KEPT } from "./tuning.ts";
import { currencyOf, magnitudeOf, unitOf } from "./units.ts";

/** A number with whatever was written beside it. */
export interface Amount extends Omit<Qualified, "rest"> {
  /** A plain decimal, with its magnitude written out. */
  number: string;
  /** As written, or "" for a bare number. After a currency, whatever else follows: "per week". */
  unit: string;
  /** As `currencyOf` gives it. */
  currency?: string;
  /** As written: "M", "lakh". */
  magnitude?: string;
  /** It is negative by its brackets alone. */
  bracketed?: true;
}

const AMOUNT = new RegExp(String.raw`^([-+]?) ?([^\d]{0,9}?) ?([-+]?)(${DIGITS})([.,]-{1,2}|-$)? ?(.*)$`);
/** As a spreadsheet writes it. The signed exponent tells it from a code such as 5E1. */
const SCIENTIFIC = /^(-?)(\d(?:[.,]\d+(?=[eE][-+]\d\d?$)|(?=[eE][-+]\d\d$)))[eE](.+)$/;
/** Most numbers are already in their normal form, but for closing zeros and a currency's sign. */
const PLAIN_NUMBER = /^([$€£]?)(0|[1-9]\d*)(?:(\.\d*[1-9])0*|\.0+)?$/;
const RATING = /^(\d{1,3}(?:[.,]\d\d?)?) ?(?:\/|out of|von|sur) ?(5|10|100)(?: \p{L}+)?$/u;
/** A quick test that most text fails. There is room for "starting from US$ ". */
const OPENS_WITH_NUMBER = /^.{0,22}?[\d\u0660-\uffff]/;
const NUMBER_SIGN = /^(?:#|n[or]\.) ?/i;
/** "(300)", "($300)", "$(300)" and "(4.5)%". */
const BRACKETS = /^([^\d(]{0,4})\(([^()]*\d[^()]*)\)( ?[^\d\s()]{0,3})$/;
/** "19€99". */
const SIGN_AS_MARK = /^([\d .]+)(\p{Sc})(\d\d)$/u;
/** "1億2000万円". */
const TWO_MAGNITUDES = /(\d+)[億亿](\d,\d{3}|\d{1,4})万/;
const INCHES = String.raw`(\d{1,2}(?:\.\d+)?)(?: ?(\d)/([248]))?`;
const FEET_AND_INCHES = new RegExp(
  String.raw`^(\d{1,3}) ?(?:['’‘′\x60]|ft\.?|feet|foot)[ ,-]*${INCHES} ?(?:["”“]|['’′]{1,2}|in\.?|ins|inch|inches)?$`,
  "i",
);
const DASHED_HEIGHT = /^([3-8]) ?- ?(0?\d(?:\.\d+)?|1[01](?:\.\d+)?)(?: (\d)\/([248]))?"?$/;
/** "5 1/2 in", "3/4 lb". */
const FRACTION = /^(?:(\d{1,3})[ -])?(\d\d?)\/(2|4|8|16|32|64) ?(["”]|in|inch(?:es)?|ft|mi|miles?|oz|lbs?)\.?$/i;
const TWO_WEIGHTS =
  /^(\d{1,3}) ?(?:(st|stone)|lbs?|pounds?)[., ]*(\d{1,2}(?:\.\d+)?) ?(?:(lbs?|pounds?)|oz|ounces?)\.?$/i;

/** Reads "€1.299,00", "96.31B", "6 ft 8 in (2.03 m)" or "225 lbs. / 102.1 kg". Of two spellings the first counts. */
export function parseAmount(text: string, decimalComma = false): Amount | undefined {
  if (text.length > LONGEST_VALUE) return undefined;
  const simple = PLAIN_NUMBER.exec(text);
  if (simple && !(decimalComma && text.includes(".")))
    return { number: simple[2] + (simple[3] ?? ""), unit: "", currency: currencyOf(simple[1]) };
  return OPENS_WITH_NUMBER.test(text) ? (decimalComma ? parseWithComma : parseWithPoint)(text) : undefined;
}

const parseWithPoint = memoised((text) => parseQualified(text, false), SPELLINGS_KEPT);
const parseWithComma = memoised((text) => parseQualified(text, true), SPELLINGS_KEPT);

function parseQualified(text: string, decimalComma: boolean): Amount | undefined {
  const [spelling, note] = splitNote(text);
  const { rest, ...qualifiers } = qualified(spelling.replace(TWO_MAGNITUDES, inMyriads));
  const amount = parseSpellings(rest, decimalComma);
  return amount && { ...(note ? withNote(amount, rest, note, decimalComma) : amount), ...qualifiers };
}

function inMyriads(_: string, large: string, small: string): string {
  return `${large}${small.replace(",", "").padStart(4, "0")}万`;
}

/** A note such as "(2016 est.)" is left out. One that gives the unit, the currency, the magnitude or the period is not. */
function withNote(amount: Amount, spelling: string, note: string, decimalComma: boolean): Amount {
  if (unitOf(note) || currencyOf(note) || magnitudeOf(note) || tailOf(note).per) {
    return parseSimple(`${spelling} ${note}`, decimalComma) ?? amount;
  }
  const other = amount.unit === "" && !amount.currency ? parseSimple(note, decimalComma) : undefined;
  const size = other ? Number(other.number) * (unitOf(other.unit)?.size ?? 0) : 0;
  // "150 (68kg)" says one thing twice, and only the second time in what unit.
  const unit = (unitOf(other?.unit ?? "")?.type === "weight" ? ["lb", "kg"] : ["in", "ft", "cm"]).find(
    (name) => Math.abs((Number(amount.number) * (unitOf(name)?.size ?? 0)) / size - 1) < 0.02,
  );
  return unit && !other?.unit.includes("%") ? { ...amount, unit } : amount;
}

function parseSpellings(spelling: string, decimalComma: boolean): Amount | undefined {
  const rating = RATING.exec(spelling);
  if (rating) return { number: printNumber(Number(rating[1].replace(",", "."))), unit: `out of ${rating[2]}` };
  const [first, second, third] = spelling.split(
    / \/ ?(?=[\d.])|(?<=[^\d\s])\/ ?(?=\d+(?:[.,]\d+)? ?(?:kg|c?m|lbs?)\b)/,
  );
  const amount = parseCompound(first) ?? parseSimple(first, decimalComma);
  if (second === undefined || !amount) return amount;
  if (amount.currency) return parseSimple(spelling, decimalComma);
  const other = third === undefined ? (parseCompound(second) ?? parseSimple(second, decimalComma)) : undefined;
  const type = unitOf(amount.unit)?.type;
  return type && other && (other.unit === "" || unitOf(other.unit)?.type === type) ? amount : undefined;
}

/** Reads "6-7" as feet and inches, which only a column of such values can justify. */
export function parseDashedHeight(text: string): Amount | undefined {
  return text.length > LONGEST_VALUE ? undefined : inches(DASHED_HEIGHT.exec(splitNote(text)[0].split(" /")[0]));
}

function inches(match: RegExpExecArray | null): Amount | undefined {
  if (!match) return undefined;
  const [, feet, whole, above = 0, below = 1] = match;
  return { number: printNumber(Number(feet) * 12 + Number(whole) + Number(above) / Number(below)), unit: "in" };
}

function parseCompound(text: string): Amount | undefined {
  const weight = TWO_WEIGHTS.exec(text);
  if (weight && Boolean(weight[2]) === Boolean(weight[4])) {
    const [parts, unit] = weight[2] ? [14, "lb"] : [16, "oz"];
    return { number: printNumber(Number(weight[1]) * parts + Number(weight[3])), unit };
  }
  const [, whole = 0, above, below, unit] = FRACTION.exec(text) ?? [];
  const part = Number(above) / Number(below);
  return part < 1 ? { number: printNumber(Number(whole) + part), unit } : inches(FEET_AND_INCHES.exec(text));
}

function parseSimple(text: string, decimalComma: boolean): Amount | undefined {
  const power = SCIENTIFIC.exec(text);
  if (power)
    return {
      number: power[1] + shift(readDigits(power[2], power[2].includes(",")) ?? "0", Number(power[3])),
      unit: "",
    };
  const brackets = BRACKETS.exec(text);
  const match = AMOUNT.exec(
    brackets ? `-${brackets.slice(1).join("")}` : text.replace(NUMBER_SIGN, "").replace(SIGN_AS_MARK, "$1,$3 $2"),
  );
  if (!match) return undefined;
  const [, outerSign, prefix, innerSign, digits, closing, suffix] = match;
  const sign = outerSign + innerSign + (closing === "-" ? "-" : "");
  const before = prefix === "" ? undefined : (currencyOf(prefix) ?? currencyOf(prefix.replace(/ ?[$€£¥]$/, "")));
  const size = readDigits(digits, decimalComma);
  if (size === undefined || sign.length > 1 || (prefix !== "" && !before)) return undefined;
  // 2700K is a temperature: as thousands it would be 2.7M.
  const { magnitude, places, rest } = /^\d{4}K$/.test(text)
    ? { places: 0, rest: suffix }
    : splitMagnitude(suffix, before);
  const [after, unit] = splitCurrency(rest);
  const currency = after && (!before || /^[A-Z]{3}$/.test(after)) ? after : before;
  const number = (sign === "-" && size !== "0" ? "-" : "") + shift(size, places);
  if (!isUnit(unit)) return undefined;
  return { number, unit, currency, magnitude, bracketed: brackets ? true : undefined };
}

/** Beside a currency, "m" and "b" are magnitudes too, and beside rupees "L" is a lakh. */
function splitMagnitude(suffix: string, currency?: string): { magnitude?: string; places: number; rest: string } {
  const [word = ""] = /^[千万萬億亿兆만억]|^[\p{L}\p{M}]+\.?/u.exec(suffix) ?? [];
  const rest = suffix.slice(word.length).trim();
  const ofMoney = word.length === 1 && (currency ?? splitCurrency(rest)[0]);
  const lakh = word === "L" && (ofMoney === "INR" || ofMoney === "Rs");
  const places = magnitudeOf(lakh ? "lakh" : ofMoney ? word.toUpperCase() : word);
  return places === undefined ? { places: 0, rest: suffix } : { magnitude: word, places, rest };
}

function splitCurrency(text: string): [currency: string | undefined, rest: string] {
  for (const opening of [/^[^\s/]+ [^\s/]+/, /^[^\s/]+/, /^[\p{Sc}円元원]/u]) {
    const [words = ""] = opening.exec(text) ?? [];
    const currency = currencyOf(words);
    if (currency) return [currency, text.slice(words.length).trim()];
  }
  return [undefined, text];
}

/** A unit may hold a number only as a power or a rate: "km2", "births/1,000 population". */
function isUnit(text: string): boolean {
  return (
    text === "" || (/^[\p{L}%°"'’”/]/u.test(text) && !/\d/.test(text.replace(/(?:\/ ?|per )10*(?:,000)*|m[23]\b/g, "")))
  );
}
