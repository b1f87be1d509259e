// Learns from a sample of rows where each field's value lies.
import { count, range, spread, sum, tally } from "../../../core/collections.ts";
import type { SchemaField } from "../../../core/schema.ts";
import type { Find } from "../../../values/recognise/model.ts";
import { once } from "../../../wrapper/steps.ts";
import { annotate, isGlued } from "../annotate/annotate.ts";
import { cueOf, naming, wordsOfName } from "../annotate/cues.ts";
import { abridge, type FieldSpan, readCell, type TokenRow } from "../annotate/row.ts";
import { type CellTemplate, learnTemplate, type MarkedRow, rolesIn } from "../annotate/template.ts";
import type { Sequence, Transition } from "../model.ts";
import { PROFILE_PASSES, RECURRING_SHARE, SAMPLE_ROWS, SAMPLE_TOKENS } from "../tuning.ts";
import { likelySequences, markovChain, settle } from "./chain.ts";
import { findOrders, segmentByOrders } from "./orders.ts";
import { applyProfiles, learnProfiles, type Profiles } from "./profiles.ts";
import { isClosed, scoreRow, type TargetField } from "./scores.ts";
import type { RowScores } from "./segment.ts";

/** All that is needed to segment any row of the table. A thread can be sent it. */
export interface Segmenter {
  /** The input columns that are analysed: neither empty nor the copy of another. */
  columns: number[];
  /** For each input column: whether its cells say everything twice. */
  doubled: boolean[];
  /** For each analysed column: whether its values are run together. */
  glued: boolean[];
  targets: TargetField[];
  template: CellTemplate;
  orders: number[][];
  profiles: Profiles;
}

export interface SampleAnalysis {
  segmenter: Segmenter;
  chain: Transition[];
  sequences: Sequence[];
  rows: MarkedRow[];
  scores: RowScores[];
  /** For each of `rows`. */
  values: FieldSpan[][];
}

export interface AnalysisInput {
  /** For each column, its header and any other names that it is known by. A column with none is not read. */
  names: string[][];
  rows: string[][];
  fields: SchemaField[];
  oracles: Find[];
  coverage: number;
}

export function analyse({ names, rows: all, fields, oracles, coverage }: AnalysisInput): SampleAnalysis {
  const whole = sampleOf(all).map((cells) => cells.map(readCell));
  const doubled = names.map((_, column) => isDoubled(whole.map((cells) => cells[column])));
  const sample = whole.map((cells) => cells.map((cell, column) => abridge(doubled[column] ? once(cell) : cell)));
  const groups = equalColumns(sample, names, fields);
  const columns = groups.map(([first]) => first);
  const glued = columns.map((column) => isGlued(sample.map((cells) => cells[column])));
  const targets = targetsOf(
    fields,
    groups.map((group) => group.flatMap((column) => names[column])),
  );
  const annotated = sample.map((cells) =>
    annotate(
      columns.map((column) => cells[column]),
      oracles,
      glued,
    ),
  );
  const template = learnTemplate(
    annotated,
    targets.map(({ cue }) => cue),
  );
  const rows = annotated.map((row) => ({ ...row, roles: rolesIn(row, template) }));
  const scores = rows.map((row) => scoreRow(row, targets));

  const observed = rows.map((row) => settle(row.findings).map(({ field }) => field));
  const chain = markovChain(observed);
  const sequences = likelySequences(chain, observed, coverage);
  const orders = findOrders(
    sequences.map((sequence) => sequence.fields),
    scores,
    fields.length,
  );
  const values = rows.map((row, index) => valuesOf(row, scores[index], orders));
  const profiles = learnProfiles([], [], fields.length);
  return relearn(
    {
      segmenter: { columns, doubled, glued, targets, template, orders, profiles },
      chain,
      sequences,
      rows,
      scores,
      values,
    },
    true,
  );
}

/** Learns the profiles of the values, and segments the rows by them, until that changes little. */
export function relearn(analysis: SampleAnalysis, isFirst = false): SampleAnalysis {
  const { segmenter, rows, scores } = analysis;
  let { values } = analysis;
  for (let pass = 1; ; pass++) {
    const hopeful = isFirst && pass === 1;
    const profiles = learnProfiles(rows, hopeful ? withSureEnds(values, segmenter) : values, segmenter.targets.length);
    const next = rows.map((row, index) =>
      valuesOf(row, applyProfiles(scores[index], row, profiles, hopeful), segmenter.orders),
    );
    const changed = count(range(rows.length), (index) => signature(next[index]) !== signature(values[index]));
    values = next;
    if (pass === PROFILE_PASSES || (!hopeful && changed <= rows.length / 200))
      return { ...analysis, segmenter: { ...segmenter, profiles }, values };
  }
}

/** Leaves out the values that may have swallowed a neighbour which no recogniser knew, as "Fiat 500" does its make. */
function withSureEnds(values: FieldSpan[][], { targets, orders: [usual] }: Segmenter): FieldSpan[][] {
  const found = new Set(values.flat().map(({ field }) => field));
  const mayHide = (field: number): boolean => found.has(field) && !isClosed(targets[field]);
  const sure = values.map((all) =>
    all.filter(({ field }) => {
      const neighbours = [-1, 1].map((step) => usual[usual.indexOf(field) + step]).filter(mayHide);
      return isClosed(targets[field]) || neighbours.every((other) => all.some((value) => value.field === other));
    }),
  );
  const [kept, seen] = [sure, values].map((some) => tally(some.flat().map(({ field }) => field)));
  const hasEnough = (field: number): boolean => (kept.get(field) ?? 0) >= RECURRING_SHARE * (seen.get(field) ?? 0);
  return values.map((all, row) => all.filter((value) => sure[row].includes(value) || !hasEnough(value.field)));
}

/** Annotates and segments one input row, whose cells `readCell` has read. */
export function readRow(
  cells: string[],
  segmenter: Segmenter,
  oracles: Find[],
): { row: TokenRow; values: FieldSpan[] } {
  const annotated = annotate(
    segmenter.columns.map((column) => abridge(segmenter.doubled[column] ? once(cells[column]) : cells[column])),
    oracles,
    segmenter.glued,
  );
  const row = { ...annotated, roles: rolesIn(annotated, segmenter.template) };
  const scores = applyProfiles(scoreRow(row, segmenter.targets), row, segmenter.profiles);
  return { row, values: valuesOf(row, scores, segmenter.orders) };
}

function signature(values: FieldSpan[]): string {
  return values.map(({ field, from, to }) => `${field} ${from} ${to}`).join();
}

function valuesOf(row: TokenRow, scores: RowScores, orders: number[][]): FieldSpan[] {
  return segmentByOrders(scores, orders).values.flatMap((value) => {
    const inner = row.tokens.slice(value.from, value.to).map((token) => token.text);
    // Brackets come in pairs, which scores of single tokens cannot know.
    const depth = count(inner, (text) => "([".includes(text)) - count(inner, (text) => ")]".includes(text));
    const from = value.from + Number(depth > 0 && "([".includes(inner[0]));
    const isCut = depth > 0 && from === value.from && /^[)\]]$/.test(row.tokens[value.to]?.text ?? "");
    const to = value.to + Number(isCut) - Number(depth < 0 && ")]".includes(inner[inner.length - 1]));
    return from < to ? [{ ...value, from, to }] : [];
  });
}

/** "Bora Bora" is rare, and "2020" is no echo. */
function isDoubled(cells: string[]): boolean {
  const filled = cells.filter((cell) => cell.length > 4 && /\D/.test(cell));
  return count(filled, (cell) => once(cell) !== cell) >= Math.max(2, RECURRING_SHARE * count(cells, Boolean));
}

function sampleOf(rows: string[][]): string[][] {
  const sample = spread(rows, SAMPLE_ROWS);
  const tokens = sum(sample.map((cells) => sum(cells.map((cell) => abridge(cell).length / 4 + 1))));
  return spread(sample, Math.max(20, Math.floor((sample.length * SAMPLE_TOKENS) / tokens)));
}

/** The columns that hold anything, each with its copies. Two fields of one type may rightly be equal, and stay apart. */
function equalColumns(sample: string[][], names: string[][], fields: SchemaField[]): number[][] {
  const groups = new Map<string, number[]>();
  for (const [column, [header]] of names.entries()) {
    const cells = sample.map((row) => row[column]);
    const type = fields.find(({ name }) => name === header)?.type;
    const hasTwin = count(fields, (field) => field.type === type) > 1;
    const key = hasTwin ? String(column) : JSON.stringify(cells);
    if (header !== undefined && cells.some(Boolean)) groups.set(key, [...(groups.get(key) ?? []), column]);
  }
  return [...groups.values()];
}

function targetsOf(fields: SchemaField[], names: string[][]): TargetField[] {
  const labels = names.map((all) => all.map(wordsOfName));
  return fields.map((field) => {
    const cue = cueOf(field);
    return { ...field, cue, headers: labels.map((all) => Math.max(0, ...all.map((label) => naming(label, cue)))) };
  });
}
