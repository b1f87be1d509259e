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

/** A page that was set aside. */
export interface Stray {
  site: string;
  page: string;
  reason: string;
  /** What sort of page it is, such as "blog". A page that was not read has none. */
  kind?: string;
}

/** A field that a person should check: a row of `doubts.csv`. */
export interface Doubt {
  site: string;
  attribute: string;
  /** What is unsure, and how to settle it. */
  reason: string;
  /** The page to look at. */
  page?: string;
  record?: number;
  /** The values that it may be on that page, the likeliest first. */
  candidates?: string[];
  /** The probability that the field is wrong. The worst doubts come first. */
  risk: number;
}
