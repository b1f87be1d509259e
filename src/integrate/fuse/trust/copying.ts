// Sites that err together share one vote. Sites that are right agree anyway, so only the same mistakes show it.
import { spread, sum } from "../../../core/collections.ts";
import { ASSUMED_CLAIMS, COMPARED_CLAIMS, COMPARED_PAIRS, INDEPENDENT_ERRORS, LEAST_DEPENDENCE } from "../tuning.ts";
import { type Posterior, soundness } from "./hypotheses.ts";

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
export function suspectDependence(posteriors: Posterior[][]): Dependence {
  return dependenceBy(meet(posteriors, []), ({ agreed, cells }) => agreed / (cells + ASSUMED_CLAIMS));
}

/** The share of their errors that sites have in common, beyond what any two have. `falseValues` are by attribute. */
export function estimateDependence(posteriors: Posterior[][], falseValues: number[]): Dependence {
  return dependenceBy(
    meet(posteriors, falseValues),
    ({ cells, errors, shared, byChance }) =>
      (shared - byChance) / (errors - byChance + ASSUMED_CLAIMS + INDEPENDENT_ERRORS * cells),
  );
}

/** Divides each claim's vote by the number of sites that make the same claim only because its own does. */
export function shareVotes({ claims, sides, votes }: Posterior, dependence: Dependence): void {
  for (const [place, { site, weight }] of claims.entries()) {
    const partners = claims.length <= COMPARED_CLAIMS ? dependence.get(site) : undefined;
    let sharing = 1;
    for (let other = 0; partners && other < claims.length; other++) {
      if (sides[other] === sides[place]) sharing += claims[other].weight * (partners.get(claims[other].site) ?? 0);
    }
    votes[place] = weight / sharing;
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

function meet(posteriors: Posterior[][], falseValues: number[]): Meeting[] {
  const contested = posteriors.flatMap((own, attribute) =>
    own
      .filter(({ values, claims }) => values.length > 1 && claims.length > 2 && claims.length <= COMPARED_CLAIMS)
      .map((one) => ({ one, chance: 1 / (falseValues[attribute] ?? 1) })),
  );
  const pairs = sum(contested.map(({ one }) => one.claims.length ** 2 / 2));
  const meetings = new Map<number, Meeting>();
  for (const { one, chance } of spread(contested, Math.ceil((contested.length * COMPARED_PAIRS) / pairs))) {
    const { claims, sides } = one;
    const sound = soundness(one);
    for (const [b, { site: second }] of claims.entries()) {
      for (let a = 0; claims[a].site < second; a++) {
        const first = claims[a].site;
        const key = (second * (second - 1)) / 2 + first;
        const meeting = meetings.get(key) ?? { first, second, cells: 0, agreed: 0, errors: 0, shared: 0, byChance: 0 };
        meetings.set(key, meeting);
        const weight = claims[a].weight * claims[b].weight;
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
  return [...meetings.values()];
}
