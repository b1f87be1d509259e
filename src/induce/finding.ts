import { share } from "../collections.ts";
import type { Label } from "../model.ts";
import type { NodeId } from "../page/page.ts";
import type { Rule } from "../wrapper/model.ts";
import type { Kind } from "./candidates.ts";
import type { Proposal } from "./draft.ts";
import type { Place } from "./place.ts";

/** A field in the making. */
export interface Finding {
  kind: Kind;
  rule: Rule;
  list: boolean;
  /** By page. */
  values: string[];
  /** By page: the first node read, or `NONE`. */
  nodes: NodeId[];
  /** Best first. */
  labels: Label[];
  /** How the page introduces it: with a label set off as one, with other template text, or not at all. */
  introduced?: "explicitly" | "implicitly";
  place?: Place;
  /** An aside, or a part of a text that is also kept whole. */
  minor?: boolean;
  rivals?: Proposal[];
}

export function coverage({ values }: Pick<Finding, "values">): number {
  return share(values, Boolean);
}
