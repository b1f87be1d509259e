// The plain data that matching, linkage and fusion hand to each other, in the contract's words.
import type { Doubt } from "../core/records.ts";
import type { Reading } from "../values/conventions.ts";
import type { Normal } from "../values/normal.ts";
import type { ColumnType } from "../values/types.ts";
import type { Site } from "../wrapper/site.ts";
import type { CellColumn } from "./fuse/cells.ts";
import type { FusionModel } from "./fuse/estimates.ts";
import type { LinkageModel } from "./link/model.ts";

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

export interface Member extends FieldRef {
  /** One per record of the site; undefined where the field is empty or says "N/A". */
  normals: (Normal | undefined)[];
  /** How they were read. */
  reading?: Reading;
  /** Why some keep their spelling, each with a row that shows it. */
  unsettled?: { row: number; reason: string }[];
}

export interface Attribute {
  name: string;
  /** Ranked, the best scoring 1. */
  labels: { text: string; score: number }[];
  type: ColumnType;
  unit?: string;
  /** What its amounts of money are for, such as "month". */
  per?: string;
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

export interface Fusion {
  /** By attribute. */
  cells: CellColumn[];
  /** By site; undefined where no other site says anything about its entities. */
  accuracy: (number | undefined)[];
  /** By attribute: whether it rightly differs from site to site, as a shop's price does. */
  perSite: boolean[];
  model: FusionModel;
}

/** Everything that `run`, `extract` and `fuse` find out. */
export interface Integration {
  /** With refined rules in place of weak ones. */
  sites: Site[];
  attributes: Attribute[];
  entities: Entity[];
  links: Iterable<Link>;
  linkModel: LinkageModel;
  /** The fields that are in no attribute because no other site has them. */
  unsharedFields: number;
  fusion: Fusion;
  /** Of learning and matching, until `withDoubts` adds those of the table. */
  doubts: Doubt[];
  warnings: string[];
}
