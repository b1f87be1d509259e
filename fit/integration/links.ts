import type { Features } from "../../src/core/scorer.ts";
import { findAttributes } from "../../src/integrate/integrate.ts";
import { linkRecords } from "../../src/integrate/link/link.ts";
import type { LinkDecision } from "../../src/integrate/link/scene.ts";
import type { LabelledObservation } from "../decision.ts";
import { type SiteCase, siteCases } from "./cases.ts";

export const LINKED_SETS = [
  "linkage",
  "linkage-many",
  "fusion",
  "fusion-lists",
  "asked",
  "basketball",
  "books",
  "countries",
];

/** Each pair on which linkage made the decision, labelled by whether it is a match. A case counts as `most` at most. */
export function observeLinks(
  decision: LinkDecision,
  { domain, sites, answerFor }: SiteCase,
  most: number,
): LabelledObservation[] {
  const seen: { features: Features; label: boolean }[] = [];
  const { sites: refined, attributes } = findAttributes(sites);
  linkRecords(refined, attributes, {
    observe(made, a, b, features) {
      const [left, right] = [answerFor(a)?.entity, answerFor(b)?.entity];
      if (made === decision && left && right) seen.push({ features, label: left === right });
    },
  });
  return seen.map((one) => ({ ...one, domain, weight: Math.min(1, most / seen.length) }));
}

export async function observeRealLinks(decision: LinkDecision, most: number): Promise<LabelledObservation[]> {
  const observed: LabelledObservation[][] = [];
  for await (const real of siteCases(LINKED_SETS)) observed.push(observeLinks(decision, real, most));
  return observed.flat();
}
