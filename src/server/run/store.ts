// An output folder, read as far as it is asked about.
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { readManifest } from "../../io/output/manifest.ts";
import type { Origin } from "../../io/output/origin.ts";
import { rowsOf } from "../../io/output/past/rows.ts";
import { parseOutputCsv, readOutputTable, readSchema } from "../../io/output/read.ts";
import type { FolderSchema, SchemaAttribute } from "../../io/output/schema.ts";
import { titleColumn } from "../../io/output/title.ts";
import { memo } from "../memo.ts";
import { confine, confineTree, type Places } from "../places.ts";
import { type RecordId, recordKey } from "./record-id.ts";

/** A row of one of the folder's tables, by column name. */
export type TextRow = Record<string, string>;

export interface Run {
  out: string;
  /** Changes whenever the folder is written. */
  stamp: string;
  schema: FolderSchema;
  origin: Origin | undefined;
  entities: { header: string[]; rows: string[][] };
  /** By attribute, its column of `entities`. */
  columns: number[];
  /** The attribute that names the entities. */
  title: number | undefined;
  provenanceOf: (entity: string) => TextRow[];
  claimsOf: (entity: string) => TextRow[];
}

const runs = memo<Run>();

export function stampOf(out: string): string {
  const file = statSync(join(out, "schema.json"), { throwIfNoEntry: false });
  return `${file?.ino}-${file?.mtimeMs}`;
}

export function openRun(places: Places, path: string): Promise<Run> {
  const out = confine(places, path);
  const stamp = stampOf(out);
  return runs([out, stamp], async () => {
    const schema = withoutAbsentSites(await readSchema(confineTree(places, out)));
    const entities = await readOutputTable(out, "entities.csv");
    const columns = schema.attributes.map(({ name }) => entities.header.indexOf(name));
    const types = new Map(schema.attributes.map(({ name, type }) => [name, type]));
    const title = titleColumn(
      entities.header.map((name) => ({ name, type: types.get(name) ?? "" })),
      entities.rows,
    );
    return {
      out,
      stamp,
      schema,
      entities,
      columns,
      title: title === undefined ? undefined : columns.indexOf(title),
      origin: readManifest(out)?.origin,
      provenanceOf: await byEntity(join(out, "provenance.csv")),
      claimsOf: await byEntity(join(out, "claims.csv")),
    };
  });
}

function withoutAbsentSites({ attributes, ...schema }: FolderSchema): FolderSchema {
  const present = new Set(schema.sites.map(({ name }) => name));
  return {
    ...schema,
    attributes: attributes.map((own) => ({ ...own, members: own.members.filter(({ site }) => present.has(site)) })),
  };
}

export function attributeIn({ schema }: Run, name: string): SchemaAttribute {
  const attribute = schema.attributes.find((candidate) => candidate.name === name);
  if (!attribute) throw new InputError(`There is no attribute "${name}".`);
  return attribute;
}

function* records({ out }: Run): Generator<[record: RecordId, entity: string]> {
  for (const [site, page, record, entity] of rowsOf(join(out, "records.csv"), ["_site", "_page", "_record", "_entity"]))
    yield [{ site, page, record: Number(record) }, entity];
}

/** By `recordKey`. */
export function entitiesOfRecords(run: Run): Map<string, string> {
  return new Map(Array.from(records(run), ([record, entity]) => [recordKey(record), entity]));
}

export function recordsOfEntity(run: Run, id: string | undefined): RecordId[] {
  const found: RecordId[] = [];
  for (const [record, entity] of records(run)) if (entity === id) found.push(record);
  return found;
}

export function readIfThere(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
}

export function toRows(header: string[], rows: string[][]): TextRow[] {
  return rows.map((cells) => Object.fromEntries(header.map((name, c) => [name, cells[c]])));
}

/** These files have millions of rows, grouped by entity, so only the places of the groups are read ahead. */
export async function byEntity(path: string, separator = ","): Promise<(entity: string) => TextRow[]> {
  const bytes = await readFile(path);
  const spans = new Map<string, { start: number; end: number }>();
  const nextLine = (at: number): number => bytes.indexOf(10, at) + 1 || bytes.length;
  const parse = (start: number, end: number): string[][] =>
    parseOutputCsv(bytes.toString("utf8", start, end), separator);
  const [header] = parse(0, nextLine(0));
  const mark = separator.charCodeAt(0);
  for (let at = nextLine(0); at < bytes.length; ) {
    const id = bytes.toString("utf8", at, bytes.indexOf(mark, at));
    const span = spans.get(id) ?? { start: at, end: at };
    spans.set(id, span);
    at = span.end = nextLine(at);
  }
  return (entity) => {
    const { start, end } = spans.get(entity) ?? { start: 0, end: 0 };
    return toRows(header, parse(start, end));
  };
}
