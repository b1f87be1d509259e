// Which of a site's kinds of page the user wants: the one that the schema fits, the other sites have, or most pages are.
import { count, maxBy, mean, share, sum } from "../../core/collections.ts";
import { type Features, logOdds } from "../../core/scorer.ts";
import { fold } from "../../core/text.ts";
import wantedKind from "../../core/weights/wanted-kind.json" with { type: "json" };
import type { LearnOptions } from "../draft.ts";
import { cover, type KindNames } from "./same-kind.ts";
import type { PageKind } from "./sort.ts";

export interface KindOption {
  kind: PageKind;
  /** Its share of the site's pages. */
  share: number;
  names: KindNames;
  /** From 0 to 1: how much of the schema its fields have. */
  schemaFit?: number;
}

export interface SiteKinds extends Pick<LearnOptions, "records"> {
  options: KindOption[];
}

/** Sites whose kinds one site's are compared with. */
export const WITNESSES = 8;

/** `weights` say how many of the site's pages each page stands for. */
export function optionsOf(kinds: PageKind[], weights: number[] = []): KindOption[] {
  const size = ({ pages }: PageKind): number => sum(pages.map((at) => weights[at] ?? 1));
  const pages = sum(kinds.map(size));
  return kinds.map((kind) => ({
    kind,
    share: size(kind) / pages,
    names: new Set(kind.traits.flatMap(({ name, unique }) => (unique > 0 && fold(name)) || [])),
  }));
}

/** By site and option: the probability that it is the kind wanted. Sites choose in turn, and so come to agree. */
export function weighKinds(sites: SiteKinds[]): number[][] {
  const chances = sites.map(({ options }) => options.map((option) => option.share));
  for (let round = 0; round < 2; round++) {
    for (const [at, site] of sites.entries()) {
      if (site.options.length < 2) continue;
      const others = [...sites.keys()].filter((other) => other !== at).slice(0, WITNESSES);
      const witnesses = others.map((other) => ({ options: sites[other].options, chances: chances[other] }));
      const said = site.options.some(({ kind }) => kind.wanted);
      const odds = site.options.map((option) =>
        option.kind.wanted === false || (said && !option.kind.wanted)
          ? 0
          : Math.exp(logOdds(wantedKind, wantedKindFeatures(option, site.records, witnesses))),
      );
      chances[at] = odds.map((own) => own / (sum(odds) || 1));
    }
  }
  return chances;
}

export function likeliest(chances: number[]): number {
  return maxBy(chances.keys(), (at) => chances[at]) ?? 0;
}

export interface KindWitness {
  options: KindOption[];
  chances: number[];
}

export function wantedKindFeatures(
  option: KindOption,
  records: LearnOptions["records"],
  witnesses: KindWitness[],
): Features {
  const { kind, names, schemaFit } = option;
  const elsewhere = (likeness: (other: KindOption) => number): number =>
    mean(
      witnesses.map(({ options, chances }) =>
        Math.max(0, ...options.map((other, at) => likeness(other) * Math.sqrt(chances[at]))),
      ),
    );
  const alike = (view: "labels" | "looks" | "listLooks" | "naming" | "declared"): number =>
    elsewhere((other) => (cover(kind, other.kind, view) + cover(other.kind, kind, view) + 2) / 4);
  const listed = mean(kind.traits.map((page) => page.listed));
  return {
    size: Math.log(option.share) / 3,
    share: option.share,
    lonePage: kind.pages.length === 1,
    schemaFit,
    namesElsewhere: elsewhere((other) => 1 - 2 ** -count(names, (name) => other.names.has(name))),
    labelsElsewhere: alike("labels"),
    looksElsewhere: (alike("looks") + alike("listLooks")) / 2,
    namingElsewhere: alike("naming"),
    typeElsewhere: alike("declared"),
    listed,
    listedAsAsked: records === undefined ? 0 : records === "many" ? listed : -listed,
    prose: mean(kind.traits.map(({ prose }) => prose)),
    blank: mean(kind.traits.map(({ unique }) => 1 / (1 + unique))),
    failed: share(kind.traits, ({ failed }) => failed),
  };
}
