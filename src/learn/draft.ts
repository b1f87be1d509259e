import type { Locale } from "../values/conventions.ts";
import type { ChildList, Rule } from "../wrapper/model.ts";
import type { Column, ColumnCandidate, Field } from "../wrapper/site.ts";

/** A rule and what the page says about it. */
export interface Proposal extends Pick<Column, "labels"> {
  rule: Rule;
}

export interface DraftField extends Proposal, Pick<Field, "name" | "list" | "reading" | "setting" | "probability"> {
  /** Other rules for the same place in the page, for refinement to choose from. */
  rivals?: Proposal[];
  /** The label that stands before its values, where the rule does not look for it. */
  beside?: string;
}

/** A wrapper as one site's pages alone suggest it, before the other sites have had their say. */
export interface Draft {
  records?: string;
  /** The most useful first. */
  fields: DraftField[];
  /** Rules that are no field, but may serve a column that a schema asks for or that other sites have. */
  spares?: (Proposal & Pick<ColumnCandidate, "list" | "setting">)[];
  template?: string[];
  locale?: Locale;
  lists?: ChildList[];
}

export interface LearnOptions {
  /** Whether a page holds one record or many. By default the pages decide. */
  records?: "one" | "many";
  /** "absolute" starts from root-to-leaf paths, as the Flint paper does, and leaves anchoring to refinement. */
  rules?: "anchored" | "absolute";
}
