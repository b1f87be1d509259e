// Estimates the weights and the probabilities of the pairs from each other, by expectation maximisation.
import { range, sum } from "../collections.ts";
import type { Clue } from "./clues.ts";
import { type Comparisons, compare } from "./compare.ts";
import type { Pairs, Records } from "./records.ts";
import { countPairs, Rivalry } from "./rivals.ts";
import { MOST_ROUNDS, RANDOM_PAIRS, SETTLED } from "./tuning.ts";
import { countLevels, estimateWeights, likelihoods, type Weights } from "./weights.ts";

/** By pair. */
export interface Scores {
  /** The odds of a match, leaving rivals aside. */
  odds: Float64Array;
  /** The probability of a match. */
  scores: Float64Array;
}

export interface Fit extends Scores {
  weights: Weights;
}

export interface Sample {
  /** Candidates from different sites. */
  across: Comparisons;
  /** Alike records of one site that are not duplicates: they show what relatives look like. */
  within: Comparisons;
  /** By pair of `across`: whether something other than the weights rules it out. */
  ruledOut: boolean[];
}

export function fitWeights(clues: Clue[], records: Records, { across, within, ruledOut }: Sample): Fit {
  const pairs = countPairs(records);
  const all = pairs.across + pairs.within;
  const random = compare(clues, randomPairs(records, across));
  const unseen = (pairs.across - across.a.length) / Math.max(1, random.a.length);
  const rivalry = new Rivalry(across, records);
  const levels = (some: Comparisons, counts: (pair: number) => number): number[][] =>
    countLevels(some, clues.length, counts);
  const none = levels(random, () => 0);
  let stranger = levels(random, () => Math.max(1, unseen));
  let weights = estimateWeights(
    clues,
    { match: none, relative: none, stranger },
    Math.min(0.01, 0.1 / records.refs.length),
  );
  let fit: Fit = { weights, odds: new Float64Array(), scores: new Float64Array(across.a.length) };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { ratios, related } = likelihoods(across, weights);
    const odds = rivalry.odds(ratios);
    const scores = rivalry.settle(odds.map((own, pair) => (ruledOut[pair] ? 0 : own)));
    const change = sum(scores.map((score, pair) => Math.abs(score - fit.scores[pair])));
    fit = { weights, odds, scores };
    if (round > 1 && change < SETTLED * sum(scores)) break;
    const kin = related.map((own, pair) => own * (1 - scores[pair]));
    const siteKin = likelihoods(within, weights).related;
    const chance = likelihoods(random, weights).ratios;
    stranger = add(
      levels(random, (pair) => unseen / (1 + chance[pair] / pairs.across)),
      levels(across, (pair) => 1 - scores[pair] - kin[pair]),
    );
    const relative = add(
      levels(across, (pair) => kin[pair]),
      levels(within, (pair) => siteKin[pair]),
    );
    const match = levels(across, (pair) => scores[pair]);
    weights = estimateWeights(clues, { match, relative, stranger }, (sum(kin) + sum(siteKin) + 0.01) / (all + 1));
  }
  return fit;
}

/** Scores more pairs with weights that are already fitted. */
export function rescore(across: Comparisons, records: Records, weights: Weights, ruledOut: boolean[]): Scores {
  const rivalry = new Rivalry(across, records);
  const { ratios } = likelihoods(across, weights);
  const settle = (odds: Float64Array): Scores => ({
    odds,
    scores: rivalry.settle(odds.map((own, pair) => (ruledOut[pair] ? 0 : own))),
  });
  settle(rivalry.odds(ratios));
  return settle(rivalry.odds(ratios));
}

function add(first: number[][], second: number[][]): number[][] {
  return first.map((counts, clue) => counts.map((own, level) => own + second[clue][level]));
}

/** Pairs from different sites that are not candidates. Two irrational strides spread them evenly, with no seed. */
function randomPairs({ refs, siteOf, starts }: Records, candidates: Pairs): Pairs {
  const drawn = new Set<number>();
  for (const i of range(RANDOM_PAIRS)) {
    const a = Math.floor(((i * 0.7548776662) % 1) * refs.length);
    const size = starts[siteOf[a] + 1] - starts[siteOf[a]];
    const other = Math.floor(((i * 0.5698402909) % 1) * (refs.length - size));
    const b = other < starts[siteOf[a]] ? other : other + size;
    drawn.add(Math.min(a, b) * refs.length + Math.max(a, b));
  }
  candidates.a.forEach((a, pair) => void drawn.delete(a * refs.length + candidates.b[pair]));
  return { a: [...drawn].map((key) => Math.floor(key / refs.length)), b: [...drawn].map((key) => key % refs.length) };
}
