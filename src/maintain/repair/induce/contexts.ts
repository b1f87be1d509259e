// What stands before and after a value, as the patterns and plain texts that could find it again.
import { count, tally } from "../../../core/collections.ts";
import { escapePattern } from "../../../learn/piece.ts";
import { type FieldSpan, isWordy, type Stretch } from "../annotate/row.ts";
import type { MarkedRow } from "../annotate/template.ts";
import { CONTEXTS } from "../tuning.ts";
import { anyBut, type Description, either, NUMBER } from "./shapes.ts";

export type Side = "before" | "after";

/** A value in a row, and the part of the row that an expression reads. */
export interface Occurrence {
  row: MarkedRow;
  value: FieldSpan;
  /** All of the row's values. */
  values: FieldSpan[];
  source: Stretch;
  /** The source's place in the row's text. */
  start: number;
  end: number;
}

/** Fixed text, another field's value, or text that varies. */
type Piece = { text: string } | { field: number } | { pattern: string };

const VARYING = ".*?";
/** Pieces tried on a side. Further ones say little about where a value starts or ends. */
const DEPTH = 5;

/** Nearest first. */
function piecesOn(side: Side, { row, value, values, source, start, end }: Occurrence): Piece[] {
  const { tokens, roles, text } = row;
  const [from, to] = side === "before" ? [source.from, value.from] : [value.to, source.to];
  const pieces: Piece[] = [];
  let offset = side === "before" ? start : tokens[value.to - 1].end;
  const addText = (until: number): void => {
    if (until > offset) pieces.push({ text: text.slice(offset, until) });
  };
  for (let at = from; at < to; at++) {
    const other = values.find((one) => one.from <= at && at < one.to);
    const { kind } = tokens[at];
    if (!other && kind !== "number" && (kind !== "word" || roles[at])) continue;
    if (!other && kind === "number" && roles[at] === "label") continue;
    const last = pieces.at(-1);
    const goesOn =
      !other &&
      last &&
      "pattern" in last &&
      last.pattern === VARYING &&
      !/[^ '’.-]/.test(text.slice(offset, tokens[at].start));
    if (!goesOn) {
      addText(tokens[at].start);
      pieces.push(other ? { field: other.field } : { pattern: kind === "number" ? NUMBER : VARYING });
    }
    if (other) at = Math.min(other.to, to) - 1;
    offset = tokens[at].end;
  }
  addText(side === "before" ? tokens[value.from].start : end);
  return side === "before" ? pieces.reverse() : pieces;
}

/** The fixed texts next to a value, from the nearest mark to the whole stretch. */
export function textsOn(side: Side, setting: Occurrence): string[] {
  const [nearest] = piecesOn(side, setting);
  if (!nearest || !("text" in nearest)) return [];
  const { text } = nearest;
  const shorter =
    side === "before" ? [/\S ?$/u, /(?:[\p{L}\d][^ ¦]* ?)[^\p{L}\d]*$/u] : [/^ ?\S/u, /^[^\p{L}\d]*[\p{L}\d][^ ¦]*/u];
  const parts = shorter
    .flatMap((pattern) => pattern.exec(text)?.[0] ?? [])
    .filter((part) => !/^ ?[\p{L}\d] ?$/u.test(part));
  const all = [...parts, text];
  // Spaces matter round a hyphen or a small word, which values hold too.
  return [...new Set([...all.map((part) => part.trim()).filter((part) => /[^\p{Ll}-]/u.test(part)), ...all])];
}

/** The commonest patterns for one side of the values. With `listsWords`, also lists of their neighbours' words. */
export function contextsOn(
  side: Side,
  settings: Occurrence[],
  descriptions: Description[],
  listsWords: boolean,
): string[] {
  const edge = side === "before" ? "^" : "$";
  const sequences = settings.map((setting) => sequencePatterns(side, piecesOn(side, setting), descriptions));
  const all = settings.flatMap((setting, index) => {
    const texts = textsOn(side, setting).map(escapePattern);
    return [
      ...new Set([
        ...texts,
        ...texts
          .slice(0, 2)
          .flatMap((text) => (side === "before" ? [`^.*${text}`, `(?:^|${text})`] : [`(?:${text}|$)`])),
        ...sequences[index],
        ...countingPatterns(side, setting),
        ...neighbourPatterns(side, setting, descriptions, listsWords),
      ]),
    ];
  });
  // Optional fields give a value several neighbours.
  const unions = [0, 1].map((depth) => {
    const common = commonest(
      sequences.map((patterns) => patterns[depth] ?? edge),
      4,
    );
    return either(common.sort((a, b) => b.length - a.length));
  });
  return [...new Set([edge, ...commonest(all, CONTEXTS), ...unions, "", "\\b"])];
}

export function commonest(texts: string[], most: number): string[] {
  const ranked = [...tally(texts)].sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, most).map(([text]) => text);
}

/** The row's own sequence as a pattern, one piece further each time. */
function sequencePatterns(side: Side, pieces: Piece[], descriptions: Description[]): string[] {
  const outwards = (near: string, far: string): string => (side === "before" ? far + near : near + far);
  return [true, false].flatMap((tight) => {
    const patterns: string[] = [];
    let pattern = "";
    for (const piece of pieces.slice(0, DEPTH)) {
      const field = "field" in piece ? descriptions[piece.field] : undefined;
      const part = field
        ? (tight && field.tight) || field.narrow
        : "text" in piece
          ? escapePattern(piece.text)
          : "pattern" in piece
            ? piece.pattern
            : "";
      pattern = outwards(pattern, part);
      patterns.push(pattern);
    }
    return pieces.length <= DEPTH ? [...patterns, outwards(pattern, side === "before" ? "^" : "$")] : patterns;
  });
}

/** "After the second comma", "before the last word". */
function countingPatterns(side: Side, { row, value, start, end }: Occurrence): string[] {
  const { tokens, text } = row;
  const rest =
    side === "before" ? text.slice(start, tokens[value.from].start) : text.slice(tokens[value.to - 1].end, end);
  const nearest = tokens[side === "before" ? value.from - 1 : value.to];
  if (rest === "" || !nearest) return [];
  const mark = isWordy(nearest) ? " " : nearest.text;
  const times = count(rest, (character) => character === mark);
  if (times === 0 || times > 12) return [];
  const [other, stop] = [`${anyBut(mark)}*`, escapePattern(mark)];
  const repeated = (unit: string): string => (times === 1 ? unit : `(?:${unit}){${times}}`);
  const space = mark !== " " && (side === "before" ? rest.endsWith(" ") : rest.startsWith(" ")) ? " " : "";
  return [side === "before" ? `^${repeated(other + stop)}${space}` : `${space}${repeated(stop + other)}$`];
}

/** Where nothing fixed parts two values, the neighbour's nearest character or word may. */
function neighbourPatterns(
  side: Side,
  setting: Occurrence,
  descriptions: Description[],
  listsWords: boolean,
): string[] {
  const [first, second] = piecesOn(side, setting);
  const gap = first && "text" in first ? escapePattern(first.text) : "";
  const piece = gap === "" ? first : second;
  if (!piece || !("field" in piece)) return [];
  const near = descriptions[piece.field];
  const word = gap === "" ? "" : "\\b";
  const [character, words] =
    side === "before"
      ? [near.last, near.lastWords && word + near.lastWords]
      : [near.first, near.firstWords && near.firstWords + word];
  const parts = [character, listsWords ? words : undefined].filter((part) => part !== undefined);
  return parts.flatMap((part) => (side === "before" ? [part + gap, `^.*${part}${gap}`] : [gap + part]));
}
