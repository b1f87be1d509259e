// The plain data that the stages hand to each other, in the contract's words.
import type { Conventions } from "./values/conventions.ts";
import type { ValueType } from "./values/types.ts";
import type { Rule } from "./wrapper/model.ts";

/** Where a record was found. */
export interface RecordOrigin {
  page: string;
  /** Counts from 1 within the page. */
  record: number;
  url?: string;
  /** ISO 8601. */
  fetched?: string;
  /** From `--ids`: records with equal ids are one entity, and with different ids are not. */
  id?: string;
  /** The text of the link that led the crawler to the page: evidence for linkage, not proof. */
  anchor?: string;
}

/** Words near a field's values, or in its markup, that may say what it is. */
export interface Label {
  text: string;
  /** Text leaves between label and value. A hint from markup (a class name, a JSON key, a tag) counts as 2 or more. */
  distance: number;
}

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
  /** Other rules for the same place in the page, for refinement to choose from. */
  rivals?: Column[];
}

export interface Site {
  name: string;
  records: RecordOrigin[];
  /** The most useful first. */
  fields: Field[];
  /** Those of its locale, if the user gave one. */
  conventions?: Conventions;
}

/** A field, by its place in `sites` and in that site's `fields`. */
export interface FieldRef {
  site: number;
  field: number;
}

/** A record, by its place in `sites` and in that site's `records`. */
export interface RecordRef {
  site: number;
  row: number;
}

/** A value in its normal form. */
export interface Normal {
  value: string;
  /** The value does not read as its column's type ("Call us" among prices), and is spelled as on the page. */
  unread?: true;
  /** The attribute's unit, or an ISO code for money. */
  unit?: string;
}

export interface Member extends FieldRef {
  /** One per record of the site; undefined where the field is empty or says "N/A". */
  normals: (Normal | undefined)[];
}

export interface Attribute {
  name: string;
  /** Ranked, the best scoring 1. */
  labels: { text: string; score: number }[];
  type: ValueType;
  unit?: string;
  list: boolean;
  /** At most one a site. */
  members: Member[];
  cohesion: number;
}

export interface Entity {
  /** The `_entity` column. */
  id: string;
  records: RecordRef[];
}

export interface Link {
  a: RecordRef;
  b: RecordRef;
  /** The probability that both describe one thing. */
  score: number;
  evidence: string;
  /** False for a near miss, kept so that a user can review it. */
  accepted: boolean;
}

/** A filled cell of `entities.csv`. */
export interface Cell extends Normal {
  source: RecordRef;
  confidence: number;
  agree: number;
  disagree: number;
  /** Why this value won. */
  basis: "only" | "unanimous" | "accuracy" | "latest" | "typical" | "pinned";
}

export interface Fusion {
  /** By entity, then by attribute. */
  cells: (Cell | undefined)[][];
  /** By site; undefined where no other site says anything about its entities. */
  accuracy: (number | undefined)[];
  /** By attribute: whether it rightly differs from site to site, as a shop's price does. */
  perSite: boolean[];
}

/** Everything that `run`, `extract` and `fuse` find out. */
export interface Integration {
  /** With refined rules in place of weak ones. */
  sites: Site[];
  attributes: Attribute[];
  entities: Entity[];
  links: Link[];
  fusion: Fusion;
  warnings: string[];
}
