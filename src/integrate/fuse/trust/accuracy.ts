// What the current beliefs say about the sites.
import { range, sum } from "../../../core/collections.ts";
import { ASSUMED_ACCURACY, ASSUMED_CLAIMS, ASSUMED_OMISSION, ATTRIBUTE_DEVIATIONS } from "../tuning.ts";
import type { Posterior } from "./hypotheses.ts";

interface Faults {
  claims: number;
  faulty: number;
}

/** `posteriors` are by attribute, and so are the `accuracies`, each by site. A site that no other checks has none. */
export function estimateAccuracies(
  posteriors: Posterior[][],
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
export function estimateOmissions(posteriors: Posterior[], sites: number): number[] {
  const omissions = noFaults(sites);
  for (const { claims, hypotheses, beliefs } of posteriors) {
    for (let at = 0; at < hypotheses.length; at++) {
      const { truth, right, partial } = hypotheses[at];
      if (truth.size < 2) continue;
      for (const place of [...right, ...partial])
        omissions[claims[place].site].claims += claims[place].weight * beliefs[at];
      for (const place of partial) omissions[claims[place].site].faulty += claims[place].weight * beliefs[at];
    }
  }
  return pooled(omissions, ASSUMED_OMISSION);
}

function countErrors(posteriors: Posterior[], sites: number): Faults[] {
  const errors = noFaults(sites);
  for (const { claims, hypotheses, beliefs } of posteriors) {
    for (const { site, weight } of claims) {
      errors[site].claims += weight;
      errors[site].faulty += weight;
    }
    for (let at = 0; at < hypotheses.length; at++) {
      for (const place of hypotheses[at].right) errors[claims[place].site].faulty -= claims[place].weight * beliefs[at];
      for (const place of hypotheses[at].partial)
        errors[claims[place].site].faulty -= claims[place].weight * beliefs[at];
    }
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
