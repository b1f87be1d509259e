// Hands tasks to `sitefuse worker` processes through BullMQ.
//
// A job is named by its task's digest, and a result is taken by that name, once. So a task may run twice, but never
// counts twice, and a restarted coordinator finds the work of the one before. Jobs are polled, not awaited as events,
// since an event that is missed while Redis restarts never comes again.
import { setTimeout } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Monitor } from "../core/monitor.ts";
import { digestOf } from "./cache.ts";
import { type Runner, type Task, TaskCrash, type TaskResult } from "./model.ts";
import { CRASHED, connect, HEARTBEAT, QUEUE, QUEUE_OPTIONS } from "./redis.ts";
import { AUDIT_MS, JOBS_IN_FLIGHT, KEEP_FINISHED_SECS, POLL_MS, TRIES, WAIT_SECS } from "./tuning.ts";

const NO_WORKER = `no worker is listening on the queue ${QUEUE}`;
const START_ONE = "start one with: sitefuse worker --redis URL";
const KEEP = { age: KEEP_FINISHED_SECS };

interface Ticket {
  task: Task;
  tries: number;
  callers: { resolve: (result: TaskResult) => void; reject: (error: unknown) => void }[];
}

export async function queueRunner(url: string, options: Monitor & { redisWait?: number }): Promise<Runner> {
  return new QueueRunner(await connect(url, options), (options.redisWait ?? WAIT_SECS) * 1000, options);
}

class QueueRunner implements Runner {
  readonly #client: Redis;
  readonly #queue: Queue<Task, TaskResult>;
  readonly #monitor: Monitor;
  readonly #patienceMs: number;
  readonly #watchdog: NodeJS.Timeout;
  readonly #unsent = new Map<string, Ticket>();
  readonly #sent = new Map<string, Ticket>();
  /** When Redis last answered, and when it last knew of a worker. */
  readonly #seen = { redis: Date.now(), worker: Date.now() };
  #warned = false;
  #ended: Error | undefined;

  constructor(client: Redis, patienceMs: number, monitor: Monitor) {
    this.#client = client;
    this.#patienceMs = patienceMs;
    this.#monitor = monitor;
    this.#queue = new Queue(QUEUE, { ...QUEUE_OPTIONS, connection: client });
    // The client reports a lost connection once; the queue would repeat it at every try.
    this.#queue.on("error", () => {});
    this.#watchdog = setInterval(() => this.#watch(), AUDIT_MS);
    this.#serve().catch((error) => this.#end(error));
  }

  run(task: Task): Promise<TaskResult> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      const id = digestOf(task);
      const ticket = this.#sent.get(id) ?? this.#unsent.get(id) ?? { task, tries: 0, callers: [] };
      ticket.callers.push({ resolve, reject });
      if (!this.#sent.has(id)) this.#unsent.set(id, ticket);
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#watchdog);
    this.#end(new Error("the queue was closed"));
    const tidy = Promise.allSettled([...this.#sent.keys()].map((id) => this.#queue.remove(id)));
    await Promise.race([tidy.then(() => this.#queue.close()), setTimeout(AUDIT_MS, undefined, { ref: false })]);
    this.#client.disconnect();
  }

  async #serve(): Promise<void> {
    for (let audited = Date.now(); !this.#ended; await setTimeout(POLL_MS)) {
      await this.#send();
      const finished = await this.#queue.getRanges(["completed", "failed"], 0, -1);
      await Promise.all(finished.map((id) => this.#collect(id)));
      if (Date.now() - audited < AUDIT_MS) continue;
      await this.#audit();
      audited = Date.now();
    }
  }

  async #send(): Promise<void> {
    const jobs = [];
    for (const [jobId, ticket] of this.#unsent) {
      if (this.#sent.size >= JOBS_IN_FLIGHT) break;
      this.#unsent.delete(jobId);
      this.#sent.set(jobId, ticket);
      jobs.push({
        name: ticket.task.kind,
        data: ticket.task,
        opts: { jobId, removeOnComplete: KEEP, removeOnFail: KEEP },
      });
    }
    if (jobs.length === 0) return;
    await this.#queue.addBulk(jobs).catch((error) => {
      // ioredis gives up a pipeline that was half answered when Redis went away. The audit sends what is missing.
      if (error?.name !== "AbortError") throw error;
    });
  }

  async #collect(id: string): Promise<void> {
    const ticket = this.#sent.get(id);
    const job = ticket && (await this.#queue.getJob(id));
    if (!ticket || !job?.finishedOn) return;
    await this.#queue.remove(id);
    this.#sent.delete(id);
    if (job.returnvalue) for (const { resolve } of ticket.callers) resolve(job.returnvalue);
    else if (++ticket.tries < TRIES) this.#unsent.set(id, ticket);
    else for (const { reject } of ticket.callers) reject(failure(job.failedReason));
  }

  /** Sends again what Redis has lost, or another run has taken, and looks for workers. */
  async #audit(): Promise<void> {
    const sent = [...this.#sent];
    const states = await Promise.all(sent.map(([id]) => this.#queue.getJobState(id)));
    for (const [id, ticket] of sent.filter((_, at) => states[at] === "unknown")) {
      this.#sent.delete(id);
      this.#unsent.set(id, ticket);
    }
    const listening = (await this.#client.exists(HEARTBEAT)) > 0;
    if (!listening && !this.#warned) this.#monitor.onWarning?.(`${NO_WORKER}; ${START_ONE}`);
    this.#warned = !listening;
    if (listening) this.#seen.worker = Date.now();
    else if (this.#isOverdue(this.#seen.worker)) this.#end(new Error(`${NO_WORKER}; ${START_ONE}`));
  }

  /** Runs beside `#serve`, which stands still for as long as Redis is away. */
  #watch(): void {
    if (this.#client.status === "ready") this.#seen.redis = Date.now();
    else if (this.#isOverdue(this.#seen.redis)) this.#end(new Error("Redis did not come back; run again to resume"));
    else this.#seen.worker = Date.now();
  }

  #isOverdue(since: number): boolean {
    return Date.now() - since > this.#patienceMs;
  }

  #end(error: Error): void {
    this.#ended ??= error;
    for (const { callers } of [...this.#sent.values(), ...this.#unsent.values()]) {
      for (const { reject } of callers) reject(error);
    }
  }
}

function failure(reason: string): Error {
  if (reason.startsWith(CRASHED)) return new TaskCrash(reason.slice(CRASHED.length));
  if (reason.startsWith("job stalled")) return new TaskCrash("every worker that took it died");
  return new Error(`a worker failed: ${reason}`);
}
