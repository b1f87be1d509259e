// Whether two groups of a site's pages describe the same sort of thing.
import { count, mean, share } from "../../core/collections.ts";
import { type Features, probability } from "../../core/scorer.ts";
import { fold } from "../../core/text.ts";
import weights from "../../core/weights/same-kind.json" with { type: "json" };
import type { PageGroup } from "./groups.ts";
import type { PageView } from "./traits.ts";

/** The folded names of the things that one kind of page of a site describes. */
export type KindNames = ReadonlySet<string>;

/** What bears on two groups besides their own pages. */
export interface KindContext {
  /** The other sites' kinds. Two groups whose subjects one of those has both are of one kind. */
  elsewhere: KindNames[];
  /** How many unlike designs the site's pages have. Two are often an old and a new one; ten are a crawl. */
  designs: number;
}

const MOST_DESIGNS = 12;

export function contextOf(groups: PageGroup[], elsewhere: KindNames[]): KindContext {
  const designs: PageGroup[] = [];
  for (const group of groups) {
    const unlike = (other: PageGroup): boolean =>
      cover(other, group, "places") < 0 && cover(group, other, "places") < 0;
    if (designs.length < MOST_DESIGNS && designs.every(unlike)) designs.push(group);
  }
  return { elsewhere, designs: designs.length };
}

/** `a` is the larger group. */
export function sameKind(a: PageGroup, b: PageGroup, context: KindContext): number {
  return probability(weights, sameKindFeatures(a, b, context));
}

export function sameKindFeatures(a: PageGroup, b: PageGroup, { elsewhere, designs }: KindContext): Features {
  const agreement = (view: PageView): number[] => [cover(a, b, view), cover(b, a, view)].sort((x, y) => x - y);
  const [places, labels, looks, lead] = (["places", "labels", "looks", "lead"] as const).map(agreement);
  const [uniqueA, uniqueB] = [a, b].map(({ traits }) => mean(traits.map(({ unique }) => unique)));
  const [failedA, failedB] = [a, b].map(({ traits }) => share(traits, ({ failed }) => failed));
  const [proseA, proseB] = [a, b].map(({ traits }) => mean(traits.map(({ prose }) => prose)));
  const [listedA, listedB] = [a, b].map(({ traits }) => mean(traits.map(({ listed }) => listed)));
  const known = elsewhere.map((names) =>
    [a, b].map(({ traits }) => count(traits, ({ name, unique }) => unique > 0 && names.has(fold(name)))),
  );
  const together = Math.max(0, ...known.map((both) => Math.min(...both)));
  // How many of the second group's subjects would be known there, were they like the first's.
  const expected = Math.max(0, ...known.map(([inA]) => (inA * b.pages.length) / a.pages.length));
  const around = mean(agreement("around"));
  const sameMarkup = Math.max(0, places[1]);
  const otherMarkup = Math.max(0, -places[1]);
  return {
    namedTogether: 1 - 2 ** -together,
    namedApart: together === 0 ? 1 - 2 ** -expected : 0,
    // One template, with more or less filled in.
    sameMarkup,
    sameMarkupAndLabels: sameMarkup * Math.max(0, labels[1]),
    sameMarkupAndSetting: sameMarkup * Math.max(0, around),
    // One template for two sorts of thing.
    sameMarkupOtherLabels: sameMarkup * Math.max(0, -labels[1]),
    // Another design for the same facts.
    otherMarkupSameLooks: otherMarkup * Math.max(0, looks[0]),
    otherMarkupSameLists: otherMarkup * Math.max(0, Math.min(...agreement("listLooks"))),
    rareInCrawl: (1 - sameMarkup) * (1 - b.pages.length / a.pages.length) * Math.max(0, Math.log2(designs) - 1),
    // The lesser cover says that the groups are alike, and the greater that one is a part of the other.
    labelsAlike: labels[0],
    looksWithin: looks[1],
    leadAlike: lead[0],
    namingAlike: mean(agreement("naming")),
    textsAlike: mean(agreement("texts")),
    titlesAlike: mean(agreement("title")),
    typesAlike: mean(agreement("declared")),
    foldersAlike: mean(agreement("folders")),
    listsDiffer: Math.abs(listedA - listedB),
    proseDiffers: Math.abs(proseA - proseB),
    oneFailed: Math.abs(failedA - failedB),
    blank: Math.abs(1 / (1 + uniqueA) - 1 / (1 + uniqueB)),
    fewPages: 1 / Math.max(a.pages.length, b.pages.length),
  };
}

/** From -1 to 1: how much of what is usual in one group the other shows. Near 0 where there is little to show. */
export function cover(one: PageGroup, other: PageGroup, view: PageView): number {
  let [usual, shown] = [0, 0];
  for (const [trait, pages] of one.counts[view]) {
    const here = pages / one.pages.length;
    const there = (other.counts[view].get(trait) ?? 0) / other.pages.length;
    usual += here ** 3;
    shown += here ** 2 * Math.min(here, there);
  }
  return (2 * shown - usual) / (usual + 0.5);
}
