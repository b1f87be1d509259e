// What a row's punctuation and template say about where values start and end, whatever the field.
import { count, groupBy, sum } from "../../../core/collections.ts";
import { fold } from "../../../core/text.ts";
import { isSeparator, isWordy, type Token } from "../annotate/row.ts";
import type { MarkedRow } from "../annotate/template.ts";
import { PROSE_WORDS, SCORE, SURE } from "../tuning.ts";
import { zeros } from "./segment.ts";

export interface Punctuation {
  row: MarkedRow;
  separator: boolean[];
  /** For a boundary before each token, and after the last. */
  boundary: number[];
  /** For leaving each token out of every value. */
  stray: number[];
  /** The folded words of the template just before each token. */
  before: string[][];
  /** The same or else any word next to it, which may name a number: "Was $12", "3 beds". */
  nearBefore: string[][];
  nearAfter: string[][];
  /** Whether each cell holds sentences. */
  prose: boolean[];
}

export function punctuationOf(row: MarkedRow): Punctuation {
  const { tokens, roles } = row;
  const separator = tokens.map((_, at) => isSeparator(tokens, at) || isParting(row, at));
  const small = groupBy(
    tokens.filter((token, at) => token.shape === "a" && !roles[at]),
    ({ cell }) => cell,
  );
  const prose = row.cells.map((_, cell) => (small.get(cell)?.length ?? 0) >= PROSE_WORDS);
  const before = tokens.map((_, at) => templateWords(row, at, -1));
  const near = (words: string[], at: number): string[] =>
    words.length === 0 && tokens[at]?.kind === "word" && roles[at] !== "label" ? [fold(tokens[at].text)] : words;
  return {
    row,
    separator,
    boundary: boundaries(row, separator),
    stray: strayScores(row, separator, prose),
    before,
    nearBefore: before.map((words, at) => near(words, at - (tokens[at - 1]?.text === "." ? 2 : 1))),
    nearAfter: tokens.map((_, at) => near(templateWords(row, at, 1), at + 1)),
    prose,
  };
}

/** A constant mark is a separator, unless it is the kind that words and sentences hold. */
export function isParting({ tokens, roles }: MarkedRow, at: number): boolean {
  const [before, { kind, text, tight }, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (text === "." && roles[at + 1] === "label" && (before?.text.length ?? 0) > 4) return true;
  if (kind !== "mark" || roles[at] !== "constant") return false;
  // A quote, not an apostrophe.
  if (text === "'" || text === "’") return !(tight && isWordy(before) && after?.tight && isWordy(after));
  // A row of dots that leads to a price or a page.
  if (text === "." && (before?.text === "." || after?.text === ".")) return true;
  if (text === ".") return after !== undefined && after.kind !== "edge" && !after.tight && !isAbbreviation(before);
  return !/\p{Sc}/u.test(text) && !(tight && (text === "-" || (text === "_" && after?.tight)));
}

function isAbbreviation(token: Token | undefined): boolean {
  return token?.kind === "word" && token.text.length <= (token.shape === "a" ? 4 : 5);
}

function sureEnds({ findings }: MarkedRow): Set<number> {
  return new Set(findings.filter(({ confidence }) => confidence >= SURE).flatMap(({ from, to }) => [from, to]));
}

function boundaries(row: MarkedRow, separator: boolean[]): number[] {
  const { tokens, roles } = row;
  const found = sureEnds(row);
  const isFixed = (at: number): boolean =>
    !tokens[at] || tokens[at].kind === "edge" || roles[at] === "label" || (roles[at] === "constant" && separator[at]);
  return Array.from({ length: tokens.length + 1 }, (_, at) => {
    if (isFixed(at - 1) || isFixed(at)) return 0;
    const { tight, seam } = tokens[at];
    if (separator[at - 1] || separator[at] || seam) return SCORE.atSeparator;
    if (!tight && (roles[at - 1] === "constant" || roles[at] === "constant")) return SCORE.atSeparator;
    return (tight ? SCORE.inWord : SCORE.atSpace) * (found.has(at) ? SCORE.besideFinding : 1);
  });
}

/** Each phrase costs about the same, so that a long one does not attract a field merely by its length. */
function strayScores(row: MarkedRow, separator: boolean[], prose: boolean[]): number[] {
  const { tokens, roles, findings } = row;
  const cuts = new Set(
    findings.filter(({ confidence }) => confidence >= 2 * SURE).flatMap(({ from, to }) => [from, to]),
  );
  let phrase = 0;
  const phrases = tokens.map((token, at) => {
    if (separator[at] || roles[at] || token.seam || cuts.has(at)) phrase++;
    return prose[token.cell] ? -1 - token.cell : phrase;
  });
  const varying = [...tokens.keys()].filter((at) => !separator[at] && !roles[at]);
  const stray = zeros(tokens.length);
  for (const members of groupBy(varying, (at) => phrases[at]).values()) {
    const weights = members.map((at) => (isWordy(tokens[at]) ? 1 : 0.25));
    const [least, most] = SCORE.strayPhrase;
    const words = count(weights, (weight) => weight === 1);
    // Counts and ids are the commonest stray text.
    const total = !members.some((at) => tokens[at].kind === "word")
      ? least / 3
      : Math.max(most, least - (words - 1) / 2);
    const whole = sum(weights);
    for (const [index, at] of members.entries()) stray[at] = (total * weights[index]) / whole;
  }
  return stray;
}

/** A label belongs to the value after it. A constant word after a value may be its unit. */
function templateWords({ tokens, roles }: MarkedRow, at: number, step: 1 | -1): string[] {
  const found: string[] = [];
  for (let near = at + step; tokens[near] && Math.abs(near - at) <= 6; near += step) {
    const { kind, text } = tokens[near];
    if (step === 1 && (roles[near] === "label" || kind === "edge")) break;
    if (isWordy(tokens[near]) && !roles[near]) break;
    if (kind === "word") found.push(fold(text));
    else if (found.length > 0 && /[,;|·•¦␤:]/.test(text)) break;
  }
  return found;
}
