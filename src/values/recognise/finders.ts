// What recognisers are built from.
import { fold } from "../../core/text.ts";
import { lazyPattern } from "./lazy-pattern.ts";
import type { Find, Mention, Span } from "./model.ts";

/** Not in the middle of a word or of a number such as 1,299.00. */
const START = String.raw`(?<![\p{L}\p{N}]|\d[.,](?=\d))`;
const END = String.raw`(?![\p{L}\p{N}]|(?<=\d)[.,]\d)`;

export interface Word extends Span {
  text: string;
}

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’-][\p{L}\p{N}][\p{L}\p{M}\p{N}]*)*/gu;

function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), (m) => ({ text: m[0], start: m.index, end: m.index + m[0].length }));
}

export function isCapitalised(text: string): boolean {
  return /^[\p{Lu}\p{Lo}]/u.test(text);
}

/** Weighs a listed name: it has a capital, and is a word or a code such as "UK". */
export function properName(confidence: number): (spelling: string) => number {
  return (spelling) =>
    isCapitalised(spelling) && (spelling.length > 3 || /^[A-Z]{2,3}$/.test(spelling)) ? confidence : 0;
}

/** The matches of one of our own patterns as whole words. A confidence of 0 rejects a match. */
export function matching(source: string, confidence: number | ((match: RegExpExecArray) => number), flags = ""): Find {
  const patternFor = lazyPattern(`${START}(?:${source})${END}`, flags);
  return (text) => {
    const pattern = patternFor(text);
    const mentions: Mention[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const sure = typeof confidence === "number" ? confidence : confidence(match);
      if (sure > 0) mentions.push({ start: match.index, end: match.index + match[0].length, confidence: sure });
      // A rejected match may hide the start of a good one. Two units skip any one character.
      else pattern.lastIndex = match.index + (match[0].charCodeAt(0) >> 10 === 0x36 ? 2 : 1);
    }
    return mentions;
  };
}

export function anyOf(...finders: Find[]): Find {
  return (text) => {
    const mentions: Mention[] = [];
    for (const find of finders) for (const mention of find(text)) mentions.push(mention);
    return mentions;
  };
}

/** The listed names, whatever their case and accents. `weigh` sees each as the text spells it. */
export function listed(names: Iterable<string>, weigh: (spelling: string) => number): Find {
  const keys = new Set<string>();
  const beginnings = new Set<string>();
  for (const name of names) {
    let key = "";
    for (const word of wordsIn(name)) {
      key += fold(word.text);
      beginnings.add(key);
    }
    keys.add(key);
  }
  return (text) => {
    const words = wordsIn(text);
    const folded = words.map((word) => fold(word.text));
    const mentions: Mention[] = [];
    for (const [first, { start }] of words.entries()) {
      for (let last = first, key = folded[first]; last < words.length && beginnings.has(key); key += folded[++last]) {
        const { end } = words[last];
        const confidence = keys.has(key) ? weigh(text.slice(start, end)) : 0;
        if (confidence > 0) mentions.push({ start, end, confidence });
      }
    }
    return mentions;
  };
}

/** Runs of capitalised words with only a space between them. `joins` are the small words that may stand inside. */
export function nameRuns(text: string, joins: ReadonlySet<string>): Word[][] {
  const runs: Word[][] = [];
  let before: Word | undefined;
  for (const word of wordsIn(text)) {
    const between = before ? text.slice(before.end, word.start) : "";
    const abbreviated = before !== undefined && before.text.length <= 3 && /^\. ?$/.test(between);
    const continues = between === " " || abbreviated || (between === " & " && joins.has("&"));
    const named = isCapitalised(word.text) || /^\p{Ll}{1,2}['’-]\p{Lu}/u.test(word.text);
    if (continues && (named || joins.has(word.text))) runs[runs.length - 1].push(word);
    else if (named) runs.push([word]);
    before = runs.at(-1)?.at(-1) === word ? word : undefined;
  }
  return runs.map((run) => run.slice(0, run.findLastIndex((word) => !joins.has(word.text)) + 1));
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}
