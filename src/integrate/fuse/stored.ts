// Between the stored model, which goes by names, and the sites and attributes at hand.

import type { Site } from "../../wrapper/site.ts";
import type { Attribute } from "../model.ts";
import type { Estimate, FusionModel } from "./estimates.ts";
import { dependenceOf } from "./trust/copying.ts";
import { assumedReliability, type Trust } from "./trust/truth.ts";

export function storeModel(trust: Trust, estimates: Estimate[], attributes: Attribute[], sites: Site[]): FusionModel {
  return {
    sites: sites.map(({ name }) => name),
    accuracy: sites.map((_, site) => trust.ofSite[site] ?? null),
    dependence: [...trust.dependence].flatMap(([first, partners]) =>
      [...partners]
        .filter(([second]) => first < second)
        .map(([second, rate]): [number, number, number] => [first, second, rate]),
    ),
    attributes: attributes.map(({ name }, a) => ({ name, ...estimates[a], reliability: trust.onAttribute[a] })),
  };
}

/** A site or an attribute that the model lacks gets what is assumed of any. `domains` are by attribute. */
export function storedTrust(model: FusionModel, attributes: Attribute[], sites: Site[], domains: number[]): Trust {
  const places = placesIn(model, sites);
  const onAttribute = attributes.map(({ name }, a) => {
    const assumed = assumedReliability(sites.length, domains[a]);
    const stored = model.attributes.find((own) => own.name === name)?.reliability;
    const bySite = (key: "accuracy" | "omission"): number[] =>
      places.map((at, site) => stored?.[key][at] ?? assumed[key][site]);
    return { ...assumed, ...stored, accuracy: bySite("accuracy"), omission: bySite("omission") };
  });
  const siteAt = new Map(places.map((at, site) => [at, site]));
  const pairs = model.dependence.flatMap(([first, second, rate]): [number, number, number][] => {
    const [a, b] = [siteAt.get(first), siteAt.get(second)];
    return a === undefined || b === undefined ? [] : [[a, b, rate]];
  });
  return { ofSite: places.map((at) => model.accuracy[at] ?? undefined), onAttribute, dependence: dependenceOf(pairs) };
}

/** By site: its place in the model, or -1. */
function placesIn(model: FusionModel, sites: Site[]): number[] {
  const places = new Map(model.sites.map((name, at) => [name, at]));
  return sites.map(({ name }) => places.get(name) ?? -1);
}
