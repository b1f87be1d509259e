// What the sites say about each cell, grouped into the values that may be true.
import { commonest, groupBy, tally } from "../../../core/collections.ts";
import type { Normal } from "../../../values/normal.ts";
import { type Claim, type ClaimColumns, type ClaimedValue, type DataItem, differ, isUnanimous } from "../model.ts";
import { COMPARED_LISTS, COMPARED_VALUES } from "../tuning.ts";
import { markTypos } from "./typos.ts";
import type { Variants } from "./variants.ts";

const NO_CLAIMS: Claim[] = [];

/** By entity. A lone claim is left out: there is nothing to compare it with, and most tables have mainly such. */
export function rivalClaimsIn({ starts, sites, formOf, spellings, times, forms }: ClaimColumns): Claim[][] {
  const claimed = new Array<Claim[]>(starts.length - 1).fill(NO_CLAIMS);
  const normals = new Array<Normal>(forms.values.length);
  for (let entity = 0; entity < claimed.length; entity++) {
    const start = starts[entity];
    const end = starts[entity + 1];
    if (end - start < 2) continue;
    const claims = new Array<Claim>(end - start);
    for (let place = start; place < end; place++) {
      const form = formOf[place];
      normals[form] ??= { value: forms.values[form], unit: forms.units[form], unread: forms.unread[form] };
      claims[place - start] = {
        place,
        turn: place - start,
        site: sites[place],
        normal: normals[form],
        spelling: spellings.length > 0 ? spellings[place] : "",
        holders: forms.holders[form],
        time: times.length > 0 ? times[place] : Number.NaN,
        weight: 1,
      };
    }
    claimed[entity] = withOneVoteASite(differ(formOf, start, end) ? comparable(claims) : claims);
  }
  return claimed;
}

/** "Call us" is no price, and a price in another currency neither agrees nor disagrees. */
function comparable(all: Claim[]): Claim[] {
  const first = all[0].normal;
  if (all.every(({ normal }) => normal.unit === first.unit && normal.unread === first.unread)) return all;
  const read = all.some(({ normal }) => !normal.unread) ? all.filter(({ normal }) => !normal.unread) : all;
  const unit = commonest(read.flatMap(({ normal }) => normal.unit ?? []));
  return read.filter(({ normal }) => (normal.unit ?? unit) === unit).map((claim, turn) => ({ ...claim, turn }));
}

function withOneVoteASite(claims: Claim[]): Claim[] {
  let rising = 1;
  while (rising < claims.length && claims[rising - 1].site < claims[rising].site) rising++;
  if (rising >= claims.length) return claims;
  const votes = tally(claims.map(({ site }) => site));
  for (const claim of claims) claim.weight = 1 / (votes.get(claim.site) ?? 1);
  return claims;
}

export function dataItems(claimed: Claim[][], variants: Variants): DataItem[] {
  const valuesOf = (claims: Claim[]): ClaimedValue[] => {
    if (claims.length === 1) return [claimedValue(claims, 1)];
    const values = "itemsOf" in variants ? listValues(claims, variants) : wholeValues(claims, variants);
    if (values.length > 1) markTypos(values);
    return values;
  };
  const items: DataItem[] = [];
  for (let entity = 0; entity < claimed.length; entity++) {
    const claims = claimed[entity];
    if (claims.length > 0) items.push({ entity, claims, values: valuesOf(claims) });
  }
  return items;
}

function claimedValue(stating: Claim[], size: number): ClaimedValue {
  return { stating, supporting: stating, partial: NO_CLAIMS, size, oddity: 1 };
}

function commonestFirst<Key>(claims: Claim[], keyOf: (claim: Claim) => Key): Claim[][] {
  return [...groupBy(claims, keyOf).values()].sort((a, b) => b.length - a.length);
}

function wholeValues(claims: Claim[], { keyOf, refines }: Extract<Variants, { keyOf: unknown }>): ClaimedValue[] {
  if (isUnanimous(claims)) return [claimedValue(claims, 1)];
  const values = commonestFirst(claims, ({ normal }) => keyOf(normal.value)).map((stating) => claimedValue(stating, 1));
  const isVague = values.map(() => false);
  for (let at = 0; at < values.length; at++) {
    const fine = values[at];
    for (let other = 0; other < values.length && Math.min(at, other) < COMPARED_VALUES; other++) {
      if (other === at || !refines(fine.stating, values[other].stating)) continue;
      fine.supporting = fine.supporting.concat(values[other].stating);
      isVague[other] = true;
    }
  }
  // A rounded value is no rival of the precise one, which takes its place.
  const precise = values.filter((_, at) => !isVague[at]);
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
