// One pass over a site's pages, by tasks.
import { range } from "../../core/collections.ts";
import type { PageRef, SitePages } from "../../io/pages/model.ts";
import type { Draft } from "../../learn/draft.ts";
import { trialWrapper } from "../../learn/drafts.ts";
import { gather, type Harvest, type Outcome } from "../../learn/harvest.ts";
import { type LearnedDraft, listingDoubts } from "../../learn/kinds/doubts.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import { type Runner, type SiteToLearn, TaskCrash, type TaskResult } from "../model.ts";
import { BATCH_PAGES, LARGE_SITE } from "../tuning.ts";

/** Learns from a sample of the pages and applies the result to all. Each page is parsed once. */
export async function learnFromSample(site: SiteToLearn, sample: PageRef[], runner: Runner): Promise<Harvest> {
  const outcomes = new Map<PageRef, Outcome>();
  const learned = await learn(sample, site, runner, outcomes);
  if (learned instanceof TaskCrash) {
    const setAside = [...site.setAside, ...site.pages.map(({ page }) => ({ page, reason: learned.message }))];
    return { ...gather({ ...site, pages: [], setAside }, { fields: [] }, []), failure: learned.message };
  }
  const { listingChance, ...draft } = learned;
  const rest = site.pages.filter((ref) => !outcomes.has(ref));
  await apply(rest, trialWrapper(draft), runner, outcomes);
  const harvest = gathered(site, draft, outcomes);
  return { ...harvest, doubts: listingDoubts(harvest, listingChance) };
}

export async function applyToPages(site: SitePages, draft: Draft, runner: Runner): Promise<Harvest> {
  const outcomes = new Map<PageRef, Outcome>();
  await apply(site.pages, trialWrapper(draft), runner, outcomes);
  return gathered(site, draft, outcomes);
}

/** After a crash, it learns from each page alone to find those at fault, and learns from the others. */
async function learn(
  pages: PageRef[],
  site: SiteToLearn,
  runner: Runner,
  into: Map<PageRef, Outcome>,
): Promise<LearnedDraft | TaskCrash> {
  try {
    const wanted = pages.map(({ page }) => site.wanted?.get(page) ?? null);
    const result = await runner.run({ kind: "learn", pages, wanted, options: site.options, draft: site.draft });
    if (result.fault) throw new TaskCrash(result.fault);
    note(pages, result, into);
    for (const [at, sketch] of result.sketches?.entries() ?? []) if (sketch) site.sketches?.set(pages[at], sketch);
    return result.draft ?? { fields: [] };
  } catch (error) {
    if (!(error instanceof TaskCrash)) throw error;
    if (pages.length === 1) {
      into.set(pages[0], { unreadable: error.message });
      return { fields: [] };
    }
    await Promise.all(pages.map((page) => learn([page], site, runner, into)));
    const sound = pages.filter((page) => !("unreadable" in (into.get(page) as Outcome)));
    if (sound.length === pages.length || sound.length === 0) return error;
    for (const page of sound) into.delete(page);
    return learn(sound, site, runner, into);
  }
}

export function batchesOf(pages: PageRef[]): PageRef[][] {
  const size = pages.length < LARGE_SITE.leastPages ? BATCH_PAGES : LARGE_SITE.batchPages;
  return range(Math.ceil(pages.length / size)).map((n) => pages.slice(n * size, (n + 1) * size));
}

async function apply(pages: PageRef[], wrapper: Wrapper, runner: Runner, into: Map<PageRef, Outcome>): Promise<void> {
  await Promise.all(batchesOf(pages).map((batch) => applyBatch(batch, wrapper, runner, into)));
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

function gathered(site: SitePages, draft: Draft, outcomes: Map<PageRef, Outcome>): Harvest {
  return gather(
    site,
    draft,
    site.pages.map((ref) => outcomes.get(ref) as Outcome),
  );
}
