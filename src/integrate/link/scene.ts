import type { Features } from "../../core/scorer.ts";
import type { StageOptions } from "../../core/tasks.ts";
import type { Blocks } from "./block/candidates.ts";
import type { Groups } from "./cluster/groups.ts";
import type { Comparison } from "./compare/comparisons.ts";
import type { DifferenceTest } from "./compare/differences.ts";
import type { Records } from "./records.ts";

/** What the steps of linkage share. */
export interface Scene {
  records: Records;
  comparisons: Comparison[];
  blocks: Blocks;
  differences: DifferenceTest;
  /** Holds what is given, and takes the links that are made. */
  groups: Groups;
  accepted: Verdict[];
  rejected: Verdict[];
  stage: StageOptions;
  observe?: (decision: LinkDecision, a: number, b: number, features: Features) => void;
}

/** The decisions of linkage whose weights are fitted to labelled data. */
export type LinkDecision = "sibling" | "link";

/** What is concluded about two records. */
export interface Verdict {
  a: number;
  b: number;
  score: number;
  /** Whatever counted besides their values. */
  note?: string;
}
