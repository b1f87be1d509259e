// Reads back the records of an earlier output folder.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checkJson, checkVersion } from "../../../core/json.ts";
import { withoutPasswords } from "../../../core/passwords.ts";
import type { Stray } from "../../../core/records.ts";
import type { Table } from "../../../core/table.ts";
import { DRIFT_FILE, type EarlierRecord, type EarlierSite } from "../../../maintain/drift/model.ts";
import type { EarlierLink } from "../../../maintain/update/settled.ts";
import type { Wrapper } from "../../../wrapper/model.ts";
import type { ChildTable } from "../../../wrapper/site.ts";
import { readUserJson } from "../../user-file.ts";
import { fileStems } from "../file-names.ts";
import { readManifest } from "../manifest.ts";
import type { FolderSchema } from "../schema.ts";
import { headerOf, rowsOf } from "./rows.ts";

/** The texts of the links that led to pages. No other table has them, and linkage weighs them. */
export const ANCHORS = { file: "store/anchors.csv", columns: ["_site", "_page", "anchor"] };

const PLACE = ["_site", "_page", "_record", "_entity"];

const driftFile = z.object({
  fields: z.array(z.object({ site: z.string(), field: z.string(), outcome: z.string() })),
});

export class EarlierFolder {
  readonly path: string;
  /** With the fields under the names that the wrappers give them now. */
  readonly schema: FolderSchema;
  /** By site: the names of its table's fields, likewise. */
  readonly #fields: Map<string, string[]>;
  readonly #withDrifted: boolean;

  /** `withDrifted` keeps the values of fields that had drifted, for a caller that only writes them back. */
  constructor(path: string, schema: FolderSchema, wrappers: Wrapper[], { withDrifted = false } = {}) {
    this.path = path;
    this.#withDrifted = withDrifted;
    const bySite = new Map(wrappers.map((wrapper) => [wrapper.site, wrapper]));
    const stored = new Map(
      schema.sites.map(({ name, file }) => [name, headerOf(this.at(`sites/${file}.csv`)).slice(2)]),
    );
    this.#fields = new Map([...stored].map(([site, names]) => [site, renamed(names, bySite.get(site))]));
    const now = (site: string, field: string): string =>
      this.#fields.get(site)?.[stored.get(site)?.indexOf(field) ?? -1] ?? field;
    const attributes = schema.attributes.map((attribute) => ({
      ...attribute,
      members: attribute.members.map((member) => ({ ...member, field: now(member.site, member.field) })),
    }));
    this.schema = { ...schema, attributes };
  }

  at(file: string): string {
    return join(this.path, file);
  }

  /** The files that hold the records. */
  get recordFiles(): string[] {
    return ["records.csv", ...this.schema.sites.map(({ file }) => `sites/${file}.csv`)];
  }

  /** A table that the folder has lost, as when only its wrappers and schema are kept under version control. */
  get missing(): string | undefined {
    return [...this.recordFiles, "entities.csv"].find((file) => !existsSync(this.at(file)));
  }

  *records(): Generator<[site: string, record: EarlierRecord]> {
    const rows = rowsOf(this.at("records.csv"), [...PLACE, "_url", "_fetched"], PLACE);
    for (const row of rows) {
      const url = row[4] ? withoutPasswords(row[4]) : undefined;
      yield [row[0], { page: row[1], record: Number(row[2]), entity: row[3], url, fetched: row[5] || undefined }];
    }
  }

  /** By record: when its page was fetched, or "". */
  *fetchTimes(): Generator<string> {
    for (const row of rowsOf(this.at("records.csv"), ["_fetched"], [])) yield row[0];
  }

  /** Every site, with those of its records that are wanted. */
  sites(wanted: (site: string, record: EarlierRecord) => boolean = () => true): EarlierSite[] {
    const bySite = new Map(this.schema.sites.map(({ name }) => [name, new Map<string, EarlierRecord>()]));
    for (const [site, record] of this.records())
      if (wanted(site, record)) bySite.get(site)?.set(`${record.page}\n${record.record}`, record);
    for (const [site, page, anchor] of rowsOf(this.at(ANCHORS.file), ANCHORS.columns))
      Object.assign(bySite.get(site)?.get(`${page}\n1`) ?? {}, { anchor });
    const unsound = this.#unsoundFields();
    return this.schema.sites.map(({ name, file }) => {
      const [path, known] = [this.at(`sites/${file}.csv`), bySite.get(name)];
      const fields = this.#fields.get(name) ?? [];
      const records: EarlierRecord[] = [];
      const values = fields.map((): string[] => []);
      for (const row of known?.size ? rowsOf(path, headerOf(path), ["_page", "_record"]) : []) {
        const record = known?.get(`${row[0]}\n${row[1]}`);
        if (!record) continue;
        records.push(record);
        for (let at = 0; at < values.length; at++) values[at].push(row[at + 2]);
      }
      const columns = fields.map((field, at) => [field, values[at]] as const);
      return { name, records, columns: new Map(columns.filter(([field]) => !unsound.has(`${name}\n${field}`))) };
    });
  }

  /** The rows of `entities.csv` with these ids, or all. */
  entities(ids?: Set<string>): Table {
    const path = this.at("entities.csv");
    const [header, rows] = [headerOf(path), [] as string[][]];
    for (const row of rowsOf(path, header, ["_entity"])) if (ids?.has(row[0]) ?? true) rows.push(row);
    return { header, rows };
  }

  /** What a wrapper's child lists found on these pages. */
  lists({ site, lists = [] }: Wrapper, pages: Set<string>): ChildTable[] {
    const folder = `lists/${this.schema.sites.find(({ name }) => name === site)?.file}`;
    const stems = fileStems(lists.map(({ name }) => name));
    return lists.map(({ name, fields: own }) => {
      const fields = own.map((field) => field.name);
      const table: ChildTable = { site, name, fields, pages: [] };
      for (const [page, ...cells] of rowsOf(this.at(`${folder}/${stems.get(name)}.csv`), ["_page", ...fields])) {
        if (!pages.has(page)) continue;
        if (table.pages.at(-1)?.page !== page) table.pages.push({ page, records: [] });
        table.pages.at(-1)?.records.push(cells);
      }
      return table;
    });
  }

  *links(): Generator<EarlierLink> {
    const sides = ["a", "b"].flatMap((side) => [`site_${side}`, `page_${side}`, `record_${side}`]);
    for (const row of rowsOf(this.at("links.csv"), [...sides, "score", "accepted", "evidence"])) {
      const [a, b] = [row.slice(0, 3).join("\n"), row.slice(3, 6).join("\n")];
      yield { a, b, score: Number(row[6]), accepted: row[7] === "true", evidence: row[8] };
    }
  }

  strays(): Stray[] {
    const rows = rowsOf(this.at("strays.csv"), ["_site", "_page", "reason", "kind"]);
    return Array.from(rows, ([site, page, reason, kind]) => ({ site, page, reason, kind: kind || undefined }));
  }

  writtenAt(): Date {
    return statSync(this.at("entities.csv")).mtime;
  }

  /** `extract` writes whatever a drifted field gives, which is no measure for later. `update` keeps the good values. */
  #unsoundFields(): Set<string> {
    const path = this.at(DRIFT_FILE);
    if (this.#withDrifted || !existsSync(path) || readManifest(this.path)?.job === "update") return new Set();
    const json = readUserJson(path);
    checkVersion(json, 1, path);
    const broken = checkJson(driftFile, json, path).fields.filter(({ outcome }) => outcome !== "healed");
    return new Set(broken.map(({ site, field }) => `${site}\n${field}`));
  }
}

/** A field that the wrapper has lost was renamed, if a new name stands in its place. */
function renamed(stored: string[], wrapper: Wrapper | undefined): string[] {
  const now = wrapper?.fields.map(({ name }) => name) ?? stored;
  return stored.map((name, at) => (now.includes(name) || !now[at] || stored.includes(now[at]) ? name : now[at]));
}
