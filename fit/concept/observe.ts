import type { Weights } from "../../src/core/scorer.ts";
import { withWitnesses } from "../../src/integrate/columns/choose.ts";
import type { RowPair } from "../../src/integrate/match/alignment.ts";
import { type Offer, offersFor, rank } from "../../src/learn/choice/offers.ts";
import { loadWanted } from "../../src/learn/choice/wanted.ts";
import type { ColumnCandidate } from "../../src/wrapper/site.ts";
import { fitChoices } from "../choices.ts";
import type { LabelledObservation } from "../decision.ts";
import { PRIORS } from "./priors.ts";
import { type CaseTrial, f1, tallyOf } from "./trials.ts";

const NO_WEIGHTS: Weights = { bias: 0, features: {} };
/** A candidate with a lower F1 is wrong. */
const LEAST_RIGHT = 0.5;

export interface Contest {
  trial: CaseTrial;
  /** By site and column. */
  offers: Offer[][][];
  /** The same: each candidate's F1. */
  scores: Map<ColumnCandidate, number>[][];
}

export async function contestOf(trial: CaseTrial): Promise<Contest> {
  const wanted = await loadWanted(trial);
  const offers = trial.sites.map(({ candidates }) => wanted.map((one) => offersFor(one, candidates, NO_WEIGHTS)));
  const scores = trial.sites.map(({ answers }, site) =>
    wanted.map((field, column) => {
      const isPublished = answers.some(({ values }) => values[field.name]?.length);
      const score = (candidate: ColumnCandidate): number =>
        isPublished ? f1(tallyOf(candidate, field, answers, trial.least)) : 0;
      return new Map(offers[site][column].map(({ candidate }) => [candidate, score(candidate)]));
    }),
  );
  return { trial, offers, scores };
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
  return [...alone, ...contests.flatMap((contest) => observationsOf(contest, heard(contest, first), "heard"))];
}

function observationsOf({ trial, scores }: Contest, offers: Offer[][][], round: string): LabelledObservation[] {
  const { domain, sites, fields } = trial;
  return offers.flatMap((own, site) =>
    own.flatMap((all, column) => {
      const { answers } = sites[site];
      const { name } = fields[column];
      const best = Math.max(0, ...scores[site][column].values());
      const judged = answers.filter(({ values }) => values[name]);
      // Where no candidate has a value that the site publishes, the choice was not at fault.
      if (judged.length === 0 || (best < LEAST_RIGHT && judged.some(({ values }) => values[name]?.length))) return [];
      const weight = domain === "generated" || answers.length < 5 ? 0.25 : 0.5;
      const choice = [trial.name, site, name, round].join(" ");
      return all.map(({ candidate, features }) => {
        const score = scores[site][column].get(candidate) ?? 0;
        return { domain, choice, weight, features, label: score >= LEAST_RIGHT, credit: (score / (best || 1)) ** 8 };
      });
    }),
  );
}
