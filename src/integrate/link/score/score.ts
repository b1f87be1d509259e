// Scores candidates by a model's parameters. Nothing is learned here, so a few records are judged as many were.

import { joined, placesWhere } from "../../../core/columns.ts";
import { checkpoint } from "../../../core/monitor.ts";
import type { Features } from "../../../core/scorer.ts";
import type { LinkageModel, LinkParameters } from "../model.ts";
import { joinPairs, type Pairs, pairsAt } from "../records.ts";
import type { Scene } from "../scene.ts";
import { MOST_COMPLEMENT, NEAR_MISS, PAIRS_BETWEEN_CHECKS, PASSES } from "../tuning.ts";
import type { Likelihood } from "./likelihoods.ts";
import type { Objection } from "./objections.ts";
import { Meetings } from "./overlap.ts";
import { objected, ruledOut } from "./parameters.ts";
import { Rivalry } from "./rivals.ts";
import { ScoredPairs } from "./scored.ts";
import { siblingDoubt } from "./siblings.ts";

/** How pairs are judged. */
export interface LinkJudge extends LinkParameters {
  likelihood: Likelihood;
  objection: Objection;
  /** The sites that the parameters were fitted to, if these records are others. */
  sites?: LinkageModel["sites"];
}

/** Candidates, each with the odds of a match by its own values. */
export interface WeighedPairs extends Pairs {
  odds: Float64Array;
  /** 1 where an identifier is equal. */
  identified: Uint8Array;
  /** 1 where one differs. */
  objections: Uint8Array;
}

/** `ratios` are the pairs' Bayes factors, which it turns into their odds. */
export function weighPairs(
  { comparisons, records }: Scene,
  judge: LinkJudge,
  pairs: Pairs,
  ratios: Float64Array,
): WeighedPairs {
  const { a, b } = pairs;
  const meetings = new Meetings(pairs, records, judge.sites);
  const odds = meetings.toOdds(ratios, meetings.recall(judge.overlaps));
  const identified = new Uint8Array(a.length);
  for (const { at } of comparisons.filter(({ role }) => role === "identifier")) {
    for (let pair = 0; pair < a.length; pair++)
      if (at[a[pair]] >= 0 && at[a[pair]] === at[b[pair]]) identified[pair] = 1;
  }
  return { a, b, odds, identified, objections: objected(pairs, judge.objection) };
}

export function joinWeighed(first: WeighedPairs, second: WeighedPairs): WeighedPairs {
  return {
    ...joinPairs([first, second]),
    odds: joined(first.odds, second.odds),
    identified: joined(first.identified, second.identified),
    objections: joined(first.objections, second.objections),
  };
}

/** The pairs from `start` on that are worth a decision. Those before it are still rivals. */
export async function scorePairs(
  scene: Scene,
  judge: LinkJudge,
  across: WeighedPairs,
  start: number,
): Promise<ScoredPairs> {
  const { a, b, odds: seeming, identified } = across;
  const excluded = ruledOut(scene, across, across.objections);
  const rivals = oddsOfRivals(scene, across, excluded);
  // The later pairs are of large groups, which may add to their odds.
  const least = start > 0 ? NEAR_MISS / MOST_COMPLEMENT : NEAR_MISS;
  const isHopeless = (pair: number): boolean => seeming[pair] / (1 + rivals[pair]) < least && !identified[pair];
  const open = placesWhere(
    a.length,
    (pair) => pair >= start && !isHopeless(pair) && !scene.groups.together(a[pair], b[pair]),
  );
  const scored = new ScoredPairs(pairsAt(across, open));
  const score = (from: number, to: number): void => {
    for (let at = from; at < to; at++) {
      const pair = open[at];
      const siblings = siblingDoubt(scene, judge.siblings, a[pair], b[pair]);
      if (siblings) scored.siblings.set(at, siblings);
      scored.strength[at] = seeming[pair] * (1 - (siblings?.probability ?? 0));
      scored.odds[at] = seeming[pair] + rivals[pair];
      scored.share[at] = excluded[pair] ? 0 : scored.strength[at] / scored.odds[at] || 0;
      scored.sameIdentifier[at] = identified[pair];
    }
  };
  for (let done = 0; done < open.length; done += PAIRS_BETWEEN_CHECKS) {
    await checkpoint(scene.stage, { stage: "scoring candidates", done, total: open.length });
    score(done, Math.min(open.length, done + PAIRS_BETWEEN_CHECKS));
  }
  scored.shareBetweenSiblings();
  return scored;
}

/** By pair: the odds that a rival takes one of its records. */
function oddsOfRivals({ records }: Scene, across: WeighedPairs, excluded: Uint8Array): Float64Array {
  const odds = across.odds.slice();
  for (let pair = 0; pair < odds.length; pair++) if (excluded[pair]) odds[pair] = 0;
  const free = new Rivalry(across, records).free(odds, PASSES.scoring);
  for (let pair = 0; pair < odds.length; pair++) odds[pair] = excluded[pair] ? 0 : 1 / free[pair] - 1;
  return odds;
}

/**
 * What the calibrated probability of a link is made from. The model's own odds are too sure where attributes depend on
 * each other in ways that it has not found, so beyond a point more of the same evidence counts for less.
 */
export function linkFeatures(odds: number, sameIdentifier: boolean, contradicted: boolean): Features {
  const weight = Math.log(Math.max(odds, 1e-3));
  return {
    matchWeight: Math.min(weight, 3),
    furtherWeight: Math.log1p(Math.max(0, Math.min(weight, 60) - 3)),
    sameIdentifier,
    contradicted: contradicted && !sameIdentifier,
  };
}
