// `changes.csv`: all that tells the new `entities.csv` from the last one.
import { addTo, count } from "../../core/collections.ts";
import type { Table } from "../../core/table.ts";

export const CHANGE_COLUMNS = ["change", "_entity", "name", "_site", "attribute", "before", "after"];

export interface Change {
  /** "changed" is what a site did. The others make the new table, as docs/reference/changes.md says. */
  change: "column" | "added" | "set" | "changed" | "gone" | "unseen" | "merged" | "split";
  entity: string;
  /** What a person knows the entity by. */
  name: string;
  /** The site that gives the new value. In a row about a whole entity, the first that has or had it. */
  site: string;
  attribute?: string;
  before?: string;
  after?: string;
}

export interface ChangeCounts {
  /** Entities. */
  added: number;
  gone: number;
  merged: number;
  split: number;
  /** Values that sites have changed. */
  changed: number;
  /** Cells of entities that were there before. */
  set: number;
}

/** What the two tables do not show. */
export interface Lineage {
  /** By row of the new table: the ids that its records had. */
  ancestors: string[][];
  /** The column that names the entities. */
  title: string | undefined;
  /** The site behind a cell of the new table. */
  siteOf: (row: number, column: string) => string;
  /** An earlier entity's first site, and whether all of its sites were read this time. */
  fateOf: (id: string) => { site: string; seen: boolean };
}

/** The first column of both tables is `_entity`. */
export function findChanges(before: Table, after: Table, { ancestors, title = "", siteOf, fateOf }: Lineage): Change[] {
  const columns = [...new Set([...after.header, ...before.header])].slice(1).map((name) => ({
    name,
    was: before.header.indexOf(name),
    now: after.header.indexOf(name),
  }));
  const changes = columns.flatMap(({ name, was, now }): Change[] => {
    const names = { before: was < 0 ? "" : name, after: now < 0 ? "" : name };
    return was < 0 || now < 0 ? [{ change: "column", entity: "", name: "", site: "", attribute: name, ...names }] : [];
  });
  const earlier = new Map(before.rows.map((row) => [row[0], row]));
  const current = new Set(after.rows.map(([id]) => id));
  const heirs = new Map<string, string[]>();
  const [titleThen, titleNow] = [before, after].map(({ header }) => header.indexOf(title));

  for (const [at, row] of after.rows.entries()) {
    const [entity, old] = [row[0], earlier.get(row[0])];
    const about = { entity, name: row[titleNow] ?? "" };
    for (const id of ancestors[at]) {
      if (!current.has(id)) addTo(heirs, id, entity);
      else if (id !== entity)
        changes.push({ change: "split", ...about, site: siteOf(at, ""), before: id, after: entity });
    }
    const differing = columns.filter(({ was, now }) => now >= 0 && (old?.[was] ?? "") !== row[now]);
    const change = old ? "set" : "added";
    for (const { name, was, now } of differing)
      changes.push({
        change,
        ...about,
        site: row[now] && siteOf(at, name),
        attribute: name,
        before: old?.[was],
        after: row[now],
      });
    if (!old && differing.length === 0) changes.push({ change, ...about, site: siteOf(at, "") });
  }
  for (const [entity, row] of earlier) {
    if (current.has(entity)) continue;
    const { site, seen } = fateOf(entity);
    const about = { entity, name: row[titleThen] ?? "", site };
    for (const heir of heirs.get(entity) ?? [])
      changes.push({ change: "merged", ...about, before: entity, after: heir });
    if (!heirs.has(entity)) changes.push({ change: seen ? "gone" : "unseen", ...about });
  }
  return changes;
}

export function countChanges(changes: Change[]): ChangeCounts {
  const entities = (kind: Change["change"]): number =>
    new Set(changes.flatMap(({ change, entity }) => (change === kind ? entity : []))).size;
  return {
    added: entities("added"),
    gone: entities("gone"),
    changed: count(changes, ({ change }) => change === "changed"),
    set: count(changes, ({ change }) => change === "set"),
    merged: entities("merged"),
    split: entities("split"),
  };
}
