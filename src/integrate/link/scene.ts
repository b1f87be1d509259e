import type { Features } from "../../core/scorer.ts";
import type { StageOptions } from "../../core/tasks.ts";
import type { Blocks } from "./block/candidates.ts";
import type { Groups } from "./cluster/groups.ts";
import type { Verdicts } from "./cluster/verdicts.ts";
import type { Comparator } from "./compare/comparator.ts";
import type { Comparison } from "./compare/comparisons.ts";
import type { DifferenceTest } from "./compare/differences.ts";
import type { Records } from "./records.ts";
import type { Identifiers } from "./score/objections.ts";

/** What the steps of linkage share. */
export interface Scene {
  records: Records;
  comparisons: Comparison[];
  /** By comparison. */
  comparators: Comparator[];
  identifiers: Identifiers;
  blocks: Blocks;
  /** By record: its place in the order of blocks. */
  ranks: Int32Array;
  differences: DifferenceTest;
  /** Holds what is given, and takes the links that are made. */
  groups: Groups;
  accepted: Verdicts;
  rejected: Verdicts;
  stage: StageOptions;
  observe?: (decision: LinkDecision, a: number, b: number, features: Features) => void;
}

/** The decisions of linkage whose weights are fitted to labelled data. */
export type LinkDecision = "sibling" | "link";
