import type { Attribute } from "../../src/integrate/model.ts";
import { typeColumn } from "../../src/values/column.ts";
import type { Site } from "../../src/wrapper/site.ts";

export type Row = Record<string, string>;

/**
 * Sites whose fields are matched by name, so that linkage and fusion are tested apart from matching.
 * `_id`, `_anchor` and `_fetched` go to the record's origin, and other names that start with `_` nowhere.
 */
export function matched(
  tables: Record<string, Row[]>,
  lists: string[] = [],
): { sites: Site[]; attributes: Attribute[] } {
  const attributes = new Map<string, Attribute>();
  const sites = Object.entries(tables).map(([name, rows], site): Site => {
    const names = [...new Set(rows.flatMap(Object.keys))].filter((key) => !key.startsWith("_"));
    const fields = names.map((name, field) => {
      const list = lists.includes(name);
      const values = rows.map((row) => row[name] ?? "");
      const { type, unit, normals } = typeColumn(values, { labels: [name], list });
      const attribute = attributes.get(name) ?? { name, labels: [], type, unit, list, members: [], cohesion: 1 };
      attribute.members.push({ site, field, normals });
      attributes.set(name, attribute);
      return { name, list, values, labels: [] };
    });
    const records = rows.map((row, i) => ({
      page: `${i + 1}`,
      record: 1,
      id: row._id,
      anchor: row._anchor,
      fetched: row._fetched,
    }));
    return { name, records, fields };
  });
  return {
    sites,
    attributes: [...attributes.values()].filter(({ members }) => members.length > 1 || sites.length === 1),
  };
}

/** Rows from lines of cells with ";" between them, the first line being the header. */
export function rowsOf(text: string): Row[] {
  const [header, ...lines] = text.split("\n").map((line) => line.trim().split(";"));
  return lines.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i] ?? ""])));
}
