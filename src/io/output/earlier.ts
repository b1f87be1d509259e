// Reads back the records of an earlier output folder.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { DRIFT_FILE, type DriftFile, type EarlierSite } from "../../maintain/drift/model.ts";
import { readOutputTable } from "./read.ts";
import type { FolderSchema } from "./schema.ts";

/** Undefined if the folder has lost its tables, as when only its wrappers and schema are kept under version control. */
export async function readEarlier(
  from: string,
  schema: FolderSchema,
  { onWarning }: Monitor,
): Promise<EarlierSite[] | undefined> {
  const files = ["records.csv", ...schema.sites.map(({ file }) => `sites/${file}.csv`)];
  const missing = files.find((file) => !existsSync(join(from, file)));
  if (missing) {
    onWarning?.(`${from} has no ${missing}, so entities get new ids and changes.csv is not written`);
    return undefined;
  }
  const [all, ...tables] = await Promise.all(files.map((file) => readOutputTable(from, file)));
  const [site, page, record, entity, url] = ["_site", "_page", "_record", "_entity", "_url"].map((name) =>
    all.header.indexOf(name),
  );
  const byPlace = new Map(all.rows.map((row) => [`${row[site]}\n${row[page]}\n${row[record]}`, row]));
  const drifted = driftedFields(from);
  return schema.sites.map(({ name }, at) => {
    const { header } = tables[at];
    const rows = tables[at].rows.flatMap((cells) => {
      const known = byPlace.get(`${name}\n${cells[0]}\n${cells[1]}`);
      return known?.[entity] ? [{ cells, known }] : [];
    });
    return {
      name,
      records: rows.map(({ cells, known }) => ({
        page: cells[0],
        record: Number(cells[1]),
        url: known[url] || undefined,
        entity: known[entity],
      })),
      columns: new Map(
        header.flatMap((field, column) =>
          column < 2 || drifted.has(`${name}\n${field}`)
            ? []
            : [[field, rows.map(({ cells }) => cells[column] ?? "")] as const],
        ),
      ),
    };
  });
}

/** What a drifted field held is no measure for the next run. */
function driftedFields(from: string): Set<string> {
  const path = join(from, DRIFT_FILE);
  if (!existsSync(path)) return new Set();
  try {
    const { version, fields }: DriftFile = JSON.parse(readFileSync(path, "utf8"));
    if (version !== 1) throw new Error(`format version ${version} is not one that this sitefuse reads`);
    return new Set(fields.filter(({ outcome }) => outcome !== "healed").map(({ site, field }) => `${site}\n${field}`));
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}
