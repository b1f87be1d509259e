/** A unit that is converted. */
export interface Unit {
  type: "length" | "weight" | "percent";
  /** In centimetres, kilograms or percent. */
  size: number;
}

/** From each of a row's spellings, which commas part, to its meaning. */
export function table<T>(rows: [spellings: string, meaning: T][]): Map<string, T> {
  return new Map(rows.flatMap(([spellings, meaning]) => spellings.split(",").map((word) => [word, meaning] as const)));
}

const length = (size: number): Unit => ({ type: "length", size });
const weight = (size: number): Unit => ({ type: "weight", size });

const UNITS = table<Unit>([
  ["mm,millimeter,millimetre,мм,مم", length(0.1)],
  ["cm,centimeter,centimetre,zentimeter,см,سم,सेमी,センチ,厘米", length(1)],
  ["m,meter,metre,mètre,metro,metri,м,م,متر,मीटर,メートル,米", length(100)],
  ["km,kilometer,kilometre,kilomètre,км,كم,किमी,公里", length(100_000)],
  ['in,inch,inche,zoll,",”', length(2.54)],
  ["ft,foot,feet,',’", length(30.48)],
  ["yd,yard", length(91.44)],
  ["mi,mile", length(160_934.4)],
  ["nmi,nautical mile", length(185_200)],
  ["mg,milligram", weight(1e-6)],
  ["g,gr,gram,gramm,gramme,gramo,г,غ,غرام,جم,جرام,گرم,ग्राम,グラム,克", weight(0.001)],
  [
    "kg,kilo,kilogram,kilogramm,kilogramme,кг,كغ,كغم,كجم,كيلوغرام,کیلوگرم,किग्रा,किलो,किलोग्राम,キログラム,公斤,千克",
    weight(1),
  ],
  ["t,tonne,metric ton", weight(1000)],
  ["oz,ounce", weight(0.028349523125)],
  ["lb,pound", weight(0.45359237)],
  ["stone", weight(6.35029318)],
  ["fraction", { type: "percent", size: 100 }],
  ["%,percent,per cent,pct,prozent", { type: "percent", size: 1 }],
]);

const ISO_CODES =
  "AED ARS AUD BDT BGN BRL BYN CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HRK HUF IDR ILS INR ISK JPY KES KRW KWD KZT LKR MAD MXN MYR " +
  "NGN NOK NPR NZD PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD UYU VND ZAR";

const CURRENCIES = table<string>([
  ...ISO_CODES.split(" ").map((code): [string, string] => [code, code]),
  ["$,dollar", "$"],
  ["¥", "¥"],
  ["kr,kronor,kroner", "kr"],
  ["rs,₨,rupee,रु", "Rs"],
  ["us$,us $,$us,$ us,u$s,usd,us dollar", "USD"],
  ["€,eur,euro", "EUR"],
  ["£,gbp", "GBP"],
  ["円,jp¥,yen", "JPY"],
  ["元,cn¥,rmb,yuan", "CNY"],
  ["₹", "INR"],
  ["₩,원", "KRW"],
  ["₽,руб,р", "RUB"],
  ["c$,ca$,cdn$,can$,$ ca,$ca", "CAD"],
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
  ['₪,ש"ח,nis', "ILS"],
  ["₴,грн", "UAH"],
  ["₫,đ", "VND"],
  ["฿", "THB"],
  ["₱", "PHP"],
  ["₦", "NGN"],
  ["rp", "IDR"],
  ["rm", "MYR"],
  ["Ft", "HUF"],
  ["kn", "HRK"],
  ["лв", "BGN"],
  ["₸,тг", "KZT"],
  ["৳", "BDT"],
  ["ر.س", "SAR"],
  ["د.إ", "AED"],
  ["ج.م,e£", "EGP"],
  ["د.ك", "KWD"],
  ["ر.ق", "QAR"],
]);

/** Powers of ten. Single letters count only in the case given. "mil" is left out: in Spanish it is a thousand. */
const MAGNITUDES = table<number>([
  ["k,K,thousand,tsd,tausend,mille,tys,тыс,ألف,هزار,हज़ार,千", 3],
  ["万,萬,만", 4],
  ["lakh,lac,लाख", 5],
  ["M,mn,mln,MM,mio,million,millionen,millón,millone,milione,milioni,milhão,milhõe,miljoen,млн,مليون,میلیون", 6],
  ["crore,Cr,करोड़", 7],
  ["億,亿,억", 8],
  ["B,bn,bln,bil,mrd,billion,milliard,milliarde,milliarden,miliardi,miljard,bilhõe,mld,млрд,مليار,میلیارد", 9],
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

/** The ISO 4217 code for a symbol, name or code; or else the sign that several currencies share, such as "$". */
export function currencyOf(word: string): string | undefined {
  return lookUp(CURRENCIES, word);
}

export function magnitudeOf(word: string): number | undefined {
  return lookUp(MAGNITUDES, word);
}

/** A unit that is not converted, without its case, plural and full stop. */
export function unitKey(unit: string): string {
  return unit.toLowerCase().replace(/(?<=\p{L}{2})s\b|\./gu, "");
}
