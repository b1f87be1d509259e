// The paper's annotation step: the ensemble stands in for an oracle of each field.

import { share } from "../../../core/collections.ts";
import type { SchemaField } from "../../../core/schema.ts";
import { loadRecogniser } from "../../../values/recognise/ensemble.ts";
import { anyOf, listed, matching } from "../../../values/recognise/finders.ts";
import type { Find, Mention, Recogniser } from "../../../values/recognise/model.ts";
import { finderNamed } from "../../../values/recognise/named.ts";
import { CELL_MARK } from "../../../wrapper/model.ts";
import { compilePattern } from "../../../wrapper/pattern.ts";
import { listing } from "../induce/shapes.ts";
import { BROKEN_FACTOR, GLUED_SHARE, LOOKALIKE_CONFIDENCE, OWN_CONFIDENCE, SEAM_FACTOR } from "../tuning.ts";
import { wordsOfName } from "./cues.ts";
import { inAnyCase, inItsCase, inUsualCase } from "./letter-case.ts";
import { type FieldSpan, stretchOf, type TokenRow, tokenise } from "./row.ts";

/** Where a space is missing before a word: "LeedsPrice", "12Leeds". */
const WORD_GLUE = /(?<=\p{Ll}{2}|\))(?=\p{Lu})|(?<=\d|\p{Lu}{2})(?=\p{Lu}\p{Ll})/gu;
/** Or before a number: "Leeds12", "GmbH40". Codes and e-mail addresses have such places too. */
const GLUE = new RegExp(
  String.raw`${WORD_GLUE.source}|(?<=\p{Ll}\p{L}|\))(?=\d|\p{Sc})|(?<=\d|\p{Lu}{2})(?=\p{Sc}\d)`,
  "gu",
);

/** Texts whose mentions are remembered, for each field. Columns repeat their values. */
const REMEMBERED = 5000;

/** A recogniser for each field: its type's, with its own examples and pattern. */
export function loadOracles(fields: SchemaField[], added?: readonly Recogniser[]): Promise<Find[]> {
  return Promise.all(
    fields.map(async ({ name, type, examples = [], pattern }) => {
      const ofType = await loadRecogniser(type, added);
      const known = examples.length > 0 ? [findExamples(examples)] : [];
      if (pattern !== undefined) return remembering(inAnyCase(anyOf(findPattern(pattern), ...known)));
      const ofText = type === "text" ? [...findLookalikes(examples), finderNamed(wordsOfName(name)) ?? []].flat() : [];
      return remembering(
        anyOf(inItsCase(type, ofType), ...known.map(inAnyCase), ...ofText.flatMap((find) => [find, inUsualCase(find)])),
      );
    }),
  );
}

function remembering(find: Find): Find {
  const known = new Map<string, Mention[]>();
  return (text) => {
    if (known.size > REMEMBERED) known.clear();
    const mentions = known.get(text) ?? find(text);
    known.set(text, mentions);
    return mentions;
  };
}

/** In another case a word is less likely the value: "war" in a title is no genre, and "a" no grade. */
function findExamples(examples: string[]): Find {
  const exact = new Set(examples);
  const findWords = listed(examples, (text) =>
    exact.has(text) ? OWN_CONFIDENCE : text.length > 2 ? OWN_CONFIDENCE / 2 : 0,
  );
  // "C++" and "$$" start or end with a mark, which a search by words leaves out.
  const marked = examples.filter((example) => /^[^\p{L}\p{N}]|[^\p{L}\p{M}\p{N}]$/u.test(example));
  return marked.length > 0 ? anyOf(findWords, matching(listing(marked), OWN_CONFIDENCE)) : findWords;
}

/** Codes such as "SG" or "AB-12" have a telling shape. Ordinary words do not. */
function findLookalikes(examples: string[]): Find[] {
  const shapes = examples
    .filter((example) => /^[A-Z\d][A-Z\d./-]{0,20}$/.test(example))
    .map((code) =>
      code.replace(/[A-Z]+|\d+|\./g, (run) => (run === "." ? "\\." : /\d/.test(run) ? "\\d+" : "[A-Z]{1,5}")),
    );
  return [...new Set(shapes)].map((shape) => matching(shape, LOOKALIKE_CONFIDENCE));
}

function findPattern(source: string): Find {
  // The pattern describes a value, wherever in a cell that is.
  const pattern = compilePattern(source.replace(/^\^/, "").replace(/(?<!\\)\$$/, ""));
  const inWord = (text: string, at: number): boolean =>
    at > 0 && /^(?:\p{L}{2}|\d\d)$/u.test(text.slice(at - 1, at + 1));
  return (text) => {
    const mentions: Mention[] = [];
    for (const matcher = pattern.matcher(text); matcher.find(); ) {
      const [start, end] = [matcher.start(), matcher.end()];
      if (end > start && !inWord(text, start) && !inWord(text, end)) {
        mentions.push({ start, end, confidence: OWN_CONFIDENCE });
      }
    }
    return mentions;
  };
}

/** Whether a column's values are run together. */
export function isGlued(cells: string[]): boolean {
  return share(cells.filter(Boolean), (cell) => cell.search(GLUE) >= 0) >= GLUED_SHARE;
}

/** `glued` says which cells may lack the spaces between their values. */
export function annotate(cells: string[], oracles: Find[], glued: boolean[]): TokenRow {
  const row = tokenise(cells);
  for (const { index } of glued.includes(true) ? row.text.matchAll(GLUE) : []) {
    const token = row.tokens[stretchOf(row, { start: index, end: index + 1 })?.from ?? -1];
    if (token && glued[token.cell]) token.seam = true;
  }
  const unbroken = cells.length > 1 ? row.text.replaceAll(CELL_MARK, " ") : "";
  for (const [field, find] of oracles.entries()) {
    const best = new Map<number, FieldSpan>();
    const add = ({ start, end, confidence }: Mention, offset: number, given: number): void => {
      const stretch = stretchOf(row, { start: start + offset, end: end + offset });
      if (!stretch) return;
      const inner = row.tokens.slice(stretch.from + 1, stretch.to);
      const factor = given * (inner.some(({ seam, kind }) => seam && kind === "word") ? SEAM_FACTOR : 1);
      const key = stretch.from * (row.tokens.length + 1) + stretch.to;
      if (confidence * factor <= (best.get(key)?.confidence ?? 0)) return;
      best.set(key, { from: stretch.from, to: stretch.to, field, confidence: confidence * factor });
    };
    let offset = 0;
    for (const [cell, text] of cells.entries()) {
      const parted = glued[cell]
        ? [...findParted(text, find, GLUE, " "), ...findParted(text, find, WORD_GLUE, "|")]
        : [];
      for (const mention of text === "" ? [] : find(text)) {
        // In "1 hr 5 minsServes", only the missing space ends the value at "1 hr".
        const isCutShort = parted.some(
          ({ start, end, confidence }) =>
            start === mention.start && end > mention.end && confidence >= mention.confidence,
        );
        add(mention, offset, isCutShort ? BROKEN_FACTOR ** 2 : 1);
      }
      for (const mention of parted) add(mention, offset, BROKEN_FACTOR);
      offset += text.length + 1;
    }
    for (const mention of unbroken === "" ? [] : find(unbroken)) {
      if (row.text.slice(mention.start, mention.end).includes(CELL_MARK)) add(mention, 0, BROKEN_FACTOR);
    }
    for (const finding of best.values()) row.findings.push(finding);
  }
  return row;
}

/** The mentions once `mark` is put where a space is missing. A name runs on over a space, but not over a bar. */
function findParted(text: string, find: Find, glue: RegExp, mark: string): Mention[] {
  const added = Array.from(text.matchAll(glue), ({ index }, earlier) => index + earlier);
  if (added.length === 0) return [];
  const original = (offset: number): number => offset - added.filter((space) => space < offset).length;
  return find(text.replace(glue, mark)).map(({ start, end, confidence }) => ({
    start: original(start),
    end: original(end),
    confidence,
  }));
}

/** The oracle's confidence in a whole value. */
export function confidenceIn(value: string, oracle: Find): number {
  const whole = oracle(value).filter(({ start, end }) => start === 0 && end >= value.replace(/\.$/, "").length);
  return whole.reduce((highest, { confidence }) => Math.max(highest, confidence), 0);
}
