// Sites that the folder has not had before.
import { byText } from "../../core/collections.ts";
import type { Doubt } from "../../core/records.ts";
import type { FixedAttribute } from "../../integrate/match/given.ts";
import { draftOf } from "../../learn/drafts.ts";
import { gather, type Harvest } from "../../learn/harvest.ts";
import { joinSites } from "../../maintain/update/join.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { Site } from "../../wrapper/site.ts";
import { type AssembleOptions, assemble } from "../stages/assemble.ts";

export interface Admission {
  attributes: FixedAttribute[];
  /** These three are of the new sites alone. */
  sites: Site[];
  wrappers: Wrapper[];
  doubts: Doubt[];
}

/** Matches and refines them against the others, as `run` would have. Nothing of the others changes. */
export async function admit(
  newcomers: Harvest[],
  known: { site: Site; wrapper: Wrapper }[],
  attributes: FixedAttribute[],
  options: AssembleOptions,
): Promise<Admission> {
  const names = new Set(newcomers.map(({ site }) => site.name));
  const others = known.map(({ site, wrapper }): Harvest => {
    const empty = gather({ name: site.name, pages: [], setAside: [] }, draftOf(wrapper), []);
    return { ...empty, site };
  });
  const all = [...others, ...newcomers].sort((a, b) => byText(a.site.name, b.site.name));
  const { integration, wrappers } = await assemble(all, options);
  return {
    attributes: joinSites(attributes, integration, names, options.schema !== undefined),
    sites: integration.sites.filter(({ name }) => names.has(name)),
    wrappers: wrappers.filter(({ site }) => names.has(site)),
    doubts: integration.doubts.filter(({ site }) => names.has(site)),
  };
}
