// Which of a site's earlier pages the given ones stand for. A page is known by its address, or else its path.
import type { RecordOrigin } from "../../core/records.ts";

type PageName = Pick<RecordOrigin, "page" | "url" | "fetched">;

export interface PagePlan<Given> {
  /** The pages to read. A capture that is older than the one held is left out. */
  pages: Given[];
  /** By given page: the earlier page that it stands for. */
  former: Map<string, string>;
  /** Earlier pages that no longer exist. */
  gone: Set<string>;
}

export interface Delivery<Given> {
  pages: Given[];
  /** Pages that came as errors, and whether the error says that the page is gone for good. */
  refused: { page: string; gone: boolean }[];
  /** Whether these are all the pages that the site has. */
  complete: boolean;
}

export function planPages<Given extends PageName>(earlier: PageName[], delivery: Delivery<Given>): PagePlan<Given> {
  const byPath = new Map(earlier.map((held) => [held.page, held]));
  const byUrl = new Map(earlier.flatMap((held) => (held.url ? [[held.url, held] as const] : [])));
  const plan: PagePlan<Given> = { pages: [], former: new Map(), gone: new Set() };
  const met = new Set<string>();
  for (const given of delivery.pages) {
    const namesake = byPath.get(given.page);
    const elsewhere = Boolean(namesake?.url && given.url && namesake.url !== given.url);
    const held = byUrl.get(given.url ?? "") ?? (elsewhere ? undefined : namesake);
    if (held) met.add(held.page);
    if (Date.parse(given.fetched ?? "") < Date.parse(held?.fetched ?? "")) continue;
    // A path that another page has cannot name this one too.
    const page = namesake && namesake !== held ? (held?.page ?? given.url ?? given.page) : given.page;
    plan.pages.push({ ...given, page, url: given.url ?? held?.url });
    if (held) plan.former.set(page, held.page);
  }
  for (const { page, gone } of delivery.refused) {
    const held = byUrl.get(page) ?? byPath.get(page);
    if (held) (gone ? plan.gone : met).add(held.page);
  }
  if (delivery.complete) for (const { page } of earlier) if (!met.has(page)) plan.gone.add(page);
  return plan;
}
