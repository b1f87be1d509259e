// Turns a user's overrides into what each stage needs of them.
import { count } from "../../core/collections.ts";
import { typeColumn } from "../../values/column.ts";
import type { Normal } from "../../values/normal.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Cell, Entity, Fusion, RecordRef } from "../model.ts";
import type { Overrides, RecordName } from "./model.ts";
import { type Complain, recordFinder } from "./names.ts";
import { type EachEntry, reshape } from "./reshape.ts";

type Pair = [RecordRef, RecordRef];

export interface Decisions {
  /** Split, merged, dropped and renamed. */
  attributes: Attribute[];
  links: { forced: Pair[]; forbidden: Pair[] };
  /** By attribute. */
  perSite: Map<number, boolean>;
  /** Sets the pinned cells. Returns a warning for each entry, of any kind, that was not applied. */
  finish: (entities: Entity[], fusion: Fusion) => string[];
}

/** With `again`, the attributes are those of an earlier run, to which these overrides may have been applied. */
export function resolveOverrides(
  sites: Site[],
  given: Attribute[],
  overrides: Overrides | undefined,
  again: boolean,
): Decisions {
  const warnings: string[] = [];
  const each: EachEntry = (kind, apply) => {
    for (const [i, entry] of (overrides?.[kind] ?? []).entries()) {
      apply(entry, (cause) => void warnings.push(`overrides, "${kind}", entry ${i + 1}: ${cause}`));
    }
  };
  const { attributes, find } = reshape(sites, given, each, again);
  const findRecord = recordFinder(sites);
  const recordsOf = (names: RecordName[], complain: Complain): RecordRef[] =>
    names.flatMap((name) => findRecord(name, complain) ?? []);

  const perSite = new Map<number, boolean>();
  each("perSite", ({ attribute, differs }, complain) => {
    const found = find(attribute, complain);
    if (found !== undefined) perSite.set(found, differs);
  });
  const linked: { records: RecordRef[]; complain: Complain }[] = [];
  each("link", (names, complain) => linked.push({ records: recordsOf(names, complain), complain }));
  const forced = linked.flatMap(({ records: [first, ...others] }) => others.map((other): Pair => [first, other]));
  const forbidden: Pair[] = [];
  each("unlink", (names, complain) => {
    const records = recordsOf(names, complain);
    for (const [i, a] of records.entries()) for (const b of records.slice(i + 1)) forbidden.push([a, b]);
  });

  const finish = (entities: Entity[], { cells }: Fusion): string[] => {
    const entityOf = sites.map(({ records }) => new Int32Array(records.length));
    for (const [entity, { records }] of entities.entries())
      for (const { site, row } of records) entityOf[site][row] = entity;
    for (const { records, complain } of linked) {
      if (new Set(records.map(({ site, row }) => entityOf[site][row])).size > 1)
        complain('an entry of "unlink" keeps these records apart');
    }
    each("pin", (pin, complain) => {
      const [record, a] = [findRecord(pin.record, complain), find(pin.attribute, complain)];
      if (!record || a === undefined) return;
      const entity = entityOf[record.site][record.row];
      const normal = readPin(pin, attributes[a], cells[entity][a]?.unit);
      if (normal?.unread)
        complain(`"${pin.value}" is not a value of ${attributes[a].name}, whose type is ${attributes[a].type}`);
      else cells[entity][a] = normal && pinnedCell(normal, attributes[a], entities[entity], record);
    });
    return warnings;
  };
  return { attributes, links: { forced, forbidden }, perSite, finish };
}

/** The value in its normal form, or nothing if the pin empties the cell. A bare number is in the cell's own unit. */
function readPin(
  pin: { value: string; unit?: string },
  { type, unit, list }: Attribute,
  ownUnit = unit,
): Normal | undefined {
  if (pin.value.trim() === "") return undefined;
  if (type === "text" || list) return { value: pin.value };
  const column = typeColumn([pin.value], { type, unit, bareUnit: pin.unit ?? ownUnit, embedded: true });
  const fits = column.type === type || (column.type === "integer" && type === "decimal");
  const sure = column.ambiguities.every(({ doubt }) => !doubt);
  return fits && sure ? column.normals[0] : { value: pin.value, unread: true };
}

/** Its source is a record that says the same, if there is one, and else the record that the pin names. */
function pinnedCell(normal: Normal, { members }: Attribute, { records }: Entity, named: RecordRef): Cell {
  const claimOf = ({ site, row }: RecordRef): Normal | undefined =>
    members.find((member) => member.site === site)?.normals[row];
  const agrees = (record: RecordRef): boolean => claimOf(record)?.value === normal.value;
  const agree = count(records, agrees);
  const source = [named, ...records].find(agrees) ?? named;
  return { ...normal, source, confidence: 1, agree, disagree: count(records, claimOf) - agree, basis: "pinned" };
}
