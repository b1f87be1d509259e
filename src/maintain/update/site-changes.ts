// Each value that a site has changed, in the site's own spelling, whether the table shows it or not.
import { typeColumn } from "../../values/column.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Drift } from "../drift/model.ts";
import type { Succession } from "../drift/recognise.ts";
import type { Change } from "./feed.ts";

export interface SiteNames {
  entityOf: (row: number) => string;
  /** The attribute that a field belongs to, if any. */
  attributeOf: (field: string) => string | undefined;
}

/** What a drifted field gives is no change, and neither is a new spelling. */
export function siteChanges(site: Site, { earlier, rows }: Succession, drift: Drift[], names: SiteNames): Change[] {
  const broken = new Set(drift.flatMap(({ field, outcome }) => (outcome === "healed" ? [] : field)));
  const changes = site.fields.flatMap(({ name, values }) => {
    const column = earlier.columns.get(name);
    if (!column || broken.has(name)) return [];
    const cells: { row: number; before: string; after: string }[] = [];
    rows.forEach((old, row) => {
      if (old !== undefined && column[old] !== values[row])
        cells.push({ row, before: column[old], after: values[row] });
    });
    if (cells.length === 0) return [];
    // "$1,299" for "$1299.00" is another spelling, not another value.
    const { normals } = typeColumn(cells.flatMap(({ before, after }) => [before, after]));
    const normal = (at: number): string => `${normals[at]?.value ?? ""} ${normals[at]?.unit ?? ""}`;
    const attribute = names.attributeOf(name) ?? name;
    return cells.filter((_, at) => normal(2 * at) !== normal(2 * at + 1)).map((cell) => ({ ...cell, attribute }));
  });
  return changes
    .sort((a, b) => a.row - b.row)
    .map(({ row, ...change }) => ({
      change: "changed",
      entity: names.entityOf(row),
      name: site.fields[0].values[row],
      site: site.name,
      ...change,
    }));
}
