// Turns a site's pages into its records, by tasks.
import { range, spread } from "../collections.ts";
import type { Draft, LearnOptions } from "../induce/draft.ts";
import type { PageRef, SitePages } from "../input/model.ts";
import type { RecordOrigin, Site } from "../model.ts";
import type { ChildTable, Stray } from "../output/model.ts";
import type { Wrapper } from "../wrapper/model.ts";
import { fillFields, trialWrapper } from "./drafts.ts";
import { type Outcome, type Runner, TaskCrash, type TaskResult } from "./model.ts";
import { BATCH_PAGES, SAMPLE_PAGES } from "./tuning.ts";

/** All that a site's pages gave. */
export interface Harvest {
  site: Site;
  /** The rules that gave it. */
  draft: Draft;
  lists: ChildTable[];
  /** The pages that gave no record. */
  strays: Stray[];
  /** Those of the strays that could not even be opened. */
  unreadable: Stray[];
}

type Options = LearnOptions & { rivals: boolean };

/** Learns from a sample of the pages and applies the result to all. Each page is parsed once. */
export async function learnSite(site: SitePages, options: Options, runner: Runner): Promise<Harvest> {
  const outcomes = new Map<PageRef, Outcome>();
  const draft = await learn(spread(site.pages, SAMPLE_PAGES), options, runner, outcomes);
  const rest = site.pages.filter((ref) => !outcomes.has(ref));
  await apply(rest, trialWrapper(draft), runner, outcomes);
  return gather(site, draft, outcomes);
}

export async function applyDraft(site: SitePages, draft: Draft, runner: Runner): Promise<Harvest> {
  const outcomes = new Map<PageRef, Outcome>();
  await apply(site.pages, trialWrapper(draft), runner, outcomes);
  return gather(site, draft, outcomes);
}

/** After a crash, it learns from each page alone to find those at fault, and learns from the others. */
async function learn(pages: PageRef[], options: Options, runner: Runner, into: Map<PageRef, Outcome>): Promise<Draft> {
  try {
    const result = await runner.run({ kind: "learn", pages, options });
    note(pages, result, into);
    return result.draft ?? { fields: [] };
  } catch (error) {
    if (!(error instanceof TaskCrash)) throw error;
    if (pages.length === 1) {
      into.set(pages[0], { unreadable: error.message });
      return { fields: [] };
    }
    await Promise.all(pages.map((page) => learn([page], options, runner, into)));
    const sound = pages.filter((page) => !("unreadable" in (into.get(page) as Outcome)));
    if (sound.length === pages.length) throw error;
    for (const page of sound) into.delete(page);
    return learn(sound, options, runner, into);
  }
}

async function apply(pages: PageRef[], wrapper: Wrapper, runner: Runner, into: Map<PageRef, Outcome>): Promise<void> {
  const batches = range(Math.ceil(pages.length / BATCH_PAGES)).map((n) =>
    pages.slice(n * BATCH_PAGES, (n + 1) * BATCH_PAGES),
  );
  await Promise.all(batches.map((batch) => applyBatch(batch, wrapper, runner, into)));
}

/** After a crash, it tries each page alone, so that only those at fault are lost. */
async function applyBatch(
  pages: PageRef[],
  wrapper: Wrapper,
  runner: Runner,
  into: Map<PageRef, Outcome>,
): Promise<void> {
  try {
    note(pages, await runner.run({ kind: "apply", pages, wrapper }), into);
  } catch (error) {
    if (!(error instanceof TaskCrash)) throw error;
    if (pages.length === 1) into.set(pages[0], { unreadable: error.message });
    else await Promise.all(pages.map((page) => applyBatch([page], wrapper, runner, into)));
  }
}

function note(pages: PageRef[], { outcomes }: TaskResult, into: Map<PageRef, Outcome>): void {
  for (const [at, outcome] of outcomes.entries()) into.set(pages[at], outcome);
}

function gather({ name, pages, setAside }: SitePages, draft: Draft, outcomes: Map<PageRef, Outcome>): Harvest {
  const records: RecordOrigin[] = [];
  const rows: string[][] = [];
  const strays = setAside.map((stray) => ({ site: name, ...stray }));
  const unreadable: Stray[] = [];
  const lists = (draft.lists ?? []).map(
    (list): ChildTable => ({ site: name, name: list.name, fields: list.fields.map((field) => field.name), pages: [] }),
  );
  for (const ref of pages) {
    const { page, url, fetched, anchor } = ref;
    const outcome = outcomes.get(ref) as Outcome;
    if ("unreadable" in outcome) {
      unreadable.push({ site: name, page, reason: outcome.unreadable });
      continue;
    }
    // What only a rival fills is no record, since the finished wrapper would not find it.
    const filled = outcome.records.filter((row) => draft.fields.some((_, at) => row[at] !== ""));
    for (const [at, row] of filled.entries()) {
      records.push({ page, record: at + 1, url, fetched, anchor: filled.length === 1 ? anchor : undefined });
      rows.push(row);
    }
    if (filled.length > 0)
      for (const [at, list] of lists.entries()) list.pages.push({ page, records: outcome.lists[at] });
    else
      strays.push({ site: name, page, reason: outcome.stray ? "not of the site's template" : "no rule gives a value" });
  }
  const site = { name, records, fields: fillFields(draft, rows) };
  return { site, draft, lists, strays: [...strays, ...unreadable], unreadable };
}
