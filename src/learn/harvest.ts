// From what each page gave to the site's records.
import type { Doubt, RecordOrigin, Stray } from "../core/records.ts";
import type { PageExtraction } from "../wrapper/apply.ts";
import type { ChildTable, Site } from "../wrapper/site.ts";
import type { Draft } from "./draft.ts";
import { fillFields, fillSpares } from "./drafts.ts";
import { NO_KIND } from "./kinds/name.ts";

export type Outcome = PageExtraction | Unreadable;

export interface Unreadable {
  unreadable: string;
  /** The fault is not in the page's bytes, so the next run tries again. */
  passing?: true;
}

/** All that a site's pages gave. */
export interface Harvest {
  site: Site;
  /** The rules that gave it. */
  draft: Draft;
  lists: ChildTable[];
  /** The pages that gave no record. */
  strays: Stray[];
  /** Those of the strays that could not even be opened. */
  unreadable: Stray[];
  /** Why the site as a whole gave nothing, where that is a fault. */
  failure?: string;
  doubts?: Doubt[];
}

interface Gathered {
  name: string;
  pages: Pick<RecordOrigin, "page" | "url" | "fetched" | "anchor">[];
  setAside: Omit<Stray, "site">[];
}

/** `outcomes` are those of the pages, in their order. */
export function gather({ name, pages, setAside }: Gathered, draft: Draft, outcomes: Outcome[]): Harvest {
  const records: RecordOrigin[] = [];
  const rows: string[][] = [];
  const strays = setAside.map((stray) => ({ site: name, ...stray }));
  const unreadable: Stray[] = [];
  const lists = (draft.lists ?? []).map(
    (list): ChildTable => ({ site: name, name: list.name, fields: list.fields.map((field) => field.name), pages: [] }),
  );
  for (const [nth, { page, url, fetched, anchor }] of pages.entries()) {
    const outcome = outcomes[nth];
    if ("unreadable" in outcome) {
      unreadable.push({ site: name, page, reason: outcome.unreadable });
      continue;
    }
    // What only a rival fills is no record, since the finished wrapper would not find it. Spares stand in
    // for the fields of a site too small to have any.
    const filled = outcome.records.filter(
      (row) => draft.fields.some((_, at) => row[at] !== "") || (draft.fields.length === 0 && row.some(Boolean)),
    );
    for (const [at, row] of filled.entries()) {
      records.push({ page, record: at + 1, url, fetched, anchor: filled.length === 1 ? anchor : undefined });
      rows.push(row);
    }
    if (filled.length > 0)
      for (const [at, list] of lists.entries()) list.pages.push({ page, records: outcome.lists[at] });
    else
      strays.push({
        site: name,
        page,
        reason: outcome.stray ? "not of the site's template" : "no rule gives a value",
        kind: NO_KIND,
      });
  }
  const site = {
    name,
    records,
    fields: fillFields(draft, rows),
    spares: fillSpares(draft, rows),
    locale: draft.locale,
  };
  const failure =
    pages.length > 0 && unreadable.length === pages.length ? "none of its pages could be read" : undefined;
  return { site, draft, lists, strays: [...strays, ...unreadable], unreadable, failure };
}
