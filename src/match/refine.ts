// Section 5 of the Flint paper: the other sites' values judge a field's rival rules.
import { count, maxBy } from "../collections.ts";
import type { Field, Site } from "../model.ts";
import { claimName, snakeCase } from "../text.ts";
import type { Alignment } from "./alignment.ts";
import { captionsOf, meaningfulLabels } from "./labels.ts";
import { type Mapping, Profile } from "./profile.ts";
import { type Similarity, score } from "./similarity.ts";
import { REFINE_MARGIN } from "./tuning.ts";

/** How a matcher scores, and from what score it accepts a field. */
export interface Judge {
  alignment: Alignment;
  similarity: Similarity;
  threshold: number;
}

/** The site with its weak rules replaced, or the same object if none is. A weak rule may give way to several. */
export function refineSite(site: Site, profiles: Profile[], mappings: Mapping[], judge: Judge): Site {
  if (!site.fields.some((field) => field.rivals?.length)) return site;
  const rivals = new Map<Profile, Profile[]>();
  const rivalsOf = (profile: Profile): Profile[] => {
    const known = rivals.get(profile) ?? differingRivals(site.fields[profile.field], profile);
    rivals.set(profile, known);
    return known;
  };
  const winners = new Set(mappings.flatMap((mapping) => bestRival(profiles, mapping, rivalsOf, judge) ?? []));
  if (winners.size === 0) return site;
  const taken = new Set(site.fields.map((field) => field.name));
  const fields = site.fields.flatMap((field, at) => {
    const own = [...winners].filter((winner) => winner.field === at);
    return own.length === 0 ? field : own.map((winner, nth) => replaced(field, winner, nth === 0 ? undefined : taken));
  });
  return { ...site, fields };
}

function differingRivals({ rivals = [], values }: Field, profile: Profile): Profile[] {
  return rivals
    .filter((rival) => rival.values.some((value, row) => value !== values[row]))
    .map((rival) => new Profile(profile, rival, captionsOf([rival])[0], profile.hints))
    .filter((rival) => rival.filled.length > 0);
}

function bestRival(
  profiles: Profile[],
  mapping: Mapping,
  rivalsOf: (profile: Profile) => Profile[],
  { alignment, similarity, threshold }: Judge,
): Profile | undefined {
  const scoreOf = (field: Profile): number => score(field, mapping, alignment, similarity) ?? 0;
  const member = mapping.find((field) => field.site === profiles[0].site);
  const current = member ? scoreOf(member) : 0;
  if (current > 1 - REFINE_MARGIN || (member && mapping.length === 1)) return undefined;
  const partial = (member ? [member] : profiles).filter(
    (field) => (field.column as Field).rivals?.length && scoreOf(field) > threshold / 2,
  );
  const candidates = partial.flatMap((field) => {
    const matching = scoreOf(field) * field.filled.length;
    return rivalsOf(field)
      .map((rival) => ({ rival, score: scoreOf(rival) }))
      .filter(
        ({ rival, score }) =>
          score > Math.max(threshold, current + REFINE_MARGIN, scoreOf(field)) && keeps(rival, score, matching),
      )
      .filter(({ rival }) => !profiles.some((other) => sameValues(rival, other)));
  });
  return maxBy(candidates, ({ rival, score }) => score * Math.sqrt(rival.filled.length))?.rival;
}

/** A rival must keep the values that matched, not win by extracting less. */
function keeps(rival: Profile, score: number, matching: number): boolean {
  return score * rival.filled.length >= 0.5 * matching;
}

function sameValues(a: Profile, b: Profile): boolean {
  return (
    count(a.filled, (row) => a.column.values[row] === b.column.values[row]) ===
    Math.max(a.filled.length, b.filled.length)
  );
}

function replaced(field: Field, { column }: Profile, taken?: Set<string>): Field {
  const label = snakeCase(meaningfulLabels(column.labels)[0]?.text ?? "") || field.name;
  const rivals = field.rivals?.filter((rival) => rival !== column);
  return { ...field, ...column, name: taken ? claimName(label, taken) : field.name, rivals };
}
