// Which of the claims that give the true value is shown. It depends on this attribute alone, never on the sites'
// accuracies, so that correcting one column does not respell another.
import { maxBy, tally } from "../../core/collections.ts";
import { type Claim, type ClaimedValue, isUnanimous } from "./model.ts";

/** Settles ties, from 0 to 1. It is the order of the sites, as whatever depends on the data would flip with it. */
export function precedence({ site }: Claim): number {
  return 1 / (site + 2);
}

function preceding(first: Claim, second: Claim): Claim {
  return second.site < first.site ? second : first;
}

/** The fullest spelling, then the commonest, then one in mixed case and with accents, then by `precedence`. */
export function shownClaim({ stating }: ClaimedValue, fullness?: (text: string) => number): Claim {
  if (isUnanimous(stating)) return stating.reduce(preceding);
  const spellings = tally(stating.map(({ normal }) => normal.value));
  const care = (text: string): number =>
    Number(/\p{Ll}/u.test(text) && /\p{Lu}/u.test(text)) * 2 + Number(/[À-ž]/.test(text));
  const rankOf = (text: string, times: number): number =>
    4 * ((fullness?.(text) ?? 0) * stating.length + times) + care(text);
  const ranks = new Map([...spellings].map(([text, times]) => [text, rankOf(text, times)]));
  return maxBy(stating, (claim) => (ranks.get(claim.normal.value) ?? 0) + precedence(claim)) ?? stating[0];
}
