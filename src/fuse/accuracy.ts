// What the current beliefs say about the sites and the attributes.
import { sum } from "../collections.ts";
import { type Case, credits } from "./stories.ts";
import { ASSUMED_ACCURACY, ASSUMED_CLAIMS, ATTRIBUTE_DEVIATIONS } from "./tuning.ts";

export interface Accuracies {
  /** By site; undefined for one that no other checks. */
  ofSite: (number | undefined)[];
  /** By attribute, then by site. */
  onAttribute: number[][];
}

interface Errors {
  claims: number;
  wrong: number;
}

/** `cases` are by attribute. */
export function estimateAccuracies(cases: Case[][], sites: number, perAttribute: boolean): Accuracies {
  const table = cases.map((own) => countErrors(own, sites));
  const bySite = Array.from({ length: sites }, (_, site) => total(table.map((row) => row[site])));
  const overall = shrunk(total(bySite), 1 - ASSUMED_ACCURACY);
  const errorRates = bySite.map((errors) => shrunk(errors, overall));
  const onAttribute = table.map((row) => {
    // Some attributes are harder for everyone.
    const expected = sum(row.map(({ claims }, site) => claims * errorRates[site]));
    const hardness = (total(row).wrong + 1) / (expected + 1);
    const rates = errorRates.map((rate) => Math.min(0.9, rate * hardness));
    return rates.map((rate, site) => 1 - (perAttribute ? ownRate(row[site], rate) : rate));
  });
  return { ofSite: bySite.map(({ claims }, site) => (claims > 0 ? 1 - errorRates[site] : undefined)), onAttribute };
}

function countErrors(cases: Case[], sites: number): Errors[] {
  const errors = Array.from({ length: sites }, () => ({ claims: 0, wrong: 0 }));
  for (const one of cases) {
    const credit = credits(one);
    one.claims.forEach(({ site, weight }, place) => {
      errors[site].claims += weight;
      errors[site].wrong += weight * Math.max(0, 1 - credit[place]);
    });
  }
  return errors;
}

function total(all: Errors[]): Errors {
  return { claims: sum(all.map(({ claims }) => claims)), wrong: sum(all.map(({ wrong }) => wrong)) };
}

function shrunk({ claims, wrong }: Errors, assumed: number): number {
  return (wrong + ASSUMED_CLAIMS * assumed) / (claims + ASSUMED_CLAIMS);
}

/** The expected rate, moved only by as much of the difference as chance cannot explain. */
function ownRate(errors: Errors, expected: number): number {
  const difference = shrunk(errors, expected) - expected;
  const noise = ATTRIBUTE_DEVIATIONS * Math.sqrt((expected * (1 - expected)) / (errors.claims + 1));
  return Math.abs(difference) > noise ? expected + difference * (1 - (noise / difference) ** 2) : expected;
}
