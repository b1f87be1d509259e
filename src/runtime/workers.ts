// Threads or a queue for the tasks of linkage and fusion.
import { availableParallelism } from "node:os";
import { sum } from "../core/collections.ts";
import type { Workers } from "../core/tasks.ts";
import { openPool } from "./pool.ts";
import { pack, unpack } from "./routines.ts";
import type { RunnerOptions } from "./runner.ts";
import type * as entry from "./task-thread.ts";
import { LEAST_RECORDS_FOR_WORKERS, MOST_ROUTINE_THREADS, ROUTINES_IN_FLIGHT } from "./tuning.ts";

interface OpenWorkers extends Workers {
  /** Abandons any task that is not finished. */
  close(): Promise<void>;
}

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
  const workers = await (redis === undefined ? onThreads(threads) : onQueue(redis, options));
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= workers.close());
  signal?.addEventListener("abort", close);
  try {
    return await work(workers);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
}

async function onThreads(threads: number): Promise<OpenWorkers> {
  const { run, close } = await openPool<typeof entry>("task", threads);
  // A second task waits for each thread, so that none is idle while the next is made.
  return {
    width: 2 * threads,
    shareMemory: true,
    run: ({ name }, input) => run("performRoutine", { name, input }) as never,
    close,
  };
}

async function onQueue(redis: string, options: RunnerOptions): Promise<OpenWorkers> {
  const queue = await (await import("./queue.ts")).queueRunner(redis, options);
  return {
    width: ROUTINES_IN_FLIGHT,
    shareMemory: false,
    async run({ name }, input) {
      const { output } = await queue.run({ kind: "routine", name, input: pack(input) });
      return unpack(output as string);
    },
    close: () => queue.close(),
  };
}
