// A value's spelling, with the digits, dashes and spaces of any script as ASCII.

const ASCII = /^[ -~]*$/;
const SUPERSCRIPTS = /(?<=\d)[⁰¹²³⁴-⁹]+/g;

/** Unicode keeps each script's digits in order, in runs of ten. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** Arabic marks are never in doubt, so a fraction gets a closing zero that tells it from a group of three. */
export function plainDigits(text: string): string {
  if (ASCII.test(text)) return text;
  return text
    .replace(/[^\P{Nd}0-9]/gu, asciiDigit)
    .replace(/(?<=\d)[٬،](?=\d{3})/g, "")
    .replace(/٫(\d+)/g, (_, fraction) => `.${fraction}${fraction.length === 3 ? "0" : ""}`);
}

/** Two raised digits are a price's cents. Any others are a power or a footnote, and must not join the number. */
function lowered(raised: string, at: number, text: string): string {
  if (raised.length !== 2 || !/\p{Sc}/u.test(text)) return `^${raised}`;
  return (/\.\d{3}$/.test(text.slice(0, at)) ? "," : ".") + raised;
}

export function plain(text: string): string {
  if (ASCII.test(text)) return text;
  return plainDigits(text)
    .replace(/[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(SUPERSCRIPTS, lowered)
    .replace(/(?<=\d)(?=[¼½¾])/, " ")
    .normalize("NFKC")
    .replace(/[−–—‐]/g, "-")
    .replace(/⁄/g, "/")
    .replace(/٪/g, "%");
}

/** A plain spelling without its footnote mark, and the closing note in brackets that follows its number. */
export function splitNote(text: string): [spelling: string, note: string] {
  const whole = plain(text);
  const at = /[)\]]\.?$/.test(whole) ? whole.search(/(?<=\d[^([]*)[([]/) : -1;
  const spelling = (at > 0 ? whole.slice(0, at) : whole).replace(/[*†]$/, "").trim();
  return [spelling, at > 0 ? whole.slice(at + 1).replace(/[)\]]\.?$/, "") : ""];
}
