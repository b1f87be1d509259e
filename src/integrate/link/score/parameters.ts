// Everything that is learned from the records, without labels.
import { compareInTasks } from "../compare/tasks.ts";
import type { ComparisonVectors } from "../compare/vectors.ts";
import type { LinkParameters } from "../model.ts";
import { type Pairs, pairsAt } from "../records.ts";
import type { Scene } from "../scene.ts";
import { findDependencies } from "./dependence.ts";
import { maximiseExpectation } from "./estimate.ts";
import { codeObjection, either, findSharedCodes, type Objection } from "./objections.ts";
import { type PairSample, sampleCandidates, sampleRelatives } from "./sample.ts";
import { countSiblings } from "./siblings.ts";

/** What linking within the sites leaves. */
export interface SiteThings {
  /** One record for each thing of each site. */
  things: Int32Array;
  /** Alike records of one site that are two things. */
  relatives: Pairs;
}

/** Fits the weights, and again if the links show a code to be an identifier that rules some of them out. */
export async function estimateParameters(
  scene: Scene,
  candidates: Pairs,
  own: SiteThings,
): Promise<{ parameters: LinkParameters; sample: ComparisonVectors }> {
  const { comparisons, records } = scene;
  const compare = async (sample: PairSample) => ({ ...sample, ...(await compareInTasks(scene, sample)) });
  const across = await compare(sampleCandidates(candidates, records));
  const within = await compare(sampleRelatives(own.relatives));
  const dependencies = findDependencies(comparisons, records, own.things);
  const estimate = (objection: Objection) =>
    maximiseExpectation(scene, {
      candidates,
      across,
      within,
      dependencies,
      ruledOut: ruledOut(scene, across, objected(across, objection)),
    });
  const identifiers = scene.identifiers.objection;
  const first = await estimate(identifiers);
  const sharedCodes = findSharedCodes(comparisons, records, pairsAt(across, first.likely));
  const codes = codeObjection(comparisons, records, sharedCodes);
  const { weights, overlaps, likely } = first.likely.some((pair) => codes(across.a[pair], across.b[pair]))
    ? await estimate(either(identifiers, codes))
    : first;
  const siblings = countSiblings(scene, across, likely, own.relatives);
  return { parameters: { weights, overlaps, siblings, sharedCodes }, sample: across };
}

/** By pair: 1 if there is an objection to it. */
export function objected({ a, b }: Pairs, objection: Objection): Uint8Array {
  const found = new Uint8Array(a.length);
  for (let pair = 0; pair < a.length; pair++) if (objection(a[pair], b[pair])) found[pair] = 1;
  return found;
}

/** By pair: 1 if something other than the weights keeps its records apart. */
export function ruledOut({ groups }: Scene, { a, b }: Pairs, objections: Uint8Array): Uint8Array {
  const out = objections.slice();
  for (let pair = 0; pair < a.length; pair++) if (groups.keptApart(a[pair], b[pair])) out[pair] = 1;
  return out;
}
