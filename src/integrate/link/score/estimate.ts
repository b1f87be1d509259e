// Estimates the match weights and the probabilities of the pairs from each other, by expectation maximisation.
import { range, sum } from "../../../core/collections.ts";
import { checkpoint } from "../../../core/monitor.ts";
import { placesWhere, total } from "../columns.ts";
import { type ComparisonVectors, comparePairs } from "../compare/vectors.ts";
import type { Dependency, MatchWeights, Overlaps } from "../model.ts";
import { addPair, type Pairs, type Records, sizesOf, without } from "../records.ts";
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
import { likelihoods, roomFor } from "./likelihoods.ts";
import { Meetings } from "./overlap.ts";
import { Rivalry } from "./rivals.ts";
import { countLevels, estimateWeights } from "./weights.ts";

export interface TrainingPairs {
  /** Candidates from different sites. */
  across: ComparisonVectors;
  /** Alike records of one site that are not duplicates: they show what relatives look like. */
  within: ComparisonVectors;
  /** By pair of `across`: whether something other than the weights rules it out. */
  ruledOut: Uint8Array;
  dependencies: Dependency[];
}

/** What a round of estimation leaves for the next, by pair. */
interface Round {
  weights: MatchWeights;
  /** The odds of a match, leaving rivals aside. */
  odds: Float64Array;
  /** The probability that no rival takes either record. */
  free: Float64Array;
  scores: Float64Array;
  related: Float64Array[];
  /** The sum of the scores, and of how far they have moved. */
  matched: number;
  change: number;
}

export async function maximiseExpectation(
  { comparisons, records, stage }: Scene,
  training: TrainingPairs,
): Promise<{ weights: MatchWeights; overlaps: Overlaps; likely: number[] }> {
  const { across, ruledOut, dependencies } = training;
  const pairs = across.a.length;
  const random = comparePairs(comparisons, without(randomPairs(records), across));
  const [rivalry, meetings] = [new Rivalry(across, records), new Meetings(across, records)];
  // A round needs nothing of the one before but its counts, so all write into the same arrays.
  const [room, scores] = [roomFor(pairs, Math.min(KINDS, comparisons.length)), new Float64Array(pairs)];
  const allowed = new Float64Array(pairs);
  const expect = (counts: MatchWeights, matches: number[]): Round => {
    const weights = estimateWeights(comparisons, counts);
    const { ratios, related } = likelihoods(across, weights, room);
    const odds = meetings.toOdds(ratios, matches);
    for (let pair = 0; pair < pairs; pair++) allowed[pair] = ruledOut[pair] ? 0 : odds[pair];
    const free = rivalry.free(allowed, PASSES.estimating);
    let [change, matched] = [0, 0];
    for (let pair = 0; pair < pairs; pair++) {
      const score = 1 - 1 / (1 + allowed[pair] * free[pair]);
      change += Math.abs(score - scores[pair]);
      matched += score;
      scores[pair] = score;
    }
    return { weights, odds, related, free, scores, change, matched };
  };
  const none = countLevels(random, comparisons.length, () => 0);
  const share = Math.min(0.003, 0.03 / records.refs.length);
  const start: MatchWeights = {
    match: none,
    nonMatch: countLevels(random, comparisons.length, () => Math.max(1, countPairs(records).across / RANDOM_PAIRS)),
    relatives: comparisons.slice(0, KINDS).map(() => ({ levels: none, share })),
    dependencies,
  };
  let last = expect(start, meetings.assumed());
  for (let round = 1; round < MOST_ROUNDS; round++) {
    await checkpoint(stage, { stage: "estimating match weights", done: round, total: MOST_ROUNDS });
    const before = last.matched;
    last = expect(countKinds(records, training, random, last), meetings.count(scores));
    if (round > 1 && last.change < SETTLED * before) break;
  }
  const likely = placesWhere(pairs, (pair) => scores[pair] > LIKELY);
  return { weights: last.weights, overlaps: meetings.store(meetings.count(scores)), likely };
}

/**
 * Relatives are learned only from pairs known to be no match, or they would take over the matches that are in doubt.
 * Those are candidates beaten by a rival and, standing in for the candidates that have none, pairs within sites.
 */
function countKinds(
  records: Records,
  { across, within, dependencies }: TrainingPairs,
  random: ComparisonVectors,
  { weights, scores, matched, odds, free, related }: Round,
): MatchWeights {
  const pairs = countPairs(records);
  const levels = (some: ComparisonVectors, counts: (pair: number) => number): number[][] =>
    countLevels(some, weights.match.length, counts);
  const unbeaten = total(scores.length, (pair) => free[pair] * (1 - scores[pair])) / (scores.length - matched + 1e-9);
  const relatives = likelihoods(within, weights, roomFor(within.a.length, related.length)).related.map(
    (ofSites, kind) => {
      const beaten = (pair: number): number => related[kind][pair] * (1 - free[pair]);
      const standIn = (pair: number): number => ofSites[pair] * Math.min(1, unbeaten) * CAUTION;
      const share =
        (total(scores.length, beaten) + ASSUMED_RELATIVES) / pairs.across +
        total(ofSites.length, standIn) / (pairs.within + 1);
      return { levels: add(levels(across, beaten), levels(within, standIn)), share };
    },
  );
  const unseen = (pairs.across - scores.length) / Math.max(1, random.a.length);
  const { ratios } = likelihoods(random, weights);
  // With many sites, some random pairs are matches that no search needed.
  const drawn = (pair: number): number => unseen / (1 + ratios[pair] / pairs.across);
  const unrelated = (pair: number): number => {
    const hopeless = 1 / (1 + NON_MATCH_MARGIN * odds[pair] * free[pair]);
    return related.reduce((rest, kind) => rest - kind[pair] * hopeless, hopeless);
  };
  const nonMatch = add(levels(random, drawn), levels(across, unrelated));
  return { match: levels(across, (pair) => scores[pair]), nonMatch, relatives, dependencies };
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
  const pairs: Pairs = { a: [], b: [] };
  for (const i of range(RANDOM_PAIRS)) {
    const a = Math.floor(((i * 0.7548776662) % 1) * refs.length);
    const size = starts[siteOf[a] + 1] - starts[siteOf[a]];
    const other = Math.floor(((i * 0.5698402909) % 1) * (refs.length - size));
    addPair(pairs, a, other < starts[siteOf[a]] ? other : other + size);
  }
  return pairs;
}
