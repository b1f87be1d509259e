// Finds the fields and records that overrides name.
import { groupBy } from "../../core/collections.ts";
import { collapse } from "../../core/text.ts";
import type { Site } from "../../wrapper/site.ts";
import type { FieldRef, RecordRef } from "../model.ts";
import type { FieldName, RecordName } from "./model.ts";

/** Reports why an entry, or a part of it, was not applied. */
export type Complain = (cause: string) => undefined;

export function findField(sites: Site[], name: FieldName, complain: Complain): FieldRef | undefined {
  const site = findSite(sites, name.site, complain);
  if (site === undefined) return undefined;
  const field = sites[site].fields.findIndex((own) => own.name === name.field);
  return field < 0 ? complain(`${name.site} has no field "${name.field}"`) : { site, field };
}

function findSite(sites: Site[], name: string, complain: Complain): number | undefined {
  const site = sites.findIndex((own) => own.name === name);
  return site < 0 ? complain(`there is no site "${name}"`) : site;
}

export type RecordFinder = (name: RecordName, complain: Complain) => RecordRef | undefined;

/** Each column that is searched is indexed once, so that thousands of entries stay quick. */
export function recordFinder(sites: Site[]): RecordFinder {
  const indexes = new Map<object, Map<string, number[]>>();
  const rowsWith = <T>(column: T[], textOf: (item: T) => string, wanted: string): number[] => {
    const index = indexes.get(column) ?? groupBy(column.keys(), (row) => comparable(textOf(column[row])));
    indexes.set(column, index);
    return index.get(comparable(wanted)) ?? [];
  };
  return (name, complain) => {
    const site = findSite(sites, name.site, complain);
    if (site === undefined) return undefined;
    const { records, fields } = sites[site];
    const one = (rows: number[], described: string): RecordRef | undefined => {
      if (rows.length === 1) return { site, row: rows[0] };
      return complain(`${name.site} has ${rows.length === 0 ? "no record" : `${rows.length} records`} ${described}`);
    };
    if ("page" in name) {
      const rows = rowsWith(records, ({ page }) => page, name.page).filter(
        (row) => records[row].record === (name.record ?? 1),
      );
      return one(rows, `${name.record ? `numbered ${name.record} ` : ""}on the page "${name.page}"`);
    }
    let rows: number[] | undefined;
    for (const [field, value] of Object.entries(name.where)) {
      const found = findField(sites, { site: name.site, field }, complain);
      if (!found) return undefined;
      const { values } = fields[found.field];
      rows = rows?.filter((row) => comparable(values[row]) === comparable(value)) ?? rowsWith(values, String, value);
    }
    return one(rows ?? [], `where ${JSON.stringify(name.where)}`);
  };
}

/** macOS spells accents in file names differently from everything else. */
function comparable(text: string): string {
  return collapse(text).normalize();
}
