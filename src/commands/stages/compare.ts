// Holds what `extract` or `update` has found against the earlier folder.
import { groupBy, spread } from "../../core/collections.ts";
import { lazily } from "../../core/lazily.ts";
import type { Integration, RecordRef } from "../../integrate/model.ts";
import type { Changeset } from "../../io/output/model.ts";
import type { EarlierFolder } from "../../io/output/past/earlier.ts";
import { historyTable, latestFetch, pastValues } from "../../io/output/past/history.ts";
import { CHANGES_SHOWN } from "../../io/output/report/changes.ts";
import { currencyColumns, mainTables } from "../../io/output/tables.ts";
import { TITLE_SAMPLE, titleColumn } from "../../io/output/title.ts";
import type { EarlierSite } from "../../maintain/drift/model.ts";
import { type Change, countChanges, findChanges } from "../../maintain/update/feed.ts";
import { siteChanges } from "../../maintain/update/site-changes.ts";
import type { Watched } from "../../runtime/sites/watch.ts";
import { isNumeric } from "../../values/types.ts";

export interface Past {
  folder: EarlierFolder;
  /** Its records, or those of `part`. */
  sites: EarlierSite[];
  /** The ids of the entities that were looked at, unless all were. */
  part?: Set<string>;
  earlierId: (record: RecordRef) => string | undefined;
  /** The sites whose records are missing only because they were not read. */
  unread?: Set<string>;
}

export function compareWithPast(now: Integration, harvests: Watched[], past: Past): Changeset {
  const changes = [...changesOnSites(now, harvests), ...tableChanges(now, past)];
  const fetched = harvests.flatMap(({ site }) => site.records.map((record) => record.fetched));
  return {
    changes,
    counts: countChanges(changes),
    history: historyTable(past.folder, now, latestFetch(fetched) ?? new Date(), past.part),
    trends: trendsOf(changes, now, past.folder),
  };
}

function tableChanges(now: Integration, { folder, sites, part, earlierId, unread }: Past): Change[] {
  const [{ columns, rows }] = mainTables(now);
  const after = { header: columns.map(({ name }) => name), rows: [...rows()] };
  const currencies = currencyColumns(now.attributes);
  const places = new Map(
    now.attributes.flatMap(({ name }, at) => [[name, at] as const, [currencies[at], at] as const]),
  );
  const earlierSites = lazily(() =>
    groupBy(
      sites.flatMap(({ name, records }) => records.map(({ entity }) => [entity, name])),
      ([entity]) => entity,
    ),
  );
  const title = titleColumn(
    columns.slice(1),
    spread(after.rows, TITLE_SAMPLE).map((row) => row.slice(1)),
  );
  return findChanges(folder.entities(part), after, {
    ancestors: now.entities.map(({ records }) => [...new Set(records.map(earlierId))].filter((id) => id !== undefined)),
    title: title === undefined ? undefined : after.header[title + 1],
    siteOf(row, column) {
      const source = now.fusion.cells[places.get(column) ?? -1]?.get(row)?.source ?? now.entities[row].records[0];
      return now.sites[source.site].name;
    },
    fateOf(id) {
      const own =
        earlierSites()
          .get(id)
          ?.map(([, site]) => site) ?? [];
      return { site: own[0] ?? "", seen: !own.some((site) => unread?.has(site)) };
    },
  });
}

function changesOnSites({ sites, attributes, entities }: Integration, harvests: Watched[]): Change[] {
  const placeOf = ({ page, record }: { page: string; record: number }): string => `${page}\n${record}`;
  const ids = lazily(() => {
    const bySite = sites.map(() => new Map<string, string>());
    for (const { id, records } of entities)
      for (const { site, row } of records) bySite[site].set(placeOf(sites[site].records[row]), id);
    return bySite;
  });
  return harvests.flatMap(({ site, past, drift }) => {
    const at = sites.findIndex(({ name }) => name === site.name);
    const changes =
      past &&
      siteChanges(site, past, drift, {
        entityOf: (row) => ids()[at].get(placeOf(site.records[row])) ?? "",
        attributeOf: (name) =>
          attributes.find(({ members }) =>
            members.some((own) => own.site === at && sites[at].fields[own.field].name === name),
          )?.name,
      });
    return changes ?? [];
  });
}

/** For the changes that the report shows: the numbers that the cell has held. */
function trendsOf(changes: Change[], { attributes }: Integration, folder: EarlierFolder): Map<Change, number[]> {
  const numeric = new Set(attributes.flatMap(({ name, type, list }) => (isNumeric(type) && !list ? name : [])));
  const shown = changes.filter(({ change }) => change === "set").slice(0, CHANGES_SHOWN);
  const moved = shown.filter(({ attribute = "" }) => numeric.has(attribute));
  const earlier = pastValues(folder, new Set(moved.map(({ entity }) => entity)));
  return new Map(
    moved.map((change) => {
      const values = [...earlier(change.entity, change.attribute ?? ""), change.before, change.after];
      return [change, change.after ? values.filter(Boolean).map(Number).filter(Number.isFinite) : []];
    }),
  );
}
