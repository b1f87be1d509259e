// The constants of an update.

/** A smaller folder has no store: it is linked and fused afresh in seconds, and its models still gain from each page. */
export const LEAST_RECORDS_STORED = 5000;
/** The models are fitted again when the folder has grown this many times over, or one update brings this share of it. */
export const REFIT_GROWTH = 1.5;
export const REFIT_SHARE = 0.2;
/** About 2 GB. A larger folder stays on the disk, and keeps its models however much it grows. */
export const MOST_RECORDS_HELD = 1_000_000;
/** A blocking key that more entities have says too little to look at them all. */
export const MAX_HOLDERS = 500;
/** The entities that a new record is compared with, and the least evidence for each as a share of the best one's. */
export const CANDIDATES = 3;
export const CANDIDATE_SHARE = 0.5;
