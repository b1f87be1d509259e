// What the current beliefs say about the sites.
import { range, sum } from "../../../core/collections.ts";
import { ASSUMED_ACCURACY, ASSUMED_CLAIMS, ASSUMED_OMISSION, ATTRIBUTE_DEVIATIONS } from "../tuning.ts";
import { type Posteriors, soundness } from "./hypotheses.ts";

interface Faults {
  claims: number;
  faulty: number;
}

/** `posteriors` are by attribute, and so are the `accuracies`, each by site. A site that no other checks has none. */
export function estimateAccuracies(
  posteriors: Posteriors[],
  sites: number,
  perAttribute: boolean,
): { ofSite: (number | undefined)[]; accuracies: number[][] } {
  const table = posteriors.map((own) => countErrors(own, sites));
  const bySite = range(sites).map((site) => total(table.map((row) => row[site])));
  const errorRates = pooled(bySite, 1 - ASSUMED_ACCURACY);
  const accuracies = table.map((row) => {
    // Some attributes are harder for everyone.
    const expected = sum(row.map(({ claims }, site) => claims * errorRates[site]));
    const hardness = (total(row).faulty + 1) / (expected + 1);
    const rates = errorRates.map((rate) => Math.min(0.9, rate * hardness));
    return rates.map((rate, site) => 1 - (perAttribute ? ownRate(row[site], rate) : rate));
  });
  return { ofSite: errorRates.map((rate, site) => (bySite[site].claims > 0 ? 1 - rate : undefined)), accuracies };
}

/** By site: how often it gives only a part of a true list. */
export function estimateOmissions(posteriors: Posteriors, sites: number): number[] {
  const { sites: siteOf, weights, sizes, beliefs, firstBacker, firstPartial, backers } = posteriors;
  const omissions = noFaults(sites);
  for (let at = 0; at < beliefs.length; at++) {
    if (sizes[at] < 2) continue;
    for (let i = firstBacker[at]; i < firstBacker[at + 1]; i++) {
      const own = omissions[siteOf[backers[i]]];
      own.claims += weights[backers[i]] * beliefs[at];
      if (i >= firstPartial[at]) own.faulty += weights[backers[i]] * beliefs[at];
    }
  }
  return pooled(omissions, ASSUMED_OMISSION);
}

function countErrors(posteriors: Posteriors, sites: number): Faults[] {
  const { sites: siteOf, weights } = posteriors;
  const sound = soundness(posteriors);
  const errors = noFaults(sites);
  for (let claim = 0; claim < sound.length; claim++) {
    const own = errors[siteOf[claim]];
    own.claims += weights[claim];
    own.faulty += weights[claim] * (1 - sound[claim]);
  }
  return errors;
}

function noFaults(sites: number): Faults[] {
  return Array.from({ length: sites }, () => ({ claims: 0, faulty: 0 }));
}

function total(all: Faults[]): Faults {
  return { claims: sum(all.map(({ claims }) => claims)), faulty: sum(all.map(({ faulty }) => faulty)) };
}

/** A site of which little is known is taken to be like the others. */
function pooled(bySite: Faults[], assumed: number): number[] {
  const overall = shrunk(total(bySite), assumed);
  return bySite.map((own) => shrunk(own, overall));
}

function shrunk({ claims, faulty }: Faults, assumed: number): number {
  return (faulty + ASSUMED_CLAIMS * assumed) / (claims + ASSUMED_CLAIMS);
}

/** The expected rate, moved only by as much of the difference as chance cannot explain. */
function ownRate(errors: Faults, expected: number): number {
  const difference = shrunk(errors, expected) - expected;
  const noise = ATTRIBUTE_DEVIATIONS * Math.sqrt((expected * (1 - expected)) / (errors.claims + 1));
  return Math.abs(difference) > noise ? expected + difference * (1 - (noise / difference) ** 2) : expected;
}
