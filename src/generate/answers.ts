// The right answers, as tables whose first row is the header.
import { trueValues } from "./facts.ts";
import type { SyntheticRecord, SyntheticSite } from "./sites.ts";
import type { Spec } from "./spec.ts";

const entityId = (entity: number): string => `e${entity + 1}`;

/** `pageOf` gives a record's `_page` and `_record`, which depend on how the site is written out. */
export function answersOf(
  spec: Spec,
  sites: readonly SyntheticSite[],
  placeOf: (record: SyntheticRecord, row: number) => [page: string, record: number],
): Record<string, string[][]> {
  const names = spec.attributes.map(({ name }) => name);
  const all = sites.flatMap((site) =>
    site.records.map((record, row) => ({ site, record, place: placeOf(record, row).map(String) })),
  );
  const records = (spelling: "printed" | "stated"): string[][] => [
    ["_site", "_page", "_record", "_entity", ...names],
    ...all.map(({ site, record, place }) => [site.name, ...place, entityId(record.entity), ...record[spelling]]),
  ];
  const entities = [...new Set(all.map(({ record }) => record.entity))].sort((a, b) => a - b);
  const identified = all.filter(({ site }) => !site.listing);
  return {
    "entities.csv": [
      ["_entity", ...names],
      ...entities.map((entity) => [entityId(entity), ...trueValues(spec, entity)]),
    ],
    "records.csv": records("printed"),
    "stated.csv": records("stated"),
    "ids.csv": [
      ["site", "page", "id"],
      ...identified.map(({ site, record, place }) => [site.name, place[0], entityId(record.entity)]),
    ],
    "fields.csv": [
      ["site", "attribute", "label"],
      ...sites.flatMap(({ name, design }) =>
        [design.heading, ...design.rows].map((row) => [name, names[row.attribute], row.label]),
      ),
    ],
    "sites.csv": [
      ["site", "kind", "layout", "accuracy", "copies", "redesigns"],
      ...sites.map(({ name, listing, design, accuracy, copies }) => [
        name,
        listing ? "listing" : "detail",
        listing ? design.listLayout : design.layout,
        (accuracy ?? 1 - spec.error).toFixed(3),
        copies ?? "",
        design.redesigns.join(" "),
      ]),
    ],
  };
}

/** A site as the table that a perfect wrapper would extract, for `fuse`. */
export function tableOf({ design, records }: SyntheticSite): string[][] {
  const rows = [design.heading, ...design.rows];
  return [rows.map((row) => row.label), ...records.map(({ printed }) => rows.map((row) => printed[row.attribute]))];
}
