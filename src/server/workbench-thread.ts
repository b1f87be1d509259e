import { sep } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import type { Progress } from "../monitor.ts";
import { operations } from "./operations.ts";
import type { Places } from "./places.ts";
import type { Context, FromThread, Reply, ToThread } from "./protocol.ts";
import { PROGRESS_EVERY_MS } from "./tuning.ts";

const places: Places = workerData;
const running = new Map<number, AbortController>();
/** One at a time, so that two corrections cannot both start from the same output. */
let queue = Promise.resolve();

parentPort?.on("message", (message: ToThread) => {
  if ("cancel" in message) return running.get(message.id)?.abort();
  const controller = new AbortController();
  running.set(message.id, controller);
  queue = queue.then(() => answer(message.id, message.operation, message.input, controller.signal));
});

async function answer(id: number, name: string, input: unknown, signal: AbortSignal): Promise<void> {
  const send = (reply: Reply): void => parentPort?.postMessage({ id, reply } satisfies FromThread);
  let sent = { stage: "", at: 0 };
  const onProgress = (progress: Progress): void => {
    if (progress.stage === sent.stage && Date.now() - sent.at < PROGRESS_EVERY_MS) return;
    sent = { stage: progress.stage, at: Date.now() };
    send({ progress });
  };
  try {
    signal.throwIfAborted();
    if (!Object.hasOwn(operations, name)) throw new Error(`there is no operation "${name}"`);
    const operation = operations[name as keyof typeof operations] as (input: unknown, context: Context) => unknown;
    const monitor = { signal, onProgress, onWarning: (warning: string) => send({ warning }) };
    send({ result: (await operation(input, { places, monitor })) ?? null });
  } catch (error) {
    // A user knows an upload by its own name.
    send({
      error: messageOf(error)
        .replaceAll(places.scratch + sep, "")
        .replace(/upload-\w+[\\/]/g, ""),
    });
  } finally {
    running.delete(id);
  }
}
