import { range, share, spread } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import type { Features } from "../../../core/scorer.ts";
import { lineage, type Outline } from "../../../html/outline.ts";
import { NONE, type NodeId, type Page } from "../../../html/page.ts";
import type { Rule } from "../../../wrapper/model.ts";
import type { Proposal } from "../../draft.ts";
import type { Kind } from "../places/candidates.ts";
import type { Place } from "../places/place.ts";
import { PAGES_ASKED } from "../tuning.ts";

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
  /** The page says the same in another place. */
  repeated?: boolean;
  /** The evidence for `probability`. */
  features?: Features;
  /** That it is a fact about the page's entity. */
  probability?: number;
  /** It gets no column. */
  dropped?: true;
}

export function coverage({ values }: Pick<Finding, "values">): number {
  return share(values, Boolean);
}

export interface Sighting {
  /** The page's place in the sample. */
  at: number;
  page: Page;
  node: NodeId;
}

/** Where a finding stands on a few of its pages, which is enough to tell what surrounds it. */
export function sightings({ nodes }: Pick<Finding, "nodes">, outlines: Outline[]): Sighting[] {
  const pages = range(nodes.length).filter((at) => nodes[at] !== NONE);
  return spread(pages, PAGES_ASKED).map((at) => ({ at, page: outlines[at].page, node: nodes[at] }));
}

/** On what share of its pages a finding lies closely within an element with this tag. */
export function shareWithin(finding: Pick<Finding, "nodes">, outlines: Outline[], tag: string): number {
  return share(sightings(finding, outlines), ({ page, node }) =>
    lineage(page, node, 4).some((outer) => page.tag(outer) === tag),
  );
}

/** Whether its pages have different values. One page cannot show that they do not. */
export function varies({ values }: Pick<Finding, "values">): boolean {
  return values.length === 1 || new Set(values.filter(Boolean)).size > 1;
}
