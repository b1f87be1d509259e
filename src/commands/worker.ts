import { once } from "node:events";
import { availableParallelism, hostname } from "node:os";
import { Worker } from "bullmq";
import type { Monitor } from "../core/monitor.ts";
import { unpack } from "../io/packed/location.ts";
import { dropUnpacked } from "../io/packed/scratch.ts";
import { threadRunner } from "../runtime/local.ts";
import { type Runner, type Task, TaskCrash, type TaskResult } from "../runtime/model.ts";
import { CRASHED, connect, HEARTBEAT, QUEUE, QUEUE_OPTIONS } from "../runtime/redis.ts";
import { LEASE_SECS } from "../runtime/tuning.ts";

export interface WorkerOptions extends Monitor {
  /** Such as `redis://localhost:6379`. */
  redis: string;
  /** How many tasks run at once. By default, one for each core. */
  jobs?: number;
  /** Seconds after which the jobs of a worker that died go to another. */
  lease?: number;
}

/** How often a worker says that it is there. It counts as absent after five times as long. */
const HEARTBEAT_MS = 1000;

/** How long an idle worker keeps what it has unpacked. The stages of a run follow each other sooner. */
const KEEP_UNPACKED_MS = 60_000;

/**
 * Takes work from a queue until `signal` aborts, and then finishes what it has in hand.
 *
 * @example
 * const { pages } = await worker({ redis: "redis://localhost:6379", signal: AbortSignal.timeout(60_000) });
 */
export async function worker(options: WorkerOptions): Promise<{ pages: number }> {
  const { jobs = availableParallelism(), lease = LEASE_SECS, signal = new AbortController().signal } = options;
  const client = await connect(options.redis, options);
  const runner = await threadRunner(jobs);
  let busy = 0;
  const tidying = setTimeout(() => busy === 0 && dropUnpacked(), KEEP_UNPACKED_MS).unref();
  const work = async ({ data }: { data: Task }): Promise<TaskResult> => {
    busy++;
    try {
      return await attempt(data, runner);
    } finally {
      busy--;
      tidying.refresh();
    }
  };
  const queue = new Worker<Task, TaskResult>(QUEUE, work, {
    ...QUEUE_OPTIONS,
    connection: client,
    concurrency: jobs,
    lockDuration: lease * 1000,
    stalledInterval: lease * 500,
    // The coordinator counts the tries.
    maxStalledCount: 0,
  });
  let pages = 0;
  const report = (): void => options.onProgress?.({ stage: "pages read", done: pages });
  queue.on("completed", (_, { outcomes }) => {
    pages += outcomes.length;
    report();
  });
  queue.on("failed", (_, error) => options.onWarning?.(`a job failed: ${error.message}`));
  // The client reports a lost connection once; the queue would repeat it at every try.
  queue.on(
    "error",
    (error) => client.status === "ready" && !("syscall" in error) && options.onWarning?.(error.message),
  );
  const beat = (): void => {
    if (client.status === "ready") client.set(HEARTBEAT, hostname(), "PX", 5 * HEARTBEAT_MS).catch(() => {});
  };
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  client.on("ready", beat);
  beat();
  report();
  if (!signal.aborted) await once(signal, "abort");
  clearInterval(heartbeat);
  await queue.close(client.status !== "ready");
  clearTimeout(tidying);
  await runner.close();
  client.disconnect();
  return { pages };
}

/** A file that this machine cannot open fails the job: setting its page aside would lose records that exist. */
async function attempt(task: Task, runner: Runner): Promise<TaskResult> {
  // Once, and not in each thread. If it fails, the thread meets the same fault and reports it.
  for (const page of "pages" in task ? task.pages : []) await unpack(page).catch(() => {});
  const result = await runner.run(task).catch((error) => {
    throw error instanceof TaskCrash ? new Error(CRASHED + error.message) : error;
  });
  for (const outcome of result.outcomes) {
    if (!("passing" in outcome)) continue;
    throw new Error(`${hostname()}: ${outcome.unreadable} (workers need the pages at the same path, or in S3)`);
  }
  return result;
}
