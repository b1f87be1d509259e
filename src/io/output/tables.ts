// The tables of an output folder, as typed columns and rows made on demand. Every format is written from these.

import { groupBy } from "../../core/collections.ts";
import type { Doubt, Stray } from "../../core/records.ts";
import { claimName, joinList } from "../../core/text.ts";
import type { Attribute, Integration, RecordRef } from "../../integrate/model.ts";
import type { ColumnType } from "../../values/types.ts";
import type { ChildTable, Site } from "../../wrapper/site.ts";
import { fileStems } from "./file-names.ts";

export interface TableColumn {
  name: string;
  type: ColumnType | "boolean";
  unit?: string;
  list?: boolean;
  /** Its values are our own figures, so they need not be checked against the type. */
  exact?: boolean;
  /** Some values, such as 1.200, keep a spelling that a typed format would take for a number. */
  unsettled?: boolean;
}

/** A table as it is given out. Its rows are made on demand, as all of them at once may not fit in memory. */
export interface OutputTable<Column extends TableColumn = TableColumn> {
  /** The file's path without its extension. */
  name: string;
  columns: Column[];
  key?: string[];
  /** An empty cell is "". */
  rows: () => Iterable<string[]>;
}

const text = (name: string): TableColumn => ({ name, type: "text" });
const integer = (name: string): TableColumn => ({ name, type: "integer", exact: true });
const decimal = (name: string): TableColumn => ({ name, type: "decimal", exact: true });
const place = (): TableColumn[] => [text("_site"), text("_page"), integer("_record")];

/** Estimates are not good to more than this, and further digits would vary with the order of sums. */
export function rounded(estimate: number): number {
  return Math.round(estimate * 1000) / 1000;
}

/** The tables that span the sites. */
export function mainTables(integration: Integration): OutputTable[] {
  return [entityTable, recordTable, claimTable, provenanceTable, linkTable].map((table) => table(integration));
}

function* mapRange(length: number, rowOf: (at: number) => string[]): Generator<string[]> {
  for (let at = 0; at < length; at++) yield rowOf(at);
}

function placeOf(sites: Site[], { site, row }: RecordRef): string[] {
  const { page, record } = sites[site].records[row];
  return [sites[site].name, page, String(record)];
}

/** By attribute, the name of the column that holds its currency, if it is money. */
export function currencyColumns(attributes: Attribute[]): (string | undefined)[] {
  const taken = new Set(attributes.map(({ name }) => name));
  return attributes.map(({ name, type }) => (type === "money" ? claimName(`${name}_currency`, taken) : undefined));
}

function entityTable({ attributes, entities, fusion }: Integration): OutputTable {
  const currencies = currencyColumns(attributes);
  const columns = attributes.flatMap(({ name, type, unit, list, members }, a): TableColumn[] => {
    const currency = currencies[a];
    const unsettled = members.some((member) => member.unsettled);
    return currency ? [{ name, type, list, unsettled }, text(currency)] : [{ name, type, unit, list, unsettled }];
  });
  const rowOf = (entity: number): string[] => {
    const row = [entities[entity].id];
    for (let a = 0; a < currencies.length; a++) {
      row.push(fusion.cells[a].values[entity] ?? "");
      if (currencies[a]) row.push(fusion.cells[a].get(entity)?.unit ?? "");
    }
    return row;
  };
  const rows = (): Iterable<string[]> => mapRange(entities.length, rowOf);
  return { name: "entities", columns: [text("_entity"), ...columns], key: ["_entity"], rows };
}

/** By site, its fields that belong to attributes, in the attributes' order. */
function membersBySite(attributes: Attribute[]): Map<number, (Attribute["members"][number] & { attribute: number })[]> {
  const members = attributes.flatMap(({ members }, attribute) => members.map((member) => ({ ...member, attribute })));
  return groupBy(members, ({ site }) => site);
}

function recordTable({ sites, attributes, entities }: Integration): OutputTable {
  const known = (["url", "fetched"] as const).filter((key) => sites.some((site) => site.records.some((r) => r[key])));
  const members = membersBySite(attributes);
  function* rows(): Generator<string[]> {
    const ids = sites.map(({ records }) => records.map(() => ""));
    for (const { id, records } of entities) for (const { site, row } of records) ids[site][row] = id;
    for (const [site, { name, records, fields }] of sites.entries()) {
      const columns = attributes.map((): string[] | undefined => undefined);
      for (const { attribute, field } of members.get(site) ?? []) columns[attribute] = fields[field].values;
      yield* mapRange(records.length, (row) => {
        const origin = records[row];
        const cells = [name, origin.page, String(origin.record), ids[site][row]];
        for (const key of known) cells.push(origin[key] ?? "");
        for (const values of columns) cells.push(values ? values[row] : "");
        return cells;
      });
    }
  }
  const columns = [
    ...place(),
    text("_entity"),
    ...known.map((key) => text(`_${key}`)),
    ...attributes.map(({ name, list }) => ({ ...text(name), list })),
  ];
  return { name: "records", columns, key: ["_site", "_page", "_record"], rows };
}

/** What one record says about one attribute. */
export interface ClaimRow extends RecordRef {
  attribute: number;
  raw: string;
  value: string;
  unit: string;
}

/** A function that gives the claims of some records, ordered by attribute. */
export function claimFinder({ sites, attributes }: Integration): (records: RecordRef[]) => ClaimRow[] {
  const members = membersBySite(attributes);
  return (records) => {
    const claims: ClaimRow[] = [];
    for (const { site, row } of records) {
      for (const { attribute, field, normals } of members.get(site) ?? []) {
        const raw = sites[site].fields[field].values[row];
        if (raw)
          claims.push({ site, row, attribute, raw, value: normals[row]?.value ?? "", unit: normals[row]?.unit ?? "" });
      }
    }
    return records.length > 1 ? claims.sort((a, b) => a.attribute - b.attribute) : claims;
  };
}

function claimTable(integration: Integration): OutputTable {
  const { sites, attributes, entities } = integration;
  const claimsOf = claimFinder(integration);
  function* rows(): Generator<string[]> {
    for (const { id, records } of entities) {
      yield* claimsOf(records).map(({ site, row, attribute, raw, value, unit }) => {
        const { page, record } = sites[site].records[row];
        return [id, attributes[attribute].name, sites[site].name, page, String(record), raw, value, unit];
      });
    }
  }
  const columns = [text("_entity"), text("attribute"), ...place(), text("raw"), text("value"), text("unit")];
  return { name: "claims", columns, rows };
}

function provenanceTable({ sites, attributes, entities, fusion }: Integration): OutputTable {
  const rowsOf = (entity: number): string[][] => {
    const rows: string[][] = [];
    for (let a = 0; a < attributes.length; a++) {
      const cell = fusion.cells[a].get(entity);
      if (!cell?.value) continue;
      const { source, confidence, agree, disagree, basis } = cell;
      const { name, records } = sites[source.site];
      const { page, record } = records[source.row];
      const { id } = entities[entity];
      const chance = `${rounded(confidence)}`;
      rows.push([id, attributes[a].name, name, page, `${record}`, chance, `${agree}`, `${disagree}`, basis]);
    }
    return rows;
  };
  function* rows(): Generator<string[]> {
    for (let entity = 0; entity < entities.length; entity++) yield* rowsOf(entity);
  }
  const figures = [decimal("confidence"), integer("agree"), integer("disagree"), text("basis")];
  const columns = [text("_entity"), text("attribute"), ...place(), ...figures];
  return { name: "provenance", columns, key: ["_entity", "attribute"], rows };
}

function linkTable({ sites, links }: Integration): OutputTable {
  function* rows(): Generator<string[]> {
    for (const { a, b, score, accepted, evidence } of links) {
      yield [...placeOf(sites, a), ...placeOf(sites, b), String(rounded(score)), String(accepted), evidence];
    }
  }
  const side = (name: string): TableColumn[] => [text(`site_${name}`), text(`page_${name}`), integer(`record_${name}`)];
  const accepted: TableColumn = { name: "accepted", type: "boolean", exact: true };
  return { name: "links", columns: [...side("a"), ...side("b"), decimal("score"), accepted, text("evidence")], rows };
}

export function siteTable({ records, fields }: Site, stem: string): OutputTable {
  const rowOf = (row: number): string[] => {
    const cells = [records[row].page, String(records[row].record)];
    for (const { values } of fields) cells.push(values[row]);
    return cells;
  };
  const rows = (): Iterable<string[]> => mapRange(records.length, rowOf);
  const columns = [text("_page"), integer("_record"), ...fields.map(({ name, list }) => ({ ...text(name), list }))];
  return { name: `sites/${stem}`, columns, key: ["_page", "_record"], rows };
}

/** One site's child tables. */
export function listTables(lists: ChildTable[], siteStem: string): OutputTable[] {
  const stems = fileStems(lists.map(({ name }) => name));
  return lists.map(({ name, fields, pages }) => ({
    name: `lists/${siteStem}/${stems.get(name)}`,
    columns: [text("_page"), integer("_record"), ...fields.map(text)],
    key: ["_page", "_record"],
    *rows(): Generator<string[]> {
      for (const { page, records } of pages)
        for (const [i, cells] of records.entries()) yield [page, String(i + 1), ...cells];
    },
  }));
}

export function strayTable(strays: Stray[]): OutputTable {
  const rows = (): string[][] => strays.map(({ site, page, reason, kind = "" }) => [site, page, reason, kind]);
  return { name: "strays", columns: [text("_site"), text("_page"), text("reason"), text("kind")], rows };
}

export function doubtTable(doubts: Doubt[]): OutputTable {
  const rows = (): string[][] =>
    doubts.map(({ site, attribute, reason, page = "", record, candidates = [] }) => [
      site,
      attribute,
      reason,
      page,
      String(record ?? ""),
      joinList(candidates),
    ]);
  const columns = [
    ...["_site", "attribute", "reason", "_page"].map(text),
    integer("_record"),
    { ...text("candidates"), list: true },
  ];
  return { name: "doubts", columns, rows };
}
