/** Pages that a site's wrapper is learned from. A row that one page in twenty has is seen about three times. */
export const SAMPLE_PAGES = 60;

/** A sample is held in memory whole, so it ends early where pages are huge. About 300 MB. */
export const SAMPLE_NODES = 3_000_000;

/** Pages in one task: enough to dwarf the cost of a message, few enough that no thread is left working alone. */
export const BATCH_PAGES = 20;

/** Below this, starting threads and warming their compilers costs more than it saves. */
export const LEAST_PAGES_FOR_THREADS = 120;
