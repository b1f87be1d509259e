import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { counted, fold } from "../../core/text.ts";
import type { Site } from "../../wrapper/site.ts";
import { readTable } from "../tables/read.ts";

const COLUMNS = ["site", "page", "id"];

/** Reads a table of site, page and id, and gives a function that puts the ids on the sites' records. */
export async function readIds(path: string, { onWarning }: Monitor): Promise<(sites: Site[]) => void> {
  const { header, rows } = await readTable(path, { onWarning });
  const columns = [...COLUMNS, "record"].map((name) => header.findIndex((cell) => fold(cell) === name));
  if (columns.slice(0, COLUMNS.length).includes(-1)) {
    throw new InputError(`${path}: expected the columns ${COLUMNS.join(", ")}, but found ${header.join(", ")}`);
  }
  const ids = new Map<string, string>();
  for (const row of rows) {
    const [site, page, id, record] = columns.map((at) => row[at]?.trim() ?? "");
    if (id === "") continue;
    if (site === "" || page === "") throw new InputError(`${path}: the id ${id} has no site or no page`);
    const key = keyOf(site, page, Number(record || 1));
    if ((ids.get(key) ?? id) !== id)
      throw new InputError(`${path}: ${site} ${page} has the ids ${ids.get(key)} and ${id}`);
    ids.set(key, id);
  }
  return (sites) => {
    const unused = new Set(ids.keys());
    for (const { name, records } of sites) {
      for (const origin of records) {
        const key = keyOf(name, origin.page, origin.record);
        origin.id = ids.get(key);
        unused.delete(key);
      }
    }
    const [first] = unused;
    if (first) onWarning?.(`${path}: no record for ${counted(unused.size, "row")}, such as ${first}`);
  };
}

/** macOS spells accents in file names differently from everything else. */
function keyOf(site: string, page: string, record: number): string {
  return JSON.stringify([site, page, record]).normalize();
}
