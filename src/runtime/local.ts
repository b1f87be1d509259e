// Runners on this machine.

import { setImmediate } from "node:timers/promises";
import type { Runner, TaskResult } from "./model.ts";
import { openPool } from "./pool.ts";
import type * as entry from "./task-thread.ts";
import { WARM_SECS } from "./tuning.ts";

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

/** Leaves a core to V8's compiler, which needs one while the first threads warm up. A long job then gets that core too. */
export async function warmingRunner(cores: number): Promise<Runner> {
  const [pool, { default: Queue }] = await Promise.all([
    openPool<typeof entry>("task", cores, cores - 1),
    import("p-queue"),
  ]);
  const queue = new Queue({ concurrency: cores - 1 });
  const warm = setTimeout(() => {
    queue.concurrency = cores;
  }, WARM_SECS * 1000);
  return {
    run: (task) => queue.add(() => pool.run("perform", task)),
    close() {
      clearTimeout(warm);
      queue.clear();
      return pool.close();
    },
  };
}
