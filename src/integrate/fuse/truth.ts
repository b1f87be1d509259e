// Dong, Berti-Equille and Srivastava's Accu: the truth and the sites' accuracies, each estimated from the other.
import { count, sum } from "../../core/collections.ts";
import { type Accuracies, estimateAccuracies } from "./accuracy.ts";
import { type Copies, compareSites, copiedIn, findCopies, sharePitfalls, suspectCopies } from "./copying.ts";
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
  copies?: Copies;
  /** What every vote is multiplied by. */
  voice?: number;
  /** Whether a site may be more accurate on one attribute than on another. */
  perAttribute?: boolean;
}

/** Sets the beliefs of the cases, which are by attribute. `domains` say how many wrong values each attribute can have. */
export function discoverTruth(cases: Case[][], domains: number[], sites: number): Accuracies {
  const assumed: Accuracies = { ofSite: [], onAttribute: cases.map(() => new Array(sites).fill(ASSUMED_ACCURACY)) };
  let meetings = compareSites(cases, domains, sites);
  // A bloc of copiers that is trusted at the start would stay trusted, as it outvotes all who contradict it.
  const suspects = suspectCopies(meetings);
  let accuracies = settle(cases, domains, assumed, { copies: suspects });
  let copies: Copies = new Map();
  for (let round = 0; round < COPY_ROUNDS && meetings.length > 0; round++) {
    meetings = compareSites(cases, domains, sites);
    copies = findCopies(meetings, accuracies.ofSite);
    accuracies = settle(cases, domains, accuracies, { copies });
    if (copies.size === 0) break;
  }
  // Accuracies by attribute come last: from the start, each attribute's largest bloc would vouch for itself.
  if (!sharePitfalls(meetings)) return settle(cases, domains, accuracies, { copies, perAttribute: true });
  // Shared errors prove no copying here, and discounting them would silence the good sites, which agree most.
  // No site is independent, so all votes count for less: first, to decide nothing early, and last, for honest beliefs.
  const voice = sites / (sites + 2 * sum([...suspects.values()].map((sources) => sources.length)));
  const stages: Stage[] = [{ voice }, {}, { perAttribute: true }];
  accuracies = stages.reduce((last, stage) => settle(cases, domains, last, stage), assumed);
  weighAll(cases, domains, accuracies, voice);
  return accuracies;
}

/** Estimates beliefs and accuracies in turn until they stop moving. */
function settle(cases: Case[][], domains: number[], start: Accuracies, stage: Stage): Accuracies {
  for (const own of cases) for (const one of own) one.copied = stage.copies ? copiedIn(one, stage.copies) : [];
  let accuracies = start;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    weighAll(cases, domains, accuracies, stage.voice ?? 1);
    const before = accuracies.onAttribute.flat();
    accuracies = estimateAccuracies(cases, start.onAttribute[0]?.length ?? 0, stage.perAttribute ?? false);
    if (accuracies.onAttribute.flat().every((own, i) => Math.abs(own - before[i]) < SETTLED)) break;
  }
  return accuracies;
}

function weighAll(cases: Case[][], domains: number[], { onAttribute }: Accuracies, voice: number): void {
  for (const [a, own] of cases.entries()) {
    const falseValues = Math.min(domains[a], falseValuesIn(own));
    weigh(own, { accuracy: onAttribute[a], falseValues, change: changeIn(own) }, voice);
  }
}

/** What a site's claim adds to the log odds of its value. A copy adds next to nothing: it would be there anyway. */
function voteOf(accuracy: number, falseValues: number, copied: number): number {
  const ifTrue = copied + (1 - copied) * accuracy;
  const ifFalse = copied + ((1 - copied) * (1 - accuracy)) / falseValues;
  return Math.max(0.01, Math.log(ifTrue / ifFalse));
}

function weigh(cases: Case[], { accuracy, falseValues, change }: Setting, voice: number): void {
  const votes = accuracy.map((own) => voteOf(own, falseValues, 0) * voice);
  for (const { claims, stories, candidates, timed, copied, beliefs } of cases) {
    let highest = 0;
    for (let story = 0; story < stories.length; story++) {
      const { truth, right, window } = stories[story];
      let score = timed ? Math.log(window === undefined ? 1 - change : (change * window) / falseValues) : 0;
      if (truth.oddity) score -= Math.log(truth.oddity);
      for (const place of right) {
        const { site, weight } = claims[place];
        score += weight * (copied[place] ? voteOf(accuracy[site], falseValues, copied[place]) : votes[site]);
      }
      beliefs[story] = score;
      highest = Math.max(highest, score);
    }
    // The values that nobody claims may be true too.
    let total = Math.max(falseValues + 1 - candidates.length, 0.01) * Math.exp(-highest);
    for (let story = 0; story < stories.length; story++) {
      beliefs[story] = Math.exp(beliefs[story] - highest);
      total += beliefs[story];
    }
    for (let story = 0; story < stories.length; story++) beliefs[story] /= total;
  }
}

/** From how often two wrong claims are the same, copies aside. */
function falseValuesIn(cases: Case[]): number {
  let [pairs, same] = [ASSUMED_ERROR_PAIRS, ASSUMED_ERROR_PAIRS / ASSUMED_FALSE_VALUES];
  const pairsOf = (size: number): number => (size * (size - 1)) / 2;
  for (const { claims, candidates, stories, beliefs, copied } of cases) {
    if (candidates.length === 1 || claims.length === 2) continue;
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
