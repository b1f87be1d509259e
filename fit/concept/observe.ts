import type { Weights } from "../../src/core/scorer.ts";
import { fold } from "../../src/core/text.ts";
import { withWitnesses } from "../../src/integrate/columns/choose.ts";
import type { RowPair } from "../../src/integrate/match/alignment.ts";
import { type Offer, offersFor, rank } from "../../src/learn/choice/offers.ts";
import { loadWanted, type Wanted } from "../../src/learn/choice/wanted.ts";
import { strengthOf } from "../../src/learn/choice/wording.ts";
import type { ColumnCandidate } from "../../src/wrapper/site.ts";
import { fitChoices } from "../choices.ts";
import type { LabelledObservation } from "../decision.ts";
import { PRIORS } from "./priors.ts";
import { type CaseTrial, f1, tallyOf } from "./trials.ts";

const NO_WEIGHTS: Weights = { bias: 0, features: {} };
/** A candidate with a lower F1 is wrong. */
const LEAST_RIGHT = 0.5;
const FEW_PAGES = 5;

/** How much each round of observations counts. A column's label is an unknown word about one time in eight. */
const ROUNDS = { alone: 0.5, heard: 0.5, unworded: 0.15 };
/** A witness's further offers change nothing. */
const WITNESS_OFFERS = 8;

export interface Contest {
  trial: CaseTrial;
  /** By site and column. */
  offers: Offer[][][];
  /** The same, if the labels that name the column were words that we do not know. */
  unworded: Offer[][][];
  /** The same: each candidate's F1. */
  scores: Map<ColumnCandidate, number>[][];
}

export async function contestOf(trial: CaseTrial): Promise<Contest> {
  const wanted = await loadWanted(trial);
  const [offers, unworded] = [wanted, wanted.map(withoutWords)].map((columns) =>
    trial.sites.map(({ candidates }) => columns.map((one) => offersFor(one, candidates, NO_WEIGHTS))),
  );
  const scores = trial.sites.map(({ answers }, site) =>
    wanted.map((field, column) => {
      const isPublished = answers.some(({ values }) => values[field.name]?.length);
      const score = (candidate: ColumnCandidate): number =>
        isPublished ? f1(tallyOf(candidate, field, answers, trial.least)) : 0;
      const candidates = new Set([...offers[site][column], ...unworded[site][column]].map((one) => one.candidate));
      return new Map([...candidates].map((candidate) => [candidate, score(candidate)]));
    }),
  );
  return { trial, offers, unworded, scores };
}

/** The column as it would be if the vocabulary lacked it, and the pages called it something else. */
export function withoutWords(wanted: Wanted): Wanted {
  const { wording, examples = [], subject } = wanted;
  if (subject > 0) return wanted;
  return {
    ...wanted,
    concept: undefined,
    shape: undefined,
    known: new Map(examples.map((example) => [fold(example), example])),
    wording: (label) => wording(strengthOf(wording(label)) > 0 || wording(label).qualifies ? "" : label),
  };
}

/** Each site in turn has the unknown words, and the others bear witness. */
export function heardUnworded(contest: Contest, weights: Weights): Offer[][][] {
  const witnesses = contest.offers.map((own) => own.map((all) => rank(all, weights).slice(0, WITNESS_OFFERS)));
  return contest.unworded.map((own, site) =>
    heard({ ...contest, offers: witnesses.with(site, own) }, weights)[site].map((all) =>
      // A word that a witness knows would be known here too.
      rank(
        all.map(({ candidate, features: { witnessLabel, ...features } }) => ({ candidate, features })),
        weights,
      ),
    ),
  );
}

/** The offers as they stand once the other sites have been heard. */
export function heard({ trial, offers }: Contest, weights: Weights): Offer[][][] {
  const rows = (a: number, b: number): RowPair[] =>
    trial.sites[a].answers.flatMap(({ entity }, row): RowPair[] => {
      const other = entity ? trial.sites[b].answers.findIndex((answer) => answer.entity === entity) : -1;
      return other < 0 ? [] : [[row, other]];
    });
  return withWitnesses(
    offers.map((own) => own.map((all) => rank(all, weights))),
    rows,
    weights,
  );
}

/** Each choice is observed alone, as a single site has it, and with the witnesses that a first fit gives. */
export function observe(contests: Contest[]): LabelledObservation[] {
  const alone = contests.flatMap((contest) => observationsOf(contest, contest.offers, "alone"));
  const first = fitChoices(alone, PRIORS);
  const sharing = contests.filter(({ trial }) => trial.sites.length > 1 && trial.sites[0].answers.length >= FEW_PAGES);
  return [
    ...alone,
    ...contests.flatMap((contest) => observationsOf(contest, heard(contest, first), "heard")),
    ...sharing.flatMap((contest) => observationsOf(contest, heardUnworded(contest, first), "unworded")),
  ];
}

function observationsOf(
  { trial, scores }: Contest,
  offers: Offer[][][],
  round: keyof typeof ROUNDS,
): LabelledObservation[] {
  const { domain, sites, fields } = trial;
  return offers.flatMap((own, site) =>
    own.flatMap((all, column) => {
      const { answers } = sites[site];
      const { name } = fields[column];
      const best = Math.max(0, ...scores[site][column].values());
      const judged = answers.filter(({ values }) => values[name]);
      // Where no candidate has a value that the site publishes, the choice was not at fault.
      if (judged.length === 0 || (best < LEAST_RIGHT && judged.some(({ values }) => values[name]?.length))) return [];
      const weight = ROUNDS[round] / (domain === "generated" || answers.length < FEW_PAGES ? 2 : 1);
      const choice = [trial.name, site, name, round].join(" ");
      return all.map(({ candidate, features }) => {
        const score = scores[site][column].get(candidate) ?? 0;
        return { domain, choice, weight, features, label: score >= LEAST_RIGHT, credit: (score / (best || 1)) ** 8 };
      });
    }),
  );
}
