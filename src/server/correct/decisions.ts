// What a decision about values or records does to the overrides. A later one replaces an earlier one about the same.
import { InputError } from "../../core/errors.ts";
import type { Overrides, RecordName } from "../../integrate/overrides/model.ts";
import { type RecordId, recordKey } from "../run/record-id.ts";
import { entitiesOfRecords, type Run, recordsOfEntity } from "../run/store.ts";
import { OverriddenColumn } from "./columns.ts";
import type { Decision } from "./model.ts";
import { recordNames } from "./record-names.ts";

export async function decided(overrides: Overrides, decision: Decision, run: Run): Promise<Overrides> {
  if ("records" in decision) return (decision.kind === "link" ? linked : unlinked)(overrides, decision.records, run);
  const { key: attribute, isNotIn } = new OverriddenColumn(run.schema, decision.attribute);
  const { perSite = [], map = [], pin = [] } = overrides;
  switch (decision.kind) {
    case "perSite":
      return { ...overrides, perSite: [...perSite.filter(isNotIn), { attribute, differs: decision.differs }] };
    case "map": {
      const to = decision.to.trim();
      const from = decision.from.filter((value) => value !== to);
      if (from.length === 0) throw new InputError("Choose a value that is to be written differently.");
      return { ...overrides, map: [...map, { attribute, from, to }] };
    }
    case "pin": {
      const { entity, value, unit } = decision;
      const records = recordsOfEntity(run, entity);
      if (records.length === 0) throw new InputError("This entity is no longer in the table.");
      const { lasting, isAmong } = await recordNames(run, records);
      const kept = pin.filter((entry) => isNotIn(entry) || !isAmong(entry.record, records));
      const added = value === undefined ? [] : [{ record: lasting(records[0]), attribute, value, unit }];
      return { ...overrides, pin: [...kept, ...added] };
    }
  }
}

/** Whatever kept the records' entities apart is withdrawn. */
async function linked(overrides: Overrides, records: RecordId[], run: Run): Promise<Overrides> {
  const entityOf = entitiesOfRecords(run);
  const joined = records.flatMap((record) => recordsOfEntity(run, entityOf.get(recordKey(record))));
  const { lasting, isAmong } = await recordNames(run, joined);
  const unlink = overrides.unlink?.flatMap(pairsOf).filter((pair) => !pair.every((name) => isAmong(name, joined)));
  return { ...overrides, unlink, link: [...(overrides.link ?? []), records.map(lasting)] };
}

/** The pins stay with the entity that the first record leaves, and so do the links among those that stay. */
async function unlinked(overrides: Overrides, [first, ...rest]: RecordId[], run: Run): Promise<Overrides> {
  const entityOf = entitiesOfRecords(run);
  const home = entityOf.get(recordKey(first));
  const leaves = rest.some((record) => entityOf.get(recordKey(record)) === home);
  const staying = leaves ? recordsOfEntity(run, home).filter((own) => recordKey(own) !== recordKey(first)) : [];
  const { lasting, isAmong } = await recordNames(run, [first, ...rest, ...staying]);
  const isLeaving = (name: RecordName): boolean => leaves && isAmong(name, [first]);
  const { link = [], unlink = [], pin } = overrides;
  const kept = link.filter((entry) => !entry.some(isLeaving));
  return {
    ...overrides,
    link: kept.length < link.length && staying.length > 1 ? [...kept, staying.map(lasting)] : kept,
    unlink: [...unlink, ...rest.map((other) => [lasting(first), lasting(other)])],
    pin: pin?.map((entry) => (isLeaving(entry.record) ? { ...entry, record: lasting(staying[0]) } : entry)),
  };
}

function pairsOf(names: RecordName[]): RecordName[][] {
  return names.flatMap((a, at) => names.slice(at + 1).map((b) => [a, b]));
}
