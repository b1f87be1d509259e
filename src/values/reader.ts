import type { Locale, Reading } from "./conventions.ts";
import type { Normal } from "./normal.ts";
import type { Conventions } from "./read/spelling.ts";

/** What is known of a column besides its values. Its reading is firm, but values win where they leave no doubt. */
export interface ColumnHints extends Reading {
  /** Best first. "Weight (kg)" gives a unit, "Runtime" makes 90m minutes, "Version" keeps 1.10 text. */
  labels?: readonly string[];
  /** Its cells are lists, as `joinList` gives them. */
  list?: boolean;
  /** Its values are data and not display, so a bare number has a decimal point in any language. */
  embedded?: boolean;
  /** What the site's other columns show. */
  site?: Conventions;
  locale?: Locale;
}

/** Something that a column's values and the firm hints leave open. Other sites may still answer it. */
export interface Ambiguity {
  /** The ways to read the column. The first is the one taken. */
  options: Reading[];
  /** Where nothing at all speaks for the first: what a value may be, and how to settle it. */
  doubt?: string;
}

/** One way to read a column's values. */
export interface Reader {
  /** The unit of its normal forms. */
  unit?: string;
  /** Nothing for a value of another type. One of the type that would lose meaning is `unread`. */
  read: (text: string) => Normal | undefined;
  /** What it goes by. */
  reading?: Reading;
  ambiguities?: Ambiguity[];
}
