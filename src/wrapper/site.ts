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
  /** The name of the vocabulary's concept that it was judged to be. */
  concept?: string;
}

/** Where a word that may name a value stands. `lent` is the label of another place that holds the same values. */
export type LabelChannel = "shown" | "declared" | "markup" | "around" | "lent";

/** What the pages say of a column, besides its values: the evidence for which concept it is. */
export interface Setting {
  source: "text" | "attribute" | "title" | "meta" | "linked-data" | "state";
  labels: { text: string; channel: LabelChannel }[];
  /** By name, each from 0 to 1: how near the heading it is, whether it is struck out, and so on. */
  traits: Record<string, number | undefined>;
}

/** One way to fill a column. */
export interface ColumnCandidate extends Column {
  list: boolean;
  setting: Setting;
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
  /** That it is a fact about the entity, where it was learned from detail pages. */
  probability?: number;
  setting?: Setting;
}

export interface Site {
  name: string;
  records: RecordOrigin[];
  /** The most useful first. */
  fields: Field[];
  /** Candidates that are no field, but may serve a column that a schema asks for or that other sites have. */
  spares?: ColumnCandidate[];
  locale?: Locale;
}

/** What one of a wrapper's child lists found. */
export interface ChildTable {
  site: string;
  name: string;
  fields: string[];
  pages: { page: string; records: string[][] }[];
}
