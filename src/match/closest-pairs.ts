// The default matcher: score pairs of fields, then join the closest first.
import { addTo, maxBy, mean, sum } from "../collections.ts";
import { agreement, certain } from "./agreement.ts";
import type { Alignment, RowPair } from "./alignment.ts";
import type { Mapping, Profile } from "./profile.ts";
import { type Look, lookOf, resemblance } from "./resemblance.ts";
import { CONFLICT_SHARE, MATCH_THRESHOLD, RESEMBLANCE_WEIGHT } from "./tuning.ts";
import { areTwins } from "./twins.ts";

interface Pair {
  a: Profile;
  b: Profile;
  score: number;
}

/** A growing mapping: its field of each site. */
type Group = Map<number, Profile[]>;

const looks = new WeakMap<Profile, Look>();

export function matchClosestPairs(profiles: Profile[][], alignment: Alignment, threshold = MATCH_THRESHOLD): Mapping[] {
  const pairs = alignment
    .sitePairs()
    .flatMap(([a, b]) => scoreSites(profiles[a], profiles[b], alignment.rows(a, b), threshold))
    .sort((x, y) => y.score - x.score);
  const groupOf = new Map<Profile, Group>(profiles.flat().map((field) => [field, new Map([[field.site, [field]]])]));
  // Strictly at first, so that a field goes to its own attribute before it can be taken for another's twin.
  join(pairs, groupOf, isDisjoint);
  join(pairs, groupOf, mostlyTwins);
  const scores = new Map<Profile, Pair[]>();
  for (const pair of pairs) {
    if (groupOf.get(pair.a) === groupOf.get(pair.b)) for (const field of [pair.a, pair.b]) addTo(scores, field, pair);
  }
  return [...new Set(groupOf.values())].map((group) => [...group.values()].map((fields) => bestOf(fields, scores)));
}

function scoreSites(left: Profile[], right: Profile[], rows: RowPair[], threshold: number): Pair[] {
  const pairs: Pair[] = [];
  for (const a of left) {
    for (const b of right) {
      const score = a.filled.length > 0 && b.filled.length > 0 ? scorePair(a, b, rows) : 0;
      if (score >= threshold) pairs.push({ a, b, score });
    }
  }
  return pairs;
}

/** Agreement on aligned records, with resemblance making up for it the more, the fewer they are. */
export function scorePair(a: Profile, b: Profile, rows: RowPair[]): number {
  const values = agreement(a, b, rows);
  const looks = resemblance(look(a), look(b));
  const { aligned, unaligned } = RESEMBLANCE_WEIGHT;
  // Two shops' descriptions, stock or ratings need not agree at all, so the same label always counts in full.
  const weight = looks.labels === 1 ? unaligned : aligned + (unaligned - aligned) * Math.exp(-values.evidence / 4);
  const score = 1 - (1 - certain(values)) * (1 - weight * looks.score);
  // The same label and much the same values outrank a neighbouring column that happens to be closer.
  return looks.labels === 1 && values.score > 0.5 ? 1 - (1 - score) / 50 : score;
}

function look(profile: Profile): Look {
  const known = looks.get(profile) ?? lookOf(profile);
  looks.set(profile, known);
  return known;
}

function join(pairs: Pair[], groupOf: Map<Profile, Group>, allowed: (small: Group, large: Group) => boolean): void {
  const refused = new Map<Group, Set<Group>>();
  for (const { a, b } of pairs) {
    const [small, large] = [groupOf.get(a) as Group, groupOf.get(b) as Group].sort((x, y) => x.size - y.size);
    if (small === large || refused.get(small)?.has(large)) continue;
    if (!allowed(small, large)) {
      refused.set(small, (refused.get(small) ?? new Set<Group>()).add(large));
      continue;
    }
    for (const field of [...small.values()].flat()) {
      addTo(large, field.site, field);
      groupOf.set(field, large);
    }
  }
}

/** A site does not publish one attribute twice. */
function isDisjoint(small: Group, large: Group): boolean {
  for (const site of small.keys()) if (large.has(site)) return false;
  return true;
}

/** Unless it does: a name in the title and the heading. And one stray field must not keep two large groups apart. */
function mostlyTwins(small: Group, large: Group): boolean {
  let spare = CONFLICT_SHARE * small.size;
  for (const [site, [field]] of small) {
    const others = large.get(site);
    if (others && !others.some((other) => areTwins(field, other)) && --spare < 0) return false;
  }
  return true;
}

/** Of a site's fields in one group, the one that fits the other sites best and is most often filled. */
function bestOf(fields: Profile[], scores: Map<Profile, Pair[]>): Profile {
  if (fields.length === 1) return fields[0];
  const merit = (field: Profile): number => {
    const bySite = new Map((scores.get(field) ?? []).toReversed().map(({ a, b, score }) => [a.site + b.site, score]));
    return sum(bySite.values()) * mean([1, field.filled.length / field.column.values.length]) - field.field * 1e-4;
  };
  return maxBy(fields, merit) ?? fields[0];
}
