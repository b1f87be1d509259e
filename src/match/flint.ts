// The Flint paper's two matchers (sections 4, 4.1 and 4.3).
import { groupBy, maxBy, range } from "../collections.ts";
import type { Alignment } from "./alignment.ts";
import type { Mapping, Profile } from "./profile.ts";
import { score, similarity } from "./similarity.ts";
import { JUDGES, MIN_OVERLAP, SINGLETON_LIFE, SPLIT_VOTES } from "./tuning.ts";
import { ownRows } from "./twins.ts";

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

export function matchFlint(profiles: Profile[][], alignment: Alignment, options: FlintOptions): Mapping[] {
  let mappings: Open[] = [];
  for (const site of processingOrder(profiles, alignment)) {
    for (const field of profiles[site]) {
      if (field.filled.length > 0) mappings = add(field, mappings, alignment, options);
    }
    mappings = mappings.filter((mapping) => !isStale(mapping, site, alignment));
  }
  return settle(mappings, alignment);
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

function add(field: Profile, mappings: Open[], alignment: Alignment, options: FlintOptions): Open[] {
  const scoreOf = (one: Profile, members: Profile[]): number => score(one, members, alignment) ?? 0;
  let matched = false;
  const next = mappings.flatMap((mapping) => {
    if (scoreOf(field, mapping.members) <= mapping.threshold) return mapping;
    matched = true;
    const rival = options.split ? mapping.members.findLast((member) => member.site === field.site) : undefined;
    if (!rival) {
      mapping.members.push(field);
      return mapping;
    }
    const alike = similarity(rival, field, ownRows(field)) ?? 0;
    // Identical fields of one site do not break the constraint, and the second adds nothing.
    return alike === 1 ? mapping : split(mapping, [rival, field], alike, scoreOf);
  });
  if (!matched) return [...next, { members: [field], threshold: options.threshold }];
  return next.length > mappings.length ? merge(next) : next;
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

/** Splits leave copies of a mapping behind. One whose fields are all in another is merged into it. */
function merge(mappings: Open[]): Open[] {
  const kept: { mapping: Open; members: Set<Profile> }[] = [];
  for (const mapping of mappings.toSorted((a, b) => b.members.length - a.members.length)) {
    const host = kept.find(({ members }) => mapping.members.every((field) => members.has(field)));
    if (host) host.mapping.threshold = Math.max(host.mapping.threshold, mapping.threshold);
    else kept.push({ mapping, members: new Set(mapping.members) });
  }
  return kept.map(({ mapping }) => mapping);
}

function isStale(mapping: Open, site: number, alignment: Alignment): boolean {
  const [first] = mapping.members;
  if (mapping.members.length > 1 || first.site === site) return false;
  if (alignment.rows(site, first.site).length >= MIN_OVERLAP) mapping.lonelyFor = (mapping.lonelyFor ?? 0) + 1;
  return (mapping.lonelyFor ?? 0) >= SINGLETON_LIFE;
}

/** A table needs each field in one column and each site once in a column, so the best scores decide. */
function settle(mappings: Open[], alignment: Alignment): Mapping[] {
  const places = mappings
    .toSorted((a, b) => b.members.length - a.members.length)
    .flatMap((mapping) => mapping.members.map((field) => ({ field, mapping })))
    .sort((a, b) => a.field.site - b.field.site)
    .map((place) => ({ ...place, score: score(place.field, place.mapping.members, alignment) ?? 0 }));
  const best = [...groupBy(places, (place) => place.field).values()].flatMap((own) => maxBy(own, (p) => p.score) ?? []);
  return [...groupBy(best, (place) => place.mapping).values()].map((own) =>
    [...groupBy(own, (place) => place.field.site).values()].flatMap((same) => maxBy(same, (p) => p.score)?.field ?? []),
  );
}
