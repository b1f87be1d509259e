// Pages that are built and labelled alike.
import { maxBy, sum } from "../../core/collections.ts";
import { type PageTraits, type PageView, VIEWS } from "./traits.ts";

export interface PageGroup {
  /** Places in the list of pages. */
  pages: number[];
  /** By view and trait: how many of the pages show it. */
  counts: Record<PageView, Map<number | string, number>>;
  traits: PageTraits[];
}

/** Groups are cut too fine rather than too coarse, since those of one kind are joined again. */
const SAME_GROUP = 0.5;

/** The largest group first. */
export function groupPages(pages: PageTraits[]): PageGroup[] {
  const groups: PageGroup[] = [];
  for (const [at, page] of pages.entries()) {
    const group = nearestGroup(page, groups) ?? emptyGroup();
    if (group.pages.length === 0) groups.push(group);
    addPage(group, page, at);
  }
  return groups.sort((a, b) => b.pages.length - a.pages.length);
}

export function groupOf(pages: PageTraits[], members: number[]): PageGroup {
  const group = emptyGroup();
  for (const at of members) addPage(group, pages[at], at);
  return group;
}

function emptyGroup(): PageGroup {
  return {
    pages: [],
    traits: [],
    counts: Object.fromEntries(VIEWS.map((view) => [view, new Map()])) as PageGroup["counts"],
  };
}

function addPage({ pages, counts, traits }: PageGroup, page: PageTraits, at: number): void {
  pages.push(at);
  traits.push(page);
  for (const view of VIEWS) for (const trait of page[view]) counts[view].set(trait, (counts[view].get(trait) ?? 0) + 1);
}

export function nearestGroup(page: PageTraits, groups: PageGroup[]): PageGroup | undefined {
  return maxBy(groups, (group) => {
    if (page.failed !== group.traits[0].failed) return Number.NEGATIVE_INFINITY;
    const likeness = Math.sqrt(overlap(page, group, "places", 0) * overlap(page, group, "labels", 1));
    return likeness >= SAME_GROUP ? likeness : Number.NEGATIVE_INFINITY;
  });
}

/** Jaccard's index of the page and an average page of the group. `slack` lets a few traits differ by chance. */
function overlap(page: PageTraits, { pages, counts }: PageGroup, view: PageView, slack: number): number {
  let shared = 0;
  for (const trait of page[view]) shared += (counts[view].get(trait) ?? 0) / pages.length;
  const either = page[view].size + sum(counts[view].values()) / pages.length - shared;
  return either === 0 ? 1 : (shared + slack) / (either + slack);
}
