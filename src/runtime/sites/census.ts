// The kinds of page in a site that has strays: a look at some of the pages that gave records, and at the others.
import { byText, range, spread, tally } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import type { PageRef, SitePages } from "../../io/pages/model.ts";
import type { Harvest } from "../../learn/harvest.ts";
import { optionsOf, WITNESSES } from "../../learn/kinds/choose.ts";
import type { SortedPages } from "../../learn/kinds/doubts.ts";
import { groupOf, nearestGroup } from "../../learn/kinds/groups.ts";
import { NO_KIND, nameKind } from "../../learn/kinds/name.ts";
import type { KindNames } from "../../learn/kinds/same-kind.ts";
import type { PageSketch } from "../../learn/kinds/sketch.ts";
import { sortPages } from "../../learn/kinds/sort.ts";
import { type PageTraits, traitReader } from "../../learn/kinds/traits.ts";
import { type Runner, type SiteToLearn, TaskCrash } from "../model.ts";
import { CENSUS_STRAYS, SAMPLE_PAGES } from "../tuning.ts";
import { batchesOf } from "./passes.ts";

export interface Census extends SortedPages {
  pages: PageRef[];
  sketches: PageSketch[];
  traits: PageTraits[];
  /** By page: how many of the site's pages it stands for. */
  weights: number[];
  wanted: (boolean | undefined)[];
  /** By page that gave records: their names. */
  recorded: Map<string, string[]>;
}

/** `size` is how many of the pages that gave records it looks at. */
export async function takeCensus(
  site: Omit<SiteToLearn, "options">,
  harvest: Harvest,
  runner: Runner,
  size = SAMPLE_PAGES,
): Promise<Census> {
  const { records, fields } = harvest.site;
  const recorded = new Map(records.map(({ page }): [string, string[]] => [page, []]));
  for (const [row, { page }] of records.entries()) recorded.get(page)?.push(fold(fields[0].values[row]));
  const weightOf = new Map<PageRef, number>(
    site.pages
      .filter(({ page }) => site.wanted?.has(page))
      .slice(0, SAMPLE_PAGES)
      .map((ref) => [ref, 1]),
  );
  const add = (refs: PageRef[], most: number): void => {
    for (const ref of spread(refs, most)) weightOf.set(ref, Math.max(1, refs.length / most));
  };
  add(
    site.pages.filter(({ page }) => recorded.has(page)),
    size,
  );
  add(strayPages(site, harvest), CENSUS_STRAYS);
  const unseen = [...weightOf.keys()].filter((ref) => !site.sketches?.has(ref));
  const sketched = new Map([...(site.sketches ?? []), ...(await sketchPages(unseen, runner))]);
  const pages = [...weightOf.keys()].filter((ref) => sketched.has(ref));
  const sketches = pages.map((ref) => sketched.get(ref) as PageSketch);
  const weights = pages.map((ref) => weightOf.get(ref) ?? 1);
  const wanted = pages.map(({ page }) => site.wanted?.get(page));
  return sortCensus({ pages, sketches, traits: sketches.map(traitReader(sketches)), weights, wanted, recorded }, []);
}

export function sortCensus(census: Omit<Census, "options">, elsewhere: KindNames[]): Census {
  const options = optionsOf(sortPages(census.traits, census.wanted, elsewhere), census.weights);
  // The census has only some of the pages that gave records, and the harvest has the names on all of them.
  const giving = options.find(({ kind }) => kind.pages.some((at) => census.recorded.has(census.pages[at].page)));
  if (giving) giving.names = new Set([...giving.names, ...[...census.recorded.values()].flat().filter(Boolean)]);
  return { ...census, options };
}

export function namesElsewhere(own: Census, all: Census[]): KindNames[] {
  const others = all.filter((census) => census !== own).slice(0, WITNESSES);
  return others.flatMap(({ options }) => options.map(({ names }) => names));
}

/** The harvest with each stray's kind named, and the strays in order of their kinds, the largest first. */
export async function nameStrays(site: SitePages, harvest: Harvest, census: Census, runner: Runner): Promise<Harvest> {
  const { pages, sketches, traits, options } = census;
  const giving = new Set(harvest.site.records.map(({ page }) => page));
  const gives = (at: number): boolean => giving.has(pages[at].page);
  const kept = groupOf(traits, range(pages.length).filter(gives));
  const kindOf = new Map<string, string>();
  const nameOf = new Map(
    options.flatMap(({ kind }) => {
      const strays = kind.pages.filter((at) => !gives(at));
      const name = strays.length > 0 ? nameKind(groupOf(traits, strays), kept, sketches) : NO_KIND;
      for (const at of strays) kindOf.set(pages[at].page, name);
      return kind.templates.map((group) => [group, name] as const);
    }),
  );
  const read = traitReader(sketches);
  const unseen = strayPages(site, harvest).filter(({ page }) => !kindOf.has(page));
  for (let from = 0; from < unseen.length; from += CENSUS_STRAYS) {
    for (const [{ page }, sketch] of await sketchPages(unseen.slice(from, from + CENSUS_STRAYS), runner)) {
      const group = nearestGroup(read(sketch), [...nameOf.keys()]);
      kindOf.set(page, (group && nameOf.get(group)) ?? NO_KIND);
    }
  }
  const sizes = tally(kindOf.values()).set(NO_KIND, 0);
  const size = (kind?: string): number => (kind === undefined ? -1 : (sizes.get(kind) ?? 0));
  const strays = harvest.strays
    .map((stray) => ({ ...stray, kind: kindOf.get(stray.page) ?? stray.kind }))
    .sort((a, b) => size(b.kind) - size(a.kind) || byText(a.kind ?? "", b.kind ?? ""));
  return { ...harvest, strays };
}

/** The pages that were read and gave no record. */
function strayPages({ pages }: SitePages, { strays }: Harvest): PageRef[] {
  const names = new Set(strays.flatMap(({ page, kind }) => (kind === undefined ? [] : page)));
  return pages.filter(({ page }) => names.has(page));
}

/** A page that cannot be sketched is left out, and keeps the place that the wrapper gave it. */
async function sketchPages(pages: PageRef[], runner: Runner): Promise<Map<PageRef, PageSketch>> {
  const batches = batchesOf(pages).map(async (batch) => {
    try {
      const { sketches = [] } = await runner.run({ kind: "sketch", pages: batch });
      return sketches.flatMap((sketch, at) => (sketch ? [[batch[at], sketch] as const] : []));
    } catch (error) {
      if (error instanceof TaskCrash) return [];
      throw error;
    }
  });
  return new Map((await Promise.all(batches)).flat());
}
