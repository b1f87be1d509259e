import { availableParallelism } from "node:os";
import type { Monitor } from "../core/monitor.ts";
import type { Checked } from "../maintain/repair/check/check.ts";
import type { ApplyOptions } from "../maintain/repair/repair.ts";
import type { Recogniser } from "../values/recognise/model.ts";
import { openPool } from "./pool.ts";
import type * as entry from "./task-thread.ts";

export interface ThreadOptions extends Monitor {
  /** How many threads repair rows. By default, one for each core. */
  jobs?: number;
  recognisers?: readonly Recogniser[];
}

/** Spreads batches over the cores. An added recogniser is a function, which cannot be sent to a thread. */
export function onThreads({
  jobs = availableParallelism(),
  recognisers = [],
  signal,
  onProgress,
}: ThreadOptions): ApplyOptions["runBatches"] {
  if (jobs < 2 || recognisers.length > 0) return undefined;
  return async (batches) => {
    const threads = Math.min(jobs, batches.length);
    const pool = await openPool<typeof entry>("task", threads);
    const results: Checked[] = [];
    let [next, done] = [0, 0];
    const work = async (): Promise<void> => {
      for (let at = next++; at < batches.length; at = next++) {
        results[at] = await pool.run("checkRows", batches[at], { signal });
        onProgress?.({ stage: "repairing batches of rows", done: ++done, total: batches.length });
      }
    };
    try {
      await Promise.all(Array.from({ length: threads }, work));
      return results;
    } finally {
      await pool.close();
    }
  };
}
