// The work of each kind of task, wherever it runs. What goes in and what comes out is plain JSON.

import { InputError, messageOf } from "../core/errors.ts";
import { plainOutline } from "../html/outline.ts";
import type { Page } from "../html/page.ts";
import { isSystemError } from "../io/bytes.ts";
import { loadPage } from "../io/pages/load.ts";
import type { PageRef } from "../io/pages/model.ts";
import type { Draft } from "../learn/draft.ts";
import { trialWrapper } from "../learn/drafts.ts";
import type { Outcome, Unreadable } from "../learn/harvest.ts";
import { sketchPage } from "../learn/kinds/sketch.ts";
import { noteLabels } from "../maintain/drift/labels.ts";
import { compileWrapper, type PageExtraction } from "../wrapper/apply.ts";
import type { Wrapper } from "../wrapper/model.ts";
import type { Task, TaskResult } from "./model.ts";
import { performPacked } from "./routines.ts";
import { SAMPLE_NODES } from "./tuning.ts";

export async function perform(task: Task): Promise<TaskResult> {
  if (task.kind === "routine") return { outcomes: [], output: await performPacked(task.name, task.input) };
  if (task.kind === "sketch") return sketch(task.pages);
  if (task.kind === "study") return studyPages(task);
  return task.kind === "learn" ? learn(task) : apply(task.pages, task.wrapper);
}

async function learn({ pages: refs, wanted, options }: Task & { kind: "learn" }): Promise<TaskResult> {
  const [{ learnDraft }, { localeOf }, { withSpares }, { loadWanted }] = await Promise.all([
    import("../learn/learn.ts"),
    import("../learn/locale.ts"),
    import("../learn/candidates/spares.ts"),
    import("../learn/choice/wanted.ts"),
  ]);
  const sample: (Page | Unreadable)[] = [];
  for (let nodes = 0; sample.length < refs.length && nodes < SAMPLE_NODES; ) {
    const page = await open(refs[sample.length]);
    if (!("unreadable" in page)) nodes += page.size;
    sample.push(page);
  }
  const pages = sample.filter((page): page is Page => !("unreadable" in page));
  const hints = sample.flatMap((page, at) =>
    "unreadable" in page ? [] : { address: addressOf(refs[at]), wanted: wanted[at] ?? undefined },
  );
  try {
    const asked = options.schema && (await loadWanted(options.schema));
    const draft: Draft =
      pages.length > 0
        ? withSpares(noteLabels(learnDraft(pages, options, hints), pages), pages, asked)
        : { fields: [] };
    draft.locale = localeOf(pages);
    if (!options.rivals) for (const field of draft.fields) field.rivals = undefined;
    const extract = compileWrapper(trialWrapper(draft));
    return { draft, outcomes: sample.map((page) => outcomeOf(page, extract)) };
  } catch (error) {
    return { outcomes: [], fault: `learning failed: ${messageOf(error)}` };
  }
}

async function studyPages({ pages: refs, draft, lessons }: Task & { kind: "study" }): Promise<TaskResult> {
  const [{ study }, { loadTaught }] = await Promise.all([
    import("../learn/examples/study.ts"),
    import("../learn/examples/columns.ts"),
  ]);
  const named = new Set(lessons.flatMap(({ cells }) => cells.map(({ page }) => page)));
  const pages = new Map<string, Page>();
  let nodes = 0;
  for (const ref of refs) {
    const page = nodes < SAMPLE_NODES || named.has(ref.page) ? await open(ref) : undefined;
    if (!page || "unreadable" in page) continue;
    nodes += page.size;
    pages.set(ref.page, page);
  }
  const wanted = await loadTaught(lessons.map(({ column }) => column));
  return { outcomes: [], lessonResult: study(pages, draft, lessons, wanted) };
}

async function sketch(refs: PageRef[]): Promise<TaskResult> {
  const sketches: TaskResult["sketches"] = [];
  for (const ref of refs) {
    const page = await open(ref);
    sketches.push("unreadable" in page ? null : sketchPage(plainOutline(page), addressOf(ref)));
  }
  return { outcomes: [], sketches };
}

function addressOf({ url, page }: PageRef): string {
  return url ?? page;
}

function outcomeOf(page: Page | Unreadable, extract: (page: Page) => PageExtraction): Outcome {
  try {
    return "unreadable" in page ? page : extract(page);
  } catch (error) {
    return { unreadable: `the wrapper failed on it: ${messageOf(error)}` };
  }
}

async function apply(refs: PageRef[], wrapper: Wrapper): Promise<TaskResult> {
  const extract = compiled(wrapper);
  const outcomes: Outcome[] = [];
  for (const ref of refs) outcomes.push(outcomeOf(await open(ref), extract));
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
