// Which records of different sites are one thing.

import { checkpoint } from "../../../core/monitor.ts";
import { probability } from "../../../core/scorer.ts";
import weights from "../../../core/weights/link.json" with { type: "json" };
import { compareInTasks } from "../compare/tasks.ts";
import type { ComparisonVectors } from "../compare/vectors.ts";
import type { LinkageModel, LinkParameters } from "../model.ts";
import { type Pairs, without } from "../records.ts";
import type { Scene } from "../scene.ts";
import { codeObjection, identifierObjection, type Objection } from "../score/objections.ts";
import { estimateParameters, type SiteThings } from "../score/parameters.ts";
import {
  joinWeighed,
  type LinkJudge,
  linkFeatures,
  scorePairs,
  type WeighedPairs,
  weighPairs,
} from "../score/score.ts";
import type { ScoredPairs } from "../score/scored.ts";
import {
  ACCEPTED,
  CANDIDATES,
  LARGE_GROUP,
  LIKELY,
  MOST_COMPLEMENT,
  NEAR_MISS,
  REGROUP_ROUNDS,
  STEPS_BETWEEN_CHECKS,
  UNRIVALLED,
} from "../tuning.ts";
import { joinIdentified } from "./identified.ts";
import { contradiction, prohibition } from "./obstacles.ts";
import { DIFFERENCE_NOTES } from "./review.ts";

/** Returns the parameters by which it linked: those of the `known` model, or else fitted to these records. */
export async function linkAcrossSites(
  scene: Scene,
  own: SiteThings,
  known?: LinkageModel,
): Promise<LinkParameters | undefined> {
  if (scene.records.siteNames.length < 2) return undefined;
  const identifiers = identifierObjection(scene.comparisons);
  joinIdentified(scene, own.things);
  const pairs = await candidates(scene, own.things, identifiers);
  if (pairs.a.length === 0) return undefined;
  let { parameters, judge, across } = await weighFirst(scene, pairs, own, identifiers, known);
  await decide(scene, judge, scorePairs(scene, judge, across, 0));
  for (let round = 0; round < REGROUP_ROUNDS; round++) {
    const more = without(await regroup(scene, own.things, identifiers), across);
    if (more.a.length === 0) break;
    const [start, links] = [across.a.length, scene.accepted.length];
    across = joinWeighed(across, weighPairs(scene, judge, await compare(scene, more)));
    await decide(scene, judge, scorePairs(scene, judge, across, start));
    if (scene.accepted.length === links) break;
  }
  return parameters;
}

/** The first candidates are also what the parameters are fitted to, unless they are known. */
async function weighFirst(
  scene: Scene,
  pairs: Pairs,
  own: SiteThings,
  identifiers: Objection,
  known?: LinkageModel,
): Promise<{ parameters: LinkParameters; judge: LinkJudge; across: WeighedPairs }> {
  const vectors = await compare(scene, pairs);
  const parameters = known?.parameters ?? (await estimateParameters(scene, vectors, own));
  const codes = codeObjection(scene.comparisons, scene.records, parameters.sharedCodes);
  const objection: Objection = (a, b) => identifiers(a, b) ?? codes(a, b);
  const judge: LinkJudge = { ...parameters, objection, sites: known?.parameters && known.sites };
  return { parameters, judge, across: weighPairs(scene, judge, vectors) };
}

function compare({ comparisons, blocks, stage }: Scene, pairs: Pairs): Promise<ComparisonVectors> {
  return compareInTasks(comparisons, pairs, blocks.keys.ranks, stage);
}

function candidates(
  { comparisons, blocks, records, groups }: Scene,
  among: number[],
  identifiers: Objection,
): Promise<Pairs> {
  // Of the pairs with different trade numbers, only those with one name are worth showing as near misses.
  const names = comparisons.filter(({ distinct, words }) => distinct && words.length > 0);
  const namesakes = (a: number, b: number): boolean =>
    names.some(({ words, at }) => at[a] === at[b] && at[a] >= 0 && words[at[a]].length > 1);
  const allowed = (a: number, b: number): boolean =>
    records.siteOf[a] !== records.siteOf[b] && (!identifiers(a, b) || namesakes(a, b));
  const from = among.filter((record) => !groups.isSettled(record));
  return blocks.candidates({ from, among, size: CANDIDATES, allowed });
}

/** Candidates for the large groups among the records that could still join them. */
function regroup({ blocks, groups }: Scene, among: number[], identifiers: Objection): Promise<Pairs> {
  const large = groups.leaders().filter((leader) => groups.sizeOf(leader) >= LARGE_GROUP);
  const from = large.flatMap((leader) => [leader, ...groups.recordsWith(leader).slice(-1)]);
  const allowed = (a: number, b: number): boolean =>
    !groups.meet(a, b) && !identifiers(a, b) && !(groups.isSettled(a) && groups.isSettled(b));
  return blocks.candidates({ from, among: from.length > 0 ? among : [], size: CANDIDATES, allowed });
}

/**
 * Joins the pairs whose whole groups fit together. Of the likely pairs the strongest goes first, and not the surest:
 * a pair that merely has no rival in its two sites must not shut out a better one.
 */
async function decide(scene: Scene, judge: LinkJudge, pairs: ScoredPairs): Promise<void> {
  let done = 0;
  for (const pair of pairs.strongestFirst()) {
    if (done++ % STEPS_BETWEEN_CHECKS === 0)
      await checkpoint(scene.stage, { stage: "linking records", done, total: pairs.length });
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
  const [left, right] = [groups.sizeOf(a), groups.sizeOf(b)];
  if (Math.min(left, right) < LARGE_GROUP || groups.meet(a, b)) return 1;
  return Math.min(MOST_COMPLEMENT, Math.exp((left * right) / records.siteNames.length));
}
