// A spreadsheet's number as its format shows it, but with all its digits, and a date in ISO 8601.
import { format, getFormatDateInfo, getFormatInfo } from "numfmt";
import type { StoredAs } from "../../core/table.ts";

export interface ShownCell {
  text: string;
  stored?: StoredAs;
}

/** Excel shows fifteen digits, and keeps binary noise after them. */
const NUMBER = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 });
const DAYS_FROM_1900_TO_1904 = 1462;

/** The formats that a workbook names only by number (ECMA-376, 18.8.30). Those left out are plain numbers. */
export const BUILT_IN_FORMATS: Record<string, string> = {
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  14: "mm-dd-yy",
  15: "d-mmm-yy",
  16: "d-mmm",
  17: "mmm-yy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  22: "m/d/yy h:mm",
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
};

/** How numbers are spelled under a format; nothing for one that does not parse. */
export function cellSpeller(written: string, from1904: boolean): ((value: number) => ShownCell) | undefined {
  // The code beside a currency sign is the sign's country. Excel does not change the separators for it.
  const code = written.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, sign) => (sign ? `[$${sign}]` : ""));
  const { type, scale, isDate } = getFormatInfo(code);
  if (type === "error") return undefined;
  if (isDate) return /\[[hms]+\]|^m+:s/i.test(code) ? lapseSpeller(code) : momentSpeller(code, from1904);
  if (/general|scientific|fraction|text/.test(type)) return plainNumber;
  return (value) => {
    const shown = format(code, value).trim();
    const [digits, ...others] = shown.match(/[\d,]*\.?\d+/g) ?? [];
    // Accountants show zero as a dash, and a loss by its colour alone.
    if (digits === undefined) return plainNumber(value);
    const sign = value < 0 && !/[-(]/.test(shown) ? "-" : "";
    const exact = NUMBER.format(Math.abs(value) * scale);
    const rounded = others.length === 0 && Number(digits.replaceAll(",", "")) !== Number(exact);
    return { text: sign + (rounded ? shown.replace(digits, exact) : shown), stored: "number" };
  };
}

export function plainNumber(value: number): ShownCell {
  return { text: NUMBER.format(value), stored: "number" };
}

function lapseSpeller(code: string): (value: number) => ShownCell {
  const inHours = /\[h/i.test(code);
  const usual = inHours ? (/s/i.test(code) ? "[h]:mm:ss" : "[h]:mm") : /s\.0/i.test(code) ? "[m]:ss.000" : "[m]:ss";
  return (value) => ({ text: format(usual, value), stored: inHours ? "hours" : "minutes" });
}

function momentSpeller(code: string, from1904: boolean): (value: number) => ShownCell {
  const { year, month, day, hours } = getFormatDateInfo(code);
  // A day that is shown without its year has one all the same.
  const date = day ? "yyyy-mm-dd" : month ? "yyyy-mm" : year ? "yyyy" : "";
  return (value) => {
    const time = hours ? format("hh:mm:ss", value).replace(/:00$/, "") : "";
    const shown = date && format(date, value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0));
    return { text: shown && time && time !== "00:00" ? `${shown}T${time}` : shown || time };
  };
}
