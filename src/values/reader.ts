import type { Conventions } from "./conventions.ts";
import type { Normal } from "./normal.ts";
import type { ColumnType } from "./types.ts";

/** What is known of a column besides its values. The values win where they leave no doubt. */
export interface ColumnHints extends Conventions {
  /** Best first. "Weight (kg)" gives a unit, "Height" makes 6-7 feet and inches, "ISBN" keeps digits text. */
  labels?: readonly string[];
  /** A list is text, or URLs. */
  list?: boolean;
  /** The type to expect, as the other sites give it. */
  type?: ColumnType;
  /** For lengths, "cm" or "km": the unit to convert to. */
  unit?: string;
  /** The unit or currency of values that name none. */
  bareUnit?: string;
}

/** One way to read a column's values. */
export interface Reader {
  type: ColumnType;
  unit?: string;
  read: (text: string) => Normal | undefined;
}
