// Gives the fields of new sites their places among the columns that exist.
import { byText, count, maxBy } from "../../core/collections.ts";
import { claimName } from "../../core/text.ts";
import type { FixedAttribute } from "../../integrate/match/given.ts";
import type { Integration } from "../../integrate/model.ts";

type NamedField = FixedAttribute["members"][number];

const keyOf = ({ site, field }: NamedField): string => `${site}\n${field}`;

/**
 * `found` is a matching of all the sites. No earlier column changes its name or loses a field.
 * Unless the columns are those of a `chosen` schema, what a new site shares with fields in no column becomes a new one.
 */
export function joinSites(
  earlier: FixedAttribute[],
  found: Integration,
  fresh: Set<string>,
  chosen: boolean,
): FixedAttribute[] {
  const joined = earlier.map((attribute) => ({ ...attribute, members: [...attribute.members] }));
  const placed = new Set(earlier.flatMap(({ members }) => members.map(keyOf)));
  const names = new Set(earlier.flatMap(({ name, type }) => (type === "money" ? [name, `${name}_currency`] : name)));
  for (const attribute of found.attributes) {
    const members = attribute.members.map(({ site, field }) => ({
      site: found.sites[site].name,
      field: found.sites[site].fields[field].name,
    }));
    const joining = members.filter(({ site }) => fresh.has(site));
    if (joining.length === 0) continue;
    const keys = new Set(members.map(keyOf));
    const shared = (column: FixedAttribute): number =>
      count(column.members, (member) => keys.has(keyOf(member))) + Number(chosen && column.name === attribute.name);
    const home = maxBy(joined, shared);
    if (home && shared(home) > 0) {
      home.members.push(...joining.filter(({ site }) => home.members.every((member) => member.site !== site)));
      home.members.sort((a, b) => byText(a.site, b.site));
    } else if (!chosen) {
      const free = members.filter((member) => !placed.has(keyOf(member)));
      joined.push({ ...attribute, name: claimName(attribute.name, names), members: free });
    }
  }
  return joined;
}
