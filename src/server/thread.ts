import { Worker } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import type { Places } from "./places.ts";
import { type FromThread, isLast, type Reply, type ToThread } from "./protocol.ts";
import { CANCEL_GRACE_MS } from "./tuning.ts";

/** A thread that runs operations. It holds nothing but caches, so it can be stopped, and starts again when called. */
export class Thread {
  readonly #places: Places;
  readonly #calls = new Map<number, (reply: Reply) => void>();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(places: Places) {
    this.#places = places;
  }

  /** Returns a function that cancels the call. */
  call(operation: string, input: unknown, onReply: (reply: Reply) => void): () => void {
    const id = ++this.#lastId;
    this.#worker ??= this.#start();
    this.#calls.set(id, onReply);
    this.#worker.postMessage({ id, operation, input } satisfies ToThread);
    return () => {
      this.#worker?.postMessage({ id, cancel: true } satisfies ToThread);
      setTimeout(() => this.#calls.has(id) && this.stop(), CANCEL_GRACE_MS).unref();
    };
  }

  async stop(cause = "The work was cancelled."): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    for (const onReply of this.#calls.values()) onReply({ error: cause });
    this.#calls.clear();
    await worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(new URL("./workbench-thread.js", import.meta.url), { workerData: this.#places });
    worker.on("message", ({ id, reply }: FromThread) => {
      this.#calls.get(id)?.(reply);
      if (isLast(reply)) this.#calls.delete(id);
    });
    worker.on("error", (error) => worker === this.#worker && this.stop(messageOf(error)));
    return worker;
  }
}
