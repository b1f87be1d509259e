// The ways in which a cell's claims can have come about.
import { maxBy } from "../../core/collections.ts";
import type { Candidate, Claim, Question } from "./model.ts";
import { COMPARED_VALUES, SAME_TIME_MS } from "./tuning.ts";

/** One value has been true all along, or has taken the place of another. */
export interface Story {
  truth: Candidate;
  /** The places, among the question's claims, of those that were right when they were fetched. */
  right: number[];
  /** For a change: the share of the time between the first and the last fetch in which it can have happened. */
  window?: number;
}

/** A question with its stories, and how likely each is. */
export interface Case extends Question {
  /** First one for each candidate, then the changes. */
  stories: Story[];
  /** By story. What they leave of 1 is the probability that no site has the true value. */
  beliefs: number[];
  /** By claim: the probability that it is a copy. Empty where no site copies. */
  copied: number[];
  /** Whether its claims were fetched at different times. */
  timed: boolean;
}

export function caseOf(question: Question): Case {
  const { claims, candidates } = question;
  const places = candidates.length > 1 ? new Map(claims.map((claim, place) => [claim, place])) : undefined;
  const placesOf = (some: Claim[]): number[] => some.map((claim, i) => places?.get(claim) ?? i);
  const stories: Story[] = candidates.map((truth) => ({ truth, right: placesOf(truth.supporting) }));
  const span = latest(claims) - earliest(claims);
  const timed = span >= SAME_TIME_MS;
  for (const truth of timed ? candidates.slice(0, COMPARED_VALUES) : []) {
    const since = earliest(truth.supporting);
    const before = candidates.map(({ supporting }) => supporting.filter(({ time }) => time <= since - SAME_TIME_MS));
    const stale = maxBy(before, (some) => some.length) ?? [];
    if (stale.length === 0) continue;
    stories.push({ truth, right: placesOf([...stale, ...truth.supporting]), window: (since - latest(stale)) / span });
  }
  return { entity: question.entity, claims, candidates, stories, beliefs: stories.map(() => 0), copied: [], timed };
}

// Both are NaN if any time is unknown.
function earliest(claims: Claim[]): number {
  return claims.reduce((time, claim) => Math.min(time, claim.time), Number.POSITIVE_INFINITY);
}

function latest(claims: Claim[]): number {
  return claims.reduce((time, claim) => Math.max(time, claim.time), Number.NEGATIVE_INFINITY);
}
