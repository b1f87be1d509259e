/** What a file that has types says of a column: it holds numbers, or durations that start with hours or minutes. */
export type StoredAs = "number" | "hours" | "minutes";

/** Rows of text under a header: what is read from a file or a database, repaired, or shown. */
export interface Table {
  /** Distinct names. A column without one is `column1`, `column2` and so on, by its place. */
  header: string[];
  /** Each as wide as the header. An empty cell is "". */
  rows: string[][];
  /** The names of the columns whose cells are lists, as `joinList` gives them. */
  lists?: string[];
  /** For each column, where the spelling alone might leave it open, as in 1.234 or 3:45. */
  stored?: (StoredAs | undefined)[];
  /** For each column, what else it is called, such as the labels on the page. */
  labels?: string[][];
}
