import { availableParallelism } from "node:os";
import type { Monitor } from "../core/monitor.ts";
import { TaskCache } from "./cache.ts";
import { inlineRunner, threadRunner, warmingRunner } from "./local.ts";
import type { Runner } from "./model.ts";
import { BATCH_PAGES, LEAST_PAGES_FOR_ALL_CORES, LEAST_PAGES_FOR_THREADS } from "./tuning.ts";

export interface RunnerOptions extends Monitor {
  /** How many threads share the work. By default, one for each core. */
  jobs?: number;
  /** Hands the work to `sitefuse worker` processes through this Redis, such as `redis://localhost:6379`. */
  redis?: string;
  /** Seconds to wait for a worker to appear, or for Redis to come back. */
  redisWait?: number;
}

/** Lends `work` the runner that the options ask for, with a cache, progress and cancellation. */
export async function withRunner<T>(
  job: { pages: number; cacheFolder: string },
  options: RunnerOptions,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const cache = new TaskCache(job.cacheFolder, options);
  const inner = await openRunner(job.pages, options);
  let done = 0;
  // No page is done while a wrapper is being learned, so that stage counts wrappers.
  const learning = { done: 0, total: 0 };
  const report = (): void =>
    onProgress?.(
      learning.done < learning.total
        ? { stage: "learning wrappers", ...learning }
        : { stage: "reading pages", done: Math.min(done, job.pages), total: job.pages },
    );
  const run: Runner["run"] = async (task) => {
    if (task.kind === "learn") {
      learning.total++;
      report();
    }
    const result = await cache.through(task, () => inner.run(task));
    if (task.kind === "learn") learning.done++;
    done += result.outcomes.length;
    report();
    return result;
  };
  let abort = (): void => {};
  try {
    report();
    signal?.throwIfAborted();
    const result = await new Promise<T>((resolve, reject) => {
      abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      work({ run, close: () => inner.close() }).then(resolve, reject);
    });
    cache.prune();
    return result;
  } finally {
    signal?.removeEventListener("abort", abort);
    await inner.close();
  }
}

export async function openRunner(pages: number, options: RunnerOptions): Promise<Runner> {
  const { jobs, redis } = options;
  if (redis !== undefined) return (await import("./queue.ts")).queueRunner(redis, options);
  const useful = pages < LEAST_PAGES_FOR_THREADS ? 1 : Math.ceil(pages / BATCH_PAGES);
  const threads = jobs ? Math.min(jobs, pages) : Math.min(availableParallelism(), useful);
  if (threads <= 1) return inlineRunner();
  return jobs || pages >= LEAST_PAGES_FOR_ALL_CORES ? threadRunner(threads) : warmingRunner(threads);
}
