// What examples say of which pages are wanted.
import type { Schema } from "../../core/schema.ts";
import type { SitePages } from "../../io/pages/model.ts";
import type { Example } from "../../learn/examples/model.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Runner, SiteToLearn } from "../../runtime/model.ts";
import { learnSites } from "../../runtime/sites/harvest.ts";
import { applyToPages } from "../../runtime/sites/passes.ts";

export const REFUSED = "the examples say that it is not wanted";

/**
 * A page with a right value is wanted, but learning hears of that only if it would leave the page out.
 * So a corrected cell changes no other column, and the pages are not learned again.
 */
export async function learnTaught(
  sites: SiteToLearn[],
  examples: Example[],
  runner: Runner,
  schema?: Schema,
): Promise<Harvest[]> {
  const own = sites.map(({ name }) => examples.filter(({ site }) => site === name));
  const told = (at: number, said: Example[]): SiteToLearn => {
    const { options } = sites[at];
    const records = options.records ?? (said.some(({ record }) => record > 1) ? "many" : undefined);
    const wanted = new Map(said.map(({ page, wanted = true }) => [page, wanted]));
    return { ...sites[at], options: { ...options, records }, wanted };
  };
  const outright = own.map((said, at) =>
    told(
      at,
      said.filter(({ wanted }) => wanted !== undefined),
    ),
  );
  const harvests = await learnSites(outright, runner, schema);
  return Promise.all(
    harvests.map(async (first, at) => {
      const has = ({ site }: Harvest, { page, record }: Example): boolean =>
        site.records.some((origin) => origin.page === page && origin.record === record);
      const isLacking = own[at].some((example) => example.wanted !== false && !has(first, example));
      const [harvest] = isLacking ? await learnSites([told(at, own[at])], runner, schema) : [first];
      if (!own[at].some((example) => example.wanted === false && has(harvest, { ...example, record: 1 })))
        return harvest;
      // No mark of the template tells such a page from the others.
      const rest = await applyToPages(withoutRefused(sites[at], own[at]), harvest.draft, runner);
      const reasons = new Map(harvest.strays.map((stray) => [stray.page, stray]));
      return { ...rest, doubts: harvest.doubts, strays: rest.strays.map((stray) => reasons.get(stray.page) ?? stray) };
    }),
  );
}

/** `isThere` says whether a page is one that the site has, though it may not be among these. */
export function withoutRefused<S extends SitePages>(
  site: S,
  examples: Example[],
  isThere = (name: string): boolean => site.pages.some(({ page }) => page === name),
): S {
  const refused = new Set(
    examples.flatMap(({ site: name, page, wanted }) => (name === site.name && wanted === false ? page : [])),
  );
  return {
    ...site,
    pages: site.pages.filter(({ page }) => !refused.has(page)),
    setAside: [...site.setAside, ...[...refused].filter(isThere).map((page) => ({ page, reason: REFUSED }))],
  };
}
