import type { ColumnEvidence } from "./read/evidence.ts";
import type { Reader } from "./reader.ts";
import type { Find } from "./recognise/model.ts";

/** What the normal forms of a column are, as `schema.json` says it. Every value type is written as one of these. */
export const COLUMN_TYPES = [
  "text",
  "integer",
  "decimal",
  "date",
  "time",
  "length",
  "weight",
  "money",
  "percent",
  "url",
] as const;

export type ColumnType = (typeof COLUMN_TYPES)[number];

/** Whether normal forms of this type are numbers. */
export function isNumeric(type: ColumnType): boolean {
  return type !== "text" && type !== "url" && type !== "date" && type !== "time";
}

/** All that is known of one type of value. A new type is a file in types/, named in registry.ts. */
export interface ValueType {
  /** As a schema spells it. */
  name: string;
  /** Text, unless it says otherwise. A `decimal` column without fractions is `integer`. */
  writtenAs?: ColumnType;
  /** The name of a column that has nothing else to go by. By default, `name`. */
  called?: string;
  /** Words of the labels that announce it, with spaces between them. */
  labels?: string;
  /** Finds its values inside a text, without any library. */
  find?: Find;
  /** A better `find`, whose library is loaded only when a schema or a repair asks for the type. */
  load?: () => Promise<Find>;
  /** How learning cuts it out of a field that no label explains. */
  spot?: Spotting;
  /** What a whole value looks like, where that alone says what it is. */
  looks?: RegExp;
  /** A reader of a column's normal forms, if the evidence speaks for this type. Without one, values stay as spelled. */
  read?: (column: ColumnEvidence) => Reader | undefined;
  /** How far apart two normal forms are, from 0 (the same) to 1 (nothing in common). */
  compare?: (a: string, b: string) => number;
  /** The key of the one thing that a value names wherever it stands; none for a misprint. */
  identify?: (text: string) => string | undefined;
}

export interface Spotting {
  /** A quick test that most other texts fail, or else the types that must have been found beside it. */
  gate: RegExp | readonly string[];
  /** The confidence from which a mention is sure. */
  least: number;
  /** RE2 patterns that a rule may use. The one that agrees with `find` most often is taken. */
  patterns: readonly string[];
}
