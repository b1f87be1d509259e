// `history.tsv`. It holds times of the clock, so it is no CSV file: the bytes of those depend on the input alone.
import { existsSync } from "node:fs";
import { addTo } from "../../../core/collections.ts";
import type { Integration } from "../../../integrate/model.ts";
import { continueHistory, type Fact, HISTORY_COLUMNS } from "../../../maintain/update/history.ts";
import { Ownership } from "../replace/ownership.ts";
import { claimFinder, type OutputTable } from "../tables.ts";
import type { EarlierFolder } from "./earlier.ts";
import { rowsOf } from "./rows.ts";

export const HISTORY_FILE = "history.tsv";

/** The earlier folder's history, continued. With `part`, only those of its entities were looked at. */
export function historyTable(earlier: EarlierFolder, now: Integration, time: Date, part?: Set<string>): OutputTable {
  const { sites, attributes, entities, fusion } = now;
  const rows = new Map(entities.map(({ id }, row) => [id, row]));
  const claimsOf = claimFinder(now);
  const factsOf = (id: string): Fact[] | undefined => {
    const row = rows.get(id);
    if (row === undefined) return !part || part.has(id) ? [] : undefined;
    const fused = attributes.map(({ name, type, unit }, at): Fact => {
      const cell = fusion.cells[at].get(row);
      return [name, "", cell?.value ?? "", (type === "money" ? cell?.unit : unit) ?? ""];
    });
    const claimed = claimsOf(entities[row].records).map(
      ({ attribute, site, value, unit }): Fact => [attributes[attribute].name, sites[site].name, value, unit],
    );
    return [...fused, ...claimed].filter(([, , value]) => value !== "");
  };
  return {
    name: "history",
    columns: HISTORY_COLUMNS.map((name) => ({ name, type: name.startsWith("valid_") ? "date" : "text" })),
    rows: () => continueHistory(earlierHistory(earlier), { time: spelled(time), ids: rows.keys(), factsOf }),
  };
}

/** A folder that has never changed needs no history: its tables are the first entry. */
export function earlierHistory(earlier: EarlierFolder): Iterable<string[]> {
  const path = earlier.at(HISTORY_FILE);
  return existsSync(path) ? rowsOf(path, HISTORY_COLUMNS, HISTORY_COLUMNS) : firstEntry(earlier);
}

function* firstEntry(earlier: EarlierFolder): Generator<string[]> {
  const fetched = new Set<string | undefined>();
  for (const [, record] of earlier.records()) fetched.add(record.fetched);
  const time = spelled(latestFetch(fetched) ?? earlier.writtenAt());
  const { attributes } = earlier.schema;
  const columns = ["_entity", ...attributes.flatMap(({ name, currencyColumn = "" }) => [name, currencyColumn])];
  // A spreadsheet that saves a table respells its dates and numbers, which must not pass for earlier values.
  const ownership = new Ownership(earlier.path);
  const hasDigests = ownership.manifest?.version === 2;
  if (hasDigests && ["entities.csv", "claims.csv"].some((file) => ownership.isEdited(file))) return;
  // The claims are in the order of the entities.
  const claims = rowsOf(earlier.at("claims.csv"), HISTORY_COLUMNS.slice(0, 5));
  let claim = claims.next();
  for (const [id, ...cells] of rowsOf(earlier.at("entities.csv"), columns)) {
    for (const [at, { name, unit, currencyColumn }] of attributes.entries()) {
      if (cells[2 * at])
        yield [id, name, "", cells[2 * at], currencyColumn ? cells[2 * at + 1] : (unit ?? ""), time, ""];
    }
    const seen = new Set<string>();
    for (; !claim.done && claim.value[0] === id; claim = claims.next()) {
      const key = claim.value.join("\n");
      if (claim.value[3] && !seen.has(key)) yield [...claim.value, time, ""];
      seen.add(key);
    }
  }
  claims.return(undefined);
}

/** Undefined unless every page says when it was fetched. */
export function latestFetch(times: Iterable<string | undefined>): Date | undefined {
  let latest = Number.NEGATIVE_INFINITY;
  for (const time of times) latest = Math.max(latest, Date.parse(time ?? ""));
  return Number.isFinite(latest) ? new Date(latest) : undefined;
}

function spelled(time: Date): string {
  return time.toISOString().replace(/\.\d+/, "");
}

/** For some entities: the values that a cell of the table had before its present one, the oldest first. */
export function pastValues(earlier: EarlierFolder, ids: Set<string>): (id: string, attribute: string) => string[] {
  const values = new Map<string, string[]>();
  const rows = ids.size > 0 ? rowsOf(earlier.at(HISTORY_FILE), HISTORY_COLUMNS) : [];
  for (const [id, attribute, site, value, , , until] of rows)
    if (ids.has(id) && site === "" && until !== "") addTo(values, `${id}\n${attribute}`, value);
  return (id, attribute) => values.get(`${id}\n${attribute}`) ?? [];
}
