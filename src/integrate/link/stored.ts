// Between a stored model, which goes by names, and the sites at hand.
import { sum } from "../../core/collections.ts";
import type { Site } from "../../wrapper/site.ts";
import type { FixedAttribute } from "../match/given.ts";
import type { Attribute } from "../model.ts";
import type { ComparedAttribute, LinkageModel } from "./model.ts";
import { OUTGROWN } from "./tuning.ts";

/** Whether a model knows every site, and these still have the fields that it compares: a wrapper may have been edited. */
export function knowsSites({ attributes, sites: known }: LinkageModel, sites: Site[]): boolean {
  const names = new Set(known.map(({ name }) => name));
  const fields = new Map(sites.map(({ name, fields }) => [name, new Set(fields.map(({ name }) => name))]));
  return (
    sites.every(({ name }) => names.has(name)) &&
    attributes.every(({ members }) => members.every(({ site, field }) => fields.get(site)?.has(field) ?? true))
  );
}

/** A model says little of far more records than it was fitted to. */
export function isOutgrown(model: LinkageModel, sites: Site[]): boolean {
  return sum(sites.map(({ records }) => records.length)) > OUTGROWN * sum(model.sites.map(({ records }) => records));
}

export function byNames({ name, type, unit, list, members }: Attribute, sites: Site[]): ComparedAttribute {
  const named = members.map(({ site, field }) => ({ site: sites[site].name, field: sites[site].fields[field].name }));
  return { name, type, ...(unit && { unit }), list, members: named };
}

/** The attributes that a model compares, as `fixedAttributes` takes them. */
export function comparedAttributes(model: LinkageModel | undefined): FixedAttribute[] {
  return (model?.attributes ?? []).map((attribute) => ({ ...attribute, labels: [], cohesion: 1 }));
}
