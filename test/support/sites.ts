import type { Integration } from "../../src/integrate/model.ts";
import type { Site } from "../../src/wrapper/site.ts";

/** A site from its columns. A name that starts with "_" is only the test's handle: the field has no label. */
export function siteOf(name: string, columns: Record<string, (string | number)[]>): Site {
  return {
    name,
    records: Object.values(columns)[0].map((_, row) => ({ page: String(row + 1), record: 1 })),
    fields: Object.entries(columns).map(([name, values]) => ({
      name,
      list: false,
      labels: name.startsWith("_") ? [] : [{ text: name, distance: 0 }],
      values: values.map(String),
    })),
  };
}

/** By attribute, the names of its fields. */
export function membersOf({ sites, attributes }: Integration): Record<string, string[]> {
  return Object.fromEntries(
    attributes.map(({ name, members }) => [name, members.map(({ site, field }) => sites[site].fields[field].name)]),
  );
}
