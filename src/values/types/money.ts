import { commonest } from "../../core/collections.ts";
import type { Amount } from "../amount.ts";
import { compareNumbers } from "../distance.ts";
import type { Normal } from "../normal.ts";
import { DIGITS } from "../number.ts";
import { amountReader, amountsOf } from "../read/amounts.ts";
import type { ColumnEvidence } from "../read/evidence.ts";
import { currencyInLabel, periodInLabel } from "../read/labels.ts";
import { currenciesOf, resolveSign } from "../read/locale.ts";
import { isAboutTerms, PER_ITEM, tailOf } from "../read/qualifiers.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";
import { currencyOf, magnitudeOf } from "../units.ts";

const SYMBOL = String.raw`(?:[A-Z]{1,3})?\p{Sc}`;
const CURRENCY_WORD = String.raw`\p{L}{1,7}`;
const PRICE = `${DIGITS}(?:[.,]-{1,2})?`;
const MAGNITUDE = String.raw`(?:[kKmMB]|bn| ?(?:million|billion|Mio\.?))?`;

const findAmount = anyOf(
  matching(`${SYMBOL} ?${PRICE}${MAGNITUDE}`, 0.95),
  matching(String.raw`${SYMBOL} ?\d+(?:[.,]\d+)*(?= \d)`, 0.9),
  matching(String.raw`${PRICE}${MAGNITUDE} ?\p{Sc}`, 0.9),
  matching(`${SYMBOL}${PRICE}${MAGNITUDE} ?(?:-|–|to) ?(?:${SYMBOL})${PRICE}${MAGNITUDE}`, 0.9),
  matching(String.raw`(${CURRENCY_WORD})\.? ?${PRICE}${MAGNITUDE}`, ([, word]) => (currencyOf(word) ? 0.9 : 0)),
  matching(`(?:${SYMBOL})?${PRICE} ?(?:(${CURRENCY_WORD}) )??(${CURRENCY_WORD})`, ([, size, word]) =>
    currencyOf(word) && (size === undefined || magnitudeOf(size)) ? 0.9 : 0,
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

/** Amounts that are for another period or quantity than the column's, or that have another remark, keep their spelling. */
function read(column: ColumnEvidence): Reader | undefined {
  const { hints, label } = column;
  const amounts = amountsOf(column);
  const { all, kind } = amounts;
  const isRate = all.length > 0 && all.every(({ unit }) => unit === "" || tailOf(unit).per);
  if (kind !== "money" && !(hints.type === "money" && isRate)) return undefined;
  const named = hints.bareUnit ?? currencyInLabel(label);
  const resolved = new Map<string, string>();
  const resolve = (sign: string): string => {
    if (!resolved.has(sign)) resolved.set(sign, resolveSign(sign, named, hints.locale));
    return resolved.get(sign) ?? sign;
  };
  const usual = kind === "money" && amounts.usual ? resolve(amounts.usual) : hints.locale?.currency;
  const tails = all.map(({ unit }) => tailOf(unit));
  const labelled = periodInLabel(label);
  const rates = tails.map((tail) => tail.per ?? PER_ITEM);
  const per = hints.per ?? labelled ?? (rates.every((rate) => rate === PER_ITEM) ? undefined : commonest(rates));
  const remark = commonest(tails.map(({ remark }) => (remark && isAboutTerms(remark) ? remark : undefined)));
  const convert = (amount: Amount, text: string): Normal | undefined => {
    const tail = tailOf(amount.unit);
    if (tail.remark && !amount.currency) return undefined;
    if ((tail.per ?? labelled ?? per) !== per || (tail.remark ?? remark) !== remark)
      return { value: text, unread: true };
    const unit = amount.currency ? resolve(amount.currency) : usual;
    return unit ? { value: amount.number, unit } : { value: amount.number };
  };
  const codes = currenciesOf(usual ?? "");
  const ambiguities = codes.length > 0 ? [{ options: [{}, ...codes.map((bareUnit) => ({ bareUnit }))] }] : [];
  const reading = { per, bareUnit: codes.length > 0 ? undefined : usual };
  return amountReader(column, convert, { unit: usual, reading, ambiguities });
}

export const money: ValueType = {
  name: "money",
  writtenAs: "money",
  called: "price",
  labels: "price cost now amount fee preis prix precio",
  find: findMoney,
  read,
  compare: compareNumbers,
};
