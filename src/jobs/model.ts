import type { Draft, LearnOptions } from "../induce/draft.ts";
import type { PageRef } from "../input/model.ts";
import type { PageExtraction } from "../wrapper/apply.ts";
import type { Wrapper } from "../wrapper/model.ts";

export type Task =
  /** Learns a draft from a site's sample, and applies it to the pages while it holds them. */
  | { kind: "learn"; pages: PageRef[]; options: LearnOptions & { rivals: boolean } }
  | { kind: "apply"; pages: PageRef[]; wrapper: Wrapper };

export interface TaskResult {
  /** One for each page, in order. A task that learns from huge pages stops early, and has fewer. */
  outcomes: Outcome[];
  draft?: Draft;
}

export type Outcome = PageExtraction | Unreadable;

export interface Unreadable {
  unreadable: string;
  /** The fault is not in the page's bytes, so the next run tries again. */
  passing?: true;
}

/** Where tasks run: in this thread, in others, or on the workers of a queue. */
export interface Runner {
  run(task: Task): Promise<TaskResult>;
  /** Abandons any task that is not finished. */
  close(): Promise<void>;
}

/** A task took its thread or worker down with it, as a page does that needs more memory than there is. */
export class TaskCrash extends Error {
  override name = "TaskCrash";
}
