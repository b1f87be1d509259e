/** Pages that a site's wrapper is learned from. A row that one page in twenty has is seen about three times. */
export const SAMPLE_PAGES = 60;

/** Pages of other kinds that are added to it, so that the wrapper learns to refuse them. */
export const OTHER_PAGES = 40;

/** Other pages in a sample get no rule of their own, if they are under the `RARE_SHARE` of induction. */
export const HARMLESS_SHARE = 0.03;

/** Strays that a site's kinds are found among. A kind with one in a hundred of them is seen about three times. */
export const CENSUS_STRAYS = 300;

/** The largest kinds of a site that are held against a schema. */
export const KINDS_TRIED = 6;

/** Pages that show what a kind is like, where no wrapper is to be made of them. */
export const KIND_PAGES = 6;

/** A sample is held in memory whole, so it ends early where pages are huge. About 300 MB. */
export const SAMPLE_NODES = 3_000_000;

/** Pages in one task: enough to dwarf the cost of a message, few enough that no thread is left working alone. */
export const BATCH_PAGES = 20;

/** A large site has tasks enough for every thread, and each one costs the coordinator a message and a file. */
export const LARGE_SITE = { leastPages: 2500, batchPages: 100 };

/** Below this, starting threads and warming their compilers costs more than it saves. */
export const LEAST_PAGES_FOR_THREADS = 120;

/** Fewer pages may be done before a thread is warm, which takes about this long. */
export const LEAST_PAGES_FOR_ALL_CORES = 2000;
export const WARM_SECS = 12;

/** For fewer records, warming the threads' compilers and copying the values costs more than it saves. */
export const LEAST_RECORDS_FOR_WORKERS = 40_000;

/** One thread makes the tasks of linkage and fusion, and cannot keep more than these busy. Each costs memory. */
export const MOST_ROUTINE_THREADS = 8;

/** Their jobs in Redis at a time. Each is a megabyte or two. */
export const ROUTINES_IN_FLIGHT = 32;

/** Jobs that one run keeps in Redis at a time: enough for hundreds of threads, and some tens of megabytes at most. */
export const JOBS_IN_FLIGHT = 500;

/** Short beside the time that a job takes. */
export const POLL_MS = 50;

/** How often the coordinator looks for lost jobs and absent workers. */
export const AUDIT_MS = 1000;

/** Times that a job is handed out. A worker that dies once says nothing about the job; three deaths do. */
export const TRIES = 3;

/** How long a run waits for a worker to appear or for Redis to return: time for a restart or a new container. */
export const WAIT_SECS = 60;

/** How long a worker may be silent before its jobs go to another. Its main thread only talks to Redis. */
export const LEASE_SECS = 10;

/** How long results wait in Redis for a coordinator that was killed. */
export const KEEP_FINISHED_SECS = 3600;
