// What stands beside a number and changes its meaning. Cutting it off would give another number.
import { range, tally } from "../../../core/collections.ts";
import type { Span } from "../../../values/recognise/model.ts";
import { currencyOf, magnitudeOf, unitOf } from "../../../values/units.ts";
import { type FieldSpan, stretchOf, type TokenRow } from "../annotate/row.ts";
import type { MarkedRow } from "../annotate/template.ts";
import { UNIFORM_SHARE } from "../tuning.ts";

const QUANTITIES = new Set(["number", "money", "length", "weight", "duration"]);

export function isQuantity({ type }: { type: string }): boolean {
  return QUANTITIES.has(type);
}

const CURRENCY = String.raw`(?:[A-Z]{1,3})?\p{Sc} ?`;
const APART = String.raw`(?<![\p{L}\d])`;
const WHOLE = String.raw`(?![\p{L}\d])`;

interface Qualifier {
  before?: RegExp;
  after?: RegExp;
  /** Of the word that `after` captures. */
  holds?: (word: string) => boolean;
  /** Where every value has it, it is the template's. */
  mayBeUniform?: boolean;
}

const before = (source: string, flags = ""): RegExp => new RegExp(`(?:${source})$`, `u${flags}`);
const after = (source: string, flags = ""): RegExp => new RegExp(`^(?:${source})`, `u${flags}`);

/** From the nearest to the number outwards. */
const QUALIFIERS: Qualifier[] = [
  { before: before(String.raw`\d[.,]|${APART}\.`) },
  { after: after(String.raw`[.,]\d+|[eE][-+]?\d{1,3}${WHOLE}`) },
  {
    after: after(String.raw` ?(\p{L}+)${WHOLE}`),
    holds: (word) => !/^[a-z]$/i.test(word) && magnitudeOf(word) !== undefined,
  },
  { after: after(`[kKmMbBT]${WHOLE}| ?[%‰]`) },
  { before: before(`${APART}[-−–+](?:${CURRENCY})?`) },
  { before: before(CURRENCY), mayBeUniform: true },
  { before: before(`${APART}[-−–+]`) },
  // A hyphen that touches a word, or stands apart, may as well be a separator.
  { before: before(String.raw`(?<=\p{L})[-−]|(?<=^|[¦:] ?)[-−] `), mayBeUniform: true },
  { after: after(String.raw` ?\p{Sc}(?! ?\d)`), mayBeUniform: true },
  {
    after: after(String.raw` ?(\p{L}+)${WHOLE}`),
    holds: (word) => word !== "in" && (unitOf(word) ?? currencyOf(word)) !== undefined,
    mayBeUniform: true,
  },
  { after: after(`[-−+](?=$|[ ¦)])| ?(?:CR|DR)${WHOLE}`), mayBeUniform: true },
  { before: before(String.raw`${APART}(?:${CURRENCY})?\d+(?:[.,]\d+)*(?:[-–]| to )`) },
  { after: after(String.raw`(?:[-–]| to )(?:${CURRENCY})?\d+(?:[.,]\d+)*`) },
  { before: before(String.raw`\(`), after: after(String.raw`\)`), mayBeUniform: true },
  { before: before(`(?:[<≤≥~≈±]|(?<=^|[¦:] ?)>)=? ?|${APART}(?:up to|under|over|less than|more than|at least) `, "i") },
  { before: before(String.raw`${APART}(?:from|ab|dès|desde|about|approx\.?|ca\.) `, "i"), mayBeUniform: true },
  {
    after: after(
      String.raw`(?: ?/ ?| per | pro | par )\p{L}+| an? (?:hour|day|week|month|year)| ?p(?:cm|w|a)${WHOLE}`,
      "i",
    ),
    mayBeUniform: true,
  },
];

/** Characters before a number that may qualify it. */
const REACH = 24;

/** A number's span with its qualifiers, and their texts. It takes in no `uniform` one, and stays within `room`. */
function qualified(text: string, span: Span, uniform: string[], room: Span): Span & { qualifiers: string[] } {
  let { start, end } = span;
  const qualifiers: string[] = [];
  for (const { before, after, holds, mayBeUniform } of QUALIFIERS) {
    const head = before ? before.exec(text.slice(Math.max(0, start - REACH), start)) : [""];
    const tail = after ? after.exec(text.slice(end, end + REACH)) : [""];
    if (!head || !tail || (holds && !holds(tail[1]))) continue;
    // "mi" and "miles" are one unit.
    const qualifier = `${head[0]}0${(holds && unitOf(tail[1])?.size) ?? tail[0]}`.toLowerCase();
    if (mayBeUniform && uniform.includes(qualifier)) continue;
    if (start - head[0].length < room.start || end + tail[0].length > room.end) continue;
    [start, end] = [start - head[0].length, end + tail[0].length];
    qualifiers.push(qualifier);
  }
  return { start, end, qualifiers };
}

/** Whether a text is a number out of `whole`, without something that qualifies it there. */
export function isPartOfNumber(text: string, whole: string, uniform: string[]): boolean {
  const start = text === whole ? -1 : whole.indexOf(text);
  const room = { start: 0, end: whole.length };
  return start >= 0 && qualified(whole, { start, end: start + text.length }, uniform, room).qualifiers.length > 0;
}

function qualifiedIn(
  row: TokenRow,
  value: FieldSpan,
  all: FieldSpan[],
  uniform: string[],
): ReturnType<typeof qualified> {
  const { tokens, text } = row;
  // A recognised neighbour keeps its text. Free text may have swallowed the sign, and gives it up.
  const earlier = all.findLast(({ to }) => to <= value.from);
  const later = all.find(({ from }) => from >= value.to);
  const room = {
    start: earlier ? tokens[earlier.confidence > 0 ? earlier.to - 1 : earlier.from].end : 0,
    end: later ? tokens[later.confidence > 0 ? later.from : later.to - 1].start : text.length,
  };
  return qualified(text, { start: tokens[value.from].start, end: tokens[value.to - 1].end }, uniform, room);
}

/** The qualifiers that all of a field's values have, such as "per person"; and brackets, if all in the layout do. */
export function uniformQualifiers(rows: MarkedRow[], values: FieldSpan[][], field: number, layout: number): string[] {
  const uniformIn = (some: number[]): string[] => {
    const found = some.flatMap((row) =>
      values[row].flatMap((value) => (value.field === field ? [qualifiedIn(rows[row], value, values[row], [])] : [])),
    );
    const counts = tally(found.flatMap(({ qualifiers }) => qualifiers));
    return [...counts].flatMap(([text, times]) => (times >= UNIFORM_SHARE * found.length ? [text] : []));
  };
  const all = range(rows.length);
  return [
    ...uniformIn(all),
    ...uniformIn(all.filter((row) => rows[row].layout === layout)).filter((text) => text === "(0)"),
  ];
}

/** `uniform` has an entry for each field that is a quantity. */
export function withQualifiers(row: TokenRow, values: FieldSpan[], uniform: (string[] | undefined)[]): FieldSpan[] {
  const widened = values.map((value) => ({ ...value }));
  for (const [at, value] of widened.entries()) {
    const own = uniform[value.field];
    if (!own) continue;
    Object.assign(value, stretchOf(row, qualifiedIn(row, value, widened, own)));
    if (at > 0) widened[at - 1].to = Math.min(widened[at - 1].to, value.from);
    if (at + 1 < widened.length) widened[at + 1].from = Math.max(widened[at + 1].from, value.to);
  }
  return widened;
}
