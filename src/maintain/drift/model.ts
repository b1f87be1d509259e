import type { RecordOrigin } from "../../core/records.ts";
import type { Rule } from "../../wrapper/model.ts";

export type Cause =
  /** The pages give no records, or far fewer of them do. */
  | "template"
  | "empty"
  /** It holds the values of another field. */
  | "neighbour"
  /** Other words stand before its values. */
  | "label"
  | "shape";

export interface Symptom {
  /** A field's name, or "lists/NAME" for a child list. */
  field: string;
  cause: Cause;
  /** The cause as a sentence about the field: "is empty in 40 of 40 records; it was filled in 98%". */
  detail: string;
}

export interface Drift extends Symptom {
  site: string;
  /** "drifted" without `--heal`. With it, an "unplaced" field is left empty. */
  outcome: "drifted" | "healed" | "unplaced";
  before?: Rule;
  after?: Rule;
  /** Why the new rule is believed, or why none is. */
  evidence?: string;
  /** A value that the rule now gives. */
  example?: string;
}

export const DRIFT_FILE = "drift.json";

export interface DriftFile {
  version: 1;
  fields: Drift[];
}

export interface EarlierRecord extends RecordOrigin {
  entity: string;
}

/** A site's table in the earlier output folder. */
export interface EarlierSite {
  name: string;
  records: EarlierRecord[];
  /** By field name. */
  columns: Map<string, string[]>;
}
