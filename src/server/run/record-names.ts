import { count } from "../../core/collections.ts";
import type { RecordName } from "../../integrate/overrides/model.ts";
import { readOutputTable } from "../../io/output/read.ts";
import { titleColumn } from "../../io/output/title.ts";
import type { RecordId } from "./entities.ts";
import type { Run } from "./store.ts";

/** A name that survives new input. A page keeps its name, but the rows of a table or a listing move. */
export async function lastingName({ out, schema, origin }: Run, id: RecordId): Promise<RecordName> {
  const file = schema.sites.find(({ name }) => name === id.site)?.file;
  const { header, rows } = await readOutputTable(out, `sites/${file}.csv`);
  if (origin?.command !== "fuse" && rows.every(([, record]) => record === "1")) return id;
  const own = rows.find(([page, record]) => page === id.page && record === String(id.record)) ?? [];
  const isUnique = (c: number): boolean => c > 1 && Boolean(own[c]) && count(rows, (row) => row[c] === own[c]) === 1;
  const column = titleColumn(
    header.map((name, c) => ({ name, type: isUnique(c) ? "text" : "" })),
    rows,
  );
  return column === undefined ? id : { site: id.site, where: { [header[column]]: own[column] } };
}
