// The paper's loop: annotate, analyse and repair while fitness rises. It works on a sample of the rows.
import { count, maxBy, range, sum } from "../../core/collections.ts";
import type { Find } from "../../values/recognise/model.ts";
import { type AnalysisInput, analyse, relearn, type SampleAnalysis } from "./analyse/analyse.ts";
import type { Segmenter } from "./analyse/segmenter.ts";
import { type FieldSpan, overlap, placeOf, type TokenRow } from "./annotate/row.ts";
import { accepts, hasOracle } from "./check/check.ts";
import { compileExpression } from "./expression.ts";
import { describeFields, induceExpression } from "./induce/induce.ts";
import type { FieldRepair, RepairExpression, Sequence, Transition } from "./model.ts";
import { MOST_ROUNDS, SURE } from "./tuning.ts";

/** What is learned from a table, before any of it is applied. */
export interface Plan {
  header: string[];
  segmenter: Segmenter;
  expressions: RepairExpression[];
  /** For each field, the input column that serves it best as it stands, if any does. */
  originals: (number | undefined)[];
  evidence: FieldRepair["evidence"][];
  chain: Transition[];
  sequences: Sequence[];
  rounds: number;
}

export function planRepair(header: string[], input: AnalysisInput): Plan {
  const fields = range(input.fields.length);
  let analysis = analyse(input);
  let best = induceAll(analysis, header, input.oracles);
  let rounds = 1;
  for (; rounds < MOST_ROUNDS; rounds++) {
    // The expressions' values are the next round's annotations.
    const values = analysis.rows.map((row, index) =>
      locate(
        row,
        best.values.map((all) => all[index]),
        analysis.values[index],
      ),
    );
    const next = relearn({ ...analysis, values });
    const attempt = induceAll(next, header, input.oracles, { analysis, expressions: best.expressions });
    if (attempt.fitness <= best.fitness) break;
    [analysis, best] = [next, attempt];
  }
  const { segmenter, chain, sequences } = analysis;
  const originals = originalColumns(analysis);
  const evidence = fields.map((field) => evidenceFor(analysis, field));
  return { header, segmenter, expressions: best.expressions, originals, evidence, chain, sequences, rounds };
}

interface Attempt {
  expressions: RepairExpression[];
  /** By field, then by row. */
  values: string[][][];
  fitness: number;
}

function induceAll(
  analysis: SampleAnalysis,
  header: string[],
  oracles: Find[],
  earlier?: { analysis: SampleAnalysis; expressions: RepairExpression[] },
): Attempt {
  const { rows, segmenter } = analysis;
  const descriptions = describeFields(analysis);
  const spanOf = (values: FieldSpan[], field: number): string =>
    values.flatMap((value) => (value.field === field ? [value.from, value.to] : [])).join();
  const expressions = segmenter.targets.map((_, field) => {
    const moved = count(
      range(rows.length),
      (row) => spanOf(analysis.values[row], field) !== spanOf(earlier?.analysis.values[row] ?? [], field),
    );
    return earlier && moved <= rows.length / 200
      ? earlier.expressions[field]
      : induceExpression(analysis, descriptions, field, header);
  });
  const names = segmenter.columns.map((column) => header[column]);
  const values = expressions.map((expression) => {
    const extract = compileExpression(expression, names);
    return rows.map((row) => extract(row.cells));
  });
  const fitness = sum(
    values.map((all, field) => count(all, (items) => accepts(items, segmenter.targets[field], oracles[field]))),
  );
  return { expressions, values, fitness };
}

/** The fields' values as stretches of the row. Where two overlap, the earlier field's stands. */
function locate(row: TokenRow, values: string[][], analysed: FieldSpan[]): FieldSpan[] {
  const found: FieldSpan[] = [];
  for (const [field, items] of values.entries()) {
    const hint = analysed.find((value) => value.field === field);
    const place = placeOf(row, items, hint);
    if (place && !found.some((other) => overlap(other, place))) found.push({ ...place, field, confidence: 0 });
  }
  return found;
}

/** Each column goes to the field that it most often holds whole, or failing that in part. */
function originalColumns({ rows, values, segmenter }: SampleAnalysis): (number | undefined)[] {
  const claims = segmenter.targets.map(() => segmenter.columns.map(() => 0));
  for (const [index, { tokens, cells }] of rows.entries()) {
    for (const { field, from, to } of values[index]) {
      const { cell, start } = tokens[from];
      claims[field][cell] += tokens[to - 1].end - start === cells[cell].length ? 1 : 0.01;
    }
  }
  return claims.map((own) => {
    const cell = maxBy(range(own.length), (cell) => own[cell]);
    const isTheirs = cell !== undefined && own[cell] > 0 && claims.every((other) => other[cell] <= own[cell]);
    return isTheirs ? segmenter.columns[cell] : undefined;
  });
}

function evidenceFor({ rows, values, scores, segmenter }: SampleAnalysis, field: number): FieldRepair["evidence"] {
  const own = range(rows.length).flatMap((row) =>
    values[row].filter((value) => value.field === field).map((value) => ({ row, value })),
  );
  if (own.length === 0) return "none";
  if (hasOracle(segmenter.targets[field]) && count(own, ({ value }) => value.confidence >= SURE / 2) >= own.length / 10)
    return "recogniser";
  return count(own, ({ row, value }) => scores[row].fields[field].open[value.from] > 0) >= own.length / 2
    ? "label"
    : "position";
}
