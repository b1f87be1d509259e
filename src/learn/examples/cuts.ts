// Steps that cut an example's value out of a longer text, and may cut its like out of others.
import { splitList } from "../../core/text.ts";
import type { Step } from "../../wrapper/model.ts";
import { NUMBER, patternsOf } from "../candidates/patterns.ts";
import { tidy } from "../candidates/words.ts";
import { escapePattern } from "../piece.ts";
import { itemsTyped } from "./compare.ts";
import { type Offsets, spansOf } from "./locate.ts";

export interface ExampleCut {
  steps: Step[];
  /** A word of the text that the cut goes by. */
  label?: string;
  /** What kind of cut it is, as a trait of the candidate. */
  trait?: "cutFirst" | "cutLater" | "cutByType";
  list?: boolean;
}

/** The repeats of a separator that a cut may count. */
const MOST_REPEATS = 5;
/** RE2 repeats nothing more often. */
const LONGEST_COUNT = 1000;
const ASIDES = [" (", " | ", " - ", " – ", " · ", " • "];
const SEPARATORS = [", ", "; ", " / ", " | ", " · ", " • "];

/** The most general first. `type` is that of the column. */
export function cutsFor(text: string, value: string, type: string): ExampleCut[] {
  return spansOf(text, value).flatMap((span) => [...byForm(text, span, type), ...byContext(text, span)]);
}

/** Cuts that end by splitting the text into the example's items. */
export function listCutsFor(text: string, value: string): ExampleCut[] {
  return [splitList(value), itemsTyped(value)].flatMap((items) => {
    const spans = items.flatMap((item) => spansOf(text, item).slice(0, 1)).sort((a, b) => a[0] - b[0]);
    if (spans.length === 0 || spans.length < items.length) return [];
    const gaps = spans.slice(1).map(([start], at) => text.slice(spans[at][1], start));
    // One item does not show the separator. "A, B and C" has two.
    const splits = gaps.length > 0 ? [[...new Set(gaps)].filter(Boolean)] : SEPARATORS.map((one) => [one]);
    return byContext(text, [spans[0][0], spans[spans.length - 1][1]]).flatMap((cut) =>
      splits.map((marks) => ({ ...cut, steps: [...cut.steps, ...marks.map((split) => ({ split }))], list: true })),
    );
  });
}

/** Cuts at what other records have after the value, and the examples' do not: "2012 (Summer)". */
export function endsOf(cells: string[], examples: string[]): ExampleCut[] {
  const has = (texts: string[], mark: string): boolean => texts.some((text) => text.includes(mark));
  const marks = ASIDES.filter((mark) => has(cells, mark) && !has(examples, mark));
  return marks.slice(0, 2).map((before) => ({ steps: [{ before }], trait: "cutFirst" }));
}

/** A word that follows the value in all the `texts` is the template's. The first space may then be inside a value. */
export function withoutShortCuts(cuts: ExampleCut[], texts: string[]): ExampleCut[] {
  const endOf = ({ steps }: ExampleCut): string => {
    const last = steps.at(-1);
    return last && "before" in last ? last.before : "";
  };
  const isTemplate = (end: string): boolean =>
    /^ \p{L}/u.test(end) && texts.every((text) => !text || text.includes(end));
  return cuts.map(endOf).some(isTemplate) ? cuts.filter((cut) => endOf(cut) !== " ") : cuts;
}

/** By what stands before and after the value. */
function byContext(text: string, [start, end]: Offsets): ExampleCut[] {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const cuts = openings(before).flatMap(({ steps, label }) =>
    closings(after).map((closing): ExampleCut => {
      const trait = steps.length > 0 && !label ? "cutLater" : closing.length > 0 ? "cutFirst" : undefined;
      return { steps: [...steps, ...closing], label, trait };
    }),
  );
  const [skipped, kept] = [before, text.slice(start, end)].map((part) => [...part].length);
  // Counting characters is for a part of a code. A word has its spaces to go by.
  const isGlued = /[\p{L}\d]$/u.test(before) || /^[\p{L}\d]/u.test(after);
  if (!isGlued || Math.max(skipped, kept) > LONGEST_COUNT) return cuts;
  return [...cuts, { steps: [{ pattern: `^.{${skipped}}(.{1,${kept}})` }], trait: "cutLater" }];
}

function openings(before: string): Pick<ExampleCut, "steps" | "label">[] {
  if (before === "") return [{ steps: [] }];
  const words = [/\p{L}[\p{L} ]{0,30}[^\p{L}\p{N}]*$/u, /\p{L}+[^\p{L}\p{N}]*$/u].flatMap(
    (form) => form.exec(before) ?? [],
  );
  const mark = /[^\p{L}\p{N}]+$/u.exec(before)?.[0];
  const byWords = [...new Set(words)].map((word) => ({ steps: [{ after: word }], label: tidy(word) }));
  if (!mark) return byWords;
  const repeats = before.split(mark).length - 1;
  const counted = repeats <= MOST_REPEATS ? [{ steps: Array.from({ length: repeats }, () => ({ after: mark })) }] : [];
  const [last, optional] = [`^.*${escapePattern(mark)}(.*)`, `^(?:.*?${escapePattern(mark)})?(.*)`];
  return [...byWords, ...counted, { steps: [{ pattern: last }] }, { steps: [{ pattern: optional }] }];
}

function closings(after: string): Step[][] {
  if (after === "") return [[]];
  const marks = [/^ ?[^\p{L}\p{N} ]+ ?/u, /^ ?[^\p{L}\p{N} ]/u, /^[^\p{L}\p{N}]*\p{L}+/u, /^ /].flatMap(
    (form) => form.exec(after) ?? [],
  );
  const distinct = [...new Set(marks)];
  return [
    ...distinct.map((before) => [{ before }]),
    ...distinct.slice(0, 1).map((mark) => [{ pattern: `^(.*)${escapePattern(mark)}` }]),
    ...(/^ ?\d/.test(after) ? [[{ pattern: String.raw`^\D+` }]] : []),
  ];
}

/** A value with digits, by its form: alone, before a word, or after one. */
function byForm(text: string, [start, end]: Offsets, type: string): ExampleCut[] {
  const value = text.slice(start, end);
  if (!/\d/.test(value) || value === text) return [];
  const own = value
    .split(/(\d+(?:[.,]\d+)*|\p{L}+)/u)
    .map((part, at) => (at % 2 === 0 ? escapePattern(part) : /^\d/.test(part) ? NUMBER : String.raw`\pL+`))
    .join("")
    .replace(/^(?:\\\+|-|−)/, "[-+−]?");
  const forms = [...patternsOf(type, [value]), `(${own})`];
  const before = /\p{L}{2,}[^\p{L}\p{N}]*$/u.exec(text.slice(0, start))?.[0];
  const [, gap, word] = /^([^\p{L}\p{N}]*)(\p{L}{2,}?)s?(?!\p{L})/u.exec(text.slice(end)) ?? [];
  const trait = "cutByType";
  return [
    ...(word
      ? [{ steps: [{ pattern: `(${own})\\+?${escapePattern(gap)}${word}` }], label: word, trait } as ExampleCut]
      : []),
    ...forms.flatMap((pattern): ExampleCut[] => [
      ...(before ? [{ steps: [{ after: before }, { pattern }], label: tidy(before), trait } as ExampleCut] : []),
      { steps: [{ pattern }], trait },
    ]),
    { steps: [{ pattern: `^.*(?:^|[^\\d.,])(${own})` }], trait: "cutLater" },
  ];
}
