// Between the records on the screen and their names in the overrides.
import { count } from "../../core/collections.ts";
import type { RecordName } from "../../integrate/overrides/model.ts";
import { recordFinder } from "../../integrate/overrides/names.ts";
import { readOutputTable } from "../../io/output/read.ts";
import { titleColumn } from "../../io/output/title.ts";
import type { Site } from "../../wrapper/site.ts";
import { type RecordId, recordKey } from "../run/record-id.ts";
import type { Run } from "../run/store.ts";

export interface RecordNames {
  /** A name that survives new input. A page keeps its name, but the rows of a table or a listing move. */
  lasting: (id: RecordId) => RecordName;
  /** Whether a name, in any of its forms, means one of these records. */
  isAmong: (name: RecordName, ids: RecordId[]) => boolean;
}

/** For the sites of these records. */
export async function recordNames({ out, schema, origin }: Run, about: RecordId[]): Promise<RecordNames> {
  const wanted = schema.sites.filter(({ name }) => about.some(({ site }) => site === name));
  const tables = await Promise.all(wanted.map(({ file }) => readOutputTable(out, `sites/${file}.csv`)));
  const sites = tables.map(
    ({ header, rows }, s): Site => ({
      name: wanted[s].name,
      records: rows.map(([page, record]) => ({ page, record: Number(record) })),
      fields: header.map((name, c) => ({ name, list: false, labels: [], values: rows.map((row) => row[c]) })),
    }),
  );
  const find = recordFinder(sites);
  return {
    lasting(id) {
      const { header, rows } = tables[wanted.findIndex(({ name }) => name === id.site)];
      if (origin?.command !== "fuse" && rows.every(([, record]) => record === "1")) return id;
      const own = rows.find(([page, record]) => page === id.page && record === String(id.record)) ?? [];
      const isUnique = (c: number): boolean => c > 1 && !!own[c] && count(rows, (row) => row[c] === own[c]) === 1;
      const column = titleColumn(
        header.map((name, c) => ({ name, type: isUnique(c) ? "text" : "" })),
        rows,
      );
      return column === undefined ? id : { site: id.site, where: { [header[column]]: own[column] } };
    },
    isAmong(name, ids) {
      const found = find(name, () => undefined);
      const key = found && recordKey({ site: name.site, ...sites[found.site].records[found.row] });
      return ids.some((id) => recordKey(id) === key);
    },
  };
}
