// What the current beliefs say about the sites and the attributes.
import { range, sum } from "../../core/collections.ts";
import type { Case } from "./stories.ts";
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
  const bySite = range(sites).map((site) => total(table.map((row) => row[site])));
  const overall = shrunk(total(bySite), 1 - ASSUMED_ACCURACY);
  const errorRates = bySite.map((errors) => shrunk(errors, overall));
  const onAttribute = table.map((row) => {
    if (!perAttribute) return errorRates.map((rate) => 1 - rate);
    // Some attributes are harder for everyone.
    const expected = sum(row.map(({ claims }, site) => claims * errorRates[site]));
    const hardness = (total(row).wrong + 1) / (expected + 1);
    return errorRates.map((rate, site) => 1 - ownRate(row[site], Math.min(0.9, rate * hardness)));
  });
  return { ofSite: errorRates.map((rate, site) => (bySite[site].claims > 0 ? 1 - rate : undefined)), onAttribute };
}

function countErrors(cases: Case[], sites: number): Errors[] {
  const errors = Array.from({ length: sites }, () => ({ claims: 0, wrong: 0 }));
  for (const { claims, stories, beliefs } of cases) {
    for (const { site, weight } of claims) {
      errors[site].claims += weight;
      errors[site].wrong += weight;
    }
    for (let story = 0; story < stories.length; story++) {
      for (const place of stories[story].right)
        errors[claims[place].site].wrong -= claims[place].weight * beliefs[story];
    }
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
