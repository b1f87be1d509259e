import { maxBy, spread, sum, tally } from "../../core/collections.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Cell, Entity, Fusion } from "../model.ts";
import { claimsOn, dataItems } from "./claims.ts";
import { shareVotes } from "./copying.ts";
import type { FusionModel } from "./estimates.ts";
import { type Posterior, posteriorOf } from "./hypotheses.ts";
import { type Claim, type ClaimedValue, type DataItem, isShared } from "./model.ts";
import { findPerSite, typicalOf } from "./per-site.ts";
import { shownClaim, sitePrecedence } from "./spelling.ts";
import { storedAttribute, storedTrust, storeModel } from "./stored.ts";
import { estimateTrust, weigh } from "./truth.ts";
import { TIED_BELIEFS } from "./tuning.ts";
import { markTypos } from "./typos.ts";
import { learnWording, variantsOf } from "./variants.ts";

export interface FusionOptions {
  /** By attribute: whether it rightly differs from site to site, where the user has said so. */
  perSite?: Map<number, boolean>;
  /** What an earlier fusion estimated. With it, a few entities are fused as they would be among all. */
  model?: FusionModel;
}

/** The true value of a cell, before it is spelled. */
interface Verdict {
  truth: ClaimedValue;
  confidence: number;
  basis: Cell["basis"];
}

/** Chooses each entity's value of each attribute, and estimates how accurate each site is. */
export function fuseValues(
  sites: Site[],
  attributes: Attribute[],
  entities: Entity[],
  { model, perSite: declared }: FusionOptions = {},
): Fusion {
  const times = sites.map(({ records }) => records.map(({ fetched }) => (fetched ? Date.parse(fetched) : Number.NaN)));
  const columns = attributes.map((attribute) => {
    const claimed = claimsOn(attribute, entities, times);
    const stored = model && storedAttribute(model, attribute.name, sites);
    const wording = stored?.wording ?? learnWording(attribute, claimed);
    const variants = variantsOf(attribute, sites, wording);
    const items = dataItems(claimed, variants);
    if (attribute.type === "text") markTypos(items);
    return {
      stored,
      wording,
      variants,
      items,
      precedence: stored?.precedence ?? sitePrecedence(claimed, sites.length),
    };
  });
  const byAttribute = columns.map(({ items }) => items);
  const perSite = findPerSite(attributes, byAttribute).map(
    (found, a) => declared?.get(a) ?? columns[a].stored?.perSite ?? found,
  );
  // A claim that no other site checks says nothing about its site.
  const posteriors = byAttribute.map((items, a) => (perSite[a] ? [] : items.filter(isShared).map(posteriorOf)));
  const domains = byAttribute.map(domainOf);
  const trust = model
    ? storedTrust(model, attributes, sites, domains)
    : estimateTrust(posteriors, domains, sites.length);

  const cells = entities.map(() => new Array<Cell | undefined>(attributes.length).fill(undefined));
  for (const [a, { variants, items, precedence }] of columns.entries()) {
    const reliability = trust.onAttribute[a];
    const merit = ({ site }: Claim): number => precedence[site];
    const cellOf = ({ claims }: DataItem, { truth, confidence, basis }: Verdict): Cell => {
      const { site, row, normal } = shownClaim(truth, merit, variants.fullness);
      const agree = truth.supporting.length + truth.partial.length;
      const disagree = claims.length - agree;
      const why = claims.length === 1 ? "only" : disagree === 0 ? "unanimous" : basis;
      const value = variants.shown?.(normal.value) ?? normal.value;
      return { source: { site, row }, confidence, agree, disagree, basis: why, ...normal, value };
    };
    if (model) for (const one of posteriors[a]) shareVotes(one, trust.dependence);
    weigh(posteriors[a], reliability);
    for (const one of posteriors[a]) cells[one.entity][a] = cellOf(one, likeliest(one, merit));
    for (const item of items)
      cells[item.entity][a] ??= cellOf(item, uncontested(attributes[a], item, reliability.accuracy, merit));
  }
  const estimates = columns.map(({ wording, precedence }, a) => ({ wording, precedence, perSite: perSite[a] }));
  const accuracy = sites.map((_, site) => trust.ofSite[site]);
  return { cells, accuracy, perSite, model: storeModel(trust, estimates, attributes, sites) };
}

/** How many wrong values there are to choose from: one for yes or no, and no end of them for names. */
function domainOf(items: DataItem[]): number {
  const values = spread(items, 500).map(({ claims }) => claims[0].normal.value);
  const counts = [...tally(values).values()];
  // Values seen once stand for others that were not seen.
  const unseen = counts.filter((count) => count === 1).length ** 2;
  return Math.max(1, counts.length - 1 + unseen + (values.length < 10 ? 10 : 0));
}

function likeliest({ hypotheses, beliefs }: Posterior, merit: (claim: Claim) => number): Verdict {
  const totals = new Map<ClaimedValue, number>();
  for (const [at, { truth }] of hypotheses.entries()) totals.set(truth, (totals.get(truth) ?? 0) + beliefs[at]);
  // Between values that are as good as tied, the last digit of an accuracy must not decide.
  const least = Math.max(...totals.values()) * TIED_BELIEFS;
  const tied = [...totals].filter(([, belief]) => belief >= least);
  const [truth, confidence] = maxBy(tied, ([{ stating }]) => sum(stating.map(merit))) ?? tied[0];
  const changed = sum(beliefs.filter((_, at) => hypotheses[at].truth === truth && hypotheses[at].window));
  return { truth, confidence, basis: changed > confidence / 2 ? "latest" : "accuracy" };
}

/** Where the attribute is each site's own, or only one site speaks. Of a site that differs from itself, the latest counts. */
function uncontested(
  attribute: Attribute,
  item: DataItem,
  accuracy: number[],
  merit: (claim: Claim) => number,
): Verdict {
  const { claims, values } = item;
  const latest = values.length > 1 && !isShared(item) ? maxBy(claims, ({ time }) => time) : undefined;
  const current = latest && values.find(({ supporting }) => supporting.includes(latest));
  const truth = current ?? (values.length > 1 ? typicalOf(attribute, item, merit) : values[0]);
  const backing = current || isShared(item) ? 1 : (truth.supporting.length + truth.partial.length) / claims.length;
  const best = truth.stating.reduce((most, { site }) => Math.max(most, accuracy[site]), 0);
  return { truth, confidence: best * backing, basis: current ? "latest" : "typical" };
}
