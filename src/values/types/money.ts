import { compareNumbers } from "../distance.ts";
import { DIGITS } from "../number.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";
import { currencyOf, magnitudeOf } from "../units.ts";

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
const findMoney: Find = (text) =>
  findAmount(text).map(({ start, end, confidence }) => {
    const isOther = MONTHLY.test(text.slice(end, end + 12)) || FORMER.test(text.slice(Math.max(0, start - 8), start));
    return { start, end, confidence: confidence * (isOther ? 0.85 : 1) };
  });

export const money: ValueType = {
  name: "money",
  writtenAs: "money",
  called: "price",
  labels: "price cost now amount fee preis prix precio",
  find: findMoney,
  compare: compareNumbers,
};
