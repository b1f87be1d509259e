// What a site's new pages make of its earlier records.
import { byText, groupBy, range } from "../../core/collections.ts";
import type { RecordOrigin } from "../../core/records.ts";
import { draftOf, fillFields } from "../../learn/drafts.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { ChildTable, Site } from "../../wrapper/site.ts";
import type { Drift, EarlierSite } from "../drift/model.ts";
import type { Succession } from "../drift/recognise.ts";
import type { PagePlan } from "./pages.ts";

export interface Revised extends RecordOrigin {
  /** The `_entity` that it had. */
  entity?: string;
  /** Whether it is new or has a new value, and so has to be linked. */
  changed?: boolean;
}

export interface Revision {
  /** The earlier pages that give way. */
  replaced: Set<string>;
  /** The earlier pages that stay as they were, because what came in their place gives no sound record. */
  spared: string[];
  records: Revised[];
  /** By field name. */
  columns: Map<string, string[]>;
  /** A list that has drifted is not among them. */
  lists: ChildTable[];
}

export interface RevisedSite extends Site {
  records: Revised[];
}

/** A drifted field keeps the value that it had, and is empty in a new record. */
export function revise(
  { site, lists, drift, past }: Harvest & { drift: Drift[]; past?: Succession },
  { former, gone }: Omit<PagePlan<never>, "pages">,
): Revision {
  const broken = new Set(drift.flatMap(({ field, outcome }) => (outcome === "healed" ? [] : field)));
  const sound = site.fields.filter(({ name }) => !broken.has(name));
  const isWhole = sound.length === site.fields.length;
  const before = (name: string, row: number): string => past?.earlier.columns.get(name)?.[past.rows[row] ?? -1] ?? "";
  const filled = range(site.records.length).filter((row) => sound.some(({ values }) => values[row] !== ""));
  const pages = [...groupBy(filled, (row) => site.records[row].page)].filter(
    // With nothing recognised on the page, the good values of its drifted fields would have no record to stay in.
    ([page, rows]) => isWhole || !former.has(page) || rows.some((row) => past?.rows[row] !== undefined),
  );
  const taken = new Set(pages.map(([page]) => page));
  const rows = pages.flatMap(([, own]) => own);
  // A field that the wrapper no longer has keeps its values too.
  const names = new Set([...site.fields.map(({ name }) => name), ...(past?.earlier.columns.keys() ?? [])]);
  const columns = new Map(
    [...names].map((name) => {
      const field = sound.find((own) => own.name === name);
      return [name, rows.map((row) => (field ? field.values[row] : before(name, row)))];
    }),
  );
  const records = rows.map((row): Revised => {
    const old = past?.earlier.records[past.rows[row] ?? -1];
    const { page, record, anchor = old?.anchor } = site.records[row];
    const stays = old?.page === page && old.record === record;
    const changed = !stays || sound.some(({ name, values }) => values[row] !== before(name, row));
    return { ...site.records[row], anchor, entity: old?.entity, changed };
  });
  return {
    // Where no page can be read, those that are missing are more likely a broken download than gone.
    replaced: new Set([
      ...(taken.size > 0 || drift.length === 0 ? gone : []),
      ...[...taken].flatMap((page) => former.get(page) ?? []),
    ]),
    spared: [...former].flatMap(([page, held]) => (taken.has(page) ? [] : held)),
    records,
    columns,
    lists: lists
      .filter(({ name }) => !broken.has(`lists/${name}`))
      .map((list) => ({ ...list, pages: list.pages.filter(({ page }) => taken.has(page)) })),
  };
}

/** The earlier records that stay and the new ones, in the order that one extract of all the pages would give. */
export function revisedSite(wrapper: Wrapper, earlier?: EarlierSite, revision?: Revision): RevisedSite {
  const kept = earlier?.records.flatMap(({ page }, row) => (revision?.replaced.has(page) ? [] : { of: earlier, row }));
  const fresh = revision?.records.map((_, row) => ({ of: revision, row }));
  const all = [...(kept ?? []), ...(fresh ?? [])].sort((a, b) =>
    byText(a.of.records[a.row].page, b.of.records[b.row].page),
  );
  const draft = draftOf(wrapper);
  for (const name of earlier?.columns.keys() ?? [])
    if (!draft.fields.some((field) => field.name === name))
      draft.fields.push({ name, list: false, labels: [], rule: [] });
  const rows = all.map(({ of, row }) => draft.fields.map(({ name }) => of.columns.get(name)?.[row] ?? ""));
  const records = all.map(({ of, row }): Revised => of.records[row]);
  return { name: wrapper.site, records, fields: fillFields(draft, rows), locale: draft.locale };
}

/** `earlier` has only the rows of pages that the site still has. */
export function revisedLists(earlier: ChildTable[], revision?: Revision): ChildTable[] {
  return earlier.map((table) => {
    const fresh = revision?.lists.find(({ name }) => name === table.name)?.pages ?? [];
    const pages = new Map([...table.pages, ...fresh].map((page) => [page.page, page]));
    return { ...table, pages: [...pages.values()].sort((a, b) => byText(a.page, b.page)) };
  });
}
