import { maxBy, spread, sum, tally } from "../../core/collections.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Cell, Entity, Fusion } from "../model.ts";
import { askQuestions, spokesman } from "./claims.ts";
import type { Candidate, Claim, Question } from "./model.ts";
import { findPerSite, isShared, typicalOf } from "./per-site.ts";
import { type Case, caseOf } from "./stories.ts";
import { discoverTruth } from "./truth.ts";

export interface FuseOptions {
  /** By attribute: whether it rightly differs from site to site, where the user has said so. */
  perSite?: Map<number, boolean>;
}

/** Chooses each entity's value of each attribute, and estimates how accurate each site is. */
export function fuseValues(
  sites: Site[],
  attributes: Attribute[],
  entities: Entity[],
  options: FuseOptions = {},
): Fusion {
  const questions = askQuestions(sites, attributes, entities);
  const perSite = findPerSite(attributes, questions).map((found, a) => options.perSite?.get(a) ?? found);
  // A claim that no other site checks says nothing about its site.
  const cases = questions.map((own, a) => (perSite[a] ? [] : own.filter(isShared).map(caseOf)));
  const { ofSite, onAttribute } = discoverTruth(cases, questions.map(domainOf), sites.length);
  const cells = entities.map(() => new Array<Cell | undefined>(attributes.length).fill(undefined));
  attributes.forEach((attribute, a) => {
    const accuracy = ({ site }: Claim): number => onAttribute[a][site];
    for (const one of cases[a]) cells[one.entity][a] = likeliest(one, accuracy);
    for (const question of questions[a]) cells[question.entity][a] ??= uncontested(attribute, question, accuracy);
  });
  return { cells, accuracy: sites.map((_, site) => ofSite[site]), perSite };
}

/** How many wrong values there are to choose from: one for yes or no, and no end of them for names. */
function domainOf(questions: Question[]): number {
  const values = spread(questions, 500).map(({ claims }) => claims[0].normal.value);
  const counts = [...tally(values).values()];
  // Values seen once stand for others that were not seen.
  const unseen = counts.filter((count) => count === 1).length ** 2;
  return Math.max(1, counts.length - 1 + unseen + (values.length < 10 ? 10 : 0));
}

function likeliest(one: Case, accuracy: (claim: Claim) => number): Cell {
  const beliefs = new Map<Candidate, number>();
  one.stories.forEach(({ truth }, story) => void beliefs.set(truth, (beliefs.get(truth) ?? 0) + one.beliefs[story]));
  const [truth, confidence] = maxBy(beliefs, ([, belief]) => belief) ?? [one.candidates[0], 0];
  const changed = sum(
    one.beliefs.filter((_, story) => one.stories[story].truth === truth && one.stories[story].window),
  );
  return cellOf(one, truth, spokesman(truth, accuracy), confidence, changed > confidence / 2 ? "latest" : "accuracy");
}

/** Where the attribute is each site's own, or only one site speaks. Of a site that differs from itself, the latest counts. */
function uncontested(attribute: Attribute, question: Question, accuracy: (claim: Claim) => number): Cell {
  const { claims, candidates } = question;
  const latest = candidates.length > 1 && !isShared(question) ? maxBy(claims, ({ time }) => time) : undefined;
  const current = latest && candidates.find(({ supporting }) => supporting.includes(latest));
  const truth = current ?? (candidates.length > 1 ? typicalOf(attribute, question, accuracy) : candidates[0]);
  const source = spokesman(truth, accuracy);
  const backing = current || isShared(question) ? 1 : truth.supporting.length / claims.length;
  return cellOf(question, truth, source, accuracy(source) * backing, current ? "latest" : "typical");
}

function cellOf(
  { claims }: Question,
  { supporting, shown }: Candidate,
  source: Claim,
  confidence: number,
  choice: Cell["basis"],
): Cell {
  const [agree, disagree] = [supporting.length, claims.length - supporting.length];
  const basis: Cell["basis"] = claims.length === 1 ? "only" : disagree === 0 ? "unanimous" : choice;
  const { site, row, normal } = source;
  return Object.assign(
    { source: { site, row }, confidence, agree, disagree, basis },
    normal,
    shown && { value: shown },
  );
}
