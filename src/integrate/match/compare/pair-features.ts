// What speaks for and against two fields of different sites being one attribute.
import type { Features } from "../../../core/scorer.ts";
import { allConcepts, type Concept, conceptsIn } from "../../../values/concepts/vocabulary.ts";
import type { RowPair } from "../alignment.ts";
import { memoised, type Profile } from "../profile.ts";
import { AMPLE_EVIDENCE, PARTNERS, PROSE_LENGTH, WORTH_SCORING } from "../tuning.ts";
import { agreement, areCategories, certain } from "./agreement.ts";
import { wordingOf, wordingSimilarity } from "./label-similarity.ts";
import { resemblance } from "./resemblance.ts";

export interface FieldPair {
  a: Profile;
  b: Profile;
}

/** What is measured of one pair alone, each from 0 to 1. */
interface Measured extends FieldPair {
  /** Of the aligned values, beyond chance. */
  values: number;
  /** How much the aligned records leave open: 1 if there are none. */
  open: number;
  label: number;
  concept: number;
  /** Whether the types allow them to be one thing. */
  kind: number;
  distribution: number;
}

/** The features of each field of one site against each of another. Pairs with nothing in their favour are left out. */
export function describePairs(
  left: Profile[],
  right: Profile[],
  rows: RowPair[],
): (FieldPair & { features: Features })[] {
  const promise = (pair: Measured): number => pair.values + meaning(pair) + (pair.distribution * pair.open) / 2;
  const pairs = left.flatMap((a) => {
    const own = right.map((b) => measure(a, b, rows)).filter((pair) => pair !== undefined);
    return own.length > PARTNERS ? own.sort((x, y) => promise(y) - promise(x)).slice(0, PARTNERS) : own;
  });
  const [byValues, byMeaning, byDistribution] = [
    margins(pairs, ({ values }) => values),
    margins(pairs, meaning),
    margins(pairs, ({ distribution }) => distribution),
  ];
  return pairs.map((pair) => {
    const { a, b, values, open, label, concept, kind, distribution } = pair;
    const labelled = wordingFor(a)[0]?.trust === 1 && wordingFor(b)[0]?.trust === 1;
    // Under one header, two tables may spell one thing in ways that nothing can compare.
    const sameHeader = label === 1 && !a.column.rule && !b.column.rule;
    const unsaid = open * (1 - meaning(pair));
    const [first, second] = [a.column.concept, b.column.concept];
    const arePages = Boolean(a.column.rule && b.column.rule);
    const features = {
      valueAgreement: values,
      closeAgreement: values ** 4,
      looseAgreement: areLoose(a, b) && Math.min(1, 2 * values),
      aheadInValues: Math.max(0, byValues(pair)),
      valueDisagreement: !sameHeader && !areLoose(a, b) && (1 - open) * (1 - values) ** 4,
      behindRivalInValues: Math.max(0, -byValues(pair)),
      labelSimilarity: label * kind,
      sameHeader,
      sameConcept: concept * kind,
      otherLabel: labelled && Math.max(label, concept) < WORTH_SCORING.meaning,
      otherConcept: concept === 0 && (1 - label) * Math.min(conceptStrength(a), conceptStrength(b)),
      judgedSame: first !== undefined && first === second && kind,
      judgedApart: first !== undefined && second !== undefined && !areAkin(first, second),
      // A page has many fields that no other site has, and a table few.
      onlyLooksAlike: arePages && unsaid,
      behindRivalInMeaning: Math.max(0, -byMeaning(pair)),
      aheadInMeaning: Math.max(0, byMeaning(pair)),
      bestInMeaning: byMeaning(pair) > 0 && meaning(pair),
      typeMismatch: !sameHeader && 1 - kind,
      distribution: unsaid * distribution,
      closeDistribution: unsaid * distribution ** 4,
      marginInDistribution: unsaid * Math.max(-0.3, Math.min(0.3, byDistribution(pair))) * 3,
      bothHeadings: arePages && a.field === 0 && b.field === 0 && open,
      coverageGap: Math.abs(a.coverage - b.coverage),
      varietyGap: Math.abs(a.variety - b.variety),
    };
    return { a, b, features };
  });
}

/** Whether one concept may stand for the other, as a date does for a release date. */
function areAkin(a: string, b: string): boolean {
  const hints = (name: string): string[] => allConcepts().get(name)?.hints ?? [];
  return a === b || hints(a).includes(b) || hints(b).includes(a);
}

const wordingFor = memoised(wordingOf);

function meaning({ label, concept, kind }: Measured): number {
  return ((label + Math.max(label, concept)) / 2) * kind;
}

function measure(a: Profile, b: Profile, rows: RowPair[]): Measured | undefined {
  if (a.filled.length === 0 || b.filled.length === 0) return undefined;
  const agreed = agreement(a, b, rows);
  const values = certain(agreed);
  const open = agreed.evidence >= AMPLE_EVIDENCE ? 0 : Math.exp(-agreed.evidence / 4);
  const [label, concept] = [wordingSimilarity(wordingFor(a), wordingFor(b)), sharedConcept(a, b)];
  const promising = agreed.score >= WORTH_SCORING.values || Math.max(label, concept) >= WORTH_SCORING.meaning;
  if (!promising && open === 0) return undefined;
  const { kind, distribution } = resemblance(a, b);
  if (!promising && distribution * open < WORTH_SCORING.distribution) return undefined;
  return { a, b, values, open, label, concept, kind, distribution };
}

/** Categories, prices, prose and links agree only in part even where they match. */
function areLoose(a: Profile, b: Profile): boolean {
  const same = a.typed.type === b.typed.type ? a.typed.type : undefined;
  return (
    same === "money" ||
    same === "url" ||
    (same === "text" && Math.min(a.size, b.size) > PROSE_LENGTH) ||
    areCategories(a, b)
  );
}

/** The concepts that a field's labels speak of, each with how far it is to be believed. */
const conceptsFor = memoised((field): Map<Concept, number> => {
  const believed = new Map<Concept, number>();
  for (const { text, trust } of wordingFor(field)) {
    const { concepts = [], share = 0 } = conceptsIn(text) ?? {};
    for (const concept of concepts) believed.set(concept, Math.max(believed.get(concept) ?? 0, trust * share));
  }
  return believed;
});

const conceptStrength = memoised((field): number => Math.max(0, ...conceptsFor(field).values()));

function sharedConcept(a: Profile, b: Profile): number {
  const others = conceptsFor(b);
  let best = 0;
  for (const [concept, belief] of conceptsFor(a)) best = Math.max(best, Math.min(belief, others.get(concept) ?? 0));
  return best;
}

/** For each pair, how far it is ahead of the best that either of its fields does with a third. */
function margins(pairs: Measured[], merit: (pair: Measured) => number): (pair: Measured) => number {
  const top = new Map<Profile, [first: number, second: number]>();
  for (const pair of pairs) {
    for (const field of [pair.a, pair.b]) {
      const [first, second] = top.get(field) ?? [0, 0];
      top.set(field, [Math.max(first, merit(pair)), Math.max(second, Math.min(first, merit(pair)))]);
    }
  }
  const rival = (field: Profile, own: number): number => {
    const [first, second] = top.get(field) ?? [0, 0];
    return first === own ? second : first;
  };
  return (pair) => merit(pair) - Math.max(rival(pair.a, merit(pair)), rival(pair.b, merit(pair)));
}
