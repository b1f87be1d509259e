// Why the groups of a pair's records cannot be one.
import { comparePairs, NEAR } from "../compare/vectors.ts";
import { addPair, type Pairs } from "../records.ts";
import type { Scene } from "../scene.ts";
import { likelihoods } from "../score/likelihoods.ts";
import type { LinkJudge } from "../score/score.ts";
import type { ScoredPair } from "../score/scored.ts";
import { siblingDoubt } from "../score/siblings.ts";
import { ACCEPTED, WITNESSES } from "../tuning.ts";

/** What rules a link out for certain. */
export function prohibition(scene: Scene, { objection }: LinkJudge, a: number, b: number): string | undefined {
  const given = scene.groups.keptApart(a, b);
  if (given) return given;
  const witnesses = witnessesOf(scene, a, b);
  const identifier = witnesses.a.reduce((found, x, at) => found ?? objection(x, witnesses.b[at]), objection(a, b));
  return identifier && `${identifier} identifies two things`;
}

/** What the links made so far say against one more. `support` multiplies its odds. */
export function contradiction(scene: Scene, judge: LinkJudge, pair: ScoredPair, support: number): string | undefined {
  const { groups, comparisons, records } = scene;
  const site = groups.sharedSite(pair.a, pair.b);
  if (site !== undefined && !pair.sameIdentifier) return `would join two records of ${records.siteNames[site]}`;
  if (site !== undefined) return `${records.siteNames[site]} has two records with this identifier`;
  const witnesses = witnessesOf(scene, pair.a, pair.b);
  if (witnesses.a.length === 0 || pair.sameIdentifier) return undefined;
  const vectors = comparePairs(comparisons, witnesses);
  let weight = Math.log(pair.strength * support);
  for (const [at, ratio] of likelihoods(vectors, judge.weights).ratios.entries()) {
    const doubt = siblingDoubt(scene, judge.siblings, witnesses.a[at], witnesses.b[at]);
    if (doubt && doubt.probability > ACCEPTED) return "their other records look like siblings";
    const levels = vectors.levels.subarray(at * comparisons.length, (at + 1) * comparisons.length);
    if (levels.some((level) => level < NEAR)) weight += Math.log(ratio);
  }
  return weight < Math.min(0, Math.log(pair.strength * support)) ? "their other records disagree" : undefined;
}

/** The other pairs that a link would make. */
function witnessesOf({ groups }: Scene, a: number, b: number): Pairs {
  const witnesses: Pairs = { a: [], b: [] };
  for (const x of groups.recordsWith(a, WITNESSES)) {
    for (const y of groups.recordsWith(b, WITNESSES)) if (x !== a || y !== b) addPair(witnesses, x, y);
  }
  return witnesses;
}
