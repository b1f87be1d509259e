// The queue that Crawlee draws from. It hands out a request only when its host is ready for another.
import type { Request } from "@crawlee/basic";

export interface Pace {
  delayMs: number;
  concurrency: number;
}

export interface Host extends Pace {
  waiting: Request[];
  active: number;
  /** When a request last began or ended. */
  lastAt: number;
  pausedUntil: number;
  failuresInARow: number;
  /** Why nothing more is asked of it. */
  abandoned?: string;
}

export class HostQueue {
  readonly #hosts = new Map<string, Host>();
  /** Those with requests waiting, the one served longest ago first. */
  readonly #busy = new Set<Host>();

  hostOf(url: string): Host {
    const name = new URL(url).host;
    const idle = { delayMs: 0, concurrency: 1, waiting: [], active: 0, lastAt: 0, pausedUntil: 0, failuresInARow: 0 };
    const host = this.#hosts.get(name) ?? idle;
    this.#hosts.set(name, host);
    return host;
  }

  add(request: Request): void {
    const host = this.hostOf(request.url);
    host.waiting.push(request);
    this.#busy.add(host);
  }

  #ready(): Host | undefined {
    const now = Date.now();
    for (const host of this.#busy) {
      const due = now >= Math.max(host.lastAt + host.delayMs, host.pausedUntil);
      if (host.abandoned || (due && host.active < host.concurrency)) return host;
    }
    return undefined;
  }

  // What follows is the part of Crawlee's IRequestManager that its crawler calls.

  async isEmpty(): Promise<boolean> {
    return !this.#ready();
  }

  async fetchNextRequest(): Promise<Request | null> {
    const host = this.#ready();
    if (!host) return null;
    this.#busy.delete(host);
    if (host.waiting.length > 1) this.#busy.add(host);
    host.active++;
    host.lastAt = Date.now();
    return host.waiting.shift() ?? null;
  }

  async markRequestHandled(request: Request): Promise<void> {
    const host = this.hostOf(request.url);
    host.active--;
    host.lastAt = Date.now();
  }

  async reclaimRequest(request: Request): Promise<null> {
    await this.markRequestHandled(request);
    this.add(request);
    return null;
  }

  getTotalCount(): number {
    return 0;
  }
}
