// Regular expressions for a field's values. They mean the same to RE2 and to JavaScript.
import { groupBy, share, tally } from "../../../core/collections.ts";
import { escapePattern } from "../../../learn/piece.ts";
import { isWordy, shapeOf, type Token } from "../annotate/row.ts";
import { LONGEST_SHAPE, MOST_SHAPES, MOST_VALUES } from "../tuning.ts";

export const NUMBER = String.raw`\d+(?:[.,]\d+)*`;

/** The characters that may end a value, if no value holds them. */
const STOPS = [..."¦␤,;|·•():"];

const NAME_RUN = /\\p\{Lu\}\\p\{Ll\}\+(?: \\p\{Lu\}\\p\{Ll\}\+){2,}/g;
const NAMES = String.raw`\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+`;

export function anyBut(characters: string): string {
  return `[^${characters.replace(/[\\\][^-]/g, "\\$&")}]`;
}

export function either(patterns: string[]): string {
  return patterns.length === 1 ? patterns[0] : `(?:${patterns.join("|")})`;
}

/** The commonest of the texts as alternatives, longest first so that "PG-13" is not taken for "PG". */
export function listing(texts: string[]): string {
  return alternatives(texts.map(escapePattern));
}

function alternatives(patterns: string[]): string {
  const common = [...tally(patterns)].sort((a, b) => b[1] - a[1]).slice(0, MOST_VALUES);
  const longestFirst = common.map(([pattern]) => pattern).sort((a, b) => b.length - a.length);
  return `(?:${longestFirst.join("|")})`;
}

export interface Description {
  /** The values' shapes, if they are few. */
  tight?: string;
  /** A run of characters that stops where no value goes on. */
  loose: string;
  /** The same, and also stopping at a digit or a space if no value has one. */
  narrow: string;
  /** The sort of character that values start and end with. */
  first?: string;
  last?: string;
  /** The words that values start and end with, if they are few. */
  firstWords?: string;
  lastWords?: string;
}

/** `around` is the text of the rows: a stop that is not in it would only clutter the pattern. */
export function describe(values: Token[][], around: string): Description {
  const texts = values.map((tokens) =>
    tokens.map((token, at) => (at === 0 || token.tight ? "" : " ") + token.text).join(""),
  );
  const lacks = (holds: (text: string) => boolean): boolean => share(texts, holds) <= 0.01;
  const stops = STOPS.filter((stop) => around.includes(stop) && lacks((text) => text.includes(stop))).join("");
  const more = (lacks((text) => /\d/.test(text)) ? "\\d" : "") + (lacks((text) => text.includes(" ")) ? " " : "");
  const sortOf = (patterns: string[], characters: string[]): string | undefined =>
    patterns.find((pattern) => share(characters, RegExp.prototype.test.bind(new RegExp(pattern, "u"))) >= 0.98);
  const fewOf = (words: string[]): string | undefined => {
    const distinct = new Set(words).size;
    return distinct <= Math.min(200, words.length / 3) && !words.some((word) => /^\d/.test(word))
      ? alternatives(words)
      : undefined;
  };
  return {
    tight: shapesOf(values),
    loose: stops === "" ? ".+?" : `[^${stops}]+`,
    narrow: stops + more === "" ? ".+?" : `[^${stops}${more}]+`,
    first: sortOf(
      ["\\d", "\\p{Lu}", "[\\p{Lu}\\d]"],
      texts.map((text) => text.slice(0, 1)),
    ),
    last: sortOf(
      ["\\d", "\\p{Ll}", "\\p{Lu}"],
      texts.map((text) => text.slice(-1)),
    ),
    firstWords: fewOf(values.map((tokens) => escapePattern(tokens[0].text))),
    lastWords: fewOf(values.map(endingOf)),
  };
}

/** A pattern for a value's last word. A number goes with the word before it, as in "Box 12" and "Apt 4B". */
function endingOf(tokens: Token[]): string {
  const number = tokens.findLastIndex(({ kind }) => kind === "number");
  const isNumbered = number > 0 && tokens.slice(number + 1).every(({ tight }) => tight);
  if (isNumbered) return String.raw`${escapePattern(tokens[number - 1].text)} ?\d\w*`;
  const word = tokens.slice(Math.max(0, tokens.findLastIndex(isWordy)));
  return escapePattern(word.map((token) => token.text).join(""));
}

function classOf({ kind, text }: Token): string {
  const shape = shapeOf(text, kind);
  if (kind === "number") return "0";
  if (kind === "word") return shape === "A" ? "AA" : shape;
  return /\p{Sc}/u.test(text) ? "$" : text;
}

/** Alternatives for the commonest sequences of token classes, if they cover nearly all values. */
function shapesOf(values: Token[][]): string | undefined {
  const signature = (tokens: Token[]): string =>
    tokens.map((token, at) => (isSpaced(tokens, at) ? " " : "") + classOf(token)).join("\t");
  const groups = [...groupBy(values, signature).values()].sort((a, b) => b.length - a.length).slice(0, MOST_SHAPES);
  if (groups.length === 0 || groups.flat().length < 0.97 * values.length) return undefined;
  const patterns = groups
    .sort((a, b) => b[0].length - a[0].length)
    .map((group) =>
      group[0]
        .map((_, at) => (isSpaced(group[0], at) ? " " : "") + generalise(group.map((tokens) => tokens[at])))
        .join(""),
    );
  const tight = either([...new Set(patterns.map((pattern) => pattern.replace(NAME_RUN, NAMES)))]);
  return tight.length <= LONGEST_SHAPE ? tight : undefined;
}

function isSpaced(tokens: Token[], at: number): boolean {
  return at > 0 && !tokens[at].tight && tokens[at].kind !== "edge" && tokens[at - 1].kind !== "edge";
}

/** A pattern for tokens of one class that stand in the same place. */
function generalise(tokens: Token[]): string {
  const [{ kind, text }] = tokens;
  const shape = shapeOf(text, kind);
  const isSettled = tokens.length >= 5;
  const width =
    isSettled && text.length > 1 && tokens.every((token) => token.text.length === text.length)
      ? `{${text.length}}`
      : "+";
  if (kind === "number") return tokens.some((token) => token.shape === "0.0") ? NUMBER : `\\d${width}`;
  if (kind !== "word") return /\p{Sc}/u.test(text) ? "\\p{Sc}" : escapePattern(text);
  if (shape === "a") return isSettled && tokens.every((token) => token.text === text) ? text : "\\p{L}+";
  if (shape === "Aa") return "\\p{Lu}\\p{Ll}+";
  return (tokens.every((token) => /^[A-Z]+$/.test(token.text)) ? "[A-Z]" : "\\p{Lu}") + width;
}
