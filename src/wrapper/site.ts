// What a wrapper gives on a site's pages. A table given to `fuse` takes the same form.
import type { Label, RecordOrigin } from "../core/records.ts";
import type { Locale, Reading } from "../values/conventions.ts";
import type { Rule } from "./model.ts";

/** What one rule extracts. */
export interface Column {
  /** One per record, spelled as on the page; "" where there is none. A list is held as `joinList` gives it. */
  values: string[];
  /** Best first. */
  labels: Label[];
  /** Absent for a table given to `fuse`. */
  rule?: Rule;
}

export interface Field extends Column {
  /** Unique in its site. */
  name: string;
  list: boolean;
  /** The value type that a schema asks for. Its values are then read as that. */
  type?: string;
  /** From the wrapper that gave it. */
  reading?: Reading;
  /** Other rules for the same place in the page, for refinement to choose from. */
  rivals?: Column[];
}

export interface Site {
  name: string;
  records: RecordOrigin[];
  /** The most useful first. */
  fields: Field[];
  locale?: Locale;
}

/** What one of a wrapper's child lists found. */
export interface ChildTable {
  site: string;
  name: string;
  fields: string[];
  pages: { page: string; records: string[][] }[];
}
