// A pair that looks like a match but for one difference is either a match with an error or a pair of siblings.
// Siblings are too rare for the match weights to learn, and what they share would outweigh any name. So the
// answer starts from weights fitted on labelled data, and moves with what these records show: how often matches have
// errors, and how often siblings stand side by side in one site.
import { count, range, share, sum, tally } from "../../../core/collections.ts";
import { spreadPlaces } from "../../../core/columns.ts";
import { type Features, probability } from "../../../core/scorer.ts";
import weights from "../../../core/weights/sibling.json" with { type: "json" };
import { isNumeric } from "../../../values/types.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { differ } from "../compare/differences.ts";
import { EQUAL, MISSING, NEAR, UNLIKE } from "../compare/levels.ts";
import { type ComparisonVectors, mostlyAlike } from "../compare/vectors.ts";
import { DIFFERENCES, type Difference, type SiblingStatistics } from "../model.ts";
import { type Pairs, significant } from "../records.ts";
import type { Scene } from "../scene.ts";
import { SIBLING_SAMPLE, VARIANT_PAIRS, VARIANT_SHARE } from "../tuning.ts";
import type { PairSample } from "./sample.ts";

export interface SiblingDoubt {
  difference: Difference;
  /** That the records are siblings, given that they look like a match. */
  probability: number;
}

export function siblingDoubt(
  scene: Scene,
  statistics: SiblingStatistics,
  a: number,
  b: number,
): SiblingDoubt | undefined {
  const difference = scene.differences.between(a, b, statistics.variants);
  if (!difference) return undefined;
  return { difference, probability: probability(weights, featuresOf(scene, statistics, difference, a, b)) };
}

/** `likely` are the places of the seeming matches in `across`. */
export function countSiblings(
  scene: Scene,
  across: ComparisonVectors & PairSample,
  likely: Int32Array,
  relatives: Pairs,
): SiblingStatistics {
  const { comparisons, comparators, differences } = scene;
  const matches = spreadPlaces(likely.length, SIBLING_SAMPLE).map((at) => likely[at]);
  const allMatches = likely.reduce((all, pair) => all + across.standsFor[pair], 0);
  const alike = spreadPlaces(relatives.a.length, Math.ceil((relatives.a.length * matches.length) / (allMatches || 1)))
    .map((pair) => [relatives.a[pair], relatives.b[pair]])
    .filter(([a, b]) => mostlyAlike(comparators, a, b));
  // A column on which many matches differ is one that the sites word differently.
  const variants = variantColumns(comparisons, alike).filter((k) => {
    const { at } = comparisons[k];
    const filled = matches.filter((pair) => at[across.a[pair]] >= 0 && at[across.b[pair]] >= 0);
    return share(filled, (pair) => differ(comparisons[k], across.a[pair], across.b[pair])) < VARIANT_SHARE;
  });
  const found = matches.map((pair) => differences.between(across.a[pair], across.b[pair], variants));
  const [acrossSites, withinSites] = [tally(found), tally(alike.map(([a, b]) => differences.between(a, b, variants)))];
  const plain = matches.filter((_, at) => !found[at]);
  const levels = comparisons.map((_, k) =>
    plain.map((pair) => across.levels[pair * comparisons.length + k]).filter((level) => level !== MISSING),
  );
  const facts = levels.filter((_, k) => isFact(comparisons[k]));
  const misspelt = count(matches, (pair) => differences.inName(across.a[pair], across.b[pair]) === "misspelt");
  const contradictions = sum(facts.map((own) => count(own, (level) => level < UNLIKE)));
  const statistics: SiblingStatistics = {
    matches: matches.length,
    differences: Object.fromEntries(
      DIFFERENCES.map((kind) => [kind, { across: acrossSites.get(kind) ?? 0, within: withinSites.get(kind) ?? 0 }]),
    ) as SiblingStatistics["differences"],
    misspelt: significant(misspelt / (matches.length + PRIOR_PAIRS)),
    contradictions: significant(contradictions / (sum(facts.map(({ length }) => length)) + PRIOR_PAIRS)),
    equal: levels.map((own) => significant(count(own, (level) => level === EQUAL) / (own.length + 0.5))),
    variants,
  };
  for (const [at, pair] of scene.observe ? matches.entries() : []) {
    const [a, b, difference] = [across.a[pair], across.b[pair], found[at]];
    if (difference) scene.observe?.("sibling", a, b, featuresOf(scene, statistics, difference, a, b));
  }
  return statistics;
}

/** Flawless matches that are assumed, so that one typing error in a small table does not make it a careless one. */
const PRIOR_PAIRS = 20;

/** Differences that state another thing. The others may only be another way to name it. */
const STATED: readonly Difference[] = ["generation", "number", "variant", "edition"];

function featuresOf(
  { comparisons, comparators }: Scene,
  statistics: SiblingStatistics,
  difference: Difference,
  a: number,
  b: number,
): Features {
  const { differences, matches, equal } = statistics;
  const { across, within } = differences[difference];
  const levels = comparators.map((comparator) => comparator.level(a, b));
  // A value that differs is a surprise where matches are nearly always equal.
  const surprise = (holds: (comparison: Comparison) => boolean): number =>
    Math.max(
      0,
      ...comparisons.map((own, k) => (own.role !== "name" && holds(own) && levels[k] < NEAR ? equal[k] ** 2 : 0)),
    );
  const worded = (["reworded", "added"] as const).filter((kind) => kind !== difference);
  const ofData = {
    misspelt: rate(statistics.misspelt),
    contradictions: rate(statistics.contradictions),
    freelyWorded: rate(sum(worded.map((kind) => differences[kind].across)) / (matches + PRIOR_PAIRS)),
    seenWithinSites: within / (within + across + 1),
    onlyAcrossSites: Math.log1p(across / (within + 1)) / 5,
  };
  const prefix = STATED.includes(difference) ? "stated" : difference === "added" ? "added" : "worded";
  return {
    [difference]: true,
    ...Object.fromEntries(Object.entries(ofData).map(([name, value]) => [`${prefix}.${name}`, value])),
    otherPrice: surprise(({ type }) => type === "money"),
    otherDate: surprise(({ type }) => type === "date"),
    otherValue: surprise(({ type }) => type !== "money" && type !== "date"),
    sameCode: comparisons.some(({ role }, k) => (role === "identifier" || role === "code") && levels[k] === EQUAL),
    sameModelCode: comparisons.some(({ derivedFrom }, k) => derivedFrom && levels[k] >= NEAR && levels[k] !== MISSING),
  };
}

/** A share on a scale where 1% is a sixth and 10% a half. */
function rate(share: number): number {
  return Math.log1p(100 * share) / Math.log(101);
}

/** Sites measure and price things differently, but they do not contradict each other's words and dates. */
function isFact({ role, type, derivedFrom }: Comparison): boolean {
  return role !== "name" && role !== "code" && !derivedFrom && type !== "url" && !isNumeric(type);
}

/** Sizes and colours by their labels, and any column of few values that alone, prices aside, tells records of a site apart. */
function variantColumns(comparisons: Comparison[], alike: number[][]): number[] {
  const compared = range(comparisons.length).filter(
    (k) => !comparisons[k].derivedFrom && comparisons[k].type !== "money",
  );
  const sole = alike.flatMap(([a, b]) => {
    const unequal = compared.filter((k) => comparisons[k].at[a] !== comparisons[k].at[b]);
    return unequal.length === 1 && differ(comparisons[unequal[0]], a, b) ? unequal : [];
  });
  const pairs = tally(sole);
  return compared.filter((k) => {
    const { role, distinct } = comparisons[k];
    return role === "variant" || (role === "detail" && !distinct && (pairs.get(k) ?? 0) >= VARIANT_PAIRS);
  });
}
