import type { BrowserContext, Request } from "playwright-core";

/** The requests whose answers change what a page holds. */
const AWAITED = new Set(["document", "script", "stylesheet", "xhr", "fetch"]);

/** Follows the requests that the latest action set off, in any tab. */
export class Traffic {
  readonly #open = new Set<Request>();
  readonly #loads = new Map<string, { method: string; status: number }>();
  #finished = false;

  constructor(context: BrowserContext) {
    const finish = (request: Request): void => {
      if (this.#open.delete(request)) this.#finished = true;
    };
    context.on("request", (request) => AWAITED.has(request.resourceType()) && this.#open.add(request));
    context.on("requestfinished", finish).on("requestfailed", finish);
    context.on("response", (response) => {
      const request = response.request();
      if (request.isNavigationRequest())
        this.#loads.set(request.url(), { method: request.method(), status: response.status() });
    });
  }

  reset(): void {
    this.#open.clear();
    this.#loads.clear();
  }

  /** Whether a request is open, or has ended since this was last asked. */
  wasBusy(): boolean {
    const busy = this.#open.size > 0 || this.#finished;
    this.#finished = false;
    return busy;
  }

  /** How the document at an address was loaded, if that happened since the reset. */
  loadOf(url: string): { method: string; status: number } | undefined {
    return this.#loads.get(url.split("#")[0]);
  }
}
