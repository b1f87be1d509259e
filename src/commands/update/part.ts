// Which entities an update has to look at, so that its cost follows the change and not the folder.
import { sum } from "../../core/collections.ts";
import type { Doubt } from "../../core/records.ts";
import { claimName } from "../../core/text.ts";
import { recordDoubts } from "../../integrate/doubts.ts";
import { blockingKeys } from "../../integrate/link/block/indexed.ts";
import type { Integration } from "../../integrate/model.ts";
import type { Overrides, RecordName } from "../../integrate/overrides/model.ts";
import type { EarlierFolder } from "../../io/output/past/earlier.ts";
import { headerOf } from "../../io/output/past/rows.ts";
import type { Store } from "../../io/output/past/store.ts";
import type { EarlierSite } from "../../maintain/drift/model.ts";
import type { Change } from "../../maintain/update/feed.ts";
import { hashOf } from "../../maintain/update/key-index.ts";
import type { RevisedSite } from "../../maintain/update/revise.ts";
import { MOST_RECORDS_HELD, REFIT_GROWTH, REFIT_SHARE } from "../../maintain/update/tuning.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { Batch } from "./batch.ts";

export interface Part {
  store: Store;
  ids: Set<string>;
  /** The ids of all the other entities. */
  others: Set<string>;
}

/** Whether the stored models and the folder's columns will do for this batch. */
export function fitsStore(store: Store, earlier: EarlierFolder, batch: Batch): boolean {
  const { revisions, newcomers } = batch;
  const sites = new Set(earlier.schema.sites.map(({ name }) => name));
  if (newcomers.length > 0 || [...revisions.keys()].some((site) => !sites.has(site))) return false;
  const records = [...revisions.values()].flatMap((revision) => revision.records);
  const header = headerOf(earlier.at("records.csv"));
  const isWider = (["url", "fetched"] as const).some(
    (key) => !header.includes(`_${key}`) && records.some((own) => own[key]),
  );
  const held = recordsIn(earlier);
  const size = Math.max(records.length, sum([...revisions.values()].map(({ replaced }) => replaced.size)));
  const isSmallStep = size <= REFIT_SHARE * held && held + records.length <= REFIT_GROWTH * store.records;
  return !isWider && (isSmallStep || isTooLargeToHold(earlier, batch));
}

/** A folder that is smaller than its batch adds little to it, and its models say little about it. */
export function isTooLargeToHold(earlier: EarlierFolder, { revisions }: Batch): boolean {
  const [held, arriving] = [recordsIn(earlier), sum([...revisions.values()].map(({ records }) => records.length))];
  return held >= arriving && held + arriving > MOST_RECORDS_HELD;
}

function recordsIn({ schema }: EarlierFolder): number {
  return sum(schema.sites.map(({ records }) => records));
}

/** The entities of the pages that give way, those that the `arrivals` may belong to, and those that overrides link. */
export function choosePart(
  store: Store,
  earlier: EarlierFolder,
  { revisions }: Batch,
  arrivals: RevisedSite[],
  overrides?: Overrides,
): Part {
  const keysOf = blockingKeys(arrivals, store.linkage);
  const hashes = new Set(
    arrivals.flatMap(({ records }, site) =>
      records.flatMap(({ changed }, row) => (changed ? store.index.candidates(keysOf({ site, row })) : [])),
    ),
  );
  const pageOf = (name: RecordName): string[] => ("page" in name ? [`${name.site}\n${name.page}`] : []);
  const linked = new Set(overrides?.link?.flat().flatMap(pageOf));
  const all = new Set<string>();
  for (const [site, { page, entity }] of earlier.records()) {
    all.add(entity);
    if (revisions.get(site)?.replaced.has(page) || linked.has(`${site}\n${page}`)) hashes.add(hashOf(entity));
  }
  const ids = new Set([...all].filter((id) => hashes.has(hashOf(id))));
  for (const id of ids) all.delete(id);
  return { store, ids, others: all };
}

/** Whether a change touches the cell that a doubt points at. Only the whole table can then tell whether it stands. */
export function shakesDoubts(earlier: Doubt[], held: EarlierSite[], part: Integration, changes: Change[]): boolean {
  const isShaken = ({ site, attribute, page, record = 1 }: Doubt): boolean => {
    const { records = [] } = held.find(({ name }) => name === site) ?? {};
    const entity = records.find((own) => own.page === page && own.record === record)?.entity;
    if (entity === undefined) return false;
    const { records: now = [] } = part.sites.find(({ name }) => name === site) ?? {};
    const bears = (change: Change): boolean => attribute === "_entity" || change.attribute === attribute;
    return now.every((own) => own.page !== page) || changes.some((change) => change.entity === entity && bears(change));
  };
  return earlier.some(isShaken);
}

/** The whole table's doubts: the `earlier` ones, and those that the part's records prove. */
export function doubtsOfWhole(earlier: Doubt[], part: Integration): Doubt[] {
  const isNew = ({ site, attribute }: Doubt): boolean =>
    earlier.every((doubt) => doubt.site !== site || doubt.attribute !== attribute);
  return [...earlier, ...recordDoubts(part).filter(isNew)];
}

/** A new entity's id comes from its name, which one that was not looked at may have too. */
export function withDistinctIds(integration: Integration, { others }: Part): Integration {
  const taken = new Set([...others, ...integration.entities.map(({ id }) => id)]);
  const entities = integration.entities.map((entity) =>
    others.has(entity.id) ? { ...entity, id: claimName(entity.id, taken) } : entity,
  );
  return { ...integration, entities };
}

/** The wrapper, with every field read as it was in the whole folder. An edited or older one may not say how. */
export function withReadings(wrapper: Wrapper, { readings }: Store): Wrapper {
  const own = new Map(
    readings.flatMap(([site, field, reading]) => (site === wrapper.site ? [[field, reading] as const] : [])),
  );
  return {
    ...wrapper,
    fields: wrapper.fields.map((field) => ({ ...field, reading: own.get(field.name) ?? field.reading })),
  };
}
