// Runners on this machine.
import { setImmediate } from "node:timers/promises";
import { type Runner, TaskCrash, type TaskResult } from "./model.ts";

/** One task at a time, in the calling thread. */
export async function inlineRunner(): Promise<Runner> {
  const { perform } = await import("./tasks.ts");
  const closed = new AbortController();
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(task) {
      const result = last.then(async (): Promise<TaskResult> => {
        await setImmediate(undefined, closed);
        // A value cut from a page keeps all of its HTML alive. A copy does not.
        return structuredClone(await perform(task));
      });
      last = result.catch(() => {});
      return result;
    },
    close: async () => closed.abort(),
  };
}

export async function threadRunner(threads: number): Promise<Runner> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: new URL("./task-thread.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
  });
  return {
    run: (task) =>
      pool.run(task).catch((error) => {
        throw error?.code === "ERR_WORKER_OUT_OF_MEMORY" ? new TaskCrash("needs more memory than a thread has") : error;
      }),
    close: () => pool.destroy(),
  };
}
