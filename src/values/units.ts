/** A unit that is converted. */
export interface Unit {
  type: "length" | "weight" | "percent";
  /** In centimetres, kilograms or percent. */
  size: number;
}

function table<T>(rows: [spellings: string, meaning: T][]): Map<string, T> {
  return new Map(rows.flatMap(([spellings, meaning]) => spellings.split(",").map((word) => [word, meaning] as const)));
}

const length = (size: number): Unit => ({ type: "length", size });
const weight = (size: number): Unit => ({ type: "weight", size });

const UNITS = table<Unit>([
  ["mm,millimeter,millimetre,мм", length(0.1)],
  ["cm,centimeter,centimetre,zentimeter,см,センチ,厘米", length(1)],
  ["m,meter,metre,mètre,metro,metri,м,メートル,米", length(100)],
  ["km,kilometer,kilometre,kilomètre,км,公里", length(100_000)],
  ['in,inch,inche,zoll,",”', length(2.54)],
  ["ft,foot,feet,',’", length(30.48)],
  ["yd,yard", length(91.44)],
  ["mi,mile", length(160_934.4)],
  ["nmi,nautical mile", length(185_200)],
  ["mg,milligram", weight(1e-6)],
  ["g,gr,gram,gramm,gramme,gramo,г,グラム,克", weight(0.001)],
  ["kg,kilo,kilogram,kilogramm,kilogramme,кг,キログラム,公斤,千克", weight(1)],
  ["t,tonne,metric ton", weight(1000)],
  ["oz,ounce", weight(0.028349523125)],
  ["lb,pound", weight(0.45359237)],
  ["stone", weight(6.35029318)],
  ["%,percent,per cent,pct,prozent", { type: "percent", size: 1 }],
]);

const ISO_CODES =
  "AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KES KRW MAD MXN MYR " +
  "NGN NOK NZD PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR";

const CURRENCIES = table<string>([
  ...ISO_CODES.split(" ").map((code): [string, string] => [code, code]),
  ["$,us$,us $,$us,usd,dollar,us dollar", "USD"],
  ["€,eur,euro", "EUR"],
  ["£,gbp", "GBP"],
  ["¥,円,yen", "JPY"],
  ["元,cn¥,rmb,yuan", "CNY"],
  ["₹,rs,rupee", "INR"],
  ["₩,원", "KRW"],
  ["₽,руб", "RUB"],
  ["c$,ca$,cdn$,can$", "CAD"],
  ["a$,au$", "AUD"],
  ["nz$", "NZD"],
  ["hk$", "HKD"],
  ["s$", "SGD"],
  ["nt$", "TWD"],
  ["mx$", "MXN"],
  ["r$", "BRL"],
  ["fr,sfr", "CHF"],
  ["zł", "PLN"],
  ["kč", "CZK"],
  ["lei", "RON"],
  ["₺,tl", "TRY"],
  ["₪", "ILS"],
  ["₴,грн", "UAH"],
  ["₫", "VND"],
  ["฿", "THB"],
  ["₱", "PHP"],
  ["₦", "NGN"],
  ["rp", "IDR"],
]);

/** Powers of ten. Single letters count only in the case given: "5 m" is a length and "5M" five million. */
const MAGNITUDES = table<number>([
  ["k,K,thousand,tsd,千", 3],
  ["万,萬,만", 4],
  ["lakh", 5],
  ["M,mn,mln,mil,mio,million,millionen,millone,milioni", 6],
  ["crore", 7],
  ["億,亿,억", 8],
  ["B,bn,bln,bil,mrd,billion,milliard,milliarden,miliardi", 9],
  ["T,tn,trn,trillion,兆", 12],
]);

/** Looks a word up as written, then in lower case, then without a plural s. */
function lookUp<T>(words: Map<string, T>, word: string): T | undefined {
  const bare = word.endsWith(".") ? word.slice(0, -1) : word;
  if (bare.length < 2) return words.get(bare);
  const lower = bare.toLowerCase();
  const singular = lower.length > 2 && lower.endsWith("s") ? words.get(lower.slice(0, -1)) : undefined;
  return words.get(bare) ?? words.get(lower) ?? singular;
}

export function unitOf(word: string): Unit | undefined {
  return lookUp(UNITS, word);
}

/** The ISO 4217 code for a symbol, name or code. A bare "$" is taken for US dollars. */
export function currencyOf(word: string): string | undefined {
  return lookUp(CURRENCIES, word);
}

export function magnitudeOf(word: string): number | undefined {
  return lookUp(MAGNITUDES, word);
}
