// Shops that sell the same books, and what a reader of an output folder would do with it.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import Papa from "papaparse";
import { type Book, detail } from "./catalogue.ts";
import { csvRows } from "./command.ts";

type Row = Record<string, string>;

/** A page for each book, named by its number. */
export function shop(name: string, shown: Book[], design: (item: Book) => string = (item) => detail(item)): Row {
  return Object.fromEntries(shown.map((item) => [`${name}/${1000 + item.n}.html`, design(item)]));
}

/** Every file but those of the cache, as text. */
export function filesIn(out: string): Row {
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map((file) => relative(out, join(file.parentPath, file.name))).sort();
  const kept = names.filter((name) => !name.startsWith(".cache"));
  return Object.fromEntries(kept.map((name) => [name, readFileSync(join(out, name), "latin1")]));
}

export function entitiesOf(out: string): Record<string, Row> {
  return Object.fromEntries(csvRows(out, "entities.csv").map((row) => [row._entity, row]));
}

/** Applies `changes.csv` as docs/reference/changes.md says. */
export function withFeed(before: Record<string, Row>, out: string): Record<string, Row> {
  const table = structuredClone(before);
  const columns = new Set(Object.keys(Object.values(before)[0]));
  for (const { change, _entity, attribute, after } of csvRows(out, "changes.csv")) {
    if (change === "column") columns[after ? "add" : "delete"](attribute);
    if (change === "added" || change === "set") table[_entity] = { ...table[_entity], _entity, [attribute]: after };
    if (change === "gone" || change === "unseen" || change === "merged") delete table[_entity];
  }
  const shaped = (row: Row) => Object.fromEntries([...columns].map((name) => [name, row[name] ?? ""]));
  return Object.fromEntries(Object.entries(table).map(([id, row]) => [id, shaped(row)]));
}

export function historyOf(out: string): Row[] {
  const text = readFileSync(join(out, "history.tsv"), "utf8");
  return Papa.parse<Row>(text, { header: true, delimiter: "\t", skipEmptyLines: true }).data;
}

/** The records, with each entity named by its first record, since ids depend on what came before. */
export function recordsOf(out: string): Row[] {
  const rows = csvRows(out, "records.csv");
  const firsts = new Map(rows.toReversed().map((row) => [row._entity, `${row._site} ${row._page} ${row._record}`]));
  return rows.map((row) => ({ ...row, _entity: firsts.get(row._entity) ?? "" }));
}
