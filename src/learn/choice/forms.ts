// Whether a text has the form of a type's values.
import { parseAmount } from "../../values/amount.ts";
import { isPeriod } from "../../values/read/qualifiers.ts";
import type { Find } from "../../values/recognise/model.ts";
import { valueType } from "../../values/registry.ts";

const BARE_NUMBER = /^[-+−]?\d+(?:[.,]\d+|[ '’]\d{3})*(?:[kKMBT]| ?(?:bn|million|billion|trillion))?$/;
const NAME = /^[^\d:|()][^:|]{1,70}$/u;

/** What else passes for a value of a type, where its recogniser is unsure. */
const LOOSE_FORMS: Record<string, RegExp | undefined> = {
  number: /^[-+−]?\d+(?:[.,]\d+|[ '’]\d{3})*(?:[kKMBT]| ?(?:%|bn|million|billion|trillion))?$/,
  money: /^(?:\D{1,4} ?)?\d+(?:[.,]\d+|[ '’]\d{3})*(?:[kKMBT]|[.,]-)?(?: ?(?:\p{Sc}|[A-Z]{3}))?$/u,
  length: BARE_NUMBER,
  weight: BARE_NUMBER,
  duration: BARE_NUMBER,
  date: /^(?:1[5-9]|20)\d\d(?:-\d\d-\d\d[T ][\d:.]+(?:Z|[+-][\d:]+)?)?$/,
  person: /^\p{L}[^\d:|()]{1,70}$/u,
  organisation: /^(?=.*\p{L})[^:|]{2,80}$/u,
  city: NAME,
  region: NAME,
  country: NAME,
  street_address: /^(?=.*\p{L}).{5,150}$/u,
  postcode: /^(?=.*\d)[A-Z\d -]{3,10}$/,
  phone: /^\+?[\d ()./-]{7,20}$/,
  isbn: /^[\dX -]{10,17}$/,
  url: /^\S*[./]\S*$/,
};

const TEXT_LENGTH = 300;
const TEXTS_KEPT = 50_000;
const recognitions = new WeakMap<Find, Map<string, Recognition>>();

export interface Recognition {
  /** The recogniser's confidence that all of the text is a value. */
  whole: number;
  /** The same for any part of it. */
  inside: number;
}

export function recognise(find: Find | undefined, text: string): Recognition {
  if (!find || text.length > TEXT_LENGTH) return { whole: 0, inside: 0 };
  const known = recognitions.get(find) ?? new Map<string, Recognition>();
  recognitions.set(find, known);
  let found = known.get(text);
  if (!found) {
    const bare = find === valueType("money").find ? amountIn(text) : text;
    const mentions = find(bare);
    const { length } = bare.replace(/[.*]$/, "");
    found = { whole: 0, inside: 0 };
    for (const { start, end, confidence } of mentions) {
      found.inside = Math.max(found.inside, confidence);
      if (start === 0 && end >= length) found.whole = Math.max(found.whole, confidence);
    }
    if (known.size > TEXTS_KEPT) known.clear();
    known.set(text, found);
  }
  return found;
}

/** "-$5" and "£300 pw" are whole values: cut down to what a recogniser finds, they would mean something else. */
function amountIn(text: string): string {
  const { currency, unit = "" } = parseAmount(text) ?? {};
  if (!currency) return text;
  return (isPeriod(unit) && text.endsWith(unit) ? text.slice(0, -unit.length) : text).replace(/^[-−]/, "").trim();
}

/** Whether all of a text is surely one value of a type. */
export function isWhole(type: string, text: string): boolean {
  return type === "number" ? mayBe(type, text) : recognise(valueType(type).find, text).whole >= 0.4;
}

/** Whether all of a text could be one value of a type. */
export function mayBe(type: string, text: string, find = valueType(type).find): boolean {
  return valueType(type).name === "text" || Boolean(LOOSE_FORMS[type]?.test(text)) || recognise(find, text).whole > 0.2;
}
