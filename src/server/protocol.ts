import type { Monitor, Progress } from "../core/monitor.ts";
import type { Places } from "./places.ts";

/** What an operation is given besides its input. */
export interface Context {
  places: Places;
  monitor: Monitor;
}

/** A line of the answer to a call: any number of the first two, then one of the others. */
export type Reply<Result = unknown> = { progress: Progress } | { warning: string } | { result: Result } | Failure;

export interface Failure {
  error: string;
  /** The same call goes ahead if its input has `replace: true`. */
  canReplace?: boolean;
}

/** The work would replace earlier results, so the user is asked first. */
export class WouldReplace extends Error {
  override name = "WouldReplace";
}

export function isLast(reply: Reply): boolean {
  return "result" in reply || "error" in reply;
}
