// Learns from a sample of rows where each field's value lies.
import { count, range, share, spread, sum, tally } from "../../../core/collections.ts";
import type { SchemaField } from "../../../core/schema.ts";
import type { Find } from "../../../values/recognise/model.ts";
import { once } from "../../../wrapper/steps.ts";
import { annotate, isGlued } from "../annotate/annotate.ts";
import { cueOf, naming, wordsOfName } from "../annotate/cues.ts";
import { abridge, type FieldSpan, readCell } from "../annotate/row.ts";
import { learnTemplate, type MarkedRow, rolesIn } from "../annotate/template.ts";
import type { Sequence, Transition } from "../model.ts";
import { LAYOUT_ROWS, PROFILE_PASSES, RECURRING_SHARE, SAMPLE_ROWS, SAMPLE_TOKENS, SURE } from "../tuning.ts";
import { likelySequences, markovChain, settle } from "./chain.ts";
import { findLayoutSigns, layoutOf, ordersByLayout } from "./layouts.ts";
import { valuesOf } from "./orders.ts";
import { findOwnColumns, withOwnCells } from "./own-columns.ts";
import { applyProfiles, learnProfiles } from "./profiles.ts";
import { isQuantity, uniformQualifiers, withQualifiers } from "./qualifiers.ts";
import { isClosed, scoreRow, type TargetField } from "./scores.ts";
import type { RowScores } from "./segment.ts";
import type { Segmenter } from "./segmenter.ts";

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
  const signs = findLayoutSigns(annotated);
  const layouts = annotated.map((row) => layoutOf(row, signs));
  const templates = range(signs.length + 1).map((layout) => {
    const own = annotated.filter((_, row) => layouts[row] === layout);
    return learnTemplate(
      own.length >= LAYOUT_ROWS ? own : annotated,
      targets.map(({ cue }) => cue),
    );
  });
  const rows = annotated.map((row, at) => ({
    ...row,
    layout: layouts[at],
    roles: rolesIn(row, templates[layouts[at]]),
  }));
  const observed = rows.map((row) => settle(row.findings).map(({ field }) => field));
  const chain = markovChain(observed);
  const sequences = likelySequences(chain, observed, coverage);

  const segmented = (targets: TargetField[]): SampleAnalysis => {
    const scores = rows.map((row) => scoreRow(row, targets));
    const orders = ordersByLayout({ rows, scores, layouts: templates.length, fields: fields.length, coverage });
    const values = rows.map((row, at) => valuesOf(row, scores[at], orders[row.layout]));
    const profiles = learnProfiles([], [], fields.length);
    const segmenter = { columns, doubled, glued, targets, signs, templates, orders, profiles, uniform: [], own: [] };
    return relearn({ segmenter, chain, sequences, rows, scores, values }, true);
  };
  const first = segmented(targets);
  // One at a time, as a field that is not there pushes the others out of place.
  const lacking = range(fields.length).findLast((field) => isLacking(first, field));
  return lacking === undefined ? first : segmented(targets.with(lacking, { ...targets[lacking], lacking: true }));
}

/** Learns the profiles of the values, and segments the rows by them, until that changes little. */
export function relearn(analysis: SampleAnalysis, isFirst = false): SampleAnalysis {
  const { segmenter, rows, scores } = analysis;
  let { values } = analysis;
  for (let pass = 1; ; pass++) {
    const hopeful = isFirst && pass === 1;
    const profiles = learnProfiles(rows, hopeful ? withSureEnds(analysis) : values, segmenter.targets.length);
    const next = rows.map((row, index) =>
      valuesOf(row, applyProfiles(scores[index], row, profiles, hopeful), segmenter.orders[row.layout ?? 0]),
    );
    const changed = count(range(rows.length), (index) => signature(next[index]) !== signature(values[index]));
    values = next;
    if (pass === PROFILE_PASSES || (!hopeful && changed <= rows.length / 200))
      return withoutHarm({ ...analysis, segmenter: { ...segmenter, profiles }, values });
  }
}

/** Gives numbers their signs back, and clean columns their whole cells. */
function withoutHarm(analysis: SampleAnalysis): SampleAnalysis {
  const { rows, segmenter } = analysis;
  const { targets } = segmenter;
  const uniform = segmenter.templates.map((_, layout) =>
    targets.map((target, field) =>
      isQuantity(target) ? uniformQualifiers(rows, analysis.values, field, layout) : undefined,
    ),
  );
  const qualified = rows.map((row, at) => withQualifiers(row, analysis.values[at], uniform[row.layout ?? 0]));
  const own = findOwnColumns(rows, qualified, targets);
  const values = rows.map((row, at) => withOwnCells(row, qualified[at], own, targets));
  return { ...analysis, segmenter: { ...segmenter, uniform, own }, values };
}

/** Leaves out the values that may have swallowed a neighbour which no recogniser knew, as "Fiat 500" does its make. */
function withSureEnds({ rows, values, segmenter: { targets, orders } }: SampleAnalysis): FieldSpan[][] {
  const found = new Set(values.flat().map(({ field }) => field));
  const mayHide = (field: number): boolean => found.has(field) && !isClosed(targets[field]);
  const sure = values.map((all, row) =>
    all.filter(({ field }) => {
      const [usual] = orders[rows[row].layout ?? 0];
      const neighbours = [-1, 1].map((step) => usual[usual.indexOf(field) + step]).filter(mayHide);
      return isClosed(targets[field]) || neighbours.every((other) => all.some((value) => value.field === other));
    }),
  );
  const [kept, seen] = [sure, values].map((some) => tally(some.flat().map(({ field }) => field)));
  const hasEnough = (field: number): boolean => (kept.get(field) ?? 0) >= RECURRING_SHARE * (seen.get(field) ?? 0);
  return values.map((all, row) => all.filter((value) => sure[row].includes(value) || !hasEnough(value.field)));
}

/** Whether a field is hardly ever recognised or named, and only lives on the values of a text field. */
function isLacking({ values, scores, segmenter: { targets } }: SampleAnalysis, field: number): boolean {
  const own = values.flatMap((all, row) =>
    all.filter((value) => value.field === field).map((value) => ({ ...value, row })),
  );
  const borneOut = share(
    own,
    ({ confidence, row, from }) => confidence >= 0.5 || scores[row].fields[field].open[from] > 0,
  );
  if (targets[field].type === "text" || own.length === 0 || borneOut >= RECURRING_SHARE) return false;
  // The recogniser of people is this unsure only of ordinary words: "Golden Bakery".
  const areWords =
    targets[field].type === "person" && share(own, ({ confidence }) => confidence > 0 && confidence < SURE) >= 0.5;
  return targets.some(({ type }, other) => {
    const has = (all: FieldSpan[]): boolean => all.some((value) => value.field === other);
    return type === "text" && (areWords || (values.some(has) && share(own, ({ row }) => !has(values[row])) >= 0.5));
  });
}

function signature(values: FieldSpan[]): string {
  return values.map(({ field, from, to }) => `${field} ${from} ${to}`).join();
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
    const isSame = labels.map((all) => all.some((label) => label.join() === cue.own.join()));
    const fits = labels.map((all) => Math.max(0, ...all.map((label) => naming(label, cue))));
    // Beside a column of its very name, "prices" is not quite `price`.
    const headers = fits.map((fit, cell) => (isSame[cell] ? 1 : isSame.includes(true) ? Math.min(fit, 0.95) : fit));
    return { ...field, cue, headers };
  });
}
