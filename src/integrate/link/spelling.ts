// When two spellings are the same words.
import { fold } from "../../core/text.ts";
import { abbreviates } from "../../values/abbreviation.ts";
import { SHORT_TEXT } from "./tuning.ts";

/** Words that a name may have or lack: articles, titles and legal forms. */
const FILLERS = new Set(
  "the and of by with mr mrs ms dr inc incorporated ltd limited llc plc corp corporation co company gmbh".split(" "),
);

export function isFiller(word: string): boolean {
  return FILLERS.has(word);
}

/** A text without case, accents, spacing and punctuation, except marks that mean something: C++, A-, 1.5. */
export function spellingKey(text: string): string {
  if (text.length > SHORT_TEXT || !/[+#]|-$|^-|\d\.\d/.test(text)) return fold(text) || text;
  const marked = text
    .replace(/(?<=[\p{L}+])\+|(?<=\d)\+(?!\S)/gu, "plus")
    .replace(/(?<=\p{L})#(?!\S)/gu, "sharp")
    .replace(/(?<=^\p{L}{1,3})-$|^-(?=\d)/gu, "minus")
    .replace(/(?<=(?:^|[^\d.])\d{1,9})\.(?=\d{1,9}(?![\d.]))/g, "point");
  return fold(marked) || text;
}

const INVERTED = /^([^,\d]{1,30}), ([^,\d]{1,30})$/;

/** The spelling keys of a column, in which "Smith, John" is "John Smith" if some value spells it that way. */
export function textKeys(values: readonly (string | undefined)[]): (text: string) => string {
  let plain: Set<string> | undefined;
  return (text) => {
    const key = spellingKey(text);
    const parts = text.includes(", ") && INVERTED.exec(text);
    if (!parts) return key;
    plain ??= new Set(values.flatMap((own) => (own && own.length < SHORT_TEXT && !own.includes(",") ? fold(own) : [])));
    const turned = fold(parts[2] + parts[1]);
    return !plain.has(key) && plain.has(turned) ? turned : key;
  };
}

/** Whether one letter was added, lost, changed or swapped with the next. In a short word or a number that is no typo. */
export function isTypo(a: string, b: string): boolean {
  const longest = Math.max(a.length, b.length);
  if (longest < 4 || Math.abs(a.length - b.length) > 1) return false;
  let start = 0;
  while (start < longest && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  let end = 0;
  const rest = Math.min(a.length, b.length) - start;
  while (end < rest && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end)) end++;
  const differing = longest - start - end;
  const swapped = differing === 2 && a.length === b.length && a[start] === b[start + 1] && a[start + 1] === b[start];
  return (differing === 1 || swapped) && !/\d/.test(a + b);
}

/** The words of each text that the other lacks, allowing for order, typos, abbreviations and initials. */
export function unmatchedWords(a: readonly string[], b: readonly string[]): [string[], string[]] {
  const right = b.slice();
  const left = pairOff(pairOff(a, right, areEqual), right, areSpellings);
  if (spellsOut(left, right) || spellsOut(right, left)) return [[], []];
  return [left.filter(isMainWord), right.filter(isMainWord)];
}

/** The words that the `others` lack. One that comes twice must be there twice. */
export function lacking(some: readonly string[], others: readonly string[]): string[] {
  return pairOff(some, others.slice(), areEqual);
}

/** Takes from the `others` a match for each word, and returns the words that found none. */
function pairOff(some: readonly string[], others: string[], match: (a: string, b: string) => boolean): string[] {
  const unpaired: string[] = [];
  for (let i = 0; i < some.length; i++) {
    let at = 0;
    while (at < others.length && !match(some[i], others[at])) at++;
    if (at === others.length) unpaired.push(some[i]);
    else {
      while (++at < others.length) others[at - 1] = others[at];
      others.pop();
    }
  }
  return unpaired;
}

function areEqual(a: string, b: string): boolean {
  return a === b;
}

function areSpellings(a: string, b: string): boolean {
  return isTypo(a, b) || abbreviates(a, b) || abbreviates(b, a);
}

function isMainWord(word: string): boolean {
  return !FILLERS.has(word);
}

/** "ibm" for "international business machines corp", "doj" for "department of justice", "newyork" for "new york". */
function spellsOut(short: string[], long: string[]): boolean {
  if (short.length !== 1 || long.length < 2) return false;
  return short[0] === long.join("") || short[0] === initialsOf(long) || short[0] === acronymOf(long);
}

/** The initials of a name's main words, if it has two or more. */
export function acronymOf(words: readonly string[]): string | undefined {
  const main = words.filter(isMainWord);
  return main.length > 1 ? initialsOf(main) : undefined;
}

function initialsOf(words: readonly string[]): string {
  let initials = "";
  for (let at = 0; at < words.length; at++) initials += words[at][0];
  return initials;
}
