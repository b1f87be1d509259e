// A schema asks for some columns, but who is who was decided by all. Later pages need the same evidence.
import { claimName } from "../../core/text.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Integration } from "../model.ts";

/** `asked` with the fields of `found` that linkage compared, at the end of each site and in no attribute. */
export function withUnaskedEvidence(asked: Integration, found: Integration): Integration {
  const { linkModel } = found;
  if (asked.sites.length === 1 && !hasLookalikes(asked)) {
    return { ...asked, linkModel: { version: 1, sites: [], attributes: [], comparisons: [] } };
  }
  const sites = asked.sites.map((site): Site => ({ ...site, fields: [...site.fields] }));
  const byName = new Map(sites.map((site, at) => [site.name, { own: site.fields, all: found.sites[at].fields }]));
  const keep = (member: { site: string; field: string }): (typeof member)[] => {
    const { own = [], all = [] } = byName.get(member.site) ?? {};
    const field = all.find(({ name }) => name === member.field);
    if (!field) return [];
    const same = own.find(({ values }) => values.every((value, row) => value === field.values[row]));
    if (same) return [{ ...member, field: same.name }];
    const name = claimName(field.name, new Set([...own, ...asked.attributes].map(({ name }) => name)));
    own.push({ ...field, name });
    return [{ ...member, field: name }];
  };
  const attributes = linkModel.attributes.map((attribute) => ({
    ...attribute,
    members: attribute.members.flatMap(keep),
  }));
  return { ...asked, sites, linkModel: { ...linkModel, attributes } };
}

/** Whether two entities of a lone site are the same in all that was asked for. */
function hasLookalikes({ sites: [{ fields }], entities }: Integration): boolean {
  const rows = entities.map(({ records: [{ row }] }) => fields.map(({ values }) => values[row]).join("\n"));
  return new Set(rows).size < rows.length;
}
