// Long work that a user has asked for. It outlives the connection, so that a page that is reloaded finds it again.
import { isObject } from "../../core/json.ts";
import { isLast, type Reply } from "../protocol.ts";
import { JOBS_KEPT } from "../tuning.ts";
import type { Thread } from "./thread.ts";

type Listener = (reply: Reply) => void;

interface Job {
  /** All that was said, but of its progress only the latest. */
  replies: Reply[];
  listeners: Set<Listener>;
  cancel: () => void;
}

export class Jobs {
  readonly #thread: Thread;
  readonly #jobs = new Map<string, Job>();

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  start(id: string, operation: string, input: unknown): void {
    if (this.#jobs.has(id)) return;
    const job: Job = { replies: [{ progress: { stage: "waiting", done: 0 } }], listeners: new Set(), cancel: () => {} };
    job.cancel = this.#thread.call(operation, input, (reply) => {
      if ("progress" in reply) job.replies[0] = reply;
      else job.replies.push(reply);
      // A thread that was stopped could not take back what it had begun.
      if ("error" in reply && isObject(input) && input.out) this.#thread.call("recover", input, () => {});
      for (const listener of job.listeners) listener(reply);
    });
    this.#jobs.set(id, job);
    for (const [other, { replies }] of this.#jobs)
      if (this.#jobs.size > JOBS_KEPT && replies.some(isLast)) this.#jobs.delete(other);
  }

  /** Tells what was said so far, and then the rest. Returns a function that stops telling. */
  follow(id: string, listener: Listener): () => void {
    const job = this.#jobs.get(id);
    for (const reply of job?.replies ?? [{ error: "The workbench no longer knows this work." }]) listener(reply);
    job?.listeners.add(listener);
    return () => void job?.listeners.delete(listener);
  }

  cancel(id: string): void {
    this.#jobs.get(id)?.cancel();
  }
}
