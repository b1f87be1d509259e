// Scores candidates by a model's parameters. Nothing is learned here, so a few records are judged as many were.
import { addTo } from "../../../core/collections.ts";
import type { Features } from "../../../core/scorer.ts";
import { type ComparisonVectors, EQUAL } from "../compare/vectors.ts";
import type { LinkageModel, LinkParameters } from "../model.ts";
import type { Scene } from "../scene.ts";
import { LIKELY, MOST_COMPLEMENT, NEAR_MISS, PASSES } from "../tuning.ts";
import { likelihoods } from "./likelihoods.ts";
import type { Objection } from "./objections.ts";
import { Meetings } from "./overlap.ts";
import { ruledOut } from "./parameters.ts";
import { Rivalry } from "./rivals.ts";
import { type SiblingDoubt, siblingDoubt } from "./siblings.ts";

/** How pairs are judged. */
export interface LinkJudge extends LinkParameters {
  objection: Objection;
  /** The sites that the parameters were fitted to, if these records are others. */
  sites?: LinkageModel["sites"];
}

export interface ScoredPair {
  a: number;
  b: number;
  /** The odds of a match by the pair's own values. */
  strength: number;
  /** The odds that this pair or one of its rivals is a match. */
  odds: number;
  /** The probability that it is then this pair, and that the two are not siblings. */
  share: number;
  siblings?: SiblingDoubt;
  sameIdentifier: boolean;
}

/** The pairs from `start` on that are worth a decision. Those before it are still rivals. */
export function scorePairs(scene: Scene, judge: LinkJudge, across: ComparisonVectors, start: number): ScoredPair[] {
  const { comparisons, records } = scene;
  const meetings = new Meetings(across, records, judge.sites);
  const seeming = meetings.odds(likelihoods(across, judge.weights).ratios, meetings.recall(judge.overlaps));
  const excluded = ruledOut(scene, across, judge.objection);
  const free = new Rivalry(across, records).free(
    seeming.map((own, pair) => (excluded[pair] ? 0 : own)),
    PASSES.scoring,
  );
  const identifiers = [...comparisons.keys()].filter((k) => comparisons[k].role === "identifier");
  // The later pairs are of large groups, which may add to their odds.
  const least = start > 0 ? NEAR_MISS / MOST_COMPLEMENT : NEAR_MISS;
  const scored: ScoredPair[] = [];
  for (let pair = start; pair < seeming.length; pair++) {
    const [a, b] = [across.a[pair], across.b[pair]];
    const sameIdentifier = identifiers.some((k) => across.levels[pair * comparisons.length + k] === EQUAL);
    const rivals = excluded[pair] ? 0 : 1 / free[pair] - 1;
    if ((seeming[pair] / (1 + rivals) < least && !sameIdentifier) || scene.groups.together(a, b)) continue;
    const siblings = siblingDoubt(scene, judge.siblings, a, b);
    const strength = seeming[pair] * (1 - (siblings?.probability ?? 0));
    const odds = seeming[pair] + rivals;
    scored.push({ a, b, strength, odds, share: excluded[pair] ? 0 : strength / odds || 0, siblings, sameIdentifier });
  }
  shareBetweenSiblings(scored);
  return scored;
}

export function isLikely({ odds, share }: ScoredPair): boolean {
  return share / (1 + 1 / odds) > LIKELY;
}

/** Siblings are rivals even in two sites: "J. Okoro" is Jonas of one or Jacob of the other, and not both. */
function shareBetweenSiblings(scored: ScoredPair[]): void {
  const siblings = scored.filter(({ siblings }) => siblings && siblings.probability > LIKELY);
  if (siblings.length === 0) return;
  const likely = new Map<number, ScoredPair[]>();
  for (const pair of scored) if (isLikely(pair)) for (const record of [pair.a, pair.b]) addTo(likely, record, pair);
  for (const { a, b, siblings: doubt } of siblings) {
    for (const left of likely.get(a) ?? []) {
      const right = likely.get(b)?.find((other) => other.a + other.b - b === left.a + left.b - a);
      if (!right || !doubt) continue;
      for (const [own, rival] of [
        [left, right],
        [right, left],
      ]) {
        const lost = doubt.probability / (1 + own.strength / rival.strength);
        own.share = Math.min(own.share, 1 - lost);
      }
    }
  }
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
