import type { Monitor } from "../monitor.ts";

export interface Table {
  /** Distinct names. A column without one is `column1`, `column2` and so on, by its place. */
  header: string[];
  /** Each as wide as the header. */
  rows: string[][];
  /** The names of the columns whose cells are lists, as `joinList` gives them. */
  lists?: string[];
}

export interface TableOptions extends Monitor {
  /** A WHATWG label, such as "windows-1252". UTF-8 by default; a byte order mark always wins. */
  encoding?: string;
  /** Found from the rows by default. */
  delimiter?: string;
  /** Counts from 1; 0 says that there is no header. Found from the rows by default. */
  headerRow?: number;
  /** A workbook's sheet, by name or by number. */
  sheet?: string;
}
