// Which records of different sites are one thing.

import { IntList, places } from "../../../core/columns.ts";
import { checkpoint } from "../../../core/monitor.ts";
import { probability } from "../../../core/scorer.ts";
import weights from "../../../core/weights/link.json" with { type: "json" };
import { weighInTasks } from "../compare/tasks.ts";
import { wordCount } from "../compare/word-lists.ts";
import type { LinkageModel, LinkParameters } from "../model.ts";
import { type Pairs, without } from "../records.ts";
import type { Scene } from "../scene.ts";
import { Likelihood } from "../score/likelihoods.ts";
import { codeObjection, either } from "../score/objections.ts";
import { estimateParameters, type SiteThings } from "../score/parameters.ts";
import {
  joinWeighed,
  type LinkJudge,
  linkFeatures,
  scorePairs,
  type WeighedPairs,
  weighPairs,
} from "../score/score.ts";
import type { ScoredPair, ScoredPairs } from "../score/scored.ts";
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
import { Obstacles } from "./obstacles.ts";
import { DIFFERENCE_NOTES } from "./review.ts";

/** Returns the parameters by which it linked: those of the `known` model, or else fitted to these records. */
export async function linkAcrossSites(
  scene: Scene,
  own: SiteThings,
  known?: LinkageModel,
): Promise<LinkParameters | undefined> {
  if (scene.records.siteNames.length < 2) return undefined;
  joinIdentified(scene, own.things);
  const pairs = await candidates(scene, own.things);
  if (pairs.a.length === 0) return undefined;
  let { parameters, judge, across } = await weighFirst(scene, pairs, own, known);
  await decide(scene, judge, await scorePairs(scene, judge, across, 0));
  for (let round = 0; round < REGROUP_ROUNDS; round++) {
    const found = await regroup(scene);
    const more = found && without(found, across, scene.records);
    if (!more?.a.length) break;
    const [start, links] = [across.a.length, scene.accepted.length];
    across = joinWeighed(across, weighPairs(scene, judge, more, await weighInTasks(scene, more, judge.weights)));
    await decide(scene, judge, await scorePairs(scene, judge, across, start));
    if (scene.accepted.length === links) break;
  }
  return parameters;
}

/** The first candidates are also what the parameters are fitted to, unless they are known. */
async function weighFirst(
  scene: Scene,
  pairs: Pairs,
  own: SiteThings,
  known?: LinkageModel,
): Promise<{ parameters: LinkParameters; judge: LinkJudge; across: WeighedPairs }> {
  const { parameters, sample } = known?.parameters
    ? { parameters: known.parameters }
    : await estimateParameters(scene, pairs, own);
  const codes = codeObjection(scene.comparisons, scene.records, parameters.sharedCodes);
  const judge: LinkJudge = {
    ...parameters,
    likelihood: new Likelihood(parameters.weights),
    objection: either(scene.identifiers.objection, codes),
    sites: known?.parameters && known.sites,
  };
  // Comparing the pairs is most of the work, and estimation may have done that for all.
  const ratios =
    sample?.a.length === pairs.a.length
      ? judge.likelihood.ofPairs(sample).ratios
      : await weighInTasks(scene, pairs, judge.weights);
  return { parameters, judge, across: weighPairs(scene, judge, pairs, ratios) };
}

/** Leaves the `things` in the blocks, for later searches. */
function candidates({ comparisons, identifiers, blocks, records, groups }: Scene, things: Int32Array): Promise<Pairs> {
  // Of the pairs with different trade numbers, only those with one name are worth showing as near misses.
  const names = comparisons
    .filter(({ distinct, type }) => distinct && type === "text" && identifiers.columns.length > 0)
    .map(({ words, at }) => at.map((value) => (value >= 0 && wordCount(words, value) > 1 ? value : -1)));
  const sites = records.siteNames.length;
  blocks.fill(things);
  return blocks.candidates(groups.unsettledAmong(things), CANDIDATES, {
    listOf: records.siteOf,
    sites: { starts: places(sites + 1), items: places(sites) },
    identifiers: identifiers.columns.map(({ at }) => at),
    names,
  });
}

/** Candidates for the large groups, if there are any, among the records that could still join them. */
function regroup({ blocks, groups, identifiers }: Scene): Promise<Pairs> | undefined {
  const from = new IntList();
  for (const leader of groups.leaders()) {
    if (groups.sizeOf(leader) < LARGE_GROUP) continue;
    from.push(leader);
    from.push(groups.lastWith(leader));
  }
  if (from.length === 0) return undefined;
  const barriers = { ...groups.siteLists(), identifiers: identifiers.columns.map(({ at }) => at), names: [] };
  return blocks.candidates(from.toArray(), CANDIDATES, barriers);
}

/**
 * Joins the pairs whose whole groups fit together. Of the likely pairs the strongest goes first, and not the surest:
 * a pair that merely has no rival in its two sites must not shut out a better one.
 */
async function decide(scene: Scene, judge: LinkJudge, pairs: ScoredPairs): Promise<void> {
  const [order, obstacles] = [pairs.strongestFirst(), new Obstacles(scene, judge)];
  for (let done = 0; done < order.length; done += STEPS_BETWEEN_CHECKS) {
    await checkpoint(scene.stage, { stage: "linking records", done, total: order.length });
    order.subarray(done, done + STEPS_BETWEEN_CHECKS).forEach((at) => {
      if (!scene.groups.together(pairs.a[at], pairs.b[at])) decidePair(scene, obstacles, pairs.get(at));
    });
  }
}

function decidePair(scene: Scene, obstacles: Obstacles, pair: ScoredPair): void {
  const { groups, accepted, rejected } = scene;
  const { a, b, siblings } = pair;
  const prohibited = obstacles.prohibition(a, b);
  if (prohibited) {
    if (!groups.isSettled(a) || !groups.isSettled(b)) rejected.add(a, b, 0, prohibited);
    return;
  }
  const support = complement(scene, a, b);
  const contradicted = obstacles.contradiction(pair, support);
  const features = linkFeatures(pair.odds * support, pair.sameIdentifier, contradicted !== undefined);
  if (pair.share > UNRIVALLED) scene.observe?.("link", a, b, features);
  const score = pair.share * probability(weights, features);
  if (score > ACCEPTED && !contradicted) {
    groups.join(a, b);
    accepted.add(a, b, score);
  } else if (score >= NEAR_MISS || (siblings && siblings.probability > LIKELY)) {
    const difference =
      siblings && siblings.probability > 1 - ACCEPTED ? DIFFERENCE_NOTES[siblings.difference] : undefined;
    rejected.add(a, b, score, contradicted ?? difference);
  }
}

/** What it adds to the odds that two large groups have no site in common: two things would meet on some. */
function complement({ groups, records }: Scene, a: number, b: number): number {
  const left = groups.sizeOf(a);
  const right = groups.sizeOf(b);
  if (Math.min(left, right) < LARGE_GROUP || groups.meet(a, b)) return 1;
  return Math.min(MOST_COMPLEMENT, Math.exp((left * right) / records.siteNames.length));
}
