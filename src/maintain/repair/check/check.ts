// Applies the expressions to rows, and judges each cell by what the analysis finds in its row.

import type { SchemaField } from "../../../core/schema.ts";
import { splitList } from "../../../core/text.ts";
import type { Find } from "../../../values/recognise/model.ts";
import { isPartOfNumber } from "../analyse/qualifiers.ts";
import { isClosed, type TargetField } from "../analyse/scores.ts";
import { readRow, type Segmenter } from "../analyse/segmenter.ts";
import { confidenceIn } from "../annotate/annotate.ts";
import { abridge, type FieldSpan, placeOf, readCell, spell, type TokenRow, textOf } from "../annotate/row.ts";
import { cellOf, compileExpression } from "../expression.ts";
import type { Problem, Repair, RepairExpression } from "../model.ts";
import { annotationsOf } from "./annotations.ts";
import { type CellEvidence, evidenceOn } from "./evidence.ts";

/** A thread can be sent it. */
export interface RowBatch {
  header: string[];
  segmenter: Segmenter;
  expressions: RepairExpression[];
  /** For each field, the input column that serves it best as it stands. */
  originals?: (number | undefined)[];
  /** The fields whose expressions are the user's. */
  edited: number[];
  rows: string[][];
  /** The first row's place in the table. */
  offset: number;
  /** Annotations are kept for the table's rows before this one. */
  annotatedRows: number;
  /** Evidence is gathered on one row in so many. */
  judgedEvery: number;
}

export interface Checked extends Pick<Repair, "rows" | "problems" | "annotated"> {
  counts: FieldCounts[];
  /** By field, for each judged row. */
  evidence: CellEvidence[][];
}

export interface FieldCounts {
  /** Cells that no input cell held as they are, and cells that the field's oracle accepts. */
  changed: number;
  accepted: number;
  /** Of the input alone: the rows where the field or its column has a value, and those where the two differ. */
  dueBefore: number;
  wrongBefore: number;
}

export function checkBatch(batch: RowBatch, oracles: Find[]): Checked {
  const { header, segmenter, expressions, originals = [], edited, rows, offset, annotatedRows, judgedEvery } = batch;
  const { targets } = segmenter;
  const extractors = expressions.map((expression) => compileExpression(expression, header));
  const counts = targets.map(() => ({ changed: 0, accepted: 0, dueBefore: 0, wrongBefore: 0 }));
  const checked: Checked = { rows: [], problems: [], annotated: [], counts, evidence: targets.map(() => []) };
  for (const [index, input] of rows.entries()) {
    const cells = input.map(readCell);
    const read = readRow(cells, segmenter, oracles);
    const { row, values } = read;
    const repaired = targets.map((target, field) => {
      const own = values.find((value) => value.field === field);
      const expected = own ? spell(textOf(row, own)) : "";
      const given = extractors[field](cells).slice(0, target.multiple ? undefined : 1);
      const uniform = edited.includes(field) ? undefined : segmenter.uniform[row.layout ?? 0][field];
      const isMaimed = uniform && given.length === 1 && isPartOfNumber(given[0], expected, uniform);
      const items = isMaimed ? [expected] : given;
      const accepted = accepts(items, target, oracles[field]);
      const problem = isMaimed ? maimed(given[0]) : judge({ row, values, targets, field, items, accepted });
      if (problem) checked.problems.push({ row: offset + index, field, ...problem });
      if ((offset + index) % judgedEvery === 0) {
        const isDisputed =
          !isMaimed && problem !== undefined && problem.kind !== "missing" && problem.kind !== "invalid";
        const place = isDisputed ? placeOf(row, items, own) : own;
        checked.evidence[field].push(
          evidenceOn(read, segmenter, { field, place, isEmpty: items.length === 0, isDisputed }),
        );
      }
      const before = spell(cells[originals[field] ?? -1] ?? "");
      const cell = asInInput(items, target, input[originals[field] ?? -1]);
      if (cell !== "" && !cells.includes(cell) && !input.includes(cell)) counts[field].changed++;
      if (accepted) counts[field].accepted++;
      if (before !== "" || own) counts[field].dueBefore++;
      if (!isSame(before, expected)) counts[field].wrongBefore++;
      return cell;
    });
    checked.rows.push(repaired);
    if (offset + index < annotatedRows)
      checked.annotated.push({ cells, annotations: annotationsOf(row, values, cells, segmenter) });
  }
  return checked;
}

/** A rare sign or magnitude is not worth a cut of its own, but no cell may become another number. */
function maimed(given: string): Pick<Problem, "kind" | "reason"> {
  return {
    kind: "differs",
    reason: `the expression gives ${quoted(given)}, another number, so the cell has the row's`,
  };
}

/** A cell that is the value already keeps its paragraphs, and a list its escapes. */
function asInInput(items: string[], { multiple }: TargetField, input = ""): string {
  const isTidy = !/^\s|\s$|[^\S\r\n]\s|\s[^\S\r\n]/.test(input);
  return isTidy && items.join(" | ") === spell(input) && (!multiple || items.length === splitList(input).length)
    ? input
    : cellOf(items, multiple);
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
