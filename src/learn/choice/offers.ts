// Each candidate's probability of being a wanted column.
import { type Features, logOdds, shares, type Weights } from "../../core/scorer.ts";
import fitted from "../../core/weights/concept.json" with { type: "json" };
import type { ColumnCandidate } from "../../wrapper/site.ts";
import { saySame } from "./agreement.ts";
import { featuresOf, isPlausible } from "./features.ts";
import type { Wanted } from "./wanted.ts";

export const CONCEPT_WEIGHTS: Weights = fitted;

/** A user asks for what the pages have. Any other concept is some ten times less likely to be there. */
const UNASKED = Math.log(10);

/** For a run without a schema. A concept that the page names outright, or whose values it has, is as good as asked for. */
export const UNASKED_WEIGHTS: Weights = {
  bias: fitted.bias - UNASKED,
  features: {
    ...fitted.features,
    exactLabel: fitted.features.exactLabel + UNASKED,
    examples: fitted.features.examples + UNASKED,
  },
};

export interface Offer {
  candidate: ColumnCandidate;
  features: Features;
  /** The log-odds that it is the column, against the site having no such column. */
  score: number;
  /** That it is the column, and none of the others. */
  probability: number;
}

/** The candidates that could be the column, the likeliest first. */
export function offersFor(wanted: Wanted, candidates: readonly ColumnCandidate[], weights = CONCEPT_WEIGHTS): Offer[] {
  const possible = candidates
    .filter((candidate) => isPlausible(candidate, wanted))
    .map((candidate) => ({ candidate, features: featuresOf(candidate, wanted) }));
  // A hint is good evidence where the site has no better word.
  const best = possible.reduce((most, { features }) => Math.max(most, features.named), 0);
  for (const { features } of possible) features.betterNamed = best - features.named;
  return rank(possible, weights);
}

export function rank(offers: Pick<Offer, "candidate" | "features">[], weights = CONCEPT_WEIGHTS): Offer[] {
  return compete(offers.map(({ candidate, features }) => ({ candidate, features, score: logOdds(weights, features) })));
}

/** With their probabilities, if these are all the offers that there are. */
export function compete(offers: Omit<Offer, "probability">[]): Offer[] {
  const chances = shares(offers.map(({ score }) => score));
  return offers.map((offer, at) => ({ ...offer, probability: chances[at] })).sort((a, b) => b.score - a.score);
}

/** Offers that say the same, in one place or in several. */
export interface ValueGroup {
  /** The likeliest first. */
  offers: Offer[];
  /** Of all of them together. */
  probability: number;
}

/** Offers below this probability change no decision. */
const NEGLIGIBLE = 0.002;

/** The different things that ranked offers say, the likeliest first. */
export function valueGroupsOf(offers: Offer[]): ValueGroup[] {
  const groups: ValueGroup[] = [];
  for (const offer of offers.filter(({ probability }) => probability >= NEGLIGIBLE)) {
    const group = groups.find(({ offers: [first] }) => saySame(first.candidate, offer.candidate));
    if (!group) groups.push({ offers: [offer], probability: offer.probability });
    else {
      group.offers.push(offer);
      group.probability += offer.probability;
    }
  }
  return groups.sort((a, b) => b.probability - a.probability);
}
