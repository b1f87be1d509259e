// Estimates the weights and the probabilities of the pairs from each other, by expectation maximisation.
import { range, sum } from "../../core/collections.ts";
import type { Clue } from "./clues.ts";
import { type Comparisons, compare } from "./compare.ts";
import { addPair, type Pairs, type Records, without } from "./records.ts";
import { countPairs, Rivalry } from "./rivals.ts";
import { ASSUMED_RELATIVES, CAUTION, KINDS, MOST_ROUNDS, RANDOM_PAIRS, SETTLED, STRANGER_MARGIN } from "./tuning.ts";
import { type Counts, countLevels, estimateWeights, likelihoods, type Weights } from "./weights.ts";

export interface Fit {
  weights: Weights;
  /** By pair: the odds of a match, leaving rivals aside. */
  odds: Float64Array;
  /** By pair: the probability of a match. */
  scores: Float64Array;
}

export interface Sample {
  /** Candidates from different sites. */
  across: Comparisons;
  /** Alike records of one site that are not duplicates: they show what relatives look like. */
  within: Comparisons;
  /** By pair of `across`: whether something other than the weights rules it out. */
  ruledOut: boolean[];
}

/** What a round of estimation leaves for the next, by pair. */
interface Round extends Fit {
  /** The probability that no rival takes either record. */
  free: Float64Array;
  related: Float64Array[];
}

export function fitWeights(clues: Clue[], records: Records, sample: Sample): Fit {
  const random = compare(clues, without(randomPairs(records), sample.across));
  const rivalry = new Rivalry(sample.across, records);
  const none = countLevels(random, clues.length, () => 0);
  const start = estimateWeights(clues, {
    match: none,
    stranger: countLevels(random, clues.length, () => Math.max(1, countPairs(records).across / RANDOM_PAIRS)),
    relatives: clues.slice(0, KINDS).map(() => ({ levels: none, share: Math.min(0.003, 0.03 / records.refs.length) })),
  });
  let last = score(sample, rivalry, start);
  for (let round = 1; round < MOST_ROUNDS; round++) {
    const before = last.scores;
    last = score(sample, rivalry, estimateWeights(clues, countKinds(clues.length, records, sample, random, last)));
    const change = sum(last.scores.map((own, pair) => Math.abs(own - before[pair])));
    if (round > 1 && change < SETTLED * sum(before)) break;
  }
  return last;
}

/** Scores more pairs with weights that are already fitted. */
export function rescore(sample: Omit<Sample, "within">, records: Records, weights: Weights): Fit {
  const rivalry = new Rivalry(sample.across, records);
  // The first pass only measures how much the sites overlap.
  score(sample, rivalry, weights);
  return score(sample, rivalry, weights);
}

function score({ across, ruledOut }: Omit<Sample, "within">, rivalry: Rivalry, weights: Weights): Round {
  const { ratios, related } = likelihoods(across, weights);
  const odds = rivalry.odds(ratios);
  return { weights, odds, related, ...rivalry.settle(odds.map((own, pair) => (ruledOut[pair] ? 0 : own))) };
}

/**
 * Relatives are learned only from pairs known to be no match, or they would take over the matches that are in doubt.
 * Those are candidates beaten by a rival and, standing in for the candidates that have none, pairs within sites.
 */
function countKinds(
  clues: number,
  records: Records,
  { across, within }: Sample,
  random: Comparisons,
  last: Round,
): Counts {
  const { weights, scores, odds, free, related } = last;
  const pairs = countPairs(records);
  const levels = (some: Comparisons, counts: Float64Array): number[][] =>
    countLevels(some, clues, (pair) => counts[pair]);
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
  const hopeless = odds.map((own, pair) => 1 / (1 + STRANGER_MARGIN * own * free[pair]));
  const strangers = related.reduce(
    (rest, kind) => rest.map((own, pair) => own - kind[pair] * hopeless[pair]),
    hopeless,
  );
  return { match: levels(across, scores), relatives, stranger: add(levels(random, drawn), levels(across, strangers)) };
}

function add(first: number[][], second: number[][]): number[][] {
  return first.map((counts, clue) => counts.map((own, level) => own + second[clue][level]));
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
