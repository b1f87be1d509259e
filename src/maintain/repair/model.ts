// What repair takes and gives. All of it is plain data.
import type { SchemaField } from "../../core/schema.ts";
import type { Span } from "../../values/recognise/model.ts";
import type { Step } from "../../wrapper/model.ts";

/** One way to get a field's value from a row. */
export interface Cut {
  /** The input columns that are read. Several are joined by `¦`. */
  columns: string[];
  /** As in a wrapper. */
  steps: Step[];
}

/** The first cut that gives a value wins. */
export type RepairExpression = Cut[];

/**
 * - `column`: an input column as it stands.
 * - `xpath`: within XPath's `substring-before` and `substring-after`.
 * - `pattern`: a regular expression over the template and the shape of values.
 * - `values`: a regular expression that lists values, and so misses those that it has not seen.
 * - `none`: nothing in the table looks like the field.
 */
export type ExpressionKind = "column" | "xpath" | "pattern" | "values" | "none";

/** Part of an input cell that belongs to a field. A value that was cut apart has one for each of its cells. */
export interface Annotation extends Span {
  column: number;
  /** Its place in the schema. */
  field: number;
  /** The recogniser's confidence; 0 where only the template shows what it is. */
  confidence: number;
  /** A recogniser's finding that disagrees with the likely sequences. */
  dropped?: true;
}

/** `from` and `to` are fields' places in the schema, or `ROW_EDGE`. */
export interface Transition {
  from: number;
  to: number;
  probability: number;
}

/** The state before a row's first annotation and after its last. */
export const ROW_EDGE = -1;

export interface Sequence {
  fields: number[];
  probability: number;
  /** The share of the annotated rows that agree with it and with no likelier one. */
  coverage: number;
}

export type ProblemKind = "missing" | "unmatched" | "crossing" | "differs" | "invalid";

/** A cell that could not be repaired. `missing` is no error: the row has no such value. */
export interface Problem {
  /** Counts from 0. */
  row: number;
  field: number;
  kind: ProblemKind;
  reason: string;
}

export interface FieldRepair extends SchemaField {
  /** As `parseExpression` reads it. */
  expression: string;
  kind: ExpressionKind;
  /** The estimated share of wrong cells, among those that have a value or should have one. */
  errorRate: number;
  /** The share in which the input column that serves the field best is not the row's value. No expression changes it. */
  errorRateBefore: number;
  /** What says that these are the field's values. With `position` alone, two such fields may be exchanged. */
  evidence: "recogniser" | "label" | "position" | "none";
  filled: number;
  /** Filled cells that no input cell held as they are. */
  changed: number;
  failed: number;
}

/** The input columns that pass through unread, and the name that each has in the result. */
export type KeptColumns = ReadonlyMap<string, string>;

export interface Repair {
  fields: FieldRepair[];
  /** A row per input row, and a cell per field. */
  rows: string[][];
  /** By row, then by field. */
  problems: Problem[];
  chain: Transition[];
  sequences: Sequence[];
  /** The values that the recognisers accept: in the best input columns, and in the result. */
  fitness: { before: number; after: number };
  rounds: number;
  /** For the first `annotatedRows` rows: the cells as they were read, and the annotations whose offsets count in them. */
  annotated: { cells: string[]; annotations: Annotation[] }[];
}
