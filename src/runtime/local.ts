// Runners on this machine.

import { setImmediate } from "node:timers/promises";
import type { Runner, TaskResult } from "./model.ts";
import { openPool } from "./pool.ts";
import type * as entry from "./task-thread.ts";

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
  const pool = await openPool<typeof entry>("task", threads);
  return { run: (task) => pool.run("perform", task), close: pool.close };
}
