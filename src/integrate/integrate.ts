// The one loop: matching improves rules and links, which improve matching.

import { mapPaced, monitored, type Paced } from "../core/monitor.ts";
import { type StageOptions, stageOptions } from "../core/tasks.ts";
import type { Site } from "../wrapper/site.ts";
import { corroborate } from "./columns/corroborate.ts";
import type { FusionModel } from "./fuse/estimates.ts";
import { fuseValues } from "./fuse/fuse.ts";
import { type Linkage, type LinkOptions, linkRecords } from "./link/link.ts";
import type { LinkageModel } from "./link/model.ts";
import { comparedAttributes, isOutgrown, knowsSites } from "./link/stored.ts";
import { alignByEntities, isAmple, seedingAlignment } from "./match/alignment.ts";
import { type MatchedField, matchDoubts } from "./match/doubts.ts";
import { type FixedAttribute, fixedAttributes, ownAttributes } from "./match/given.ts";
import { type MatchOptions, matcherFor } from "./match/matcher.ts";
import { profileSite, profileSites } from "./match/profile.ts";
import { refineSite } from "./match/refine.ts";
import { sharedAttributes } from "./match/schema.ts";
import { REFINE_ROUNDS } from "./match/tuning.ts";
import { unsharedAttributes, unsharedFields } from "./match/unshared.ts";
import type { Attribute, Integration } from "./model.ts";
import { resolveOverrides } from "./overrides/apply.ts";
import type { Overrides } from "./overrides/model.ts";
import { readingWarnings, withReadings } from "./read/findings.ts";
import { settleReadings } from "./read/settle.ts";

export interface IntegrationOptions extends MatchOptions {
  /** False keeps every rule as its own site's pages suggested it. */
  refine?: boolean;
  /** Whether a field that only one site has is a column too. For tables, it is by default. */
  allFields?: boolean;
}

export interface IntegrateOptions extends IntegrationOptions, StageOptions, Pick<LinkOptions, "earlierId" | "settled"> {
  /** An earlier run's attributes, in place of matching and refinement. */
  fixed?: FixedAttribute[];
  overrides?: Overrides;
  /** Links that are known already. */
  linkage?: Linkage;
  /** What an earlier linkage learned, in place of learning it again. */
  linkModel?: LinkageModel;
  /** What an earlier fusion estimated, in place of estimating it again. */
  fusionModel?: FusionModel;
}

/** Finds the attributes that the sites share, the records that describe one thing, and the values to believe. */
export async function integrate(given: Site[], options: IntegrateOptions = {}): Promise<Integration> {
  const { earlierId, settled, overrides, fixed } = options;
  const stage = stageOptions(options);
  const model = options.linkModel && knowsSites(options.linkModel, given) ? options.linkModel : undefined;
  // With the stored models of both stages these records are a part of a table, and no basis for new ones.
  const isRefitted = model && !options.fusionModel && isOutgrown(model, given);
  const link = linker({ ...stage, earlierId, settled, model: isRefitted ? undefined : model });
  const read = await monitored(settleReadings(given), stage);
  const {
    sites,
    attributes: shared,
    remembered = [],
    matched = [],
  } = await findAttributes(read, { ...options, linkModel: model }, link);
  const unshared = fixed ? [] : unsharedFields(sites, shared);
  const found = options.allFields ? [...shared, ...unsharedAttributes(sites, unshared, shared)] : shared;
  const decisions = resolveOverrides(sites, found, overrides, fixed !== undefined);
  const { attributes, perSite } = decisions;
  // Dropping a column from the table must not change who is who.
  const undropped = overrides?.drop?.length
    ? resolveOverrides(sites, found, { ...overrides, drop: [] }, fixed !== undefined).attributes
    : attributes;
  const { entities, links, linkModel } =
    options.linkage ?? (await link(sites, evidence(sites, undropped, remembered), decisions.links));
  const fusion = await fuseValues(sites, attributes, entities, { ...stage, perSite, model: options.fusionModel });
  const warnings = [
    ...(sites.length > 1 ? unmatched(sites, undropped, options.allFields) : []),
    ...readingWarnings(sites, attributes),
    ...decisions.finish(entities, fusion),
  ];
  const left = options.allFields ? 0 : unshared.length;
  return {
    sites: withReadings(sites, attributes),
    attributes,
    entities,
    links,
    linkModel,
    unsharedFields: left,
    fusion,
    doubts: matchDoubts(sites, attributes, matched),
    warnings,
  };
}

/** What records are compared on: the attributes that an earlier linkage compared, and those that sites share. */
function evidence(sites: Site[], attributes: Attribute[], remembered: Attribute[]): Attribute[] {
  const known = new Set(remembered.flatMap(({ members }) => members.map(({ site, field }) => `${site} ${field}`)));
  const names = new Set(remembered.map(({ name }) => name));
  const others = attributes.filter(
    ({ name, members }) =>
      (members.length > 1 || sites.length === 1) &&
      !names.has(name) &&
      !members.some(({ site, field }) => known.has(`${site} ${field}`)),
  );
  return [...remembered, ...others];
}

interface FoundAttributes extends Pick<Integration, "sites" | "attributes"> {
  /** The attributes that an earlier linkage compared. */
  remembered?: Attribute[];
  matched?: MatchedField[];
}

export async function findAttributes(
  given: Site[],
  options: IntegrateOptions = {},
  link = linker({}),
): Promise<FoundAttributes> {
  const run = <T>(work: Paced<T>): Promise<T> => monitored(work, options);
  if (options.fixed) {
    const { fixed, linkModel } = options;
    const all = await run(fixedAttributes(given, [...fixed, ...comparedAttributes(linkModel)]));
    return { sites: given, attributes: all.slice(0, fixed.length), remembered: all.slice(fixed.length) };
  }
  if (given.length === 1) return { sites: given, attributes: await run(ownAttributes(given[0])) };
  const matcher = matcherFor(options);
  let sites = given;
  let profiles = await run(profileSites(sites));
  const seed = await run(seedingAlignment(sites, profiles));
  const linked = async (): Promise<Linkage> => {
    const { mappings } = await run(matcher.matching(profiles, seed));
    return link(sites, await run(sharedAttributes(mappings, seed)));
  };
  const alignment = (await run(isAmple(seed.sure)))
    ? seed.sure
    : alignByEntities(sites, (await linked()).entities, seed.sure);
  let matching = await run(matcher.matching(profiles, alignment));
  for (let round = 0; options.refine !== false && round < REFINE_ROUNDS; round++) {
    const refined = await run(
      mapPaced("refining rules", sites, (site, at) =>
        refineSite(site, profiles[at], matching.mappings, { ...matcher, alignment }),
      ),
    );
    if (refined.every((site, at) => site === sites[at])) break;
    profiles = refined.map((site, at) => (site === sites[at] ? profiles[at] : profileSite(site, at)));
    sites = refined;
    matching = await run(matcher.matching(profiles, alignment));
  }
  const matched = [...(matching.confidence ?? [])].map(([{ site, field }, probability]) => ({
    site,
    field,
    probability,
  }));
  return corroborate({ sites, attributes: await run(sharedAttributes(matching.mappings, alignment)), matched });
}

type Linker = (
  sites: Site[],
  attributes: Attribute[],
  decided?: Pick<LinkOptions, "forced" | "forbidden">,
) => Promise<Linkage>;

/** Linking costs most, and the first attributes are often the last, so its answer is kept. */
function linker(options: LinkOptions): Linker {
  let last: { sites: Site[]; key: string; linkage: Promise<Linkage> } | undefined;
  return (sites, attributes, decided = { forced: [], forbidden: [] }) => {
    const key = JSON.stringify(attributes, ["name", "members", "site", "field"]) + JSON.stringify(decided);
    if (last?.key !== key || !last.sites.every((site, at) => linksAlike(site, sites[at])))
      last = { sites, key, linkage: linkRecords(sites, attributes, { ...options, ...decided }) };
    return last.linkage;
  };
}

/** Later steps copy the sites, also where they change nothing that linkage reads. */
function linksAlike(site: Site, { records, fields }: Site): boolean {
  const read = ["name", "values", "reading", "rule"] as const;
  return (
    site.records === records &&
    site.fields.length === fields.length &&
    site.fields.every((field, at) => read.every((key) => field[key] === fields[at][key]))
  );
}

function unmatched(sites: Site[], attributes: Attribute[], allFields = false): string[] {
  const shared = allFields ? attributes.filter(({ members }) => members.length > 1) : attributes;
  const matched = new Set(shared.flatMap(({ members }) => members.map(({ site }) => site)));
  const outcome = allFields ? "its records are linked to no others" : "its values are only in its own table";
  return sites.flatMap(({ name }, site) =>
    matched.has(site) ? [] : `${name}: no field matches one of another site, so ${outcome}`,
  );
}
