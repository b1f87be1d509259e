// Sites that err together share one vote. Sites that are right agree anyway, so only the same mistakes show it.
import { spread } from "../../../core/collections.ts";
import type { DataItem } from "../model.ts";
import { ASSUMED_CLAIMS, COMPARED_CLAIMS, COMPARED_PAIRS, INDEPENDENT_ERRORS, LEAST_DEPENDENCE } from "../tuning.ts";
import { type Posteriors, soundness } from "./hypotheses.ts";

/** For each site and another, from 0 to 1: how far the one only repeats the other. Absent where that is next to 0. */
export type Dependence = Map<number, Map<number, number>>;

/** What two sites did on the contested cells that both fill. */
interface Meeting {
  first: number;
  second: number;
  cells: number;
  agreed: number;
  /** The mean of their errors; how many of them are the same, and how many would be by chance. */
  errors: number;
  shared: number;
  byChance: number;
}

/**
 * How often sites side with each other, for a start. A bloc of copiers that is trusted at first would stay trusted,
 * as it outvotes all who contradict it. Good sites lose little by the suspicion, as independent errors seldom agree.
 */
export function suspectDependence(posteriors: Posteriors[]): Dependence {
  return dependenceBy(meet(posteriors, []), ({ agreed, cells }) => agreed / (cells + ASSUMED_CLAIMS));
}

/** The share of their errors that sites have in common, beyond what any two have. `falseValues` are by attribute. */
export function estimateDependence(posteriors: Posteriors[], falseValues: number[]): Dependence {
  return dependenceBy(
    meet(posteriors, falseValues),
    ({ cells, errors, shared, byChance }) =>
      (shared - byChance) / (errors - byChance + ASSUMED_CLAIMS + INDEPENDENT_ERRORS * cells),
  );
}

/** Divides each claim's vote by the number of sites that make the same claim only because its own does. */
export function shareVotes(
  posteriors: Posteriors,
  dependence: Dependence,
  applies?: (item: DataItem) => boolean,
): void {
  const { items, firstClaim, sites, weights, sides, votes } = posteriors;
  votes.set(weights);
  for (let item = 0; item < items.length && dependence.size > 0; item++) {
    const start = firstClaim[item];
    const end = firstClaim[item + 1];
    if (end - start > COMPARED_CLAIMS || applies?.(items[item]) === false) continue;
    for (let claim = start; claim < end; claim++) {
      const partners = dependence.get(sites[claim]);
      if (!partners) continue;
      let sharing = 1;
      for (let other = start; other < end; other++)
        if (sides[other] === sides[claim]) sharing += weights[other] * (partners.get(sites[other]) ?? 0);
      votes[claim] /= sharing;
    }
  }
}

function dependenceBy(meetings: Meeting[], rateOf: (meeting: Meeting) => number): Dependence {
  return dependenceOf(meetings.map((meeting) => [meeting.first, meeting.second, rateOf(meeting)]));
}

export function dependenceOf(pairs: [first: number, second: number, rate: number][]): Dependence {
  const dependence: Dependence = new Map();
  for (const [first, second, rate] of pairs.filter((pair) => pair[2] >= LEAST_DEPENDENCE)) {
    dependence.set(first, (dependence.get(first) ?? new Map()).set(second, rate));
    dependence.set(second, (dependence.get(second) ?? new Map()).set(first, rate));
  }
  return dependence;
}

function meet(posteriors: Posteriors[], falseValues: number[]): Meeting[] {
  const contested: { attribute: number; item: number }[] = [];
  let pairs = 0;
  for (const [attribute, { items }] of posteriors.entries()) {
    items.forEach(({ values, claims }, item) => {
      if (values.length < 2 || claims.length < 3 || claims.length > COMPARED_CLAIMS) return;
      contested.push({ attribute, item });
      pairs += claims.length ** 2 / 2;
    });
  }
  const sound = posteriors.map(soundness);
  const meetings = new Map<number, Meeting>();
  for (const { attribute, item } of spread(contested, Math.ceil((contested.length * COMPARED_PAIRS) / pairs)))
    meetOn(posteriors[attribute], item, sound[attribute], 1 / (falseValues[attribute] ?? 1), meetings);
  return [...meetings.values()];
}

/** Counts one item into the `meetings`. `chance` is that of two errors being the same. */
function meetOn(
  { firstClaim, sites, weights, sides }: Posteriors,
  item: number,
  sound: Float64Array,
  chance: number,
  meetings: Map<number, Meeting>,
): void {
  for (let b = firstClaim[item]; b < firstClaim[item + 1]; b++) {
    const second = sites[b];
    for (let a = firstClaim[item]; sites[a] < second; a++) {
      const key = (second * (second - 1)) / 2 + sites[a];
      let meeting = meetings.get(key);
      if (!meeting) {
        meeting = { first: sites[a], second, cells: 0, agreed: 0, errors: 0, shared: 0, byChance: 0 };
        meetings.set(key, meeting);
      }
      const weight = weights[a] * weights[b];
      const agree = sides[a] === sides[b];
      const bothWrong = weight * Math.max(0, 1 - sound[a] - (agree ? 0 : sound[b]));
      meeting.cells += weight;
      meeting.errors += weight * (1 - (sound[a] + sound[b]) / 2);
      meeting.byChance += bothWrong * chance;
      if (!agree) continue;
      meeting.agreed += weight;
      meeting.shared += bothWrong;
    }
  }
}
