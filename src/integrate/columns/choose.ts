// Which of a site's candidates fills each wanted column.
import { count, maxBy, range, sum } from "../../core/collections.ts";
import { logOdds, type Weights } from "../../core/scorer.ts";
import { type Gist, gistsOf, overlapOf, SAME_SHARE, saySame } from "../../learn/choice/agreement.ts";
import { CONCEPT_WEIGHTS, compete, type Offer, rank, valueGroupsOf } from "../../learn/choice/offers.ts";
import type { ColumnCandidate, Site } from "../../wrapper/site.ts";
import type { Alignment } from "../match/alignment.ts";
import { type Witness, witnessFeatures } from "./witnesses.ts";

/** Below this probability a column stays empty. */
const LIKELY = 0.3;
/** A site's choice bears witness from this probability on, and only the surest few are heard. */
const WITNESSES = { least: 0.4, most: 6 };
/** How far below the chosen rule's log-odds another may be, and still fill its gaps. */
const FALLBACK_MARGIN = 4;
const MOST_FALLBACKS = 3;

export interface ColumnChoice {
  /** Absent where nothing is likely. */
  chosen?: Offer;
  /** That the chosen values, or else the likeliest, are the column. */
  probability: number;
  /** The offers of values that no other column took, the likeliest first. */
  offers: Offer[];
}

/** A site's fields that have a setting, in order, and then its spares. */
export function candidatesOf({ fields, spares = [] }: Site): ColumnCandidate[] {
  return [...fields.filter((field): field is typeof field & ColumnCandidate => field.setting !== undefined), ...spares];
}

/** `offers` are by site and then by column. Each is judged again, with the other sites' choices as witnesses. */
export function withWitnesses(offers: Offer[][][], rows: Alignment["rows"], weights = CONCEPT_WEIGHTS): Offer[][][] {
  const choices = offers.map((own) => chooseColumns(own));
  const surest = range(offers[0]?.length ?? 0).map((column) =>
    choices
      .flatMap((own, site) => {
        const { chosen, probability } = own[column];
        return chosen && probability >= WITNESSES.least ? { candidate: chosen.candidate, probability, site } : [];
      })
      .sort((a, b) => b.probability - a.probability)
      .slice(0, WITNESSES.most),
  );
  return offers.map((own, site) =>
    own.map((ranked, column) => {
      const others = ranked.length > 0 ? surest[column].filter((other) => other.site !== site) : [];
      const witnesses = others.map((other): Witness => ({ ...other, rows: rows(site, other.site) }));
      const heard = ranked.map(({ candidate, features }) => ({
        candidate,
        features: { ...features, ...witnessFeatures(candidate, witnesses, Boolean(features.unnamed)) },
      }));
      return rank(heard, weights);
    }),
  );
}

/** For one site, by column. The column with the best offer is served first, and a value fills one column only. */
export function chooseColumns(offers: Offer[][], least = LIKELY): ColumnChoice[] {
  const choices = offers.map((own) => choiceAmong(own, least));
  const waiting = new Set(range(offers.length));
  while (waiting.size > 0) {
    const open = [...waiting].filter((at) => choices[at].chosen);
    // A page's only price is what the buyer pays, even where it is called the regular price.
    const column =
      open.find((at) => choices[at].chosen?.features.isPrice) ?? maxBy(open, (at) => choices[at].chosen?.score ?? 0);
    const taken = column === undefined ? undefined : choices[column].chosen?.candidate;
    if (column === undefined || !taken) break;
    waiting.delete(column);
    for (const other of waiting) {
      const free = choices[other].offers.filter((offer) => !repeats(offer, taken));
      if (free.length < choices[other].offers.length) choices[other] = choiceAmong(compete(free), least);
    }
  }
  return choices;
}

function choiceAmong(offers: Offer[], least: number): ColumnChoice {
  const [{ offers: [first] = [], probability = 0 } = {}] = valueGroupsOf(offers);
  const lacking = 1 - sum(offers.map((offer) => offer.probability));
  // Close rivals share the probability, and the best of them is still better than nothing.
  const isContested = least <= LIKELY && probability > lacking;
  return { chosen: probability >= least || isContested ? first : undefined, probability, offers };
}

/** A width may equal a height, if the page labels each as such. */
function repeats({ candidate, features }: Offer, other: ColumnCandidate): boolean {
  const labelsOf = ({ setting }: ColumnCandidate): string[] =>
    setting.labels.flatMap(({ text, channel }) => (channel === "shown" || channel === "declared" ? text : []));
  const isApart = features.ownWord && features.exactLabel && !labelsOf(other).includes(labelsOf(candidate)[0]);
  return candidate === other || (!isApart && saySame(candidate, other));
}

/**
 * The candidates whose rules, in order, make the column's rule. What the reader sees comes before its twin in a
 * script, and rules that agree with it fill its gaps: a site may have two templates.
 */
export function alternativesOf(chosen: Offer, offers: Offer[], weights: Weights = CONCEPT_WEIGHTS): ColumnCandidate[] {
  const alike = offers.filter(
    (offer) => offer.candidate !== chosen.candidate && offer.candidate.list === chosen.candidate.list,
  );
  const gists = gistsOf(chosen.candidate);
  const filled = (all: Gist[]): number => count(all, (gist) => gist !== undefined);
  const shown = alike.find(({ candidate, score }) => {
    if (chosen.candidate.setting.source === "text" || candidate.setting.source !== "text") return false;
    const { both, same } = overlapOf(gists, gistsOf(candidate));
    const isTwin = same === 1 && both > filled(gists) / 2 && both === count(candidate.values, Boolean);
    return isTwin && score > chosen.score - FALLBACK_MARGIN;
  });
  const alternatives = shown ? [shown.candidate, chosen.candidate] : [chosen.candidate];
  let column = combine(alternatives);
  for (const { candidate, features } of alike) {
    // A rule that counts positions finds the next value where this one is missing.
    const isAnchored = Number(features.named) >= 0.9 && !features.labelSlips && !features.rivalLabel;
    if (!(isAnchored || features.subjectHeadingToo || features.subjectInTitle) || alternatives.length > MOST_FALLBACKS)
      continue;
    const [known, own] = [gistsOf(column), gistsOf(candidate)];
    const gaps = count(own.entries(), ([row, gist]) => gist && column.values[row] === "");
    const { both, same } = overlapOf(known, own);
    const score = logOdds(weights, { ...features, coverage: Math.sqrt((filled(known) + gaps) / known.length) });
    if (gaps === 0 || score < Math.max(1, chosen.score - FALLBACK_MARGIN) || (both > 0 && same < SAME_SHARE)) continue;
    alternatives.push(candidate);
    column = combine(alternatives);
  }
  return alternatives;
}

/** The column that a rule with these alternatives gives. */
export function combine(alternatives: ColumnCandidate[]): ColumnCandidate {
  const [first] = alternatives;
  if (alternatives.length === 1) return first;
  const values = first.values.map((_, row) => alternatives.find((one) => one.values[row] !== "")?.values[row] ?? "");
  return { ...first, values, rule: alternatives.flatMap(({ rule = [] }) => rule) };
}
