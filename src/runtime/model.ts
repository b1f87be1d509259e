import type { Schema } from "../core/schema.ts";
import type { PageRef, SitePages } from "../io/pages/model.ts";
import type { Draft, LearnOptions } from "../learn/draft.ts";
import type { Lesson, LessonResult } from "../learn/examples/model.ts";
import type { Outcome } from "../learn/harvest.ts";
import type { PageSketch } from "../learn/kinds/sketch.ts";
import type { Wrapper } from "../wrapper/model.ts";

export type TaskOptions = LearnOptions & { rivals: boolean; schema?: Schema };

export interface SiteToLearn extends SitePages {
  options: TaskOptions;
  /** By the name of a page: whether it is known to be of the wanted kind. Pages like it follow it. */
  wanted?: ReadonlyMap<string, boolean>;
  /** A draft that lacks only the marks to refuse some pages. */
  draft?: Draft;
  /** Those that learning has made, which a census need not make again. */
  sketches?: Map<PageRef, PageSketch>;
}

export type Task =
  /** Learns a draft from a site's sample, or only new marks for `draft`, and applies it to the pages while it holds them. */
  | { kind: "learn"; pages: PageRef[]; wanted: (boolean | null)[]; options: TaskOptions; draft?: Draft }
  /** Finds the rules that give some examples. The pages are theirs, and a sample of the others. */
  | { kind: "study"; pages: PageRef[]; draft: Draft; lessons: Lesson[] }
  | { kind: "sketch"; pages: PageRef[] }
  | { kind: "apply"; pages: PageRef[]; wrapper: Wrapper }
  /** A task of linkage or fusion. Its input and output are packed: see routines.ts. */
  | { kind: "routine"; name: string; input: string };

export interface TaskResult {
  /** One for each page, in order. A task that learns from huge pages stops early, and has fewer. */
  outcomes: Outcome[];
  draft?: Draft;
  /** Null for a page that cannot be read. Learning gives them too, where some page is a stray. */
  sketches?: (PageSketch | null)[];
  lessonResult?: LessonResult;
  output?: string;
  /** Why learning failed, in place of the others. */
  fault?: string;
}

/** Where tasks run: in this thread, in others, or on the workers of a queue. */
export interface Runner {
  run(task: Task): Promise<TaskResult>;
  /** Abandons any task that is not finished. */
  close(): Promise<void>;
}

/** A task failed on its pages, or took its thread down with it, as one does that needs more memory than there is. */
export class TaskCrash extends Error {
  override name = "TaskCrash";
}
