// Everything that is learned from the records, without labels.
import { range } from "../../../core/collections.ts";
import { type ComparisonVectors, comparePairs } from "../compare/vectors.ts";
import type { LinkParameters } from "../model.ts";
import { type Pairs, pairsAt } from "../records.ts";
import type { Scene } from "../scene.ts";
import { LIKELY } from "../tuning.ts";
import { findDependencies } from "./dependence.ts";
import { maximiseExpectation } from "./estimate.ts";
import { codeObjection, findSharedCodes, identifierObjection, type Objection } from "./objections.ts";
import { countSiblings } from "./siblings.ts";

/** What linking within the sites leaves. */
export interface SiteThings {
  /** One record for each thing of each site. */
  things: number[];
  /** Alike records of one site that are two things. */
  relatives: Pairs;
}

/** Fits the weights, and again if the links show a code to be an identifier that rules some of them out. */
export function estimateParameters(scene: Scene, across: ComparisonVectors, own: SiteThings): LinkParameters {
  const { comparisons, records } = scene;
  const within = comparePairs(comparisons, own.relatives);
  const dependencies = findDependencies(comparisons, records, own.things);
  const estimate = (objection: Objection) => {
    const training = { across, within, dependencies, ruledOut: ruledOut(scene, across, objection) };
    const { scores, ...fitted } = maximiseExpectation(comparisons, records, training);
    return { ...fitted, likely: range(scores.length).filter((pair) => scores[pair] > LIKELY) };
  };
  const identifiers = identifierObjection(comparisons);
  const first = estimate(identifiers);
  const sharedCodes = findSharedCodes(comparisons, records, pairsAt(across, first.likely));
  const codes = codeObjection(comparisons, records, sharedCodes);
  const { weights, overlaps, likely } = first.likely.some((pair) => codes(across.a[pair], across.b[pair]))
    ? estimate((a, b) => identifiers(a, b) ?? codes(a, b))
    : first;
  return { weights, overlaps, siblings: countSiblings(scene, across, likely, own.relatives), sharedCodes };
}

export function ruledOut({ groups }: Scene, { a, b }: Pairs, objection: Objection): boolean[] {
  return a.map((record, pair) => (groups.keptApart(record, b[pair]) ?? objection(record, b[pair])) !== undefined);
}
