// Estimates the match weights and the probabilities of the pairs from each other, by expectation maximisation.
import { range, sum } from "../../../core/collections.ts";
import { placesWhere, total } from "../../../core/columns.ts";
import { checkpoint } from "../../../core/monitor.ts";
import { type ComparisonVectors, comparePairs } from "../compare/vectors.ts";
import type { Dependency, MatchWeights, Overlaps } from "../model.ts";
import { PairList, type Pairs, type Records, sizesOf, without } from "../records.ts";
import type { Scene } from "../scene.ts";
import {
  ASSUMED_RELATIVES,
  CAUTION,
  KINDS,
  LIKELY,
  MOST_ROUNDS,
  NON_MATCH_MARGIN,
  PASSES,
  RANDOM_PAIRS,
  SETTLED,
} from "../tuning.ts";
import { Likelihood, roomFor } from "./likelihoods.ts";
import { Meetings } from "./overlap.ts";
import { Rivalry } from "./rivals.ts";
import type { PairSample } from "./sample.ts";
import { countLevels, estimateWeights } from "./weights.ts";

export interface TrainingPairs {
  /** The candidates from different sites, and a sample of them. */
  candidates: Pairs;
  across: ComparisonVectors & PairSample;
  /** Alike records of one site that are not duplicates: they show what relatives look like. */
  within: ComparisonVectors & PairSample;
  /** By pair of `across`: whether something other than the weights rules it out. */
  ruledOut: Uint8Array;
  dependencies: Dependency[];
}

/** What a round of estimation leaves for the next, by pair. */
interface Round {
  weights: MatchWeights;
  likelihood: Likelihood;
  /** The odds of a match, leaving rivals aside. */
  odds: Float64Array;
  /** The probability that no rival takes either record. */
  free: Float64Array;
  scores: Float64Array;
  /** The matches that it stands for. */
  matches: Float64Array;
  related: Float64Array[];
  /** The sum of the matches, and of how far they have moved. */
  matched: number;
  change: number;
}

export async function maximiseExpectation(
  { comparisons, comparators, records, stage }: Scene,
  training: TrainingPairs,
): Promise<{ weights: MatchWeights; overlaps: Overlaps; likely: Int32Array }> {
  const { candidates, across, ruledOut, dependencies } = training;
  const { standsFor } = across;
  const pairs = across.a.length;
  const drawn = without(randomPairs(records), candidates, records);
  const random = { ...drawn, ...comparePairs(comparators, drawn) };
  const [rivalry, meetings] = [new Rivalry(across, records), new Meetings(across, records)];
  // A round needs nothing of the one before but its counts, so all write into the same arrays.
  const [room, scores] = [roomFor(pairs, Math.min(KINDS, comparisons.length)), new Float64Array(pairs)];
  const [allowed, matches] = [new Float64Array(pairs), new Float64Array(pairs)];
  const expect = (counts: MatchWeights, overlaps: number[]): Round => {
    const weights = estimateWeights(comparisons, counts);
    const likelihood = new Likelihood(weights);
    const { ratios, related } = likelihood.ofPairs(across, room);
    const odds = meetings.toOdds(ratios, overlaps);
    for (let pair = 0; pair < pairs; pair++) allowed[pair] = ruledOut[pair] ? 0 : odds[pair];
    const free = rivalry.free(allowed, PASSES.estimating);
    let change = 0;
    let matched = 0;
    for (let pair = 0; pair < pairs; pair++) {
      const score = 1 - 1 / (1 + allowed[pair] * free[pair]);
      change += Math.abs(score - scores[pair]) * standsFor[pair];
      scores[pair] = score;
      matches[pair] = score * standsFor[pair];
      matched += matches[pair];
    }
    return { weights, likelihood, odds, related, free, scores, matches, change, matched };
  };
  const ofRandom = (each: number): number[][] =>
    countLevels(random, comparisons.length, new Float64Array(random.a.length).fill(each));
  const none = ofRandom(0);
  const share = Math.min(0.003, 0.03 / records.refs.length);
  const start: MatchWeights = {
    match: none,
    nonMatch: ofRandom(Math.max(1, countPairs(records).across / RANDOM_PAIRS)),
    relatives: comparisons.slice(0, KINDS).map(() => ({ levels: none, share })),
    dependencies,
  };
  let last = expect(start, meetings.assumed());
  for (let round = 1; round < MOST_ROUNDS; round++) {
    await checkpoint(stage, { stage: "estimating match weights", done: round, total: MOST_ROUNDS });
    const before = last.matched;
    last = expect(countKinds(records, training, random, last, allowed), meetings.count(matches));
    if (round > 1 && last.change < SETTLED * before) break;
  }
  const likely = placesWhere(pairs, (pair) => scores[pair] > LIKELY && standsFor[pair] > 0);
  return { weights: last.weights, overlaps: meetings.store(meetings.count(matches)), likely };
}

/**
 * Relatives are learned only from pairs known to be no match, or they would take over the matches that are in doubt.
 * Those are candidates beaten by a rival and, standing in for the candidates that have none, pairs within sites.
 * `counts` is scratch space, by pair.
 */
function countKinds(
  records: Records,
  { candidates, across, within, dependencies }: TrainingPairs,
  random: ComparisonVectors,
  { weights, likelihood, scores, matches, matched, odds, free, related }: Round,
  counts: Float64Array,
): MatchWeights {
  const [pairs, { standsFor }] = [countPairs(records), across];
  const levels = (some: ComparisonVectors, each: Float64Array): number[][] =>
    countLevels(some, weights.match.length, each);
  for (let pair = 0; pair < counts.length; pair++) counts[pair] = free[pair] * (1 - scores[pair]) * standsFor[pair];
  const unbeaten = Math.min(1, total(counts) / (total(standsFor) - matched + 1e-9));
  const relatives = likelihood
    .ofPairs(within, roomFor(within.a.length, related.length))
    .related.map((standIns, kind) => {
      const ofKind = related[kind];
      for (let pair = 0; pair < counts.length; pair++) counts[pair] = ofKind[pair] * (1 - free[pair]) * standsFor[pair];
      for (let pair = 0; pair < standIns.length; pair++)
        standIns[pair] = standIns[pair] * unbeaten * CAUTION * within.standsFor[pair];
      const share = (total(counts) + ASSUMED_RELATIVES) / pairs.across + total(standIns) / (pairs.within + 1);
      return { levels: add(levels(across, counts), levels(within, standIns)), share };
    });
  const unseen = (pairs.across - candidates.a.length) / Math.max(1, random.a.length);
  // With many sites, some random pairs are matches that no search needed.
  const drawn = likelihood.ofPairs(random).ratios.map((ratio) => unseen / (1 + ratio / pairs.across));
  for (let pair = 0; pair < counts.length; pair++) {
    const hopeless = standsFor[pair] / (1 + NON_MATCH_MARGIN * odds[pair] * free[pair]);
    counts[pair] = hopeless;
    for (let kind = 0; kind < related.length; kind++) counts[pair] -= related[kind][pair] * hopeless;
  }
  const nonMatch = add(levels(random, drawn), levels(across, counts));
  return { match: levels(across, matches), nonMatch, relatives, dependencies };
}

function add(first: number[][], second: number[][]): number[][] {
  return first.map((counts, k) => counts.map((own, level) => own + second[k][level]));
}

/** The number of pairs of records within sites, and across them. */
function countPairs(records: Records): { within: number; across: number } {
  const within = sum(sizesOf(records).map((size) => (size * (size - 1)) / 2));
  return { within, across: (records.refs.length * (records.refs.length - 1)) / 2 - within };
}

/** Pairs from different sites. Two irrational strides spread them evenly, with no seed. */
function randomPairs({ refs, siteOf, starts }: Records): Pairs {
  const pairs = new PairList();
  for (const i of range(RANDOM_PAIRS)) {
    const a = Math.floor(((i * 0.7548776662) % 1) * refs.length);
    const size = starts[siteOf[a] + 1] - starts[siteOf[a]];
    const other = Math.floor(((i * 0.5698402909) % 1) * (refs.length - size));
    pairs.add(a, other < starts[siteOf[a]] ? other : other + size);
  }
  return pairs.toPairs();
}
