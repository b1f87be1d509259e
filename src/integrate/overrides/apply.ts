// Turns a user's overrides into what each stage needs of them.
import { addTo, count } from "../../core/collections.ts";
import { collapse } from "../../core/text.ts";
import type { Normal } from "../../values/normal.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Cell } from "../fuse/cells.ts";
import type { Attribute, Entity, Fusion, RecordRef } from "../model.ts";
import type { Overrides, RecordName } from "./model.ts";
import { type Complain, recordFinder } from "./names.ts";
import { type EachEntry, reshape } from "./reshape.ts";
import { type Replacement, readTyped, replaced, withReplacements } from "./values.ts";

type Pair = [RecordRef, RecordRef];

export interface Decisions {
  /** Split, merged, dropped and renamed, and with their values mapped. */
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
  const { attributes: reshaped, find } = reshape(sites, given, each, again);
  const replacements = new Map<number, Replacement[]>();
  each("map", ({ attribute, from, to }, complain) => {
    const a = find(attribute, complain);
    if (a === undefined) return;
    const normal = readTyped(to, reshaped[a], reshaped[a].type === "money" ? "" : undefined);
    if (normal?.unread) complain(misfit(to, reshaped[a]));
    else addTo(replacements, a, { from: new Set(from.map((value) => collapse(value).normalize())), to: normal });
  });
  const attributes = reshaped.map((attribute, a) => {
    const own = replacements.get(a);
    return own ? withReplacements(attribute, own, sites) : attribute;
  });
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
    for (const [a, own] of replacements)
      for (const entity of entities.keys()) cells[a].set(entity, mappedCell(cells[a].get(entity), attributes[a], own));
    const pinned = new Map<string, { value?: string; complain: Complain }>();
    each("pin", (pin, complain) => {
      const [record, a] = [findRecord(pin.record, complain), find(pin.attribute, complain)];
      if (!record || a === undefined) return;
      const entity = entityOf[record.site][record.row];
      const normal = readPin(pin, attributes[a], entities[entity], cells[a].get(entity));
      if (normal === "misfit") return complain(misfit(pin.value, attributes[a]));
      const earlier = pinned.get(`${entity} ${a}`);
      if (earlier && earlier.value !== normal?.value)
        earlier.complain(`one cell of ${attributes[a].name} is pinned twice, and "${pin.value}" replaces the other`);
      pinned.set(`${entity} ${a}`, { value: normal?.value, complain });
      cells[a].set(entity, normal && pinnedCell(normal, attributes[a], entities[entity], record));
    });
    return warnings;
  };
  return { attributes, links: { forced, forbidden }, perSite, finish };
}

export function misfit(value: string, { name, type }: Pick<Attribute, "name" | "type">): string {
  return `"${value}" is not a value of ${name}, whose type is ${type}`;
}

function claimOf({ members }: Attribute, { site, row }: RecordRef): Normal | undefined {
  return members.find((member) => member.site === site)?.normals[row];
}

/** Fusion may show a claim in another site's spelling, which the user may have mapped. */
function mappedCell(cell: Cell | undefined, attribute: Attribute, replacements: Replacement[]): Cell | undefined {
  if (!cell || cell.value === claimOf(attribute, cell.source)?.value) return cell;
  const normal = replaced(cell, replacements, attribute.list);
  return normal && { ...cell, value: normal.value };
}

/** Nothing if the pin empties the cell. A bare number is in the cell's own unit, and what a site says always fits. */
function readPin(
  pin: { value: string; unit?: string },
  attribute: Attribute,
  { records }: Entity,
  cell: Cell | undefined,
): Normal | "misfit" | undefined {
  const normal = readTyped(pin.value, attribute.list ? { type: "text" } : attribute, pin.unit ?? cell?.unit);
  if (!normal?.unread) return normal;
  return records.map((record) => claimOf(attribute, record)).find((own) => own?.value === normal.value) ?? "misfit";
}

/** Its source is a record that says the same, if there is one, and else the record that the pin names. */
function pinnedCell(normal: Normal, attribute: Attribute, { records }: Entity, named: RecordRef): Cell {
  const agrees = (record: RecordRef): boolean => claimOf(attribute, record)?.value === normal.value;
  const agree = count(records, agrees);
  const disagree = count(records, (record) => claimOf(attribute, record)) - agree;
  return {
    ...normal,
    source: [named, ...records].find(agrees) ?? named,
    confidence: 1,
    agree,
    disagree,
    basis: "pinned",
  };
}
