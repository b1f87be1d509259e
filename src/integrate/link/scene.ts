import type { Features } from "../../core/scorer.ts";
import type { SearchKeys } from "./block/keys.ts";
import type { Groups } from "./cluster/groups.ts";
import type { Comparison } from "./compare/comparisons.ts";
import type { DifferenceTest } from "./compare/differences.ts";
import type { Records } from "./records.ts";

/** What the steps of linkage share. */
export interface Scene {
  records: Records;
  comparisons: Comparison[];
  keys: SearchKeys;
  differences: DifferenceTest;
  /** Holds what is given, and takes the links that are made. */
  groups: Groups;
  accepted: Verdict[];
  rejected: Verdict[];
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
