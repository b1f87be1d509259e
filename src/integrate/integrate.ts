// The one loop: matching improves rules and links, which improve matching.

import type { Site } from "../wrapper/site.ts";
import type { FusionModel } from "./fuse/estimates.ts";
import { fuseValues } from "./fuse/fuse.ts";
import { type Linkage, type LinkOptions, linkRecords } from "./link/link.ts";
import { alignByEntities, isAmple, seedAlignment } from "./match/alignment.ts";
import { type FixedAttribute, fixedAttributes, ownAttributes } from "./match/given.ts";
import { doubtfulReadings } from "./match/locale.ts";
import { type MatchOptions, matcherFor } from "./match/matcher.ts";
import { profileSite } from "./match/profile.ts";
import { refineSite } from "./match/refine.ts";
import { sharedAttributes } from "./match/schema.ts";
import { REFINE_ROUNDS } from "./match/tuning.ts";
import type { Attribute, Entity, Integration } from "./model.ts";
import { resolveOverrides } from "./overrides/apply.ts";
import type { Overrides } from "./overrides/model.ts";

export interface IntegrationOptions extends MatchOptions {
  /** False keeps every rule as its own site's pages suggested it. */
  refine?: boolean;
}

export interface IntegrateOptions extends IntegrationOptions, Pick<LinkOptions, "earlierId"> {
  /** An earlier run's attributes, in place of matching and refinement. */
  fixed?: FixedAttribute[];
  overrides?: Overrides;
  /** Links that are known already. */
  linkage?: Linkage;
  /** What an earlier fusion estimated, in place of estimating it again. */
  fusionModel?: FusionModel;
}

/** Finds the attributes that the sites share, the records that describe one thing, and the values to believe. */
export function integrate(given: Site[], options: IntegrateOptions = {}): Integration {
  const link = linker({ earlierId: options.earlierId });
  const { sites, attributes: found } = findAttributes(given, link, options);
  const decisions = resolveOverrides(sites, found, options.overrides, options.fixed !== undefined);
  const { attributes, perSite } = decisions;
  const { entities, links } = options.linkage ?? link(sites, attributes, decisions.links);
  const fusion = fuseValues(sites, attributes, entities, { perSite, model: options.fusionModel });
  const warnings = [
    ...(sites.length > 1 ? unmatched(sites, attributes) : []),
    ...doubtfulReadings(sites, attributes),
    ...decisions.finish(entities, fusion),
  ];
  return { sites, attributes, entities, links, fusion, doubts: [], warnings };
}

function findAttributes(
  given: Site[],
  link: Linker,
  options: IntegrateOptions,
): Pick<Integration, "sites" | "attributes"> {
  if (options.fixed) return { sites: given, attributes: fixedAttributes(given, options.fixed) };
  if (given.length === 1) return { sites: given, attributes: ownAttributes(given[0]) };
  const matcher = matcherFor(options);
  let sites = given;
  let profiles = sites.map(profileSite);
  const seed = seedAlignment(sites, profiles);
  const linked = (): Entity[] => link(sites, sharedAttributes(matcher.match(profiles, seed), seed)).entities;
  const alignment = isAmple(seed.sure) ? seed.sure : alignByEntities(sites, linked(), seed.sure);
  let mappings = matcher.match(profiles, alignment);
  for (let round = 0; options.refine !== false && round < REFINE_ROUNDS; round++) {
    const refined = sites.map((site, at) => refineSite(site, profiles[at], mappings, { ...matcher, alignment }));
    if (refined.every((site, at) => site === sites[at])) break;
    profiles = refined.map((site, at) => (site === sites[at] ? profiles[at] : profileSite(site, at)));
    sites = refined;
    mappings = matcher.match(profiles, alignment);
  }
  return { sites, attributes: sharedAttributes(mappings, alignment) };
}

type Linker = (sites: Site[], attributes: Attribute[], decided?: Pick<LinkOptions, "forced" | "forbidden">) => Linkage;

/** Linking costs most, and the first attributes are often the last, so its answer is kept. */
function linker(options: LinkOptions): Linker {
  let last: { sites: Site[]; key: string; linkage: Linkage } | undefined;
  return (sites, attributes, decided = { forced: [], forbidden: [] }) => {
    const key = JSON.stringify(attributes, ["name", "members", "site", "field"]) + JSON.stringify(decided);
    if (last?.sites !== sites || last.key !== key)
      last = { sites, key, linkage: linkRecords(sites, attributes, { ...options, ...decided }) };
    return last.linkage;
  };
}

function unmatched(sites: Site[], attributes: Attribute[]): string[] {
  const matched = new Set(attributes.flatMap(({ members }) => members.map(({ site }) => site)));
  return sites.flatMap(({ name }, site) =>
    matched.has(site) ? [] : `${name}: no field matches one of another site, so its values are only in its own table`,
  );
}
