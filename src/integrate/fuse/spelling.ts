// Which of the claims that give the true value is shown. It depends on this attribute alone, never on the sites'
// accuracies, so that correcting one column does not respell another.
import { maxBy, tally } from "../../core/collections.ts";
import { type Claim, type ClaimedValue, isUnanimous } from "./model.ts";

/** By site, from 0 to 1: the site that gives the attribute most often sets the column's style. */
export function sitePrecedence(claimed: Claim[][], sites: number): number[] {
  const precedence = new Array<number>(sites).fill(0);
  for (const claims of claimed) for (const { site, weight } of claims) precedence[site] += weight;
  return precedence.map((times) => times / (claimed.length + 1));
}

/** The fullest spelling, then the commonest, then one in mixed case and with accents, then by `precedence`. */
export function shownClaim(
  { stating }: ClaimedValue,
  precedence: (claim: Claim) => number,
  fullness: (text: string) => number = () => 0,
): Claim {
  if (isUnanimous(stating)) return maxBy(stating, precedence) ?? stating[0];
  const spellings = tally(stating.map(({ normal }) => normal.value));
  const care = (text: string): number =>
    Number(/\p{Ll}/u.test(text) && /\p{Lu}/u.test(text)) * 2 + Number(/[À-ž]/.test(text));
  const rankOf = (text: string, times: number): number => 4 * (fullness(text) * stating.length + times) + care(text);
  const ranks = new Map([...spellings].map(([text, times]) => [text, rankOf(text, times)]));
  return maxBy(stating, (claim) => (ranks.get(claim.normal.value) ?? 0) + precedence(claim)) ?? stating[0];
}
