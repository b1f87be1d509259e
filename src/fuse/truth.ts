// Dong, Berti-Equille and Srivastava's Accu: the truth and the sites' accuracies, each estimated from the other.
import { count, sum } from "../collections.ts";
import { type Accuracies, estimateAccuracies } from "./accuracy.ts";
import { type Copies, compareSites, copiedIn, findCopies, voicesOf } from "./copying.ts";
import type { Case } from "./stories.ts";
import {
  ASSUMED_ACCURACY,
  ASSUMED_CHANGE,
  ASSUMED_CLAIMS,
  ASSUMED_ERROR_PAIRS,
  ASSUMED_FALSE_VALUES,
  COPY_ROUNDS,
  MOST_ROUNDS,
  SETTLED,
} from "./tuning.ts";

/** What is estimated of one attribute. */
interface Setting {
  /** By site. */
  accuracy: number[];
  /** Errors fall on this many values. The fewer, the less it means that two sites agree. */
  falseValues: number;
  /** The share of values that change between the first fetch and the last. */
  change: number;
}

interface Stage {
  copies: Copies;
  /** By site: the share of a vote that it has. */
  voices?: number[];
  /** Whether a site may be more accurate on one attribute than on another. */
  perAttribute?: boolean;
}

/** Sets the beliefs of the cases, which are by attribute. `domains` say how many wrong values each attribute can have. */
export function discoverTruth(cases: Case[][], domains: number[], sites: number): Accuracies {
  let accuracies: Accuracies = { ofSite: [], onAttribute: cases.map(() => new Array(sites).fill(ASSUMED_ACCURACY)) };
  const settle = ({ copies, voices, perAttribute = false }: Stage): void => {
    for (const own of cases) for (const one of own) one.copied = copiedIn(one, copies);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      cases.forEach((own, a) => {
        const falseValues = Math.min(domains[a], falseValuesIn(own));
        const setting = { accuracy: accuracies.onAttribute[a], falseValues, change: changeIn(own) };
        for (const one of own) weigh(one, setting, voices);
      });
      const before = accuracies.onAttribute.flat();
      accuracies = estimateAccuracies(cases, sites, perAttribute);
      if (accuracies.onAttribute.flat().every((own, i) => Math.abs(own - before[i]) < SETTLED)) break;
    }
  };
  // A bloc of copiers that is trusted at the start would stay trusted, as it outvotes all who contradict it.
  settle({ copies: new Map(), voices: voicesOf(compareSites(cases, domains, sites), sites) });
  let copies: Copies = new Map();
  for (let round = 0; round < COPY_ROUNDS && (round === 0 || copies.size > 0); round++) {
    copies = findCopies(compareSites(cases, domains, sites));
    settle({ copies });
  }
  // Last, because from the start it would let each attribute's largest bloc vouch for itself.
  settle({ copies, perAttribute: true });
  return accuracies;
}

function weigh(one: Case, { accuracy, falseValues, change }: Setting, voices?: number[]): void {
  const { claims, stories, candidates, timed } = one;
  const scores = stories.map(({ right, window }) => {
    let score = Math.log(window === undefined ? (timed ? 1 - change : 1) : (change * window) / falseValues);
    for (const place of right) {
      const { site, weight } = claims[place];
      const copied = one.copied[place] ?? 0;
      const ifTrue = copied + (1 - copied) * accuracy[site];
      const ifFalse = copied + ((1 - copied) * (1 - accuracy[site])) / falseValues;
      score += weight * (voices?.[site] ?? 1) * Math.max(0.01, Math.log(ifTrue / ifFalse));
    }
    return score;
  });
  const highest = scores.reduce((a, b) => Math.max(a, b), 0);
  const likelihoods = scores.map((score) => Math.exp(score - highest));
  const unclaimed =
    Math.max(falseValues + 1 - candidates.length, falseValues / candidates.length - 0.99) * Math.exp(-highest);
  const total = sum(likelihoods) + unclaimed;
  one.beliefs = likelihoods.map((likelihood) => likelihood / total);
}

/** From how often two wrong claims are the same, copies aside. */
function falseValuesIn(cases: Case[]): number {
  let [pairs, same] = [ASSUMED_ERROR_PAIRS, ASSUMED_ERROR_PAIRS / ASSUMED_FALSE_VALUES];
  const pairsOf = (size: number): number => (size * (size - 1)) / 2;
  for (const { candidates, stories, beliefs, copied } of cases) {
    if (candidates.length === 1) continue;
    const voices = candidates.map((_, side) => count(stories[side].right, (place) => !copied[place]));
    const [all, agreeing] = [sum(voices), sum(voices.map(pairsOf))];
    voices.forEach((right, side) => {
      pairs += beliefs[side] * pairsOf(all - right);
      same += beliefs[side] * (agreeing - pairsOf(right));
    });
  }
  return Math.max(1, pairs / same);
}

function changeIn(cases: Case[]): number {
  const timed = cases.filter((one) => one.timed);
  const changed = timed.map(({ stories, beliefs }) =>
    sum(beliefs.filter((_, story) => stories[story].window !== undefined)),
  );
  return (sum(changed) + ASSUMED_CLAIMS * ASSUMED_CHANGE) / (timed.length + ASSUMED_CLAIMS);
}
