// What a column's label says about its values.
import { snakeCase, words } from "../../core/text.ts";
import { conceptsIn } from "../concepts/vocabulary.ts";
import { currencyOf, magnitudeOf, unitOf } from "../units.ts";
import { tailOf } from "./qualifiers.ts";
import type { Conventions } from "./spelling.ts";

const NOTES = /[([].*?[)\]]/g;

/** The types of the concepts that a label may mean: "Length" is a length or a duration. */
export function typesInLabel(label: string): string[] {
  return label === "" ? [] : (conceptsIn(label.replace(NOTES, " "))?.concepts.map(({ type }) => type) ?? []);
}

const CODE_LABEL =
  /(?:^|_)(?:isbn\d*|issn|ean|upc|gtin\d*|sku|mpn|id|zip|postcode|plz|phone|telephone|tel|fax|code|model|versi[oó]ne?|versão|versie|wersja|версия|ver|firmware|revision|rev|build|section|clause|resolution)(?:_(?:\d+|no|number))?$/;

/** Whether digits under this label are no number. */
export function namesCodes(label: string): boolean {
  return CODE_LABEL.test(snakeCase(label.replace(NOTES, " ")));
}

/** These codes are also words, so they count only in capitals or brackets. */
const WORDLIKE_CODES = /^(?:try|pen|php|mad|cop|rub|ron|sar|kes|ars|isk)$/i;

const DOLLARS: Record<string, string> = { C: "CAD", A: "AUD", N: "NZD", S: "SGD", H: "HKD", U: "USD" };

/** The currency in "price_cad", "Price (€)" or "USD price". */
export function currencyInLabel(label: string): string | undefined {
  const named = /(?<![a-z])(canadian|australian|new.zealand|singapore|hong.kong|us).dollars?/i.exec(label)?.[1];
  if (named) return DOLLARS[named[0].toUpperCase()];
  const found = (
    label
      .slice(-60)
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .match(/[A-Z]{0,3}\p{Sc}|\p{L}+/gu) ?? []
  ).flatMap((word) => {
    if (/\p{Sc}/u.test(word)) return currencyOf(word) ?? [];
    const plain = !WORDLIKE_CODES.test(word) || label.includes(`(${word})`) || /price|cost|amount/i.test(label);
    return (word.length === 3 && plain && currencyOf(word.toUpperCase())) || [];
  });
  return found.find((one) => one.length === 3) ?? found[0];
}

const IN_MAGNITUDE =
  /(?:[([]|\bin |, |_)(?:([A-Z]{0,3}\p{Sc}|[A-Z]{3}) ?)?(['’]?000s?|\p{L}{1,10})\.?(?:[ _]?(?:of )?(\p{Sc}|[A-Z]{3}|usd|eur|gbp))?[)\]]?:?$/u;

/** The power of ten in "Revenue ($m)", "Population (thousands)" or "sales_in_millions". */
export function magnitudeInLabel(label: string): number | undefined {
  const [, before, word, after] = IN_MAGNITUDE.exec(label.slice(-40)) ?? [];
  if (!word || /per[ _]\S+$/i.test(label)) return undefined;
  if (word.includes("000")) return 3;
  // Without a currency, "m", "MM" and "mn" may be metres, millimetres and minutes.
  if (word.length > 2 || word === "bn") return magnitudeOf(word);
  return (before ?? after) ? (magnitudeOf(word) ?? magnitudeOf(word.toUpperCase())) : undefined;
}

/** The period in "Rent per week" or "monthly_fee". */
export function periodInLabel(label: string): string | undefined {
  const [phrase] =
    /\b(?:per (?:hour|day|night|week|month|year|annum)|(?:hour|dai|night|week|month|year)ly|pcm)\b/.exec(
      words(snakeCase(label)).join(" "),
    ) ?? [];
  return phrase && tailOf(phrase).per;
}

/** The length, weight or minutes in "Weight (kg)", "height_cm" or "Runtime (min)". */
export function unitInLabel(label: string): string | undefined {
  const word = /(?:[([]|[ _,])([^\s()[\]_,]{1,12})[)\]]?:?$/.exec(label.slice(-40))?.[1] ?? "";
  const bracketed = /[)\]]:?$/.test(label);
  // "Area (sq ft)" is no length, and "Price per kg" no weight.
  if (/(?:\b|_)(?:per|pro|par|sq|square|cu|cubic)\.?[ _]\S+$/i.test(label)) return undefined;
  const types = (): string[] => typesInLabel(label.slice(0, label.lastIndexOf(word)));
  if (/^min(?:s|utes)?\.?$/i.test(word) && types().includes("duration")) return "min";
  // "Revenue (m)" is in millions.
  if (word === "m") return types().includes("length") ? word : undefined;
  // Without brackets, "check in" and "shots on t" name no unit. Nor is a share under "FG %" always out of 100.
  return unitOf(word) && (bracketed || /^(?:[ckm]m|kg|lbs?|oz)$/i.test(word)) ? word : undefined;
}

/** The order in "Date (dd/mm/yyyy)" or "Datum (TT.MM.JJ)". */
export function orderInLabel(label: string): Conventions["dateOrder"] {
  const letters = /(?<![a-z])([dtjmya])\1+[./_ -]?([dtjm])\2[./_ -]?([dtjya])\3/i.exec(label)?.slice(1).join("");
  if (!letters) return undefined;
  return /^m/i.test(letters) ? "mdy" : /^(?:y|a|jmt)/i.test(letters) ? "ymd" : "dmy";
}

/** The first eight languages of the vocabulary all put the day first and write a decimal comma. */
const CONTINENTAL_LANGUAGES = 8;

/** What the language of a label such as "Gewicht" says, for a table, which has no `lang`. */
export function labelConventions(label: string): Conventions {
  const own = words(label.replace(NOTES, " ")).join(" ");
  const concepts = own === "" ? [] : (conceptsIn(own)?.concepts ?? []);
  const has = (phrases: string[]): boolean => phrases.some((phrase) => words(phrase).join(" ") === own);
  const continental =
    concepts.some(({ translations }) => has(translations.slice(0, CONTINENTAL_LANGUAGES).flat())) &&
    !concepts.some((concept) => concept.words.some((word) => own.startsWith(word.replace(/s$/, ""))));
  return continental ? { decimalComma: true, dateOrder: "dmy" } : {};
}
