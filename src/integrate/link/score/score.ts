// Scores candidates by a model's parameters. Nothing is learned here, so a few records are judged as many were.

import type { Features } from "../../../core/scorer.ts";
import { placesWhere } from "../columns.ts";
import { type ComparisonVectors, EQUAL } from "../compare/vectors.ts";
import type { LinkageModel, LinkParameters } from "../model.ts";
import { joinPairs, type Pairs, pairsAt } from "../records.ts";
import type { Scene } from "../scene.ts";
import { MOST_COMPLEMENT, NEAR_MISS, PASSES } from "../tuning.ts";
import { likelihoods } from "./likelihoods.ts";
import type { Objection } from "./objections.ts";
import { Meetings } from "./overlap.ts";
import { ruledOut } from "./parameters.ts";
import { Rivalry } from "./rivals.ts";
import { type ScoredPair, ScoredPairs } from "./scored.ts";
import { siblingDoubt } from "./siblings.ts";

/** How pairs are judged. */
export interface LinkJudge extends LinkParameters {
  objection: Objection;
  /** The sites that the parameters were fitted to, if these records are others. */
  sites?: LinkageModel["sites"];
}

/** Candidates, each with the odds of a match by its own values. */
export interface WeighedPairs extends Pairs {
  odds: Float64Array;
  /** 1 where an identifier is equal. */
  identified: Uint8Array;
}

/** All that scoring needs of the vectors, which take several times the memory. */
export function weighPairs(
  { comparisons, records }: Scene,
  judge: LinkJudge,
  vectors: ComparisonVectors,
): WeighedPairs {
  const { a, b, levels } = vectors;
  const meetings = new Meetings(vectors, records, judge.sites);
  const odds = meetings.toOdds(likelihoods(vectors, judge.weights).ratios, meetings.recall(judge.overlaps));
  const identified = new Uint8Array(a.length);
  for (const [k, { role }] of comparisons.entries()) {
    for (let pair = 0; role === "identifier" && pair < a.length; pair++)
      if (levels[pair * comparisons.length + k] === EQUAL) identified[pair] = 1;
  }
  return { a, b, odds, identified };
}

export function joinWeighed(first: WeighedPairs, second: WeighedPairs): WeighedPairs {
  const size = first.a.length + second.a.length;
  const joined = { ...joinPairs([first, second]), odds: new Float64Array(size), identified: new Uint8Array(size) };
  for (const column of ["odds", "identified"] as const) {
    joined[column].set(first[column]);
    joined[column].set(second[column], first.a.length);
  }
  return joined;
}

/** The pairs from `start` on that are worth a decision. Those before it are still rivals. */
export function scorePairs(scene: Scene, judge: LinkJudge, across: WeighedPairs, start: number): ScoredPairs {
  const { a, b, odds: seeming, identified } = across;
  const excluded = ruledOut(scene, across, judge.objection);
  const allowed = seeming.slice();
  for (let pair = 0; pair < a.length; pair++) if (excluded[pair]) allowed[pair] = 0;
  const free = new Rivalry(across, scene.records).free(allowed, PASSES.scoring);
  const rivals = (pair: number): number => (excluded[pair] ? 0 : 1 / free[pair] - 1);
  // The later pairs are of large groups, which may add to their odds.
  const least = start > 0 ? NEAR_MISS / MOST_COMPLEMENT : NEAR_MISS;
  const isHopeless = (pair: number): boolean => seeming[pair] / (1 + rivals(pair)) < least && !identified[pair];
  const open = placesWhere(
    a.length,
    (pair) => pair >= start && !isHopeless(pair) && !scene.groups.together(a[pair], b[pair]),
  );
  return new ScoredPairs(pairsAt(across, open), (at) => {
    const pair = open[at];
    const siblings = siblingDoubt(scene, judge.siblings, a[pair], b[pair]);
    const strength = seeming[pair] * (1 - (siblings?.probability ?? 0));
    const odds = seeming[pair] + rivals(pair);
    const share = excluded[pair] ? 0 : strength / odds || 0;
    return { strength, odds, share, siblings, sameIdentifier: identified[pair] === 1 };
  });
}

/**
 * What the calibrated probability of a link is made from. The model's own odds are too sure where attributes depend on
 * each other in ways that it has not found, so beyond a point more of the same evidence counts for less.
 */
export function linkFeatures({ odds, sameIdentifier }: ScoredPair, contradicted: boolean): Features {
  const weight = Math.log(Math.max(odds, 1e-3));
  return {
    matchWeight: Math.min(weight, 3),
    furtherWeight: Math.log1p(Math.max(0, Math.min(weight, 60) - 3)),
    sameIdentifier,
    contradicted: contradicted && !sameIdentifier,
  };
}
