// Turns the sites' pages into their records, keeping one kind of page from each.
import { count, spread } from "../../core/collections.ts";
import type { Schema } from "../../core/schema.ts";
import type { PageRef, SitePages } from "../../io/pages/model.ts";
import type { Draft } from "../../learn/draft.ts";
import type { Harvest } from "../../learn/harvest.ts";
import { likeliest, WITNESSES, weighKinds } from "../../learn/kinds/choose.ts";
import { kindDoubts } from "../../learn/kinds/doubts.ts";
import { verdictsOn } from "../../learn/kinds/sort.ts";
import type { Runner, SiteToLearn, TaskOptions } from "../model.ts";
import { HARMLESS_SHARE, KIND_PAGES, KINDS_TRIED, OTHER_PAGES, SAMPLE_PAGES } from "../tuning.ts";
import { type Census, nameStrays, namesElsewhere, sortCensus, takeCensus } from "./census.ts";
import { applyToPages, learnFromSample } from "./passes.ts";

/**
 * Each site is first learned alone, from a sample. That is all for one whose pages all give records. The pages of the
 * others are then sorted into kinds, and where the schema or the other sites want another kind, that is learned.
 */
export async function learnSites(given: SiteToLearn[], runner: Runner, schema?: Schema): Promise<Harvest[]> {
  const sites = given.map((site): SiteToLearn => ({ ...site, sketches: new Map() }));
  const harvests = await Promise.all(sites.map((site) => learnFromSample(site, firstSample(site), runner)));
  const mixed = [...sites.keys()].filter((at) => harvests[at].strays.some(({ kind }) => kind !== undefined));
  if (mixed.length === 0) return harvests;
  const witnesses = spread(
    [...sites.keys()].filter((at) => !mixed.includes(at) && !harvests[at].failure),
    WITNESSES,
  );
  const counted = [...mixed, ...witnesses];
  const alone = await Promise.all(counted.map((at) => takeCensus(sites[at], harvests[at], runner)));
  const censuses = alone.map((census) => sortCensus(census, namesElsewhere(census, alone)));
  if (schema) await Promise.all(mixed.map((at, nth) => fitKinds(sites[at], censuses[nth], schema, runner)));
  const chances = weighKinds(
    censuses.map(({ options }, nth) => ({ options, records: sites[counted[nth]].options.records })),
  );
  await Promise.all(
    mixed.map(async (at, nth) => {
      harvests[at] = await keepKind(sites[at], harvests[at], censuses[nth], chances[nth], runner);
    }),
  );
  return harvests;
}

export async function learnSite(site: SitePages, options: TaskOptions, runner: Runner): Promise<Harvest> {
  return (await learnSites([{ ...site, options }], runner))[0];
}

export async function applyDraft(site: SitePages, draft: Draft, runner: Runner): Promise<Harvest> {
  const harvest = await applyToPages(site, draft, runner);
  if (!harvest.strays.some(({ kind }) => kind !== undefined)) return harvest;
  return nameStrays(site, harvest, await takeCensus(site, harvest, runner, KIND_PAGES), runner);
}

function firstSample({ pages, wanted }: SiteToLearn): PageRef[] {
  const known = spread(
    pages.filter(({ page }) => wanted?.has(page)),
    SAMPLE_PAGES,
  );
  return [...new Set([...known, ...spread(pages, SAMPLE_PAGES)])];
}

/** Learns a few pages of each of the larger kinds, to see how well their fields answer the schema. */
async function fitKinds(site: SiteToLearn, { pages, options }: Census, schema: Schema, runner: Runner): Promise<void> {
  const tried = options.filter(({ kind }) => !kind.traits.every(({ failed }) => failed)).slice(0, KINDS_TRIED);
  if (tried.length < 2) return;
  const { schemaFit } = await import("../../learn/kinds/schema-fit.ts");
  await Promise.all(
    tried.map(async (option) => {
      const sample = spread(option.kind.templates[0].pages, KIND_PAGES).map((at) => pages[at]);
      const wanted = new Map(sample.map(({ page }) => [page, true]));
      const part = { ...site, pages: sample, wanted, options: { ...site.options, records: undefined } };
      option.schemaFit = schemaFit((await learnFromSample(part, sample, runner)).site, schema);
    }),
  );
}

/**
 * Learns again if the first wrapper is for another kind, lacks a template, or had few pages of its kind to go by.
 * One that only lets in a few pages of other kinds gets new marks.
 */
async function keepKind(
  site: SiteToLearn,
  first: Harvest,
  census: Census,
  chances: number[],
  runner: Runner,
): Promise<Harvest> {
  const { pages, options } = census;
  const kinds = options.map(({ kind }) => kind);
  const chosen = kinds[likeliest(chances)];
  if (!chosen) return first;
  const verdicts = verdictsOn(kinds, chosen);
  const [giving, sampled] = [new Set(first.site.records.map(({ page }) => page)), new Set(firstSample(site))];
  const [missed, leaked] = [true, false].map((side) =>
    pages.filter(({ page }, at) => verdicts[at] === side && giving.has(page) !== side),
  );
  const seen = count(sampled, ({ page }) => giving.has(page));
  const misled = count(leaked, (ref) => sampled.has(ref)) > seen * HARMLESS_SHARE;
  const fieldsStand = missed.length === 0 && !misled && seen >= Math.min(SAMPLE_PAGES, giving.size) / 2;
  let harvest = first;
  if (!fieldsStand || leaked.length > 0) {
    const groups = kinds.flatMap(({ templates }) => templates.map((group) => group.pages));
    const [wanted, others] = [true, false].map((side) => inTurn(groups.filter(([at]) => verdicts[at] === side)));
    const sample = inTurn([wanted.slice(0, SAMPLE_PAGES), others.slice(0, OTHER_PAGES)]);
    const known = new Map(sample.map((at) => [pages[at].page, verdicts[at] === true]));
    const again = await learnFromSample(
      { ...site, wanted: known, draft: fieldsStand ? first.draft : undefined },
      sample.map((at) => pages[at]),
      runner,
    );
    if (again.site.records.length > 0) harvest = fieldsStand ? { ...again, doubts: first.doubts } : again;
  }
  const named = await nameStrays(site, harvest, census, runner);
  return { ...named, doubts: [...(named.doubts ?? []), ...kindDoubts(named, census, chances)] };
}

/** The first of each list, then the second of each and so on, so that a sample cut short has some of all. */
function inTurn(lists: number[][]): number[] {
  return lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}
