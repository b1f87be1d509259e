// Attributes that need no matching.

import { mapPaced, type Paced } from "../../core/monitor.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import type { Site } from "../../wrapper/site.ts";
import { withoutOtherUnit } from "../columns/names.ts";
import type { Attribute, FieldRef } from "../model.ts";
import { attributeOf } from "./attribute.ts";
import { type Profile, profileSite, profileSites } from "./profile.ts";

/** An attribute of an earlier run, with its members by the names of their site and field. */
export interface FixedAttribute extends Omit<Attribute, "members"> {
  members: { site: string; field: string }[];
}

/** With one site, every field is an attribute. */
export function* ownAttributes(site: Site): Paced<Attribute[]> {
  const taken = new Set<string>();
  const [profiles] = yield* profileSites([site]);
  return yield* mapPaced("typing columns", profiles, (profile) => {
    const attribute = attributeOf("", [profile], 1);
    const name = withoutOtherUnit(snakeCase(site.fields[profile.field].name) || "value", attribute);
    return { ...attribute, name: claimName(name, taken) };
  });
}

/** Keeps each attribute as it was, without the members whose site or field is absent this time. */
export function* fixedAttributes(sites: Site[], fixed: FixedAttribute[]): Paced<Attribute[]> {
  const all = yield* profileSites(sites);
  const byName = new Map(sites.map((site, at) => [site.name, { site, profiles: all[at] }]));
  const find = ({ site: name, field }: FixedAttribute["members"][number]): Profile[] => {
    const { site, profiles = [] } = byName.get(name) ?? {};
    return profiles.filter((profile) => site?.fields[profile.field].name === field);
  };
  return yield* mapPaced("typing columns", fixed, ({ name, labels, list, cohesion, members, type, unit, per }) => ({
    ...attributeOf(name, members.flatMap(find), cohesion, { type, unit, per }),
    labels,
    list,
  }));
}

/** An attribute of fields that a user chose, at most one a site. */
export function chosenAttribute(sites: Site[], name: string, fields: FieldRef[], cohesion: number): Attribute {
  return attributeOf(
    name,
    fields.map(({ site, field }) => profileSite(sites[site], site)[field]),
    cohesion,
  );
}
