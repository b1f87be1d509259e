import type { Locale, Reading } from "../values/conventions.ts";

/** What is done to the texts that an XPath selects, in order. Texts that end up empty are dropped. */
export type Step =
  /** Reads the text as JSON (or a script that assigns JSON) and follows an RFC 6901 pointer; `*` is every item. */
  | { json: string }
  /** Keeps what follows the first occurrence; nothing if there is none. */
  | { after: string }
  /** Keeps what precedes the first occurrence; all of it if there is none. */
  | { before: string }
  /** Keeps the first group of an RE2 pattern's first match, or the whole match if it has no group. */
  | { pattern: string }
  | { split: string }
  /** Replaces each text by its entry, as a class name by the rating that it stands for. Any other text is dropped. */
  | { map: Record<string, string> }
  /** Keeps the first text alone, so that later steps cut the value that the earlier ones gave. */
  | { first: true }
  /** Keeps one half of a text that says the same twice, as an image's text and its caption do. */
  | { once: true }
  | { join: string }
  /** Resolves against the page's address. */
  | { url: true };

export interface Alternative {
  /** XPath 1.0, relative to the record where the wrapper has `records`. */
  xpath: string;
  /** Other rules, run where the XPath leads. Their cells, joined by `CELL_MARK`, are the text that the steps start from. */
  cells?: Pick<WrapperField, "rule" | "list">[];
  steps?: Step[];
}

export const CELL_MARK = "¦";

/** The first alternative that gives a value wins. */
export type Rule = Alternative[];

/** What healthy output looked like, for `extract` to compare with. */
export interface Health {
  /** How many independent records or pages it was measured on. */
  sample: number;
  /** The share of them with a value. */
  coverage: number;
  /** The words that stood before the values, where the rule does not look for them. */
  label?: string;
  type?: string;
  /** The shares of the usual shapes, such as "$9" or "9 cm". */
  shapes?: Record<string, number>;
  /** Where nine numbers in ten lay. */
  range?: [number, number];
  /** The shares of the usual values, if a few make up most. */
  common?: Record<string, number>;
}

/** The value that a user gave for one record. "" says that it has none. */
export interface FieldExample {
  page: string;
  record: number;
  value: string;
}

export interface WrapperField {
  name: string;
  /** A list keeps every text that its rule gives; any other field keeps the first. */
  list?: boolean;
  labels?: string[];
  rule: Rule;
  reading?: Reading;
  /** What the rule was taught by, and is healed by. */
  examples?: FieldExample[];
  health?: Health;
}

/** How the records of a page are found, and what each holds. */
export interface Extractor {
  /** XPath 1.0 for the first node of each record. Without it the page is the one record. */
  records?: string;
  fields: WrapperField[];
  /** Of the pages: how many gave records. */
  health?: Health;
}

/** A list inside a detail page, which becomes a child table. */
export interface ChildList extends Extractor {
  name: string;
  records: string;
}

export interface Wrapper extends Extractor {
  version: 1 | 2;
  site: string;
  locale?: Locale;
  /** Marks of the site's template, as XPaths. A page that shows too few of them is a stray. */
  template?: string[];
  lists?: ChildList[];
}
