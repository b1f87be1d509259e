// The default matcher: score pairs of fields, then join the closest first.

import { addTo, maxBy, sum } from "../../core/collections.ts";
import { mapPaced, type Paced } from "../../core/monitor.ts";
import { probability } from "../../core/scorer.ts";
import weights from "../../core/weights/field-match.json" with { type: "json" };
import type { Alignment } from "./alignment.ts";
import { describePairs, type FieldPair } from "./compare/pair-features.ts";
import { areTwins } from "./compare/twins.ts";
import { withCores } from "./cores.ts";
import type { Mapping, Profile } from "./profile.ts";
import { CONFLICT_SHARE } from "./tuning.ts";

/** `score` is the probability that the two are one attribute. */
interface Pair extends FieldPair {
  score: number;
}

export interface Matching {
  mappings: Mapping[];
  /** By field, the probability of its best match in its mapping, where the matcher has probabilities. */
  confidence?: Map<Profile, number>;
}

/** A growing mapping: its fields by site. */
type Group = Map<number, Profile[]>;

export function* matchClosestPairs(profiles: Profile[][], alignment: Alignment, threshold: number): Paced<Matching> {
  const bySites = yield* mapPaced("matching fields", alignment.sitePairs(), ([a, b]) =>
    describePairs(profiles[a], profiles[b], alignment.rows(a, b))
      .map(({ a, b, features }) => ({ a, b, score: probability(weights, features) }))
      .filter(({ score }) => score >= threshold),
  );
  const pairs = bySites.flat().sort((x, y) => y.score - x.score);
  const groupOf = new Map<Profile, Group>(profiles.flat().map((field) => [field, new Map([[field.site, [field]]])]));
  // Strictly at first, so that a field goes to its own attribute before it can be taken for another's twin.
  join(pairs, groupOf, isDisjoint);
  join(pairs, groupOf, mostlyTwins);
  const inner = new Map<Profile, Pair[]>();
  for (const pair of pairs) {
    if (groupOf.get(pair.a) === groupOf.get(pair.b)) for (const field of [pair.a, pair.b]) addTo(inner, field, pair);
  }
  const mappings = [...new Set(groupOf.values())].map((group) =>
    [...group.values()].map((fields) => bestOf(fields, inner)),
  );
  return {
    mappings: withCores(mappings, profiles, alignment),
    confidence: new Map([...inner].map(([field, [best]]) => [field, best.score])),
  };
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
function bestOf(fields: Profile[], inner: Map<Profile, Pair[]>): Profile {
  const merit = (field: Profile): number => {
    // Worst first, so that each other site's best score is the one that stays.
    const bySite = new Map(
      inner
        .get(field)
        ?.toReversed()
        .map(({ a, b, score }) => [a.site + b.site, score]),
    );
    // Between equals, the site's own order of usefulness decides.
    return sum(bySite.values()) * (1 + field.coverage) - field.field * 1e-4;
  };
  return (fields.length > 1 && maxBy(fields, merit)) || fields[0];
}
