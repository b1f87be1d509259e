// Dong, Berti-Equille and Srivastava's Accu: the truth and the sites' accuracies, each estimated from the other.

import { sum } from "../../../core/collections.ts";
import type { Reliability } from "../estimates.ts";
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
import type { Posterior } from "./hypotheses.ts";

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
export function estimateTrust(posteriors: Posterior[][], domains: number[], sites: number): Trust {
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
  const all = posteriors.flat();
  const dependence = suspectDependence(posteriors);
  // Where lists differ by their length, a bloc is no sign of copying, and a lone inventor would gain by the suspicion.
  for (const one of all) if (one.values.every(({ partial }) => partial.length === 0)) shareVotes(one, dependence);
  let trust = settle({ ofSite: [], onAttribute, dependence }, { rounds: SUSPECT_ROUNDS });
  for (let round = 0; round < COPY_ROUNDS && trust.dependence.size > 0; round++) {
    const falseValues = trust.onAttribute.map((own) => own.falseValues);
    trust.dependence = estimateDependence(posteriors, falseValues);
    for (const one of all) shareVotes(one, trust.dependence);
    trust = settle(trust);
  }
  // Accuracies by attribute come last: from the start, each attribute's largest bloc would vouch for itself.
  trust = settle(trust, { perAttribute: true });
  for (const [a, own] of trust.onAttribute.entries()) own.dispersion = dispersionIn(posteriors[a], own);
  return trust;
}

/** Sets the beliefs of one attribute's posteriors. */
export function weigh(
  posteriors: Posterior[],
  { accuracy, omission, falseValues, change, dispersion }: Reliability,
): void {
  // What a site's claim adds to the log odds of its value.
  const logOdds = accuracy.map((own) => Math.max(LEAST_VOTE, Math.log((falseValues * own) / (1 - own))));
  for (const { claims, hypotheses, values, spanMs, votes, beliefs } of posteriors) {
    // A lone site cannot be misled together with others.
    const worth = 1 / Math.max(1, Math.min(dispersion, sum(votes)));
    let highest = 0;
    for (let at = 0; at < hypotheses.length; at++) {
      const { truth, right, partial, window } = hypotheses[at];
      let score = 0;
      for (const place of right) {
        const { site } = claims[place];
        score += votes[place] * (logOdds[site] + (truth.size > 1 ? Math.log(1 - omission[site]) : 0));
      }
      for (const place of partial) {
        const { site } = claims[place];
        score += votes[place] * (logOdds[site] + Math.log(omission[site] / truth.size));
      }
      score *= worth;
      if (spanMs > 0) score += Math.log(window === undefined ? 1 - change : (change * window) / falseValues);
      if (truth.oddity) score -= Math.log(truth.oddity);
      beliefs[at] = score;
      highest = Math.max(highest, score);
    }
    // The values that nobody claims may be true too.
    let total = Math.max(falseValues + 1 - values.length, LEAST_VOTE) ** worth * Math.exp(-highest);
    for (let at = 0; at < hypotheses.length; at++) {
      beliefs[at] = Math.exp(beliefs[at] - highest);
      total += beliefs[at];
    }
    for (let at = 0; at < hypotheses.length; at++) beliefs[at] /= total;
  }
}

/** From how often two wrong votes are for the same value. */
function falseValuesIn(posteriors: Posterior[]): number {
  let [pairs, same] = [ASSUMED_ERROR_PAIRS, ASSUMED_ERROR_PAIRS / ASSUMED_FALSE_VALUES];
  const pairsOf = (size: number): number => Math.max(0, (size * (size - 1)) / 2);
  for (const { claims, values, hypotheses, beliefs, sides, votes } of posteriors) {
    if (values.length === 1 || claims.length === 2) continue;
    const bySide = values.map(() => 0);
    for (const [place, side] of sides.entries()) if (side >= 0) bySide[side] += votes[place];
    const [all, agreeing] = [sum(bySide), sum(bySide.map(pairsOf))];
    for (const side of values.keys()) {
      const { partial } = hypotheses[side];
      const others = partial.length > 0 ? new Set(partial.map((place) => sides[place])) : [];
      const sound = [side, ...[...others].filter((other) => other !== side)].map((at) => bySide[at]);
      pairs += beliefs[side] * pairsOf(all - sum(sound));
      same += beliefs[side] * (agreeing - sum(sound.map(pairsOf)));
    }
  }
  return Math.max(1, pairs / same);
}

/** For a start, a later site's dissent is news if weeks have passed, and an error if only hours have. */
function suspectChange(posteriors: Posterior[]): number {
  const timed = posteriors.filter(({ spanMs }) => spanMs > 0);
  const news = timed.filter(({ hypotheses, values }) => hypotheses.length > values.length);
  return changeRate(sum(news.map(({ spanMs }) => Math.min(1, spanMs / CHANGE_TIME_MS))), timed.length);
}

function changeRate(changed: number, items: number): number {
  return (changed + ASSUMED_CLAIMS * ASSUMED_CHANGE) / (items + ASSUMED_CLAIMS);
}

function changeIn(posteriors: Posterior[]): number {
  const timed = posteriors.filter((one) => one.spanMs > 0);
  const changed = timed.map(({ hypotheses, beliefs }) =>
    sum(beliefs.filter((_, at) => hypotheses[at].window !== undefined)),
  );
  return changeRate(sum(changed), timed.length);
}

/** Pearson's statistic: how much more the number of right votes varies between cells than chance explains. */
function dispersionIn(posteriors: Posterior[], { accuracy }: Reliability): number {
  let [observed, byChance] = [ASSUMED_CLAIMS, ASSUMED_CLAIMS];
  for (const { claims, hypotheses, beliefs } of posteriors) {
    const expected = sum(claims.map(({ site, weight }) => weight * accuracy[site]));
    byChance += sum(claims.map(({ site, weight }) => weight * accuracy[site] * (1 - accuracy[site])));
    observed += (1 - sum(beliefs)) * expected ** 2;
    for (const [at, { right, partial }] of hypotheses.entries()) {
      observed += beliefs[at] * (sum([...right, ...partial].map((place) => claims[place].weight)) - expected) ** 2;
    }
  }
  return Math.max(1, observed / byChance);
}
