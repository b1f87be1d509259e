// Text in one letter case. Recognisers know names and codes by their capitals, so those are guessed back.
import { setOf } from "../../../values/recognise/finders.ts";
import type { Find } from "../../../values/recognise/model.ts";
import { CASELESS_WORDS } from "../tuning.ts";

const FUNCTION_WORDS = setOf("a an the and or of in on at by for from with to per out upon de la du van von der den");
const SHORT_WORDS = setOf("st rd dr ln ct pl mr ms jr sr ft mt el le");
const WORD = /[\p{L}\d][\p{L}\p{M}\d]*/gu;

/** Whether a text's case says nothing. A long one is prose, where few words are names. */
function isCaseless(text: string): boolean {
  return /\p{Ll}/u.test(text) !== /\p{Lu}/u.test(text) && text.split(" ").length <= CASELESS_WORDS;
}

/** Offsets must hold in every spelling, and "ß" is "SS". */
function sameLength(text: string, respelled: string): string {
  return respelled.length === text.length ? respelled : text;
}

/** "12 oak st dayton oh" as "12 Oak St Dayton OH". A text that has both cases stays as it is. */
export function withCapitals(text: string): string {
  if (!isCaseless(text)) return text;
  return text.replace(WORD, (word: string, at: number) => {
    const [lower, upper] = [sameLength(word, word.toLowerCase()), sameLength(word, word.toUpperCase())];
    if (/\d/.test(word)) return /^\d+(?:st|nd|rd|th)$/.test(lower) ? lower : upper;
    if (lower === "s" && /['’]/.test(text[at - 1] ?? "")) return lower;
    // "or" is Oregon before a postcode, and at the end.
    const isFunction = FUNCTION_WORDS.has(lower) && !/\b(?:apt|suite|ste|unit)\.? $/i.test(text.slice(0, at));
    if (isFunction && !/^,?(?: \d{5}|$)/.test(text.slice(at + word.length))) {
      if (at > 0) return lower;
    } else if (word.length <= 2 && !SHORT_WORDS.has(lower)) return upper;
    return upper[0] + lower.slice(1);
  });
}

/** The same, but for a text such as "3 beds 2 baths", which has no names and is in the case that it should be. */
export function usualSpelling(text: string): string {
  const respelled = withCapitals(text);
  const names = respelled === text ? [] : (respelled.match(/(?<!\d |[\p{L}\d@._])\p{Lu}/gu) ?? []);
  return names.length >= 2 ? respelled : text;
}

/** For names, which are found by their capitals. */
export function inUsualCase(find: Find): Find {
  return (text) => find(withCapitals(text));
}

/** For codes and units, whose case cannot be guessed. */
export function inAnyCase(find: Find): Find {
  return (text) => {
    if (!isCaseless(text)) return find(text);
    const others = [text.toUpperCase(), text.toLowerCase()].map((other) => sameLength(text, other));
    return [...new Set([withCapitals(text), ...others])].flatMap((spelling) => find(spelling));
  };
}

/** A type's recogniser, made to read text in one case. */
export function inItsCase(type: string, find: Find): Find {
  return /^(?:person|organisation|street_address|city)$/.test(type) ? inUsualCase(find) : inAnyCase(find);
}
