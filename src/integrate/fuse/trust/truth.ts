// Dong, Berti-Equille and Srivastava's Accu: the truth and the sites' accuracies, each estimated from the other.

import type { Reliability } from "../estimates.ts";
import type { DataItem } from "../model.ts";
import {
  ASSUMED_ACCURACY,
  ASSUMED_CHANGE,
  ASSUMED_CLAIMS,
  ASSUMED_ERROR_PAIRS,
  ASSUMED_FALSE_VALUES,
  ASSUMED_OMISSION,
  CHANGE_TIME_MS,
  COPY_ROUNDS,
  LEAST_VOTE,
  MOST_ROUNDS,
  SETTLED,
  SUSPECT_ROUNDS,
} from "../tuning.ts";
import { estimateAccuracies, estimateOmissions } from "./accuracy.ts";
import { type Dependence, estimateDependence, shareVotes, suspectDependence } from "./copying.ts";
import type { Posteriors } from "./hypotheses.ts";

export interface Trust {
  /** By site; undefined for one that no other checks. */
  ofSite: (number | undefined)[];
  onAttribute: Reliability[];
  dependence: Dependence;
}

/** What is taken for granted before any claim is seen. `domain` is how many wrong values the attribute can have. */
export function assumedReliability(sites: number, domain: number): Reliability {
  return {
    accuracy: new Array(sites).fill(ASSUMED_ACCURACY),
    omission: new Array(sites).fill(ASSUMED_OMISSION),
    falseValues: Math.min(domain, ASSUMED_FALSE_VALUES),
    change: ASSUMED_CHANGE,
    dispersion: 1,
  };
}

/** Expectation maximisation. `posteriors` and `domains` are by attribute. */
export function estimateTrust(posteriors: Posteriors[], domains: number[], sites: number): Trust {
  const settle = (start: Trust, { rounds = MOST_ROUNDS, perAttribute = false } = {}): Trust => {
    let trust = start;
    for (let round = 0, moved = true; moved && round < rounds; round++) {
      const before = trust.onAttribute;
      for (const [a, own] of posteriors.entries()) weigh(own, before[a]);
      const { ofSite, accuracies } = estimateAccuracies(posteriors, sites, perAttribute);
      const onAttribute = posteriors.map((own, a) => ({
        accuracy: accuracies[a],
        omission: estimateOmissions(own, sites),
        falseValues: Math.min(domains[a], falseValuesIn(own)),
        change: changeIn(own),
        dispersion: 1,
      }));
      trust = { ...trust, ofSite, onAttribute };
      moved = accuracies.some((own, a) => own.some((value, s) => Math.abs(value - before[a].accuracy[s]) >= SETTLED));
    }
    return trust;
  };
  const onAttribute = domains.map((domain, a) => ({
    ...assumedReliability(sites, domain),
    change: suspectChange(posteriors[a]),
  }));
  const dependence = suspectDependence(posteriors);
  // Where lists differ by their length, a bloc is no sign of copying, and a lone inventor would gain by the suspicion.
  const hasNoParts = ({ values }: DataItem): boolean => values.every(({ partial }) => partial.length === 0);
  for (const own of posteriors) shareVotes(own, dependence, hasNoParts);
  let trust = settle({ ofSite: [], onAttribute, dependence }, { rounds: SUSPECT_ROUNDS });
  for (let round = 0; round < COPY_ROUNDS && trust.dependence.size > 0; round++) {
    const falseValues = trust.onAttribute.map((own) => own.falseValues);
    trust.dependence = estimateDependence(posteriors, falseValues);
    for (const own of posteriors) shareVotes(own, trust.dependence);
    trust = settle(trust);
  }
  // Accuracies by attribute come last: from the start, each attribute's largest bloc would vouch for itself.
  trust = settle(trust, { perAttribute: true });
  for (const [a, own] of trust.onAttribute.entries()) own.dispersion = dispersionIn(posteriors[a], own);
  return trust;
}

/** Sets the beliefs of one attribute's posteriors. */
export function weigh(
  posteriors: Posteriors,
  { accuracy, omission, falseValues, change, dispersion }: Reliability,
): void {
  const { items, firstClaim, firstHypothesis, spansMs, sites, votes } = posteriors;
  const { sizes, oddities, windows, beliefs, firstBacker, firstPartial, backers } = posteriors;
  // What a site's claim adds to the log odds of its value, and what it adds that it gives a whole list.
  const logOdds = accuracy.map((own) => Math.max(LEAST_VOTE, Math.log((falseValues * own) / (1 - own))));
  const ofWhole = omission.map((own, site) => logOdds[site] + Math.log(1 - own));
  for (let item = 0; item < items.length; item++) {
    const start = firstHypothesis[item];
    const end = firstHypothesis[item + 1];
    // A lone site cannot be misled together with others.
    const worth =
      dispersion > 1 ? 1 / Math.max(1, Math.min(dispersion, sumOf(votes, firstClaim[item], firstClaim[item + 1]))) : 1;
    let highest = 0;
    for (let at = start; at < end; at++) {
      const ofRight = sizes[at] > 1 ? ofWhole : logOdds;
      let score = 0;
      for (let i = firstBacker[at]; i < firstPartial[at]; i++) score += votes[backers[i]] * ofRight[sites[backers[i]]];
      for (let i = firstPartial[at]; i < firstBacker[at + 1]; i++) {
        const site = sites[backers[i]];
        score += votes[backers[i]] * (logOdds[site] + Math.log(omission[site] / sizes[at]));
      }
      score *= worth;
      if (spansMs[item] > 0) score += Math.log(windows[at] > 0 ? (change * windows[at]) / falseValues : 1 - change);
      if (oddities[at] > 1) score -= Math.log(oddities[at]);
      beliefs[at] = score;
      highest = Math.max(highest, score);
    }
    // The values that nobody claims may be true too.
    let total = Math.max(falseValues + 1 - items[item].values.length, LEAST_VOTE) ** worth * Math.exp(-highest);
    for (let at = start; at < end; at++) {
      beliefs[at] = Math.exp(beliefs[at] - highest);
      total += beliefs[at];
    }
    for (let at = start; at < end; at++) beliefs[at] /= total;
  }
}

function sumOf(column: Float64Array, start: number, end: number): number {
  let total = 0;
  for (let at = start; at < end; at++) total += column[at];
  return total;
}

/** From how often two wrong votes are for the same value. */
function falseValuesIn(posteriors: Posteriors): number {
  const { items, firstClaim, firstHypothesis, sides, votes, beliefs, firstBacker, firstPartial, backers } = posteriors;
  let pairs = ASSUMED_ERROR_PAIRS;
  let same = ASSUMED_ERROR_PAIRS / ASSUMED_FALSE_VALUES;
  for (let item = 0; item < items.length; item++) {
    const { claims, values } = items[item];
    if (values.length === 1 || claims.length === 2) continue;
    const bySide = values.map(() => 0);
    for (let claim = firstClaim[item]; claim < firstClaim[item + 1]; claim++)
      if (sides[claim] >= 0) bySide[sides[claim]] += votes[claim];
    let all = 0;
    let agreeing = 0;
    for (let side = 0; side < values.length; side++) {
      all += bySide[side];
      agreeing += pairsAmong(bySide[side]);
    }
    for (let side = 0, at = firstHypothesis[item]; side < values.length; side++, at++) {
      let sound = bySide[side];
      let soundPairs = pairsAmong(sound);
      // The claims of each part of a list stand together.
      for (let i = firstPartial[at], last = side; i < firstBacker[at + 1]; last = sides[backers[i++]]) {
        const part = sides[backers[i]];
        if (part === last) continue;
        sound += bySide[part];
        soundPairs += pairsAmong(bySide[part]);
      }
      pairs += beliefs[at] * pairsAmong(all - sound);
      same += beliefs[at] * (agreeing - soundPairs);
    }
  }
  return Math.max(1, pairs / same);
}

function pairsAmong(votes: number): number {
  return Math.max(0, (votes * (votes - 1)) / 2);
}

/** For a start, a later site's dissent is news if weeks have passed, and an error if only hours have. */
function suspectChange({ items, firstHypothesis, spansMs }: Posteriors): number {
  let news = 0;
  for (let item = 0; item < items.length; item++) {
    const hypotheses = firstHypothesis[item + 1] - firstHypothesis[item];
    if (hypotheses > items[item].values.length) news += Math.min(1, spansMs[item] / CHANGE_TIME_MS);
  }
  return changeRate(news, spansMs);
}

function changeIn({ spansMs, windows, beliefs }: Posteriors): number {
  let changed = 0;
  for (let at = 0; at < beliefs.length; at++) if (windows[at] > 0) changed += beliefs[at];
  return changeRate(changed, spansMs);
}

function changeRate(changed: number, spansMs: Float64Array): number {
  let timed = 0;
  for (let item = 0; item < spansMs.length; item++) if (spansMs[item] > 0) timed++;
  return (changed + ASSUMED_CLAIMS * ASSUMED_CHANGE) / (timed + ASSUMED_CLAIMS);
}

/** Pearson's statistic: how much more the number of right votes varies between cells than chance explains. */
function dispersionIn(posteriors: Posteriors, { accuracy }: Reliability): number {
  const { items, firstClaim, firstHypothesis, sites, weights, beliefs, firstBacker, backers } = posteriors;
  let observed = ASSUMED_CLAIMS;
  let byChance = ASSUMED_CLAIMS;
  for (let item = 0; item < items.length; item++) {
    let expected = 0;
    for (let claim = firstClaim[item]; claim < firstClaim[item + 1]; claim++) {
      expected += weights[claim] * accuracy[sites[claim]];
      byChance += weights[claim] * accuracy[sites[claim]] * (1 - accuracy[sites[claim]]);
    }
    observed += (1 - sumOf(beliefs, firstHypothesis[item], firstHypothesis[item + 1])) * expected ** 2;
    for (let at = firstHypothesis[item]; at < firstHypothesis[item + 1]; at++) {
      let right = 0;
      for (let i = firstBacker[at]; i < firstBacker[at + 1]; i++) right += weights[backers[i]];
      observed += beliefs[at] * (right - expected) ** 2;
    }
  }
  return Math.max(1, observed / byChance);
}
