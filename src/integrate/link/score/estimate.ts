// Estimates the match weights and the probabilities of the pairs from each other, by expectation maximisation.
import { range, sum } from "../../../core/collections.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { type ComparisonVectors, comparePairs } from "../compare/vectors.ts";
import type { Dependency, MatchWeights, Overlaps } from "../model.ts";
import { addPair, type Pairs, type Records, sizesOf, without } from "../records.ts";
import {
  ASSUMED_RELATIVES,
  CAUTION,
  KINDS,
  MOST_ROUNDS,
  NON_MATCH_MARGIN,
  PASSES,
  RANDOM_PAIRS,
  SETTLED,
} from "../tuning.ts";
import { likelihoods } from "./likelihoods.ts";
import { Meetings } from "./overlap.ts";
import { Rivalry } from "./rivals.ts";
import { countLevels, estimateWeights } from "./weights.ts";

export interface TrainingPairs {
  /** Candidates from different sites. */
  across: ComparisonVectors;
  /** Alike records of one site that are not duplicates: they show what relatives look like. */
  within: ComparisonVectors;
  /** By pair of `across`: whether something other than the weights rules it out. */
  ruledOut: boolean[];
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
}

export function maximiseExpectation(
  comparisons: Comparison[],
  records: Records,
  training: TrainingPairs,
): { weights: MatchWeights; overlaps: Overlaps; scores: Float64Array } {
  const { across, ruledOut, dependencies } = training;
  const random = comparePairs(comparisons, without(randomPairs(records), across));
  const [rivalry, meetings] = [new Rivalry(across, records), new Meetings(across, records)];
  const expect = (counts: MatchWeights, matches: number[]): Round => {
    const weights = estimateWeights(comparisons, counts);
    const { ratios, related } = likelihoods(across, weights);
    const odds = meetings.odds(ratios, matches);
    const allowed = odds.map((own, pair) => (ruledOut[pair] ? 0 : own));
    const free = rivalry.free(allowed, PASSES.estimating);
    return { weights, odds, related, free, scores: allowed.map((own, pair) => 1 - 1 / (1 + own * free[pair])) };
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
    const before = last.scores;
    last = expect(countKinds(records, training, random, last), meetings.count(before));
    const change = sum(last.scores.map((own, pair) => Math.abs(own - before[pair])));
    if (round > 1 && change < SETTLED * sum(before)) break;
  }
  return { weights: last.weights, overlaps: meetings.store(meetings.count(last.scores)), scores: last.scores };
}

/**
 * Relatives are learned only from pairs known to be no match, or they would take over the matches that are in doubt.
 * Those are candidates beaten by a rival and, standing in for the candidates that have none, pairs within sites.
 */
function countKinds(
  records: Records,
  { across, within, dependencies }: TrainingPairs,
  random: ComparisonVectors,
  { weights, scores, odds, free, related }: Round,
): MatchWeights {
  const pairs = countPairs(records);
  const levels = (some: ComparisonVectors, counts: Float64Array): number[][] =>
    countLevels(some, weights.match.length, (pair) => counts[pair]);
  const unbeaten = sum(free.map((own, pair) => own * (1 - scores[pair]))) / (scores.length - sum(scores) + 1e-9);
  const relatives = likelihoods(within, weights).related.map((ofSites, kind) => {
    const beaten = related[kind].map((own, pair) => own * (1 - free[pair]));
    const standIns = ofSites.map((own) => own * Math.min(1, unbeaten) * CAUTION);
    const share = (sum(beaten) + ASSUMED_RELATIVES) / pairs.across + sum(standIns) / (pairs.within + 1);
    return { levels: add(levels(across, beaten), levels(within, standIns)), share };
  });
  const unseen = (pairs.across - scores.length) / Math.max(1, random.a.length);
  // With many sites, some random pairs are matches that no search needed.
  const drawn = likelihoods(random, weights).ratios.map((ratio) => unseen / (1 + ratio / pairs.across));
  const hopeless = odds.map((own, pair) => 1 / (1 + NON_MATCH_MARGIN * own * free[pair]));
  const unrelated = related.reduce(
    (rest, kind) => rest.map((own, pair) => own - kind[pair] * hopeless[pair]),
    hopeless,
  );
  const nonMatch = add(levels(random, drawn), levels(across, unrelated));
  return { match: levels(across, scores), nonMatch, relatives, dependencies };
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
