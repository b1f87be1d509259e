// A rule for the value that a user points at.
import { count, maxBy } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { contains, leafCount, outline } from "../../html/outline.ts";
import type { NodeId, Page } from "../../html/page.ts";
import type { Proposal } from "../draft.ts";
import { candidatesAt } from "./places/candidates.ts";
import { findPlaces } from "./places/paths.ts";
import { select } from "./places/select.ts";
import { Landmarks } from "./template/landmarks.ts";
import { markTemplate } from "./template/template.ts";
import { findWanted } from "./template/wanted.ts";

/** The sturdiest rule that reads `node` of `pages[at]`, a text node or an image, and its like on the other pages. */
export function ruleForNode(pages: Page[], at: number, node: NodeId): Proposal & { list: boolean } {
  const outlines = pages.map(outline);
  markTemplate(outlines);
  const page = pages[at];
  // The user knows better than we do what is data and what is in a list of other things.
  const picked = outlines[at].leaves.find((leaf) => contains(page, leaf.node, node));
  for (const { leaves, slots } of picked && picked.role !== "prefixed" ? outlines : []) {
    const twin = leaves.find(
      (leaf) => leaf.text === picked?.text && slots[leaf.node] === outlines[at].slots[picked.node],
    );
    if (twin) Object.assign(twin, { role: "data", label: undefined });
  }
  const landmarks = new Landmarks(outlines);
  const wanted = findWanted(outlines, landmarks);
  const candidates = (["labels", "ids"] as const)
    .flatMap((scheme) => findPlaces(outlines, wanted, landmarks, scheme))
    .filter((place) => (place.all[at] ?? [place.nodes[at]]).some((one) => one >= 0 && contains(page, one, node)))
    .flatMap((place) => candidatesAt(place, outlines))
    .filter(({ nodes, attribute }) =>
      nodes[at].some((one) => (attribute ? one === node : picked && contains(page, one, node))),
    );
  const findings = select(candidates, outlines);
  const best = maxBy(
    findings,
    ({ values, nodes }) => count(values, Boolean) - leafCount(outlines[at], nodes[at]) / 100,
  );
  if (!best) throw new InputError("no rule finds this value on the site's other pages");
  return { rule: best.rule, labels: best.labels, list: best.list };
}
