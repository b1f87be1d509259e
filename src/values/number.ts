/** Digits with any grouping and decimal marks. A space or apostrophe groups only before exactly three digits. */
export const DIGITS = String.raw`(?:\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*|\.\d+)`;

/** The decimal mark that these digits prove, if any: "1,5" and "1.234.567" prove a comma, "1,234" nothing. */
export function decimalMarkOf(digits: string): "." | "," | undefined {
  const at = Math.max(digits.lastIndexOf("."), digits.lastIndexOf(","));
  if (at < 0) return undefined;
  const mark = digits[at] === "." ? "." : ",";
  if (digits.indexOf(mark) < at) return mark === "." ? "," : ".";
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) ? undefined : mark;
}

/** Digits as a plain decimal such as "1234.5". It stays a string, so that no digit is lost. */
export function readDigits(digits: string, decimalComma = false): string | undefined {
  if (/^\d+$/.test(digits)) return /^0\d/.test(digits) ? undefined : digits;
  const mark = decimalMarkOf(digits) ?? (decimalComma ? "," : ".");
  const [whole, fraction = "", extra] = digits.split(mark);
  if (extra !== undefined || !/^\d*$/.test(fraction)) return undefined;
  // Groups of two are Indian: 12,34,567.
  if (!/^(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:\D\d{3})+)$/.test(whole)) return undefined;
  return tidy(whole.replace(/\D/g, ""), fraction);
}

/** An unsigned plain decimal times a power of ten, exactly. */
export function shift(decimal: string, places: number): string {
  if (places === 0) return decimal;
  const [whole, fraction = ""] = decimal.split(".");
  const point = whole.length + places;
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  return tidy(digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point)));
}

/** A number as a plain decimal, never with an exponent. Whole digits are kept even past `digits`. */
export function printNumber(number: number, digits = 15): string {
  const size = Math.abs(number);
  const kept = Math.min(15, Math.max(digits, Math.floor(Math.log10(size)) + 1));
  const [mantissa, exponent] = size.toExponential(kept - 1).split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return (number < 0 ? "-" : "") + shift(tidy(whole, fraction), Number(exponent));
}

function tidy(whole: string, fraction: string): string {
  let end = fraction.length;
  while (fraction[end - 1] === "0") end--;
  return (whole.replace(/^0+/, "") || "0") + (end > 0 ? `.${fraction.slice(0, end)}` : "");
}
