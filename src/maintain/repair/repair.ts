// Repairs a table: the stages in order, on plain data.

import { count, groupBy, range, sum } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Schema } from "../../core/schema.ts";
import type { Table } from "../../core/table.ts";
import type { Find, Recogniser } from "../../values/recognise/model.ts";
import { loadOracles } from "./annotate/annotate.ts";
import { readCell, spell } from "./annotate/row.ts";
import { accepts, type Checked, checkBatch, type FieldCounts, hasOracle, type RowBatch } from "./check/check.ts";
import { estimateErrorRate } from "./check/estimate.ts";
import { kindOf, parseExpression, printExpression } from "./expression.ts";
import type { FieldRepair, Repair, RepairExpression } from "./model.ts";
import { type Plan, planRepair } from "./plan.ts";
import { BATCH_ROWS, COVERAGE, JUDGED_ROWS } from "./tuning.ts";

export interface PlanOptions {
  /** The share of the rows that the likely sequences must cover. */
  coverage?: number;
  /** Only these input columns are read. */
  columns?: string[];
  recognisers?: readonly Recogniser[];
}

export interface ApplyOptions extends Pick<PlanOptions, "recognisers"> {
  /** By field name: expressions to use in place of the induced ones. */
  expressions?: Record<string, string>;
  /** How many of the first rows come with their annotations. */
  annotatedRows?: number;
  /** Runs the batches of a large table, such as on threads. */
  runBatches?: (batches: RowBatch[]) => Promise<Checked[]>;
}

export async function repairTable(
  table: Table,
  schema: Schema,
  options: PlanOptions & ApplyOptions = {},
): Promise<Repair> {
  return applyPlan(table, await learnPlan(table, schema, options), options);
}

/** The slow half, whose time does not grow with the table. */
export async function learnPlan(
  { header, rows, labels }: Table,
  { fields }: Schema,
  options: PlanOptions = {},
): Promise<Plan> {
  const { columns = header, coverage = COVERAGE } = options;
  checkColumns(header, columns);
  const names = header.map((name, column) => (columns.includes(name) ? [name, ...(labels?.[column] ?? [])] : []));
  return planRepair(header, { names, rows, fields, coverage, oracles: await loadOracles(fields, options.recognisers) });
}

export function checkColumns(header: string[], columns: string[]): void {
  const unknown = columns.find((column) => !header.includes(column));
  if (unknown !== undefined) throw new InputError(`the table has no column "${unknown}"; it has ${header.join(", ")}`);
}

/** The quick half: applies the expressions to any rows with the plan's header, and judges every cell. */
export async function applyPlan(table: Pick<Table, "rows">, plan: Plan, options: ApplyOptions = {}): Promise<Repair> {
  const { header, segmenter, chain, sequences, rounds } = plan;
  const { targets } = segmenter;
  const edited = parseEdits(options.expressions ?? {}, plan);
  const oracles = await loadOracles(targets, options.recognisers);
  const settings = {
    header,
    segmenter,
    originals: plan.originals,
    edited: range(targets.length).filter((field) => edited[field]),
    annotatedRows: options.annotatedRows ?? 0,
    judgedEvery: Math.ceil(table.rows.length / JUDGED_ROWS),
  };
  const run = async (expressions: RepairExpression[]): Promise<Checked> => {
    const batches: RowBatch[] = [];
    for (let offset = 0; offset < table.rows.length; offset += BATCH_ROWS) {
      const rows = table.rows.slice(offset, offset + BATCH_ROWS);
      batches.push({ ...settings, expressions, rows, offset });
    }
    const parts =
      batches.length > 1 && options.runBatches
        ? await options.runBatches(batches)
        : batches.map((batch) => checkBatch(batch, oracles));
    return merge(parts, targets.length);
  };

  let expressions = plan.expressions.map((expression, field) => edited[field] ?? expression);
  let checked = await run(expressions);
  const before = targets.map((_, field) => originalFitness(table.rows, plan, field, oracles[field]));
  const fitness = ({ counts }: Checked): number => sum(counts.map(({ accepted }) => accepted));
  if (fitness(checked) < sum(before)) {
    // Never less fit than the input: a field that has lost keeps its column, unless the user says otherwise.
    const { counts } = checked;
    const asItWas = (field: number): RepairExpression => [{ columns: [header[plan.originals[field] ?? 0]], steps: [] }];
    expressions = expressions.map((expression, field) =>
      counts[field].accepted < before[field] && !edited[field] ? asItWas(field) : expression,
    );
    checked = await run(expressions);
  }

  const { rows, problems, annotated, counts, evidence } = checked;
  const failures = groupBy(
    problems.filter(({ kind }) => kind !== "missing"),
    ({ field }) => field,
  );
  const fields = targets.map(({ cue, headers, lacking, ...schemaField }, field): FieldRepair => {
    const filled = count(rows, (cells) => cells[field] !== "");
    const failed = failures.get(field) ?? [];
    const { changed, dueBefore, wrongBefore } = counts[field];
    return {
      ...schemaField,
      expression: printExpression(expressions[field]),
      kind: kindOf(expressions[field]),
      errorRate: Number(estimateErrorRate(evidence[field]).toFixed(4)),
      errorRateBefore: Number((wrongBefore / Math.max(1, dueBefore)).toFixed(4)),
      evidence: plan.evidence[field],
      filled,
      changed,
      failed: failed.length,
    };
  });
  return {
    fields,
    rows,
    problems,
    chain,
    sequences,
    fitness: { before: sum(before), after: fitness(checked) },
    rounds,
    annotated,
  };
}

function parseEdits(texts: Record<string, string>, { header, segmenter }: Plan): (RepairExpression | undefined)[] {
  const edited: (RepairExpression | undefined)[] = [];
  for (const [name, text] of Object.entries(texts)) {
    const field = segmenter.targets.findIndex((target) => target.name === name);
    if (field < 0) throw new InputError(`there is an expression for "${name}", but the schema has no such field`);
    try {
      edited[field] = parseExpression(text, header);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`the expression for "${name}", ${error.message}`) : error;
    }
  }
  return edited;
}

/** The cells of a field's own input column that its oracle accepts. Without an oracle nothing says that any is right. */
function originalFitness(rows: string[][], { originals, segmenter }: Plan, field: number, oracle: Find): number {
  const [column, target] = [originals[field], segmenter.targets[field]];
  if (column === undefined || !hasOracle(target)) return 0;
  return count(rows, (cells) => cells[column] !== "" && accepts([spell(readCell(cells[column]))], target, oracle));
}

function merge(parts: Checked[], fields: number): Checked {
  const total = (field: number, key: keyof FieldCounts): number => sum(parts.map(({ counts }) => counts[field][key]));
  return {
    rows: parts.flatMap((part) => part.rows),
    problems: parts.flatMap((part) => part.problems),
    annotated: parts.flatMap((part) => part.annotated),
    evidence: range(fields).map((field) => parts.flatMap(({ evidence }) => evidence[field])),
    counts: range(fields).map((field) => ({
      changed: total(field, "changed"),
      accepted: total(field, "accepted"),
      dueBefore: total(field, "dueBefore"),
      wrongBefore: total(field, "wrongBefore"),
    })),
  };
}
