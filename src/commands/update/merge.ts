// The earlier records and a batch's, as one table.
import { byText } from "../../core/collections.ts";
import type { Stray } from "../../core/records.ts";
import { stageOptions } from "../../core/tasks.ts";
import { integrate } from "../../integrate/integrate.ts";
import { readLocales } from "../../integrate/match/locale.ts";
import type { RecordRef } from "../../integrate/model.ts";
import { readLinkModel } from "../../io/output/link-model.ts";
import type { Results } from "../../io/output/model.ts";
import { readDoubts, standingDoubts } from "../../io/output/past/doubts.ts";
import type { EarlierFolder } from "../../io/output/past/earlier.ts";
import { Remainder } from "../../io/output/past/remainder.ts";
import type { Store } from "../../io/output/past/store.ts";
import type { EarlierSite } from "../../maintain/drift/model.ts";
import { type RevisedSite, revisedLists, revisedSite } from "../../maintain/update/revise.ts";
import { keptEntities, keptLinks } from "../../maintain/update/settled.ts";
import type { RunnerOptions } from "../../runtime/runner.ts";
import { withWorkers } from "../../runtime/workers.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { AssembleOptions } from "../stages/assemble.ts";
import { compareWithPast } from "../stages/compare.ts";
import type { Batch } from "./batch.ts";
import { admit } from "./newcomers.ts";
import { choosePart, doubtsOfWhole, isTooLargeToHold, shakesDoubts, withDistinctIds, withReadings } from "./part.ts";

export interface MergeOptions extends AssembleOptions, RunnerOptions {
  ids?: string;
  complete?: boolean;
  /** With it, only the entities that the batch touches are linked and fused. */
  store?: Store;
}

export async function merge(
  earlier: EarlierFolder,
  wrappers: Wrapper[],
  batch: Batch,
  options: MergeOptions,
): Promise<Results> {
  const { store, overrides } = options;
  const { revisions } = batch;
  const withLocales = readLocales(options);
  const present = wrappers
    .filter(({ site }) => revisions.has(site) || earlier.schema.sites.some(({ name }) => name === site))
    .map((wrapper) => (store ? withReadings(wrapper, store) : wrapper));
  const revised = (held: EarlierSite[]): RevisedSite[] =>
    present.map((wrapper) =>
      revisedSite(
        wrapper,
        held.find(({ name }) => name === wrapper.site),
        revisions.get(wrapper.site),
      ),
    );
  const part = store && choosePart(store, earlier, batch, withLocales(revised([])) as RevisedSite[], overrides);
  const held = earlier.sites((_, { entity }) => part?.ids.has(entity) ?? true);
  const known = revised(held).map((site, at) => ({ site, wrapper: present[at] }));

  const newcomers = batch.newcomers.filter(({ site }) => site.records.length > 0);
  const filled = known.filter(({ site }) => site.records.length > 0);
  const admitted = newcomers.length > 0 ? await admit(newcomers, filled, batch.attributes, options) : undefined;
  const sites: RevisedSite[] = [...known.map(({ site }) => site), ...(admitted?.sites ?? [])].sort((a, b) =>
    byText(a.name, b.name),
  );
  if (options.ids) (await (await import("../../io/pages/ids.ts")).readIds(options.ids, options))(sites);

  const recordAt = ({ site, row }: RecordRef): RevisedSite["records"][number] => sites[site].records[row];
  const earlierId = (ref: RecordRef): string | undefined => recordAt(ref).entity;
  const kept = options.schema && keptEntities(sites, overrides);
  const found = await withWorkers(sites, options, (workers) =>
    integrate(withLocales(sites), {
      ...stageOptions({ ...options, workers }),
      refine: false,
      overrides,
      fixed: admitted?.attributes ?? batch.attributes,
      earlierId,
      linkModel: admitted ? undefined : (store?.linkage ?? readLinkModel(earlier.path)),
      fusionModel: store?.fusion,
      settled: kept ?? (store && ((ref) => (recordAt(ref).changed ? undefined : earlierId(ref)))),
    }),
  );
  if (kept) found.links = [...keptLinks(earlier.links(), sites, kept), ...found.links];
  // What a part shows of the records that overrides name is no measure of the folder.
  const integration = part ? { ...withDistinctIds(found, part), warnings: [] } : found;
  const comparison = compareWithPast(integration, batch.known, {
    folder: earlier,
    sites: held,
    part: part?.ids,
    earlierId,
  });
  const doubted = part ? readDoubts(earlier).table : [];
  if (shakesDoubts(doubted, held, integration, comparison.changes) && !isTooLargeToHold(earlier, batch))
    return merge(earlier, wrappers, batch, { ...options, store: undefined });

  const strays = straysAfter(earlier, batch, options);
  const standing = standingDoubts(earlier, held, { integration, wrappers, strays, examples: batch.examples });

  const lists = known.flatMap(({ site, wrapper }) => {
    const pages = new Set(site.records.map(({ page }) => page));
    return revisedLists(earlier.lists(wrapper, pages), revisions.get(site.name));
  });
  return {
    integration: { ...integration, doubts: [...standing, ...(admitted?.doubts ?? [])] },
    wrappers: [
      ...wrappers,
      ...(admitted?.wrappers ?? []).filter(({ site }) => wrappers.every((own) => own.site !== site)),
    ],
    lists: [...lists, ...newcomers.flatMap((harvest) => harvest.lists)],
    strays,
    earlierSchema: earlier.schema,
    comparison,
    part: part && {
      ...part,
      doubts: doubtsOfWhole(doubted, integration),
      remainder: new Remainder(earlier, part.ids, held, relinked(held, batch)),
    },
  };
}

function straysAfter(
  earlier: EarlierFolder,
  { known, newcomers, given }: Batch,
  { complete }: { complete?: boolean },
): Stray[] {
  const isOutdated = ({ site, page }: Stray): boolean =>
    complete ? given.has(site) : (given.get(site)?.has(page) ?? false);
  const fresh = [...known, ...newcomers].flatMap(({ strays }) => strays);
  return [...earlier.strays().filter((stray) => !isOutdated(stray)), ...fresh].sort(
    (a, b) => byText(a.site, b.site) || byText(a.page, b.page),
  );
}

/** The places of the records that are new, changed or gone. */
function relinked(held: EarlierSite[], { revisions }: Batch): Set<string> {
  const places = new Set<string>();
  for (const { name, records } of held) {
    const revision = revisions.get(name);
    for (const { page, record } of records) if (revision?.replaced.has(page)) places.add(`${name}\n${page}\n${record}`);
    for (const { page, record, changed } of revision?.records ?? [])
      places[changed ? "add" : "delete"](`${name}\n${page}\n${record}`);
  }
  return places;
}
