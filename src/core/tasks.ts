// How a pure stage has its work done elsewhere. It cuts the work into tasks, and whoever calls it says where they run.
import { range } from "./collections.ts";
import { checkpoint, type Monitor } from "./monitor.ts";

/** A pure function from plain data to plain data, which other threads and processes know by its name. */
export interface Routine<Input, Output> {
  name: string;
  perform(input: Input): Output;
}

/** Threads, or the workers of a queue. */
export interface Workers {
  /** How many tasks they should be given at a time. */
  width: number;
  /** Whether they see a `SharedArrayBuffer` without a copy, as threads do. */
  shareMemory: boolean;
  run<Input, Output>(routine: Routine<Input, Output>, input: Input): Promise<Output>;
}

export interface StageOptions extends Monitor {
  /** Without them, tasks run in the calling thread. */
  workers?: Workers;
}

/** Of a command's options, those that a stage takes. */
export function stageOptions({ workers, signal, onProgress }: StageOptions): StageOptions {
  return { workers, signal, onProgress };
}

/** Work on many items, of which any stretch can be done on its own. */
export interface Workload<Input, Output> {
  /** As progress names it. */
  stage: string;
  routine: Routine<Input, Output>;
  items: number;
  itemsPerTask: number;
  /** Made only when its task is due, so that few are in memory. One that `travels` is copied, and should be small. */
  input(start: number, end: number, travels: boolean): Input;
  /** Tasks end in any order, so each output needs a place of its own. */
  take(output: Output, start: number, input: Input): void;
}

/** Does a workload, with progress and a chance to stop before each task. A lone task is not worth sending away. */
export async function runTasks<Input, Output>(work: Workload<Input, Output>, options: StageOptions): Promise<void> {
  const { stage, routine, items, itemsPerTask } = work;
  const workers = items > itemsPerTask ? options.workers : undefined;
  let [next, done] = [0, 0];
  const takeTurns = async (): Promise<void> => {
    while (next < items) {
      const [start, end] = [next, Math.min(items, next + itemsPerTask)];
      next = end;
      await checkpoint(options, { stage, done, total: items });
      const input = work.input(start, end, workers !== undefined);
      work.take(workers ? await workers.run(routine, input) : routine.perform(input), start, input);
      done += end - start;
    }
  };
  await Promise.all(range(workers?.width ?? 1).map(takeTurns));
}
