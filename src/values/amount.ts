import { DIGITS, printNumber, readDigits, shift } from "./number.ts";
import { LONGEST_VALUE } from "./tuning.ts";
import { currencyOf, magnitudeOf, unitOf } from "./units.ts";

/** A number with whatever unit was written beside it. */
export interface Amount {
  /** A plain decimal, with its magnitude written out. */
  number: string;
  /** As written, or "" for a bare number. */
  unit: string;
  /** An ISO code. */
  currency?: string;
}

const AMOUNT = new RegExp(String.raw`^([-+]?) ?([^\d]{0,9}?) ?([-+]?)(${DIGITS})(?:[.,]-{1,2})? ?(.*)$`);
/** As a spreadsheet writes it. The signed exponent tells it from a code such as 5E1. */
const SCIENTIFIC = /^-?\d(?:[.,]\d+[eE][-+]|[eE][-+](?=\d\d))\d\d?$/;
/** Most numbers are already in their normal form, but for closing zeros. */
const PLAIN_NUMBER = /^(0|[1-9]\d*)(?:(\.\d*[1-9])0*|\.0+)?$/;
const RATING = /^(\d{1,3}(?:[.,]\d\d?)?) ?(?:\/|out of|von|sur) ?(5|10|100)(?: \p{L}+)?$/u;
const ROUGHLY = /^(?:[#~≈]|no\.|nr\.|ca\.|approx\.?|about|from|ab) ?/i;
const INCHES = String.raw`(\d{1,2}(?:\.\d+)?)(?: ?(\d)/([248]))?`;
const FEET_AND_INCHES = new RegExp(
  String.raw`^(\d{1,3}) ?(?:['’‘′\x60]|ft\.?|feet|foot)[ ,-]*${INCHES} ?(?:["”“]|['’′]{1,2}|in\.?|ins|inch|inches)?$`,
  "i",
);
const DASHED_HEIGHT = /^([3-8]) ?- ?(0?\d(?:\.\d+)?|1[01](?:\.\d+)?)(?: (\d)\/([248]))?"?$/;
const TWO_WEIGHTS =
  /^(\d{1,3}) ?(?:(st|stone)|lbs?|pounds?)[., ]*(\d{1,2}(?:\.\d+)?) ?(?:(lbs?|pounds?)|oz|ounces?)\.?$/i;
const HOURS_AND_MINUTES =
  /^(?:PT|(?=\d+ ?[hs]))(?:(\d{1,3}) ?(?:h|hrs?|hours?|std)[., ]*)?(?:(\d{1,3}) ?(?:m|mins?|minutes?|minuten)\.?)?$/i;

/** Full-width forms and typographic dashes as ASCII, without a footnote mark or a closing note in brackets. */
export function plain(text: string): string {
  const ascii = /^[ -~]*$/.test(text)
    ? text
    : text
        .replace(/(?<=\d)(?=[¼½¾])/, " ")
        .normalize("NFKC")
        .replace(/[−–‐]/g, "-")
        .replace(/⁄/g, "/");
  const note = ascii.search(/(?<=.)[([]/);
  return (note > 0 && /[)\]]\.?$/.test(ascii) ? ascii.slice(0, note) : ascii).replace(/[*†]$/, "").trim();
}

/** Reads "€1.299,00", "96.31B", "6 ft 8 in (2.03 m)" or "225 lbs. / 102.1 kg". Of two spellings the first counts. */
export function parseAmount(text: string, decimalComma = false): Amount | undefined {
  if (text.length > LONGEST_VALUE) return undefined;
  const simple = PLAIN_NUMBER.exec(text);
  if (simple && !(decimalComma && text.includes("."))) return { number: simple[1] + (simple[2] ?? ""), unit: "" };
  const spelling = plain(text);
  const rating = RATING.exec(spelling);
  if (rating) return { number: printNumber(Number(rating[1].replace(",", "."))), unit: `out of ${rating[2]}` };
  const [first, second, third] = spelling.split(/ \/ ?|(?<=[^\d\s])\/ ?(?=\d+(?:[.,]\d+)? ?(?:kg|c?m|lbs?)\b)/);
  const amount = parseCompound(first) ?? parseSimple(first, decimalComma);
  if (second === undefined || !amount) return amount;
  const other = third === undefined ? (parseCompound(second) ?? parseSimple(second, decimalComma)) : undefined;
  const type = unitOf(amount.unit)?.type;
  return type && other && (other.unit === "" || unitOf(other.unit)?.type === type) ? amount : undefined;
}

/** Reads "6-7" as feet and inches, which only a column of such values can justify. */
export function parseDashedHeight(text: string): Amount | undefined {
  return text.length > LONGEST_VALUE ? undefined : inches(DASHED_HEIGHT.exec(plain(text).split(" /")[0]));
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
  const time = HOURS_AND_MINUTES.exec(text);
  const [, hours = 0, minutes = 0] = time ?? [];
  if (minutes || (hours && text.startsWith("PT")))
    return { number: String(Number(hours) * 60 + Number(minutes)), unit: "min" };
  return inches(FEET_AND_INCHES.exec(text));
}

function parseSimple(text: string, decimalComma: boolean): Amount | undefined {
  if (SCIENTIFIC.test(text)) return { number: printNumber(Number(text.replace(",", "."))), unit: "" };
  const bracketed = /^\(([^()]*\d[.,]\d[^()]*)\)$/.exec(text);
  const match = AMOUNT.exec(bracketed ? `-${bracketed[1]}` : text.replace(ROUGHLY, ""));
  if (!match) return undefined;
  const [, outerSign, prefix, innerSign, digits, suffix] = match;
  const symbol = prefix === "" ? undefined : (currencyOf(prefix) ?? currencyOf(prefix.replace(/ ?[$€£¥]$/, "")));
  const size = readDigits(digits, decimalComma);
  if (size === undefined || (prefix !== "" && !symbol)) return undefined;
  const [word] = suffix.split(" ", 1);
  const places = magnitudeOf(symbol && word.length === 1 ? word.toUpperCase() : word) ?? magnitudeOf(cjkHead(word));
  const unit = places === undefined ? suffix : suffix.slice(cjkHead(word) ? 1 : word.length).trim();
  const number = (outerSign + innerSign === "-" && size !== "0" ? "-" : "") + shift(size, places ?? 0);
  const currency = currencyOf(unit) ?? symbol;
  if (currency) return /\d/.test(unit) ? undefined : { number, unit: "", currency };
  return isUnit(unit) ? { number, unit } : undefined;
}

function cjkHead(word: string): string {
  return /^[万萬億亿兆만억]/.test(word) ? word[0] : "";
}

/** A unit may hold a number only as a power or a rate: "km2", "births/1,000 population". */
function isUnit(text: string): boolean {
  return (
    text === "" || (/^[\p{L}%°"'’”/]/u.test(text) && !/\d/.test(text.replace(/(?:\/|per )10*(?:,000)*|m[23]\b/g, "")))
  );
}
