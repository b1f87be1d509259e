// When each request is sent: within its host's pace and the crawl's connections, and again after a fault.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import pRetry from "p-retry";
import { messageOf } from "../../../core/errors.ts";
import { NET } from "../tuning.ts";
import { type HttpReply, Refusal } from "./model.ts";

export interface Pace {
  delayMs: number;
  concurrency: number;
}

type Attempt = (signal: AbortSignal) => Promise<HttpReply>;

interface Host {
  queue: PQueue;
  delayMs: number;
  /** When a request last began or ended. */
  lastAt: number;
  pausedUntil: number;
  failuresInARow: number;
  /** Why nothing more is asked of it. */
  abandoned?: Refusal;
}

/** A fault that another try may not have. */
class Setback extends Error {
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export class Scheduler {
  readonly #hosts = new Map<string, Host>();
  readonly #connections = new PQueue({ concurrency: NET.connections });
  readonly #stopper = new AbortController();

  constructor() {
    setMaxListeners(0, this.#stopper.signal);
  }

  /** Runs `attempt` when the host is ready for it, and again if it fails or the server is in trouble. */
  async send(url: string, { delayMs, concurrency }: Pace, attempt: Attempt, retries = NET.retries): Promise<HttpReply> {
    const host = this.#hostOf(url);
    host.delayMs = delayMs;
    host.queue.concurrency = concurrency;
    try {
      // The wait between tries is the whole host's, so it is not left to p-retry.
      return await pRetry((nth) => host.queue.add(() => this.#inTurn(host, attempt, nth)), {
        retries,
        minTimeout: 0,
        shouldRetry: ({ error }) => error instanceof Setback,
      });
    } catch (error) {
      this.#stopper.signal.throwIfAborted();
      if (!(error instanceof Setback)) throw error;
      if (++host.failuresInARow >= NET.failuresInARow) {
        host.abandoned ??= new Refusal("failed", `the site keeps failing (${error.message})`, error.status);
      }
      throw new Refusal("failed", error.message, error.status);
    }
  }

  /** Fails every request, waiting or yet to come, with `reason`. */
  stop(reason: unknown): void {
    this.#stopper.abort(reason);
  }

  #hostOf(url: string): Host {
    const name = new URL(url).host;
    const host = this.#hosts.get(name) ?? {
      queue: new PQueue(),
      delayMs: 0,
      lastAt: 0,
      pausedUntil: 0,
      failuresInARow: 0,
    };
    this.#hosts.set(name, host);
    return host;
  }

  /** Holds no connection while it waits, and so has to look again once it has one. */
  async #inTurn(host: Host, attempt: Attempt, nth: number): Promise<HttpReply> {
    const { signal } = this.#stopper;
    const waitMs = (): number => Math.max(host.lastAt + host.delayMs, host.pausedUntil) - Date.now();
    for (;;) {
      signal.throwIfAborted();
      if (host.abandoned) throw host.abandoned;
      if (waitMs() > 0) await sleep(waitMs(), undefined, { signal });
      const reply = await this.#connections.add(async () =>
        waitMs() > 0 || host.abandoned || signal.aborted ? undefined : this.#try(host, attempt, nth),
      );
      if (reply) return reply;
    }
  }

  async #try(host: Host, attempt: Attempt, nth: number): Promise<HttpReply> {
    let pauseMs = NET.backoffMs * 2 ** (nth - 1);
    host.lastAt = Date.now();
    try {
      const reply = await attempt(this.#stopper.signal);
      if (reply.status === 408 || reply.status === 429 || reply.status >= 500) {
        pauseMs = Math.max(pauseMs, retryAfterMs(reply.headers, Date.now()));
        throw new Setback(`HTTP status ${reply.status}`, reply.status);
      }
      host.failuresInARow = 0;
      return reply;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const setback = error instanceof Setback ? error : new Setback(messageOf(error));
      if (pauseMs <= NET.longestWaitSecs * 1000) host.pausedUntil = Math.max(host.pausedUntil, Date.now() + pauseMs);
      else
        host.abandoned = new Refusal("failed", `the site asks to wait ${Math.round(pauseMs / 1000)} s`, setback.status);
      throw setback;
    } finally {
      host.lastAt = Date.now();
    }
  }
}

/** RFC 9110, section 10.2.3: seconds, or a date by the server's clock. */
export function retryAfterMs({ "retry-after": after = "", date = "" }: HttpReply["headers"], now: number): number {
  if (/^\d+$/.test(after)) return Number(after) * 1000;
  return Math.max(Date.parse(after) - (Date.parse(date) || now), 0) || 0;
}
