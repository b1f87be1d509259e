import type { Paced } from "../../core/monitor.ts";
import type { Alignment } from "./alignment.ts";
import { type Matching, matchClosestPairs } from "./closest-pairs.ts";
import { agreement } from "./compare/agreement.ts";
import { type Similarity, similarity } from "./compare/similarity.ts";
import { matchFlint } from "./flint.ts";
import type { Profile } from "./profile.ts";
import { MATCH_THRESHOLD, MIN_OVERLAP, PAPER_THRESHOLD } from "./tuning.ts";

export interface MatchOptions {
  /** "closest-pairs" by default. The other two are the Flint paper's. */
  matcher?: "closest-pairs" | "naive" | "split-and-merge";
  /** The score from which fields match, from 0 to 1. Split-and-merge starts from it. */
  threshold?: number;
}

export interface Matcher {
  /** Takes the profiles by site. */
  matching: (profiles: Profile[][], alignment: Alignment) => Paced<Matching>;
  similarity: Similarity;
  threshold: number;
}

const beyondChance: Similarity = (a, b, rows) => {
  const { score, evidence } = agreement(a, b, rows);
  return evidence >= MIN_OVERLAP / 2 ? score : undefined;
};

export function matcherFor({ matcher = "closest-pairs", threshold: given }: MatchOptions): Matcher {
  if (matcher === "closest-pairs") {
    const threshold = given ?? MATCH_THRESHOLD;
    return {
      matching: (profiles, rows) => matchClosestPairs(profiles, rows, threshold),
      similarity: beyondChance,
      threshold,
    };
  }
  const options = { threshold: given ?? PAPER_THRESHOLD, split: matcher === "split-and-merge" };
  return {
    matching: (profiles, rows) => matchFlint(profiles, rows, options),
    similarity,
    threshold: options.threshold,
  };
}
