// Threads or a queue for the tasks of linkage and fusion.
import { availableParallelism } from "node:os";
import { sum } from "../core/collections.ts";
import type { Workers } from "../core/tasks.ts";
import { threadRunner } from "./local.ts";
import type { Runner } from "./model.ts";
import { pack, unpack } from "./routines.ts";
import type { RunnerOptions } from "./runner.ts";
import { LEAST_RECORDS_FOR_WORKERS, MOST_ROUTINE_THREADS, ROUTINES_IN_FLIGHT } from "./tuning.ts";

/** Lends `work` the workers that the options ask for, or none if these sites have too few records to gain by them. */
export async function withWorkers<T>(
  sites: { records: unknown[] }[],
  options: RunnerOptions,
  work: (workers?: Workers) => Promise<T>,
): Promise<T> {
  const { jobs = availableParallelism(), redis, signal } = options;
  const threads = Math.min(jobs, MOST_ROUTINE_THREADS);
  const isSmall = sum(sites.map(({ records }) => records.length)) < LEAST_RECORDS_FOR_WORKERS;
  if (isSmall || (redis === undefined && threads < 2)) return work();
  const runner: Runner = await (redis === undefined
    ? threadRunner(threads)
    : (await import("./queue.ts")).queueRunner(redis, options));
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= runner.close());
  signal?.addEventListener("abort", close);
  try {
    return await work({
      // A second task waits for each thread, so that none is idle while the next is made.
      width: redis === undefined ? 2 * threads : ROUTINES_IN_FLIGHT,
      async run({ name }, input) {
        const { output } = await runner.run({ kind: "routine", name, input: pack(input) });
        return unpack(output as string);
      },
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
}
