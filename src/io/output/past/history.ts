// `history.tsv`. It holds times of the clock, so it is no CSV file: the bytes of those depend on the input alone.
import { existsSync } from "node:fs";
import { addTo } from "../../../core/collections.ts";
import type { Integration } from "../../../integrate/model.ts";
import { addFact, continueHistory, type EntityHistory, HISTORY_COLUMNS } from "../../../maintain/update/history.ts";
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
  const factsOf = (id: string, from: string): string[][] | undefined => {
    const row = rows.get(id);
    if (row === undefined) return !part || part.has(id) ? [] : undefined;
    const facts: string[][] = [];
    attributes.forEach(({ name, type, unit }, at) => {
      const cells = fusion.cells[at];
      const own = type === "money" ? cells.get(row)?.unit : unit;
      addFact(facts, [id, name, "", cells.values[row] ?? "", own ?? "", from, ""]);
    });
    for (const { attribute, site, value, unit } of claimsOf(entities[row].records))
      addFact(facts, [id, attributes[attribute].name, sites[site].name, value, unit, from, ""]);
    return facts;
  };
  return {
    name: "history",
    columns: HISTORY_COLUMNS.map((name) => ({ name, type: name.startsWith("valid_") ? "date" : "text" })),
    rows: () => continueHistory(earlierHistory(earlier), { time: spelled(time), ids: rows.keys(), factsOf }),
  };
}

/** A folder that has never changed needs no history: its tables are the first entry. */
function earlierHistory(earlier: EarlierFolder): Iterable<EntityHistory> {
  const path = earlier.at(HISTORY_FILE);
  return existsSync(path) ? byEntity(rowsOf(path, HISTORY_COLUMNS, HISTORY_COLUMNS)) : firstEntry(earlier);
}

function* byEntity(rows: Iterable<string[]>): Generator<EntityHistory> {
  let entity: EntityHistory | undefined;
  for (const row of rows) {
    if (entity?.id !== row[0]) {
      if (entity) yield entity;
      entity = { id: row[0], rows: [] };
    }
    entity.rows.push(row);
  }
  if (entity) yield entity;
}

function* firstEntry(earlier: EarlierFolder): Generator<EntityHistory> {
  const time = spelled(latestFetch(earlier.fetchTimes()) ?? earlier.writtenAt());
  const { attributes } = earlier.schema;
  const columns = ["_entity", ...attributes.flatMap(({ name, currencyColumn = "" }) => [name, currencyColumn])];
  // A spreadsheet that saves a table respells its dates and numbers, which must not pass for earlier values.
  const ownership = new Ownership(earlier.path);
  const hasDigests = ownership.manifest?.version === 2;
  if (hasDigests && ["entities.csv", "claims.csv"].some((file) => ownership.isEdited(file))) return;
  // The claims are in the order of the entities.
  const claims = byEntity(rowsOf(earlier.at("claims.csv"), HISTORY_COLUMNS.slice(0, 5)));
  let next = claims.next();
  for (const cells of rowsOf(earlier.at("entities.csv"), columns)) {
    const id = cells[0];
    const rows: string[][] = [];
    attributes.forEach(({ name, unit, currencyColumn }, at) => {
      addFact(rows, [id, name, "", cells[2 * at + 1], currencyColumn ? cells[2 * at + 2] : (unit ?? ""), time, ""]);
    });
    if (!next.done && next.value.id === id) {
      for (const claim of next.value.rows) addFact(rows, [id, claim[1], claim[2], claim[3], claim[4], time, ""]);
      next = claims.next();
    }
    if (rows.length > 0) yield { id, rows };
  }
  claims.return(undefined);
}

/** Undefined unless every page says when it was fetched. */
export function latestFetch(times: Iterable<string | undefined>): Date | undefined {
  let latest = Number.NEGATIVE_INFINITY;
  for (const time of times) {
    if (!time) return undefined;
    latest = Math.max(latest, Date.parse(time));
  }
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
