// The Flint paper's two matchers (sections 4, 4.1 and 4.3).

import { addTo, groupBy, maxBy, range } from "../../core/collections.ts";
import type { Paced } from "../../core/monitor.ts";
import type { Alignment } from "./alignment.ts";
import type { Matching } from "./closest-pairs.ts";
import { score, similarity } from "./compare/similarity.ts";
import { ownRows } from "./compare/twins.ts";
import type { Mapping, Profile } from "./profile.ts";
import { COVERAGE_WEIGHT, JUDGES, MIN_OVERLAP, SINGLETON_LIFE, SPLIT_VOTES } from "./tuning.ts";

/** A mapping while sites are still being added. A field may be in several. */
export interface OpenMapping<Field> {
  members: Field[];
  threshold: number;
}

type Open = OpenMapping<Profile> & { lonelyFor?: number };

export interface FlintOptions {
  threshold: number;
  /** False for the naive matcher. */
  split: boolean;
}

export function* matchFlint(profiles: Profile[][], alignment: Alignment, options: FlintOptions): Paced<Matching> {
  let mappings: Open[] = [];
  for (const [done, site] of processingOrder(profiles, alignment).entries()) {
    yield { stage: "matching fields", done, total: profiles.length };
    const fields = profiles[site].filter((field) => field.filled.length > 0);
    const placed = new Set<Profile>();
    mappings = mappings.flatMap((mapping) => offer(fields, mapping, placed, alignment, options));
    if (options.split) mappings = merge(mappings, placed, alignment);
    for (const field of fields)
      if (!placed.has(field)) mappings.push({ members: [field], threshold: options.threshold });
    mappings = mappings.filter((mapping) => !isStale(mapping, site, alignment));
  }
  return { mappings: firstPlaces(mappings) };
}

/** The largest site first. One that aligns with none of those before it waits until it does, or until the end. */
export function processingOrder(profiles: Profile[][], alignment: Alignment): number[] {
  const size = (site: number): number => profiles[site][0]?.column.values.length ?? 0;
  let queue = range(profiles.length).sort((a, b) => size(b) - size(a));
  const order: number[] = [];
  const tried = profiles.map(() => 0);
  const aligns = (site: number): boolean => {
    const fresh = order.slice(Math.max(tried[site], order.length - JUDGES ** 2));
    tried[site] = order.length;
    return fresh.some((done) => alignment.rows(site, done).length >= MIN_OVERLAP);
  };
  while (queue.length > 0) {
    const next = queue.find(aligns) ?? queue[0];
    order.push(next);
    queue = queue.filter((site) => site !== next);
  }
  return order;
}

/** Adds a site's matching fields to a mapping. Under split-and-merge, a second one splits it, which places all anew. */
function offer(
  fields: Profile[],
  mapping: Open,
  placed: Set<Profile>,
  alignment: Alignment,
  options: FlintOptions,
): Open[] {
  const scoreOf = (field: Profile, members: Profile[]): number => score(field, members, alignment) ?? 0;
  const scores = new Map(fields.map((field) => [field, scoreOf(field, mapping.members)]));
  const matching = fields.filter((field) => (scores.get(field) ?? 0) > mapping.threshold);
  const merit = (field: Profile): number => (scores.get(field) ?? 0) + COVERAGE_WEIGHT * field.coverage;
  if (options.split) matching.sort((a, b) => merit(b) - merit(a));
  for (const field of options.split ? matching.slice(0, 1) : matching) {
    mapping.members.push(field);
    placed.add(field);
  }
  for (const rival of options.split ? matching.slice(1) : []) {
    placed.add(rival);
    const alike = similarity(matching[0], rival, ownRows(rival)) ?? 0;
    // Identical fields of one site do not break the constraint, and the second adds nothing.
    if (alike >= 1) continue;
    for (const field of mapping.members) placed.add(field);
    return split(mapping, [matching[0], rival], alike, scoreOf);
  }
  return [mapping];
}

/** Rebuilds a mapping around two fields of one site, with a threshold a step closer to their similarity (Figure 6). */
export function split<Field>(
  { members, threshold: before }: OpenMapping<Field>,
  rivals: [Field, Field],
  alike: number,
  scoreOf: (field: Field, members: Field[]) => number,
  votes = SPLIT_VOTES,
): OpenMapping<Field>[] {
  const threshold = before + Math.max(0, alike - before) / votes;
  const parts = rivals.map((rival) => ({ members: [rival], threshold }));
  const place = (field: Field, among: OpenMapping<Field>[]): boolean => {
    const matching = among.filter((part) => scoreOf(field, part.members) > threshold);
    for (const part of matching) part.members.push(field);
    return matching.length > 0;
  };
  const rest = members.filter((field) => !rivals.includes(field) && !place(field, parts));
  for (const field of rest) if (!place(field, parts)) parts.push({ members: [field], threshold });
  return parts;
}

/** Splits leave a field in several mappings, whose number would double with each site. This undoes the copies. */
function merge(mappings: Open[], placed: Set<Profile>, alignment: Alignment): Open[] {
  const kept: Open[] = [];
  for (const mapping of keepBestPlaces(mappings, placed, alignment)) {
    const fits = (host: Open): boolean =>
      !shareSite(host.members, mapping.members) &&
      (score(mapping.members[0], host.members, alignment) ?? 0) > Math.max(host.threshold, mapping.threshold);
    const host = kept.find(fits);
    if (host) host.members = host.members.concat(mapping.members);
    else kept.push(mapping);
  }
  return kept;
}

function shareSite(a: Profile[], b: Profile[]): boolean {
  // Two large mappings nearly always end with the site that came last.
  if (a.at(-1)?.site === b.at(-1)?.site) return true;
  const sites = new Set((a.length < b.length ? a : b).map(({ site }) => site));
  return (a.length < b.length ? b : a).some(({ site }) => sites.has(site));
}

/** Leaves each newly placed field in the mapping where it scores best. The largest mappings come first. */
function keepBestPlaces(mappings: Open[], placed: Set<Profile>, alignment: Alignment): Open[] {
  const bySize = mappings.toSorted((a, b) => b.members.length - a.members.length);
  const places = new Map<Profile, Open[]>();
  for (const mapping of bySize)
    for (const field of mapping.members) if (placed.has(field)) addTo(places, field, mapping);
  const losses = new Map<Open, Profile[]>();
  for (const [field, own] of places) {
    if (own.length === 1) continue;
    const best = maxBy(own, ({ members }) => score(field, members, alignment) ?? 0);
    for (const mapping of own) if (mapping !== best) addTo(losses, mapping, field);
  }
  for (const [mapping, fields] of losses) {
    const lost = new Set(fields);
    mapping.members = mapping.members.filter((field) => !lost.has(field));
  }
  return bySize.filter(({ members }) => members.length > 0);
}

function isStale(mapping: Open, site: number, alignment: Alignment): boolean {
  const [first] = mapping.members;
  if (mapping.members.length > 1 || first.site === site) return false;
  if (alignment.rows(site, first.site).length >= MIN_OVERLAP) mapping.lonelyFor = (mapping.lonelyFor ?? 0) + 1;
  return (mapping.lonelyFor ?? 0) >= SINGLETON_LIFE;
}

/** A field has one column and a column one cell a record, so each field stays in the first mapping with room for it. */
function firstPlaces(mappings: Open[]): Mapping[] {
  const placed = new Set<Profile>();
  return mappings.map(({ members }) => {
    const bySite = groupBy(
      members.filter((field) => !placed.has(field)),
      ({ site }) => site,
    );
    const kept = [...bySite.values()].map(([field]) => field);
    for (const field of kept) placed.add(field);
    return kept;
  });
}
