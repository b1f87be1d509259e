import type { Rule } from "../../wrapper/model.ts";
import type { Setting } from "../../wrapper/site.ts";

/** A rule that is worth trying, and the labels that led to it. */
export interface Lead {
  rule: Rule;
  list?: boolean;
  labels?: Setting["labels"];
  traits?: Setting["traits"];
}

/** What a search of the pages is after. */
export interface Quest {
  /** Whether a label, a class or a key may name something wanted. */
  heeds: (label: string) => boolean;
  /** Tests of whether a text, by itself, may hold something wanted. */
  signs: ((text: string) => boolean)[];
  /** The value types to cut out of longer texts. */
  types: string[];
  /** RE2 patterns that may cut a wanted value out of these texts. */
  patterns: (texts: string[]) => string[];
  /** Whether a user asked. The search then goes through all of a page, and tries what has no label. */
  thorough: boolean;
}
