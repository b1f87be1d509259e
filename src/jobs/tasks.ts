// The work that is done on pages, wherever it runs. What goes in and what comes out is plain JSON.
import { noteLabels } from "../drift/labels.ts";
import { InputError } from "../errors.ts";
import type { Draft, LearnOptions } from "../induce/draft.ts";
import { isSystemError } from "../input/bytes.ts";
import { loadPage } from "../input/load.ts";
import type { PageRef } from "../input/model.ts";
import type { Page } from "../page/page.ts";
import { compileWrapper, type PageExtraction } from "../wrapper/apply.ts";
import type { Wrapper } from "../wrapper/model.ts";
import { trialWrapper } from "./drafts.ts";
import type { Outcome, Task, TaskResult, Unreadable } from "./model.ts";
import { SAMPLE_NODES } from "./tuning.ts";

export function perform(task: Task): Promise<TaskResult> {
  return task.kind === "learn" ? learn(task.pages, task.options) : apply(task.pages, task.wrapper);
}

async function learn(refs: PageRef[], options: LearnOptions & { rivals: boolean }): Promise<TaskResult> {
  const { learnDraft } = await import("../induce/learn.ts");
  const sample: (Page | Unreadable)[] = [];
  for (let nodes = 0; sample.length < refs.length && nodes < SAMPLE_NODES; ) {
    const page = await open(refs[sample.length]);
    if (!("unreadable" in page)) nodes += page.size;
    sample.push(page);
  }
  const pages = sample.filter((page): page is Page => !("unreadable" in page));
  const draft: Draft = pages.length > 0 ? noteLabels(learnDraft(pages, options), pages) : { fields: [] };
  if (!options.rivals) for (const field of draft.fields) field.rivals = undefined;
  const extract = compileWrapper(trialWrapper(draft));
  return { draft, outcomes: sample.map((page) => ("unreadable" in page ? page : extract(page))) };
}

async function apply(refs: PageRef[], wrapper: Wrapper): Promise<TaskResult> {
  const extract = compiled(wrapper);
  const outcomes: Outcome[] = [];
  for (const ref of refs) {
    const page = await open(ref);
    outcomes.push("unreadable" in page ? page : extract(page));
  }
  return { outcomes };
}

let latest: { source: string; extract: (page: Page) => PageExtraction } | undefined;

/** A site's tasks come one after another, so its wrapper is compiled about once a thread. */
function compiled(wrapper: Wrapper): (page: Page) => PageExtraction {
  const source = JSON.stringify(wrapper);
  if (latest?.source !== source) latest = { source, extract: compileWrapper(wrapper) };
  return latest.extract;
}

/** A page that is bad, or whose file cannot be opened, costs only itself. Any other error fails the task. */
async function open(ref: PageRef): Promise<Page | Unreadable> {
  try {
    return await loadPage(ref);
  } catch (error) {
    if (error instanceof InputError) return { unreadable: error.message };
    if (isSystemError(error)) return { unreadable: error.message, passing: true };
    throw error;
  }
}
