import type { Monitor, Progress } from "../core/monitor.ts";
import type { Places } from "./places.ts";

/** What an operation is given besides its input. */
export interface Context {
  places: Places;
  monitor: Monitor;
}

/** A line of the answer to a call: any number of the first two, then one of the others. */
export type Reply<Result = unknown> =
  { progress: Progress } | { warning: string } | { result: Result } | { error: string };

export function isLast(reply: Reply): boolean {
  return "result" in reply || "error" in reply;
}
