// A row as the paper sees it: one sequence of tokens, whatever the cells.

import { collapse } from "../../../core/text.ts";
import type { Span } from "../../../values/recognise/model.ts";
import { CELL_MARK } from "../../../wrapper/model.ts";
import { ANALYSED_CHARS } from "../tuning.ts";
import { usualSpelling } from "./letter-case.ts";

/** Stands for a line break inside a cell, which often parts two values. */
export const LINE_MARK = "␤";

export interface Token extends Span {
  text: string;
  /** With the capitals that it would usually have, where its cell is in one case. */
  cased: string;
  /** In lower case; "0" for any number. */
  key: string;
  kind: "word" | "number" | "mark" | "edge";
  /** Of `cased`: "Aa" for a capitalised word, or "00" for two digits. A mark is its own shape. */
  shape: string;
  /** The place among the analysed columns. An edge counts with the cell after it. */
  cell: number;
  /** No space comes before it. */
  tight: boolean;
  /** But one is missing, in a column whose values are run together. */
  seam?: boolean;
}

/** The tokens from `from` up to, but without, `to`. */
export interface Stretch {
  from: number;
  to: number;
}

/** A stretch that a recogniser or the analysis takes for a field's value. */
export interface FieldSpan extends Stretch {
  field: number;
  confidence: number;
}

export interface TokenRow {
  /** The analysed cells, with their middles left out if they are long. */
  cells: string[];
  /** The cells joined by `CELL_MARK`. */
  text: string;
  tokens: Token[];
  /** By the recognisers. They may overlap. */
  findings: FieldSpan[];
}

/** An input cell as expressions see it. */
export function readCell(cell: string): string {
  return /[\r\n]/.test(cell)
    ? cell
        .split(/[\r\n]/)
        .map(collapse)
        .filter(Boolean)
        .join(LINE_MARK)
    : collapse(cell);
}

/** A value without the marks of cells and lines. */
export function spell(text: string): string {
  return collapse(text.replace(/[¦␤]/g, " "));
}

export function abridge(cell: string): string {
  const half = ANALYSED_CHARS / 2;
  return cell.length > ANALYSED_CHARS ? `${cell.slice(0, half)}…${cell.slice(-half)}` : cell;
}

// A capital starts a token even without a space, since scrapers drop the space between elements.
const TOKEN =
  /(\d+(?:[.,]\d+)*)|(\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|(?:\p{Lu}\p{M}*)+(?!\p{Ll})|\p{L}[\p{Lo}\p{Lm}\p{M}]*)|\S/gu;

export function tokenise(cells: string[]): TokenRow {
  const tokens: Token[] = [];
  let offset = 0;
  for (const [cell, content] of cells.entries()) {
    if (cell > 0) {
      const [text, start] = [CELL_MARK, offset - 1];
      tokens.push({ text, cased: text, start, end: offset, key: text, kind: "edge", shape: text, cell, tight: false });
    }
    const spelled = usualSpelling(content);
    for (const { 0: text, 1: number, 2: word, index } of content.matchAll(TOKEN)) {
      const kind = number ? "number" : word ? "word" : "mark";
      const [start, key] = [offset + index, number ? "0" : text.toLowerCase()];
      const tight = index > 0 && content[index - 1] !== " ";
      const cased = spelled.slice(index, index + text.length);
      tokens.push({
        text,
        cased,
        start,
        end: start + text.length,
        key,
        kind,
        shape: shapeOf(cased, kind),
        cell,
        tight,
      });
    }
    offset += content.length + 1;
  }
  return { cells, text: cells.join(CELL_MARK), tokens, findings: [] };
}

export function shapeOf(text: string, kind: Token["kind"]): string {
  if (kind === "number") return /[.,]/.test(text) ? "0.0" : "0".repeat(Math.min(text.length, 7));
  if (kind !== "word") return text;
  if (text === text.toLowerCase()) return "a";
  return text.length === 1 ? "A" : text === text.toUpperCase() ? "AA" : "Aa";
}

export function isWordy(token: Token | undefined): boolean {
  return token?.kind === "word" || token?.kind === "number";
}

export function textOf(row: TokenRow, { from, to }: Stretch): string {
  return row.text.slice(row.tokens[from].start, row.tokens[to - 1].end);
}

export function overlap(a: Stretch, b: Stretch): boolean {
  return a.from < b.to && b.from < a.to;
}

/** The tokens that a span of the row's text touches. */
export function stretchOf({ tokens }: TokenRow, { start, end }: Span): Stretch | undefined {
  let [from, limit] = [0, tokens.length];
  while (from < limit) {
    const middle = (from + limit) >> 1;
    if (tokens[middle].end > start) limit = middle;
    else from = middle + 1;
  }
  let to = from;
  while (to < tokens.length && tokens[to].start < end) to++;
  return to > from ? { from, to } : undefined;
}

/** Where a value's items are in a row: at `hint` if the text is there, else where it first occurs. */
export function placeOf(row: TokenRow, items: string[], hint?: Stretch): Stretch | undefined {
  if (items.length === 0) return undefined;
  const text = row.text.replace(/[¦␤]/g, " ");
  const hinted = row.tokens[hint?.from ?? 0]?.start ?? 0;
  const start = text.startsWith(items[0], hinted) ? hinted : text.indexOf(items[0]);
  const last = items[items.length - 1];
  const lastStart = text.indexOf(last, start);
  return start < 0 || lastStart < 0 ? undefined : stretchOf(row, { start, end: lastStart + last.length });
}

/** Whether a token parts phrases, unlike the hyphen in "Jean-Pierre" or the colon in "19:30". */
export function isSeparator(tokens: Token[], at: number): boolean {
  const { kind, text, tight } = tokens[at];
  if (kind !== "mark") return kind === "edge";
  if (/[,;|·•—()[\]{}␤¦»«›→►★*~=]/.test(text)) return true;
  if (/\p{Sc}/u.test(text)) return isPriceBand(tokens, at);
  const inWord = tight && tokens[at + 1]?.tight === true;
  if (text === ":") return !(inWord && (tokens[at - 1].kind === "number" || tokens[at + 1].text === "/"));
  return /[-–/@>\\]/.test(text) && !inWord;
}

/** Whether a currency sign has no amount, as in "$$". */
function isPriceBand(tokens: Token[], at: number): boolean {
  const [before, { text, tight }, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (before?.text === text || after?.text === text) return true;
  return !tight && !after?.tight && before?.kind !== "number" && after?.kind !== "number";
}
