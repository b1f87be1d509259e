// What is different from the earlier run: `changes.csv`.
import { groupBy } from "../../core/collections.ts";
import type { Integration } from "../../integrate/model.ts";
import { typeColumn } from "../../values/column.ts";
import type { Drift, EarlierSite } from "./model.ts";
import type { Succession } from "./recognise.ts";

export const CHANGE_COLUMNS = ["change", "_entity", "name", "_site", "attribute", "before", "after"];

export interface Change {
  change: "added" | "gone" | "changed";
  entity: string;
  /** The first value of the entity's record. */
  name: string;
  /** Where the value changed, or the first site that has or had the entity. */
  site: string;
  attribute?: string;
  before?: string;
  after?: string;
}

/** `successions` is by site. What a drifted field gives is not a change, nor is a site that was not extracted. */
export function findChanges(
  integration: Integration,
  earlier: EarlierSite[],
  successions: (Succession | undefined)[],
  drift: Drift[],
): Change[] {
  const { sites, entities } = integration;
  const broken = groupBy(
    drift.filter(({ outcome }) => outcome !== "healed"),
    ({ site }) => site,
  );
  const known = new Set(earlier.flatMap(({ records }) => records.map(({ entity }) => entity)));
  const added = entities
    .filter(({ id }) => !known.has(id))
    .map(
      ({ id, records: [{ site, row }] }): Change => ({
        change: "added",
        entity: id,
        name: sites[site].fields[0].values[row],
        site: sites[site].name,
      }),
    );

  const readable = ({ name }: EarlierSite): boolean => {
    const site = sites.find((other) => other.name === name);
    return site !== undefined && (broken.get(name)?.length ?? 0) < site.fields.length;
  };
  const unseen = earlier
    .filter((site) => !readable(site))
    .flatMap(({ records }) => records.map(({ entity }) => entity));
  const accounted = new Set([...entities.map(({ id }) => id), ...unseen]);
  const gone = earlier.flatMap(({ name: site, records, columns }) => {
    const [names = []] = columns.values();
    return records.flatMap(({ entity }, row): Change[] => {
      if (accounted.has(entity)) return [];
      accounted.add(entity);
      return [{ change: "gone", entity, name: names[row] ?? "", site }];
    });
  });
  const ids = sites.map(({ records }) => records.map(() => ""));
  for (const { id, records } of entities) for (const { site, row } of records) ids[site][row] = id;
  const changed = successions.flatMap((succession, site) => {
    const skipped = new Set(broken.get(sites[site].name)?.map(({ field }) => field));
    return succession ? changedValues(integration, site, succession, ids[site], skipped) : [];
  });
  return [...added, ...gone, ...changed];
}

function changedValues(
  { sites, attributes }: Integration,
  site: number,
  { earlier, rows }: Succession,
  ids: string[],
  skipped: Set<string>,
): Change[] {
  const { name: siteName, fields } = sites[site];
  const changes = fields.flatMap(({ name, values }, field) => {
    const column = earlier.columns.get(name);
    if (!column || skipped.has(name)) return [];
    const cells = rows.flatMap((old, row) =>
      old === undefined || column[old] === values[row] ? [] : [{ row, before: column[old], after: values[row] }],
    );
    if (cells.length === 0) return [];
    // "$1,299" for "$1299.00" is another spelling, not another value.
    const { normals } = typeColumn(cells.flatMap(({ before, after }) => [before, after]));
    const normal = (at: number): string => `${normals[at]?.value ?? ""} ${normals[at]?.unit ?? ""}`;
    const attribute =
      attributes.find(({ members }) => members.some((member) => member.site === site && member.field === field))
        ?.name ?? name;
    return cells.filter((_, at) => normal(2 * at) !== normal(2 * at + 1)).map((cell) => ({ ...cell, attribute }));
  });
  return changes
    .sort((a, b) => a.row - b.row)
    .map(({ row, ...change }) => ({
      change: "changed",
      entity: ids[row],
      name: fields[0].values[row],
      site: siteName,
      ...change,
    }));
}
