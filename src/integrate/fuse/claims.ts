// What the sites say about each cell, grouped into the values that may be true.
import { commonest, groupBy, maxBy, tally } from "../../core/collections.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Entity } from "../model.ts";
import type { Candidate, Claim, Question } from "./model.ts";
import { COMPARED_VALUES } from "./tuning.ts";
import { markTypos } from "./typos.ts";
import { type Variants, variantsOf } from "./variants.ts";

/** By attribute. */
export function askQuestions(sites: Site[], attributes: Attribute[], entities: Entity[]): Question[][] {
  const times = sites.map(({ records }) => records.map(({ fetched }) => (fetched ? Date.parse(fetched) : Number.NaN)));
  return attributes.map((attribute) => {
    const normalsOf = new Map(attribute.members.map(({ site, normals }) => [site, normals]));
    const claimed = entities.map(({ records }) => {
      const claims: Claim[] = [];
      for (const { site, row } of records) {
        const normal = normalsOf.get(site)?.[row];
        if (normal) claims.push({ site, row, normal, time: times[site][row], weight: 1 });
      }
      return claims.length > 1 ? comparable(claims) : claims;
    });
    const variants = variantsOf(attribute, sites, claimed);
    const questions = claimed.flatMap((claims, entity) => {
      if (claims.length === 0) return [];
      const candidates = candidatesOf(claims, variants);
      if (variants.shown) for (const one of candidates) one.shown = variants.shown(one.stating[0].normal.value);
      return { entity, claims, candidates };
    });
    if (attribute.type === "text") markTypos(questions);
    return questions;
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

function candidatesOf(claims: Claim[], { keyOf, refines }: Variants): Candidate[] {
  if (claims.every(({ normal }) => normal.value === claims[0].normal.value))
    return [{ stating: claims, supporting: claims }];
  const groups = [...groupBy(claims, ({ normal }) => keyOf(normal.value)).values()].sort((a, b) => b.length - a.length);
  const candidates = groups.map((stating): Candidate => ({ stating, supporting: stating }));
  const vague = new Set<Candidate>();
  candidates.forEach((fine, i) => {
    for (const coarse of i < COMPARED_VALUES ? candidates : candidates.slice(0, COMPARED_VALUES)) {
      if (fine === coarse || !refines(fine.stating, coarse.stating)) continue;
      fine.supporting = fine.supporting.concat(coarse.stating);
      vague.add(coarse);
    }
  });
  // A rounded value is no rival of the precise one, which takes its place.
  const precise = candidates.filter((candidate) => !vague.has(candidate));
  return precise.length > 0 ? precise : candidates;
}

/** The claim whose spelling is shown: the commonest, then one with accents and in mixed case, then by `merit`. */
export function spokesman({ stating }: Candidate, merit: (claim: Claim) => number): Claim {
  if (stating.length === 1) return stating[0];
  const spellings = tally(stating.map(({ normal }) => normal.value));
  const care = (text: string): number =>
    Number(/\p{Ll}/u.test(text) && /\p{Lu}/u.test(text)) * 2 + Number(/[À-ž]/.test(text));
  const rank = (claim: Claim): number =>
    (spellings.size === 1 ? 0 : 4 * (spellings.get(claim.normal.value) ?? 0) + care(claim.normal.value)) + merit(claim);
  return maxBy(stating, rank) ?? stating[0];
}
