// Which records of different sites are one thing.
import { probability } from "../../../core/scorer.ts";
import weights from "../../../core/weights/link.json" with { type: "json" };
import { findCandidates } from "../block/candidates.ts";
import { comparePairs, joinVectors } from "../compare/vectors.ts";
import type { LinkageModel, LinkParameters } from "../model.ts";
import { type Pairs, without } from "../records.ts";
import type { Scene } from "../scene.ts";
import { codeObjection, identifierObjection, type Objection } from "../score/objections.ts";
import { estimateParameters, type SiteThings } from "../score/parameters.ts";
import { isLikely, type LinkJudge, linkFeatures, type ScoredPair, scorePairs } from "../score/score.ts";
import {
  ACCEPTED,
  CANDIDATES,
  LARGE_GROUP,
  LIKELY,
  MOST_COMPLEMENT,
  NEAR_MISS,
  REGROUP_ROUNDS,
  UNRIVALLED,
} from "../tuning.ts";
import { joinIdentified } from "./identified.ts";
import { contradiction, prohibition } from "./obstacles.ts";
import { DIFFERENCE_NOTES } from "./review.ts";

/** Returns the parameters by which it linked: those of the `known` model, or else fitted to these records. */
export function linkAcrossSites(scene: Scene, own: SiteThings, known?: LinkageModel): LinkParameters | undefined {
  const { comparisons, records } = scene;
  if (records.siteNames.length < 2) return undefined;
  const identifiers = identifierObjection(comparisons);
  joinIdentified(scene, own.things);
  let across = comparePairs(comparisons, candidates(scene, own.things, identifiers));
  if (across.a.length === 0) return undefined;
  const parameters = known?.parameters ?? estimateParameters(scene, across, own);
  const codes = codeObjection(comparisons, records, parameters.sharedCodes);
  const objection: Objection = (a, b) => identifiers(a, b) ?? codes(a, b);
  const judge: LinkJudge = { ...parameters, objection, sites: known?.parameters && known.sites };
  decide(scene, judge, scorePairs(scene, judge, across, 0));
  for (let round = 0; round < REGROUP_ROUNDS; round++) {
    const more = without(regroup(scene, own.things, identifiers), across);
    if (more.a.length === 0) break;
    const [start, links] = [across.a.length, scene.accepted.length];
    across = joinVectors(across, comparePairs(comparisons, more));
    decide(scene, judge, scorePairs(scene, judge, across, start));
    if (scene.accepted.length === links) break;
  }
  return parameters;
}

function candidates({ comparisons, keys, records, groups }: Scene, among: number[], identifiers: Objection): Pairs {
  // Of the pairs with different trade numbers, only those with one name are worth showing as near misses.
  const names = comparisons.filter(({ distinct, words }) => distinct && words.length > 0);
  const namesakes = (a: number, b: number): boolean =>
    names.some(({ words, at }) => at[a] === at[b] && at[a] >= 0 && words[at[a]].length > 1);
  const allowed = (a: number, b: number): boolean =>
    records.siteOf[a] !== records.siteOf[b] && (!identifiers(a, b) || namesakes(a, b));
  const from = among.filter((record) => !groups.isSettled(record));
  return findCandidates(keys, { from, among, size: CANDIDATES, allowed });
}

/** Candidates for the large groups among the records that could still join them. */
function regroup({ keys, groups }: Scene, among: number[], identifiers: Objection): Pairs {
  const large = groups.all().filter((group) => group.length >= LARGE_GROUP);
  const from = large.flatMap((group) => [group[0], group[group.length - 1]]);
  const allowed = (a: number, b: number): boolean =>
    !identifiers(a, b) && groups.sharedSite(a, b) === undefined && !(groups.isSettled(a) && groups.isSettled(b));
  return findCandidates(keys, { from, among: from.length > 0 ? among : [], size: CANDIDATES, allowed });
}

/**
 * Joins the pairs whose whole groups fit together. Of the likely pairs the strongest goes first, and not the surest:
 * a pair that merely has no rival in its two sites must not shut out a better one.
 */
function decide(scene: Scene, judge: LinkJudge, pairs: ScoredPair[]): void {
  pairs.sort((x, y) => Number(isLikely(y)) - Number(isLikely(x)) || y.strength - x.strength);
  for (const pair of pairs) {
    const { a, b, siblings } = pair;
    if (scene.groups.together(a, b)) continue;
    const prohibited = prohibition(scene, judge, a, b);
    if (prohibited) {
      const settled = scene.groups.isSettled(a) && scene.groups.isSettled(b);
      if (!settled) scene.rejected.push({ a, b, score: 0, note: prohibited });
      continue;
    }
    const support = complement(scene, a, b);
    const contradicted = contradiction(scene, judge, pair, support);
    const features = linkFeatures({ ...pair, odds: pair.odds * support }, contradicted !== undefined);
    if (pair.share > UNRIVALLED) scene.observe?.("link", a, b, features);
    const score = pair.share * probability(weights, features);
    const note =
      contradicted ??
      (siblings && siblings.probability > 1 - ACCEPTED ? DIFFERENCE_NOTES[siblings.difference] : undefined);
    if (score > ACCEPTED && !contradicted) {
      scene.groups.join(a, b);
      scene.accepted.push({ a, b, score });
    } else if (score >= NEAR_MISS || (siblings && siblings.probability > LIKELY))
      scene.rejected.push({ a, b, score, note });
  }
}

/** What it adds to the odds that two large groups have no site in common: two things would meet on some. */
function complement({ groups, records }: Scene, a: number, b: number): number {
  const [left, right] = [groups.recordsWith(a).length, groups.recordsWith(b).length];
  if (Math.min(left, right) < LARGE_GROUP || groups.sharedSite(a, b) !== undefined) return 1;
  return Math.min(MOST_COMPLEMENT, Math.exp((left * right) / records.siteNames.length));
}
