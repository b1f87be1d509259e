// Which records of different sites are one thing.
import { range } from "../../core/collections.ts";
import { findCandidates, type SearchKeys } from "./blocking.ts";
import type { Clue } from "./clues.ts";
import { type Comparisons, compare, joinComparisons, NEAR } from "./compare.ts";
import { type Fit, fitWeights, rescore } from "./fit.ts";
import type { Groups } from "./groups.ts";
import { codeObjection, type Objection, tradeObjection } from "./identifiers.ts";
import { addPair, type Pairs, type Records, type Verdict, without } from "./records.ts";
import { siblingTest } from "./siblings.ts";
import { ACCEPTED, CANDIDATES, LARGE_GROUP, MOST_COMPLEMENT, NEAR_MISS, REGROUP_ROUNDS, WITNESSES } from "./tuning.ts";
import { likelihoods, type Weights } from "./weights.ts";

export interface Scene {
  clues: Clue[];
  keys: SearchKeys;
  records: Records;
  siteNames: string[];
  /** Holds what is given and each site's duplicates, and takes the links that are made. */
  groups: Groups;
}

export interface Verdicts {
  accepted: Verdict[];
  rejected: Verdict[];
}

const SIBLINGS = "a word of the name differs, as between siblings";

/** `among` has one record for each thing of each site. `relatives` are alike records of one site. */
export function matchSites(scene: Scene, among: number[], relatives: Pairs): Verdicts {
  const { clues, keys, records } = scene;
  const trade = tradeObjection(clues);
  // Of the pairs with different trade numbers, only those with one name are worth showing as near misses.
  const names = clues.filter(({ distinct, words }) => distinct && words.length > 0);
  const namesakes = (a: number, b: number): boolean =>
    names.some(({ words, at }) => at[a] === at[b] && at[a] >= 0 && words[at[a]].length > 1);
  const allowed = (a: number, b: number): boolean =>
    records.siteOf[a] !== records.siteOf[b] && (!trade(a, b) || namesakes(a, b));
  let across = compare(clues, findCandidates(keys, { from: among, among, size: CANDIDATES, allowed }));
  const verdicts: Verdicts = { accepted: [], rejected: [] };
  if (across.a.length === 0) return verdicts;
  const judged = learn(scene, across, compare(clues, relatives), trade);
  decide(scene, judged, 0, verdicts);
  for (let round = 0; round < REGROUP_ROUNDS; round++) {
    const more = without(regroup(scene, among), across);
    if (more.a.length === 0) break;
    const [known, links] = [across.a.length, verdicts.accepted.length];
    across = joinComparisons(across, compare(clues, more));
    const fit = rescore({ across, ruledOut: ruledOut(scene, across, judged.objection) }, records, judged.weights);
    decide(scene, { ...judged, ...fit, across }, known, verdicts);
    if (verdicts.accepted.length === links) break;
  }
  return verdicts;
}

/** Candidates for the large groups among the records that could still join them. */
function regroup({ keys, groups }: Scene, among: number[]): Pairs {
  const large = groups.all().filter((group) => group.length >= LARGE_GROUP);
  const from = large.flatMap((group) => [group[0], group[group.length - 1]]);
  const allowed = (a: number, b: number): boolean => groups.sharedSite(a, b) === undefined;
  return findCandidates(keys, { from, among: from.length > 0 ? among : [], size: CANDIDATES, allowed });
}

interface Judged extends Fit {
  across: Comparisons;
  objection: Objection;
}

/** Fits the weights, and again if the links show a code to be an identifier that rules some of them out. */
function learn(scene: Scene, across: Comparisons, within: Comparisons, trade: Objection): Judged {
  const { clues, records } = scene;
  const fit = fitWeights(clues, records, { across, within, ruledOut: ruledOut(scene, across, trade) });
  const linked = range(across.a.length).filter((pair) => fit.scores[pair] > ACCEPTED);
  const codes = codeObjection(clues, records, {
    a: linked.map((pair) => across.a[pair]),
    b: linked.map((pair) => across.b[pair]),
  });
  const objection: Objection = (a, b) => trade(a, b) ?? codes(a, b);
  if (!linked.some((pair) => codes(across.a[pair], across.b[pair]))) return { ...fit, across, objection };
  return {
    ...fitWeights(clues, records, { across, within, ruledOut: ruledOut(scene, across, objection) }),
    across,
    objection,
  };
}

function ruledOut({ groups }: Scene, pairs: Pairs, objection: Objection): boolean[] {
  return pairs.a.map((a, pair) => {
    const b = pairs.b[pair];
    return groups.forbidden(a, b) || groups.idsDiffer(a, b) || objection(a, b) !== undefined;
  });
}

/** Takes the pairs from `start` on, surest first, and joins those whose whole groups fit together. */
function decide(scene: Scene, judged: Judged, start: number, verdicts: Verdicts): void {
  const { across, scores, odds } = judged;
  const order = range(scores.length)
    .filter((pair) => pair >= start && (scores[pair] >= NEAR_MISS || (scores[pair] === 0 && odds[pair] > NEAR_MISS)))
    .sort((x, y) => scores[y] - scores[x] || odds[y] - odds[x]);
  const siblings = siblingTest(scene.clues, across, judged);
  for (const pair of order) {
    const [a, b] = [across.a[pair], across.b[pair]];
    if (scene.groups.together(a, b)) continue;
    const doubt = siblings(pair);
    const own = scores[pair] * (1 - doubt);
    const support = own * complement(scene, a, b);
    const score = support / (support + 1 - own);
    const note = obstacle(scene, judged, pair, score) ?? (score <= ACCEPTED && doubt > 0 ? SIBLINGS : undefined);
    if (score > ACCEPTED && !note) {
      scene.groups.join(a, b);
      verdicts.accepted.push({ a, b, score });
    } else if (score > 0 || judged.objection(a, b)) verdicts.rejected.push({ a, b, score, note });
  }
}

/** What it adds to the odds that two large groups have no site in common: two things would meet on some. */
function complement({ groups, siteNames }: Scene, a: number, b: number): number {
  const [left, right] = [groups.recordsWith(a).length, groups.recordsWith(b).length];
  if (Math.min(left, right) < LARGE_GROUP || groups.sharedSite(a, b) !== undefined) return 1;
  return Math.min(MOST_COMPLEMENT, Math.exp((left * right) / siteNames.length));
}

/** Why the groups of a pair's records cannot be one, if there is a reason. */
function obstacle(scene: Scene, judged: Judged, pair: number, score: number): string | undefined {
  const { groups, clues, siteNames } = scene;
  const [a, b] = [judged.across.a[pair], judged.across.b[pair]];
  if (groups.forbidden(a, b)) return "forbidden by the overrides";
  if (groups.idsDiffer(a, b)) return "the given ids differ";
  const witnesses: Pairs = { a: [], b: [] };
  let identifier = judged.objection(a, b);
  for (const x of groups.recordsWith(a).slice(0, WITNESSES)) {
    for (const y of groups.recordsWith(b).slice(0, WITNESSES)) {
      identifier ??= judged.objection(x, y);
      if (x !== a || y !== b) addPair(witnesses, x, y);
    }
  }
  if (identifier) return `${identifier} identifies two things`;
  const site = groups.sharedSite(a, b);
  if (site !== undefined) return `would join two records of ${siteNames[site]}`;
  if (score <= ACCEPTED || witnesses.a.length === 0) return undefined;
  const odds = judged.odds[pair] * complement(scene, a, b);
  return contradicted(compare(clues, witnesses), judged.weights, odds) ? "their other records disagree" : undefined;
}

/** Whether the other pairs of two groups speak against a link more strongly than its own values speak for it. */
function contradicted(witnesses: Comparisons, weights: Weights, odds: number): boolean {
  const { ratios } = likelihoods(witnesses, weights);
  const width = witnesses.levels.length / ratios.length;
  let support = Math.log(odds);
  ratios.forEach((ratio, witness) => {
    const levels = witnesses.levels.subarray(witness * width, (witness + 1) * width);
    if (levels.some((level) => level < NEAR)) support += Math.log(ratio);
  });
  return support < 0;
}
