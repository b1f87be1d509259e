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
import { type PageSketch, sketchPage } from "../learn/kinds/sketch.ts";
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

async function learn({ pages: refs, wanted, options, draft: given }: Task & { kind: "learn" }): Promise<TaskResult> {
  const [{ learnDraft, remarked }, { localeOf }, { withSpares }, { loadWanted }] = await Promise.all([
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
  try {
    const sketches = wanted.includes(null) ? sample.map((page, at) => sketchOf(page, refs[at])) : undefined;
    const hints = sample.flatMap((page, at) =>
      "unreadable" in page ? [] : { sketch: sketches?.[at] ?? undefined, wanted: wanted[at] ?? undefined },
    );
    const asked = options.schema && (await loadWanted(options.schema));
    const learned = (): Draft => withSpares(noteLabels(learnDraft(pages, options, hints), pages), pages, asked);
    const draft: Draft = pages.length === 0 ? { fields: [] } : given ? remarked(given, pages, hints) : learned();
    draft.locale = localeOf(pages);
    if (!options.rivals) for (const field of draft.fields) field.rivals = undefined;
    const extract = compileWrapper(trialWrapper(draft));
    const outcomes = sample.map((page) => outcomeOf(page, extract));
    const isMixed = outcomes.some((outcome) => "records" in outcome && outcome.records.length === 0);
    return { draft, outcomes, sketches: isMixed ? sketches : undefined };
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
  for (const ref of refs) sketches.push(sketchOf(await open(ref), ref));
  return { outcomes: [], sketches };
}

function sketchOf(page: Page | Unreadable, ref: PageRef): PageSketch | null {
  return "unreadable" in page ? null : sketchPage(plainOutline(page), ref.url ?? ref.page);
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
