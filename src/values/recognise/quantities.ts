import { DIGITS } from "../number.ts";
import { currencyOf, magnitudeOf, unitOf } from "../units.ts";
import { anyOf, matching } from "./finders.ts";
import type { Find } from "./model.ts";

const FRACTION = String.raw`(?:\d+ )?\d/\d\d?|\d* ?[¼½¾⅓⅔⅛]`;
const AMOUNT = `(?:${FRACTION}|${DIGITS})`;

/** A space between digits groups thousands in "1 299" and parts two numbers in "3 120", so both readings are given. */
export const findNumber: Find = (text) => [
  ...Array.from(text.matchAll(/(?<![\p{L}\d]|\p{L}_)(?:(?<=^|[\s(:])[-−])?\d+(?:[.,]\d+)*/gu), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    confidence: 0.5,
  })),
  ...findLongNumber(text),
];

const findLongNumber = anyOf(matching(String.raw`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?`, 0.5), matching(FRACTION, 0.45));

const SYMBOL = String.raw`(?:[A-Z]{1,3})?\p{Sc}`;
const CURRENCY_WORD = String.raw`\p{L}{1,7}`;
const PRICE = `${DIGITS}(?:[.,]-{1,2})?`;
const MAGNITUDE = String.raw`(?:[kKmMB]|bn| ?(?:million|billion|Mio\.?))?`;

/** Scandinavia's crowns share a name, so normalisation has no code for it. */
function isCurrency(word: string): boolean {
  return currencyOf(word) !== undefined || /^(?:kr|Ft)$/.test(word);
}

const findAmount = anyOf(
  matching(`${SYMBOL} ?${PRICE}${MAGNITUDE}`, 0.95),
  matching(String.raw`${SYMBOL} ?\d+(?:[.,]\d+)*(?= \d)`, 0.9),
  matching(String.raw`${PRICE}${MAGNITUDE} ?\p{Sc}`, 0.9),
  matching(`${SYMBOL}${PRICE}${MAGNITUDE} ?(?:-|–|to) ?(?:${SYMBOL})${PRICE}${MAGNITUDE}`, 0.9),
  matching(String.raw`(${CURRENCY_WORD})\.? ?${PRICE}${MAGNITUDE}`, ([, word]) => (isCurrency(word) ? 0.9 : 0)),
  matching(`(?:${SYMBOL})?${PRICE} ?(?:(${CURRENCY_WORD}) )??(${CURRENCY_WORD})`, ([, size, word]) =>
    isCurrency(word) && (size === undefined || magnitudeOf(size)) ? 0.9 : 0,
  ),
  matching(String.raw`\d+(?:[.,]\d{3})*[.,]\d\d`, 0.35),
  matching(String.raw`\d+(?:[.,]\d{3})*`, 0.1),
  matching("free|gratis|gratuit|kostenlos", 0.15, "i"),
);

const MONTHLY = /^ ?(?:\/ ?|per |a )(?:month|mo|week|wk)\b|^ ?(?:pcm|pm|pw)\b/i;
const FORMER = /\b(?:was|rrp|msrp|save|statt|uvp):? ?$/i;

/** An instalment or a former price beside a price is not the price. Alone, as a rent is, or asked for, it is found. */
export const findMoney: Find = (text) =>
  findAmount(text).map(({ start, end, confidence }) => {
    const isOther = MONTHLY.test(text.slice(end, end + 12)) || FORMER.test(text.slice(Math.max(0, start - 8), start));
    return { start, end, confidence: confidence * (isOther ? 0.85 : 1) };
  });

function measure(type: "length" | "weight"): Find {
  return matching(String.raw`${AMOUNT}[ -]?(\p{L}{1,12})`, ([, unit]) => {
    if (unitOf(unit)?.type !== type) return 0;
    return unit === "in" ? 0.5 : 0.9;
  });
}

export const findLength: Find = anyOf(
  measure("length"),
  matching(String.raw`\d{1,2} ?(?:['’′]|ft\.?|feet) ?\d{1,2}(?:\.\d+)? ?(?:["”″]|''|in(?:ches)?)`, 0.95),
  matching(String.raw`\d{1,2}['’′] ?\d{1,2}`, 0.7),
  matching(`${AMOUNT}["”″'’′]`, 0.6),
  matching(String.raw`[4-7]-(?:1[01]|\d)`, 0.3),
);

export const findWeight: Find = anyOf(
  measure("weight"),
  matching(String.raw`\d+ ?(?:lbs?|st)\.? ?\d{1,2} ?(?:oz|lbs?)`, 0.95),
);

const TIME_UNIT =
  "seconds?|secs?|s|minutes?|minuten|minut[oi]s?|mins?|mn|m|hours?|hrs?|h|heures?|horas?|stunden?|std|" +
  "days?|nights?|tagen?|tage?|jours?|días?|weeks?|wochen?|months?|years?|yrs?";
const LAPSE = `${AMOUNT}(?:[-–]${DIGITS})?[ -]?(?:${TIME_UNIT})`;

export const findDuration: Find = anyOf(
  matching(
    String.raw`${LAPSE}(?:\.?,? ?(?:and )?${LAPSE}){0,2}`,
    ([text]) => (/^\d+ ?[ms]$/i.test(text) ? 0.4 : 0.9),
    "i",
  ),
  matching(String.raw`\d{1,2} ?h ?\d\d`, 0.7),
  matching(String.raw`P(?:\d+D)?T(?:\d+[HMS]){1,3}`, 0.95),
  matching(String.raw`\d{1,3}:[0-5]\d(?::[0-5]\d)?`, 0.5),
);
