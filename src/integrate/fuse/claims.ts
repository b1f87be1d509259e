// What the sites say about each cell, grouped into the values that may be true.
import { commonest, groupBy, tally } from "../../core/collections.ts";
import type { Attribute, Entity } from "../model.ts";
import { type Claim, type ClaimedValue, type DataItem, isUnanimous } from "./model.ts";
import { COMPARED_LISTS, COMPARED_VALUES } from "./tuning.ts";
import type { Variants } from "./variants.ts";

/** By entity. `times` are by site and row. */
export function claimsOn({ members }: Attribute, entities: Entity[], times: number[][]): Claim[][] {
  const normalsOf = new Map(members.map(({ site, normals }) => [site, normals]));
  return entities.map(({ records }) => {
    const claims: Claim[] = [];
    for (const { site, row } of records) {
      const normal = normalsOf.get(site)?.[row];
      if (normal) claims.push({ site, row, normal, time: times[site][row], weight: 1 });
    }
    return claims.length > 1 ? comparable(claims) : claims;
  });
}

/** "Call us" is no price, and a price in another currency neither agrees nor disagrees. */
function comparable(all: Claim[]): Claim[] {
  const read = all.some(({ normal }) => !normal.unread) ? all.filter(({ normal }) => !normal.unread) : all;
  const unit = commonest(read.flatMap(({ normal }) => normal.unit ?? []));
  const claims = read.filter(({ normal }) => (normal.unit ?? unit) === unit);
  const votes = tally(claims.map(({ site }) => site));
  if (votes.size < claims.length) for (const claim of claims) claim.weight = 1 / (votes.get(claim.site) ?? 1);
  return claims;
}

export function dataItems(claimed: Claim[][], variants: Variants): DataItem[] {
  return claimed.flatMap((claims, entity) => {
    if (claims.length === 0) return [];
    if (claims.length === 1) return { entity, claims, values: [claimedValue(claims, 1)] };
    return {
      entity,
      claims,
      values: "itemsOf" in variants ? listValues(claims, variants) : wholeValues(claims, variants),
    };
  });
}

function claimedValue(stating: Claim[], size: number): ClaimedValue {
  return { stating, supporting: stating, partial: [], size };
}

function commonestFirst<Key>(claims: Claim[], keyOf: (claim: Claim) => Key): Claim[][] {
  return [...groupBy(claims, keyOf).values()].sort((a, b) => b.length - a.length);
}

function wholeValues(claims: Claim[], { keyOf, refines }: Extract<Variants, { keyOf: unknown }>): ClaimedValue[] {
  if (isUnanimous(claims)) return [claimedValue(claims, 1)];
  const values = commonestFirst(claims, ({ normal }) => keyOf(normal.value)).map((stating) => claimedValue(stating, 1));
  const vague = new Set<ClaimedValue>();
  for (const [at, fine] of values.entries()) {
    for (const coarse of at < COMPARED_VALUES ? values : values.slice(0, COMPARED_VALUES)) {
      if (fine === coarse || !refines(fine.stating, coarse.stating)) continue;
      fine.supporting = fine.supporting.concat(coarse.stating);
      vague.add(coarse);
    }
  }
  // A rounded value is no rival of the precise one, which takes its place.
  const precise = values.filter((value) => !vague.has(value));
  return precise.length > 0 ? precise : values;
}

/** A part of a list stays its rival: the rest may have been omitted by one site, or invented by the other. */
function listValues(claims: Claim[], { itemsOf }: Extract<Variants, { itemsOf: unknown }>): ClaimedValue[] {
  const texts = [...new Set(claims.map(({ normal }) => normal.value))];
  const items = new Map(itemsOf(texts).map((own, at) => [texts[at], new Set(own.toSorted())]));
  const itemsIn = ({ normal }: Claim): Set<string> => items.get(normal.value) as Set<string>;
  const groups = commonestFirst(claims, (claim) => [...itemsIn(claim)].join("|"));
  return groups.map((stating) => {
    const whole = itemsIn(stating[0]);
    const parts = groups
      .slice(0, COMPARED_LISTS)
      .filter((other) => other !== stating && [...itemsIn(other[0])].every((item) => whole.has(item)));
    return { ...claimedValue(stating, whole.size), partial: parts.flat() };
  });
}
