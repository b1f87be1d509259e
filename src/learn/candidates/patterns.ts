// RE2 patterns that cut the first value of a type out of a text.
import { valueType } from "../../values/registry.ts";

const DIGITS = String.raw`\d+(?:[.,]\d+|[ '’]\d{3}\b)*`;
const MAGNITUDE = String.raw`(?:[kKMBT]\b| ?(?:bn|million|billion|trillion)\b)?`;
export const NUMBER = `${DIGITS}${MAGNITUDE}`;

const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}\b|zł|kr\b|Kč|kn\b|lei\b|Ft\b|р\.|руб|円|元)`;
/** A hyphen that touches a word is no sign. */
const MINUS = String.raw`(?:\B[-−])?`;
const LAPSE = String.raw`\d+(?:[.,]\d+)? ?(?i:hours?|hrs?|h|std|minute[sn]?|mins?|mn|m|seconds?|secs?|s|days?|weeks?)\b\.?`;

/** The registry has those of addresses, codes and whole dates. */
const PATTERNS: Record<string, string[] | undefined> = {
  number: [String.raw`(?:^|[^\pL\d.,])([-+−]?${NUMBER}(?: ?%)?)`],
  money: [`${MINUS}(?:${CURRENCY} ?${NUMBER}|${NUMBER} ?${CURRENCY})`, String.raw`${MINUS}(?:\p{Sc} ?)?${NUMBER}`],
  length: [
    String.raw`${DIGITS} ?(?:[cmk]?m|in|inches|ft|feet|mi|miles)\b`,
    String.raw`\d ?(?:['’′]|ft) ?\d\d?(?: ?(?:["”″]|''|in\b))?`,
  ],
  weight: [String.raw`${DIGITS} ?(?i:kgs?|g|lbs?|pounds|oz|t)\b`],
  duration: [`${LAPSE}(?: ${LAPSE}){0,2}`],
  year: [String.raw`\b(?:1[5-9]|20)\d\d\b`],
  date: [
    String.raw`\b\d{4}-\d\d(?:-\d\d)?|\b\d\d?[./]\d\d?[./]\d{2,4}\b|(?:\b\d\d?(?:st|nd|rd|th|\.)? (?:de )?)?\pL{3,}\.?,? (?:de |\d\d?(?:st|nd|rd|th)?, )?\d{4}\b|\b(?:1[5-9]|20)\d\d\b`,
  ],
  time: [String.raw`\b\d\d?:\d\d(?: ?(?i:[ap]m))?`],
};

/** Those that are worth trying on these texts: of the types that have digits, and where the type's finder sees one. */
export function patternsOf(type: string, texts: string[]): readonly string[] {
  const { find, spot } = valueType(type);
  const patterns = PATTERNS[type] ?? spot?.patterns ?? [];
  if (patterns.length === 0) return patterns;
  const isYear = type === "date" && texts.some((text) => /^\d{4}\b|\b\d{4}$/.test(text));
  const holds = (text: string): boolean =>
    /[\d@]/.test(text) && (find?.(text) ?? []).some(({ confidence }) => confidence > 0.3);
  return isYear || texts.slice(0, 6).some(holds) ? patterns : [];
}
