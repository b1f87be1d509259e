// Section 5 of the Flint paper: the other sites' values judge a field's rival rules.
import { maxBy } from "../../core/collections.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import type { Alignment } from "./alignment.ts";
import { captionsOf, meaningfulLabels } from "./compare/labels.ts";
import { type Similarity, score } from "./compare/similarity.ts";
import { type Mapping, Profile } from "./profile.ts";
import { COVERAGE_WEIGHT, REFINE_MARGIN } from "./tuning.ts";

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
  const found = mappings.flatMap((mapping) => bestRival(profiles, mapping, rivalsOf, judge) ?? []);
  const winners = found.filter((winner, at) => found.findIndex((other) => sameValues(winner, other)) === at);
  if (winners.length === 0) return site;
  const taken = new Set(site.fields.map((field) => field.name));
  const fields = site.fields.flatMap((field, at) => {
    const own = winners.filter((winner) => winner.field === at);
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

/** The rival that should stand for a site in a mapping, if one beats the field that does. */
function bestRival(
  profiles: Profile[],
  mapping: Mapping,
  rivalsOf: (profile: Profile) => Profile[],
  { alignment, similarity, threshold }: Judge,
): Profile | undefined {
  const scoreOf = (field: Profile): number => score(field, mapping, alignment, similarity) ?? 0;
  const member = mapping.find((field) => field.site === profiles[0].site);
  const current = member ? scoreOf(member) : 0;
  const improves = (rival: Profile, value: number): boolean =>
    !member ||
    value > current + REFINE_MARGIN ||
    (value > current - REFINE_MARGIN && rival.filled.length > member.filled.length);
  const bestOf = (fields: Profile[]): Profile | undefined => {
    const better = fields
      .flatMap((field) => (rivalsOf(field).length > 0 && scoreOf(field) > threshold / 2 ? rivalsOf(field) : []))
      .map((rival) => ({ rival, value: scoreOf(rival) }))
      .filter(({ rival, value }) => value > threshold && improves(rival, value))
      .filter(({ rival }) => !profiles.some((other) => sameValues(rival, other)));
    // A rival must not win by extracting less, so how much it fills counts too.
    return maxBy(better, ({ rival, value }) => value + COVERAGE_WEIGHT * rival.coverage)?.rival;
  };
  return (member && bestOf([member])) || bestOf(profiles);
}

function sameValues(a: Profile, b: Profile): boolean {
  return a.filled.length === b.filled.length && a.filled.every((row) => a.column.values[row] === b.column.values[row]);
}

function replaced(field: Field, { column }: Profile, taken?: Set<string>): Field {
  const label = snakeCase(meaningfulLabels(column.labels)[0]?.text ?? "") || field.name;
  const rivals = field.rivals?.filter((rival) => rival !== column);
  return { ...field, ...column, name: taken ? claimName(label, taken) : field.name, rivals };
}
