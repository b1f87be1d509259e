// Crawlee runs the requests: it pools them and retries those that fail.
import {
  BasicCrawler,
  type BasicCrawlerOptions,
  Configuration,
  EventManager,
  type IRequestManager,
  Log,
  LogLevel,
  Request,
} from "@crawlee/basic";
import { messageOf } from "../../../core/errors.ts";
import { NET } from "../tuning.ts";
import { HostQueue, type Pace } from "./hosts.ts";
import { Refusal, type Reply } from "./model.ts";

interface Job {
  attempt: (signal: AbortSignal) => Promise<Reply>;
  resolve: (reply: Reply) => void;
  reject: (error: unknown) => void;
}

/** Crawlee's usual one starts `ps` every second, to size a pool whose size we fix. */
class UnwatchedEvents extends EventManager {}

/** Crawlee 3.18 documents a `requestManager` option, but its check of the options refuses it. */
class PacedCrawler extends BasicCrawler {
  constructor(queue: HostQueue, options: BasicCrawlerOptions, config: Configuration) {
    super(options, config);
    this.requestManager = queue as unknown as IRequestManager;
  }
}

export class Engine {
  readonly #queue = new HostQueue();
  readonly #jobs = new Map<string, Job>();
  readonly #stopper = new AbortController();
  readonly #crawler: BasicCrawler;
  readonly #running: Promise<void>;
  #sent = 0;

  constructor() {
    const config = new Configuration({ purgeOnStart: false, memoryMbytes: 1024 });
    config.set("storageClientOptions", { persistStorage: false, writeMetadata: false });
    config.useEventManager(new UnwatchedEvents(config));
    this.#crawler = new PacedCrawler(
      this.#queue,
      {
        requestHandler: ({ request }) => this.#attempt(request),
        failedRequestHandler: ({ request }, error) => this.#fail(request, error),
        log: new Log({ level: LogLevel.OFF }),
        keepAlive: true,
        useSessionPool: false,
        maxRequestRetries: NET.retries,
        // Each attempt has a timeout of its own.
        requestHandlerTimeoutSecs: 86_400,
        minConcurrency: NET.connections,
        maxConcurrency: NET.connections,
        autoscaledPoolOptions: { maybeRunIntervalSecs: 0.02 },
      },
      config,
    );
    // Crawlee also ends its run by itself, on Ctrl-C.
    this.#running = this.#crawler.run().then(
      () => this.stop(new Error("interrupted; the same command resumes the crawl")),
      (error) => this.stop(error),
    );
  }

  /** Runs `attempt` when the host is ready for it, and again if it fails or the server is in trouble. */
  send(url: string, pace: Pace, attempt: Job["attempt"], maxRetries?: number): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#stopper.signal.throwIfAborted();
      const uniqueKey = String(this.#sent++);
      this.#jobs.set(uniqueKey, { attempt, resolve, reject });
      Object.assign(this.#queue.hostOf(url), pace);
      this.#queue.add(new Request({ url, uniqueKey, maxRetries }));
      void this.#crawler.autoscaledPool?.notify();
    });
  }

  /** Fails every request, waiting or yet to come, with `reason`. */
  stop(reason: unknown): void {
    this.#stopper.abort(reason);
    for (const { reject } of this.#jobs.values()) reject(this.#stopper.signal.reason);
    this.#jobs.clear();
  }

  async close(): Promise<void> {
    this.stop(new Refusal("time", "the crawl has ended"));
    // Crawlee's `run` forgets a stop that came before it, and sets up without touching the event loop.
    this.#crawler.stop();
    await this.#running;
  }

  async #attempt(request: Request): Promise<void> {
    const job = this.#jobs.get(request.uniqueKey);
    const host = this.#queue.hostOf(request.url);
    if (!job) return;
    let waitMs = NET.backoffMs * 2 ** request.retryCount;
    try {
      if (host.abandoned) throw new Refusal("failed", host.abandoned);
      const reply = await job.attempt(this.#stopper.signal);
      if (reply.status === 408 || reply.status === 429 || reply.status >= 500) {
        waitMs = Math.max(waitMs, retryAfterMs(reply.headers, Date.now()));
        throw new Error(`HTTP status ${reply.status}`);
      }
      host.failuresInARow = 0;
      this.#jobs.delete(request.uniqueKey);
      job.resolve(reply);
    } catch (thrown) {
      const error = thrown instanceof TypeError && thrown.cause ? thrown.cause : thrown;
      if (waitMs > NET.longestWaitSecs * 1000) host.abandoned = `the site asks to wait ${Math.round(waitMs / 1000)} s`;
      if (error instanceof Refusal) request.noRetry = true;
      else host.pausedUntil = Math.max(host.pausedUntil, Date.now() + waitMs);
      throw error instanceof Refusal ? error : new Error(describe(error));
    }
  }

  #fail(request: Request, error: Error): void {
    const host = this.#queue.hostOf(request.url);
    if (!(error instanceof Refusal) && ++host.failuresInARow >= NET.failuresInARow) {
      host.abandoned ??= `the site keeps failing (${error.message})`;
    }
    this.#jobs.get(request.uniqueKey)?.reject(error instanceof Refusal ? error : new Refusal("failed", error.message));
    this.#jobs.delete(request.uniqueKey);
  }
}

/** RFC 9110, section 10.2.3: seconds, or a date by the server's clock. */
export function retryAfterMs({ "retry-after": after = "", date = "" }: Reply["headers"], now: number): number {
  if (/^\d+$/.test(after)) return Number(after) * 1000;
  return Math.max(Date.parse(after) - (Date.parse(date) || now), 0) || 0;
}

function describe(error: unknown): string {
  if (error instanceof AggregateError) return describe(error.errors[0]);
  return error instanceof Error && error.name === "TimeoutError" ? "no answer in time" : messageOf(error);
}
