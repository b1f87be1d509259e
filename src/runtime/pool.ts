// The one place that starts threads.
import type { Transferable } from "node:worker_threads";
import { TaskCrash } from "./model.ts";

/** The functions that a thread's entry point exports. Each takes one value, which is copied to the thread. */
type Entry = Record<string, (input: never) => unknown>;

export interface Pool<E extends Entry> {
  /** A call waits for a free thread. An abort takes it out of the queue, or else stops its thread. */
  run<Name extends keyof E & string>(
    name: Name,
    input: Parameters<E[Name]>[0],
    options?: { signal?: AbortSignal; transferList?: Transferable[] },
  ): Promise<Awaited<ReturnType<E[Name]>>>;
  /** Abandons any call that is not finished. */
  close(): Promise<void>;
}

/** Threads that run the file `ENTRY-thread.ts`. Those past `atFirst` start when a call finds no other free. */
export async function openPool<E extends Entry>(
  entry: "task" | "workbench",
  threads: number,
  atFirst = threads,
): Promise<Pool<E>> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: new URL(`./${entry}-thread.js`, import.meta.url).href,
    minThreads: atFirst,
    maxThreads: threads,
    idleTimeout: Number.POSITIVE_INFINITY,
    recordTiming: false,
  });
  return {
    run: (name, input, options) =>
      pool.run(input, { ...options, name }).catch((error) => {
        throw error?.code === "ERR_WORKER_OUT_OF_MEMORY" ? new TaskCrash("needs more memory than a thread has") : error;
      }),
    close: () => pool.destroy(),
  };
}
