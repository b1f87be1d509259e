// The right answers, as tables whose rows are made while they are written.
import { trueValues } from "./facts.ts";
import type { SyntheticRecord, SyntheticSite } from "./sites.ts";
import type { Spec } from "./spec.ts";

export interface SyntheticTable {
  header: string[];
  rows: Iterable<string[]>;
}

const entityId = (entity: number): string => `e${entity + 1}`;

/** `placeOf` gives a record's `_page` and `_record`, which depend on how the site is written out. */
export function answersOf(
  spec: Spec,
  sites: readonly SyntheticSite[],
  placeOf: (record: SyntheticRecord, row: number) => [page: string, record: number],
): Record<string, SyntheticTable> {
  const names = spec.attributes.map(({ name }) => name);
  function* records(spelling: "printed" | "stated"): Generator<string[]> {
    for (const site of sites) {
      for (const [row, record] of site.records.entries())
        yield [site.name, ...placeOf(record, row).map(String), entityId(record.entity), ...record[spelling]];
    }
  }
  function* entities(): Generator<string[]> {
    const all = new Set(sites.flatMap((site) => site.records.map(({ entity }) => entity)));
    for (const entity of [...all].sort((a, b) => a - b)) yield [entityId(entity), ...trueValues(spec, entity)];
  }
  function* ids(): Generator<string[]> {
    for (const site of sites.filter(({ listing }) => !listing)) {
      for (const [row, record] of site.records.entries())
        yield [site.name, placeOf(record, row)[0], entityId(record.entity)];
    }
  }
  const header = ["_site", "_page", "_record", "_entity", ...names];
  return {
    "entities.csv": { header: ["_entity", ...names], rows: entities() },
    "records.csv": { header, rows: records("printed") },
    "stated.csv": { header, rows: records("stated") },
    "ids.csv": { header: ["site", "page", "id"], rows: ids() },
    "fields.csv": {
      header: ["site", "attribute", "label"],
      rows: sites.flatMap(({ name, design }) =>
        [design.heading, ...design.rows].map((row) => [name, names[row.attribute], row.label]),
      ),
    },
    "sites.csv": {
      header: ["site", "kind", "layout", "accuracy", "copies", "redesigns"],
      rows: sites.map(({ name, listing, design, accuracy, copies }) => [
        name,
        listing ? "listing" : "detail",
        listing ? design.listLayout : design.layout,
        (accuracy ?? 1 - spec.error).toFixed(3),
        copies ?? "",
        design.redesigns.join(" "),
      ]),
    },
  };
}

/** A site as the table that a perfect wrapper would extract, for `fuse`. */
export function tableOf({ design, records }: SyntheticSite): SyntheticTable {
  const columns = [design.heading, ...design.rows];
  function* rows(): Generator<string[]> {
    for (const { printed } of records) yield columns.map(({ attribute }) => printed[attribute]);
  }
  return { header: columns.map(({ label }) => label), rows: rows() };
}
