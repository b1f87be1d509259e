import { CellColumn } from "../../src/integrate/fuse/cells.ts";
import type { Attribute, Integration } from "../../src/integrate/model.ts";
import type { Normal } from "../../src/values/normal.ts";

type Columns = Record<string, Partial<Attribute> & { values: string[]; currency?: string }>;

function unanimous(normals: (Normal | undefined)[]): CellColumn {
  const cells = new CellColumn(normals.length);
  for (const [row, normal] of normals.entries())
    cells.set(
      row,
      normal && { ...normal, source: { site: 0, row }, confidence: 0.9, agree: 2, disagree: 0, basis: "unanimous" },
    );
  return cells;
}

/** A finished run in which every site says the same of each entity, so that writers are tested without the stages. */
export function integrationOf(columns: Columns, siteNames = ["north", "south"]): Integration {
  const entries = Object.entries(columns);
  const rows = [...entries[0][1].values.keys()];
  const normals = entries.map(([, { values, currency, unit }]) =>
    values.map((value) => (value ? { value, unit: currency ?? unit } : undefined)),
  );
  return {
    sites: siteNames.map((name) => ({
      name,
      records: rows.map((row) => ({ page: `${row + 1}.html`, record: 1 })),
      fields: entries.map(([name, { values, list = false }]) => ({ name, values, list, labels: [] })),
    })),
    attributes: entries.map(([name, { type = "text", unit, list = false, labels = [] }], field) => {
      const members = siteNames.map((_, site) => ({ site, field, normals: normals[field] }));
      return { name, type, unit, list, labels, cohesion: 1, members };
    }),
    entities: rows.map((row) => ({ id: `e${row + 1}`, records: siteNames.map((_, site) => ({ site, row })) })),
    links: rows.map((row) => ({
      a: { site: 0, row },
      b: { site: 1, row },
      score: 0.99,
      evidence: "name",
      accepted: true,
    })),
    fusion: {
      cells: normals.map(unanimous),
      accuracy: siteNames.map(() => 0.9),
      perSite: entries.map(() => false),
    },
    doubts: [],
    warnings: [],
  };
}
