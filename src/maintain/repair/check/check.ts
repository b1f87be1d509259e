// Applies the expressions to rows, and judges each cell by what the analysis finds in its row.

import type { SchemaField } from "../../../core/schema.ts";
import type { Find } from "../../../values/recognise/model.ts";
import { once } from "../../../wrapper/steps.ts";
import { readRow, type Segmenter } from "../analyse/analyse.ts";
import { settle } from "../analyse/chain.ts";
import { isClosed, type TargetField } from "../analyse/scores.ts";
import { confidenceIn } from "../annotate/annotate.ts";
import { abridge, type FieldSpan, overlap, readCell, spell, type TokenRow, textOf } from "../annotate/row.ts";
import { cellOf, compileExpression } from "../expression.ts";
import type { Annotation, Problem, Repair, RepairExpression } from "../model.ts";
import { SURE } from "../tuning.ts";

/** A thread can be sent it. */
export interface RowBatch {
  header: string[];
  segmenter: Segmenter;
  expressions: RepairExpression[];
  rows: string[][];
  /** The first row's place in the table. */
  offset: number;
  /** Annotations are kept for the table's rows before this one. */
  annotatedRows: number;
}

export interface Checked extends Pick<Repair, "rows" | "problems" | "annotated"> {
  /** For each field, the cells that were changed, and those that its oracle accepts. */
  changed: number[];
  accepted: number[];
}

export function checkBatch(
  { header, segmenter, expressions, rows, offset, annotatedRows }: RowBatch,
  oracles: Find[],
): Checked {
  const { targets } = segmenter;
  const extractors = expressions.map((expression) => compileExpression(expression, header));
  const checked: Checked = {
    rows: [],
    problems: [],
    annotated: [],
    changed: targets.map(() => 0),
    accepted: targets.map(() => 0),
  };
  for (const [index, input] of rows.entries()) {
    const cells = input.map(readCell);
    const { row, values } = readRow(cells, segmenter, oracles);
    const repaired = targets.map((target, field) => {
      const items = extractors[field](cells).slice(0, target.multiple ? undefined : 1);
      const cell = cellOf(items, target.multiple);
      const accepted = accepts(items, target, oracles[field]);
      const problem = judge({ row, values, targets, field, items, accepted });
      if (problem) checked.problems.push({ row: offset + index, field, ...problem });
      if (cell !== "" && !cells.includes(cell)) checked.changed[field]++;
      if (accepted) checked.accepted[field]++;
      return cell;
    });
    checked.rows.push(repaired);
    if (offset + index < annotatedRows)
      checked.annotated.push({ cells, annotations: annotationsOf(row, values, cells, segmenter) });
  }
  return checked;
}

/** The paper's oracle. A text field with neither examples nor pattern has none, and takes any text. */
export function accepts(items: string[], target: TargetField, oracle: Find): boolean {
  if (!hasOracle(target)) return items.length > 0;
  return items.some((item) => abridge(item) === item && confidenceIn(item, oracle) > 0);
}

export function hasOracle({ type, examples = [], pattern }: SchemaField): boolean {
  return type !== "text" || examples.length > 0 || pattern !== undefined;
}

interface Case {
  row: TokenRow;
  values: FieldSpan[];
  targets: TargetField[];
  field: number;
  items: string[];
  accepted: boolean;
}

function judge({ row, values, targets, field, items, accepted }: Case): Pick<Problem, "kind" | "reason"> | undefined {
  const target = targets[field];
  const own = values.find((value) => value.field === field);
  const expected = own ? spell(textOf(row, own)) : "";
  if (items.length === 0) {
    if (!own) return { kind: "missing", reason: `nothing in the row looks like its ${target.name}` };
    return { kind: "unmatched", reason: `the row holds ${quoted(expected)}, but the expression does not match it` };
  }
  const given = spell(items.join(" "));
  if (own && isSame(given, expected, target.multiple)) {
    if (accepted || own.confidence > 0 || !isClosed(target)) return undefined;
    const rule =
      target.pattern === undefined ? `is not recognised as ${target.type}` : "does not match the field's pattern";
    return { kind: "invalid", reason: `${quoted(given)} ${rule}` };
  }
  const crossed = values.find((value) => value !== own && holdsWords(given, spell(textOf(row, value))));
  if (crossed) {
    const other = `${quoted(spell(textOf(row, crossed)))}, which is the row's ${targets[crossed.field].name}`;
    return { kind: "crossing", reason: `the expression crosses ${other}` };
  }
  const truth = own
    ? `the row's ${target.name} seems to be ${quoted(expected)}`
    : `the row seems to have no ${target.name}`;
  return { kind: "differs", reason: `the expression gives ${quoted(given)}, but ${truth}` };
}

/** The analysis saw a list with its separators, and a long value without its middle. */
function isSame(given: string, expected: string, multiple = false): boolean {
  const bare = (text: string): string => (multiple ? text.replace(/\b(?:and|und|et|y)\b|[^\p{L}\p{N}]/gu, "") : text);
  const [head, tail] = [expected.split("…")[0].trim(), expected.slice(expected.lastIndexOf("…") + 1).trim()];
  if (head !== expected) return bare(given).startsWith(bare(head)) && bare(given).endsWith(bare(tail));
  return bare(given) === bare(expected);
}

function holdsWords(text: string, part: string): boolean {
  const spaced = (some: string): string => ` ${some.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  return spaced(text).includes(spaced(part));
}

function quoted(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 79)}…` : text}"`;
}

/** The row's values, and the sure findings that disagree with them, as offsets in the input's cells. */
function annotationsOf(
  row: TokenRow,
  values: FieldSpan[],
  cells: string[],
  { columns, doubled }: Segmenter,
): Annotation[] {
  const dropped = settle(row.findings).filter(
    (finding) =>
      finding.confidence > SURE && !values.some((value) => value.field === finding.field && overlap(value, finding)),
  );
  return [...values, ...dropped].flatMap((finding) => {
    const [start, end] = [row.tokens[finding.from].start, row.tokens[finding.to - 1].end];
    let offset = 0;
    return row.cells.flatMap((text, cell) => {
      const [from, to] = [Math.max(0, start - offset), Math.min(text.length, end - offset)];
      offset += text.length + 1;
      const whole = cells[columns[cell]];
      const hidden = (doubled[columns[cell]] ? once(whole) : whole).length - text.length;
      const unabridged = (at: number): number => (at > text.length / 2 ? at + hidden : at);
      const { field, confidence } = finding;
      const annotation = { column: columns[cell], start: unabridged(from), end: unabridged(to), field, confidence };
      return from >= to ? [] : [dropped.includes(finding) ? { ...annotation, dropped: true as const } : annotation];
    });
  });
}
