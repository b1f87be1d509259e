// The fields that matching leaves over.
import { groupBy } from "../../core/collections.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { withoutOtherUnit } from "../columns/names.ts";
import type { Attribute, FieldRef } from "../model.ts";
import { attributeOf } from "./attribute.ts";
import { profileSite } from "./profile.ts";

export function unsharedFields(sites: Site[], attributes: Attribute[]): FieldRef[] {
  const used = sites.map(() => new Set<number>());
  for (const { members } of attributes) for (const { site, field } of members) used[site].add(field);
  const isFilled = ({ values }: Field): boolean => values.some(Boolean);
  const names = new Set(sites.flatMap(({ fields }) => fields.filter(isFilled).map(({ name }) => snakeCase(name))));
  // An empty column brings only its name, which another table may have already.
  const addsName = ({ name }: Field): boolean => names.size < names.add(snakeCase(name)).size;
  return sites.flatMap(({ fields }, site) =>
    fields.flatMap((own, field) => (!used[site].has(field) && (isFilled(own) || addsName(own)) ? { site, field } : [])),
  );
}

/** An attribute for each field, under its own name. Where that is not its alone, the site's is added: `id_north`. */
export function unsharedAttributes(sites: Site[], fields: FieldRef[], shared: Attribute[]): Attribute[] {
  const namesOf = ({ name, type }: Attribute): string[] => (type === "money" ? [name, `${name}_currency`] : [name]);
  const taken = new Set(shared.flatMap(namesOf));
  const nameOf = ({ site, field }: FieldRef): string => snakeCase(sites[site].fields[field].name) || "value";
  const namesakes = groupBy(fields, nameOf);
  return [...groupBy(fields, ({ site }) => site)].flatMap(([site, own]) => {
    const profiles = profileSite(sites[site], site);
    return own.map((ref) => {
      const name = nameOf(ref);
      const attribute = attributeOf("", [profiles[ref.field]], 1, profiles[ref.field].typed);
      const plain = withoutOtherUnit(name, attribute);
      const free = !taken.has(plain) && namesakes.get(name)?.length === 1;
      attribute.name = claimName(free ? plain : snakeCase(`${plain} ${sites[site].name}`), taken);
      for (const name of namesOf(attribute)) taken.add(name);
      return attribute;
    });
  });
}
