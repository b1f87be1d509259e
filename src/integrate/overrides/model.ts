// The overrides file: a user's decisions, by names that survive a rerun with more pages.

export const OVERRIDES_VERSION = 2;

/** A column of `sites/SITE.csv`. */
export interface FieldName {
  site: string;
  field: string;
}

/** A column of `entities.csv`, or whichever attribute holds this field. The second outlives a change of labels. */
export type AttributeName = string | FieldName;

/** A record by its `_page` and `_record` (1 unless given), or by what its site's fields say. */
export type RecordName =
  { site: string; page: string; record?: number } | { site: string; where: Record<string, string> };

export interface Overrides {
  /** Version 2 added `map`. */
  version: 1 | typeof OVERRIDES_VERSION;
  /** Takes these fields out of their attributes, and makes one new attribute of them. */
  split?: { fields: FieldName[]; name?: string }[];
  /** Makes one attribute of several. A field that is in no attribute may be named too. */
  merge?: { attributes: AttributeName[]; name?: string }[];
  drop?: AttributeName[];
  rename?: { attribute: AttributeName; to: string }[];
  /** Whether an attribute rightly differs from site to site. */
  perSite?: { attribute: AttributeName; differs: boolean }[];
  /** Puts one value in place of others, wherever a site says them. */
  map?: { attribute: AttributeName; from: string[]; to: string }[];
  /** The records of each entry are one entity. */
  link?: RecordName[][];
  /** No two records of an entry are one entity. */
  unlink?: RecordName[][];
  /** Sets a cell of the entity that holds this record. */
  pin?: { record: RecordName; attribute: AttributeName; value: string; unit?: string }[];
}
