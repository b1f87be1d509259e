/** A share, and how many independent records it was measured on. */
export interface Measured {
  share: number;
  sample: number;
}

/**
 * The chance of a share as low as `now` if both samples came from one population: Fisher's exact test.
 * It allows for the doubt in the earlier share as well, which matters when that came from ten pages.
 */
export function chanceOfDrop(earlier: Measured, now: Measured): number {
  const [m, n] = [earlier.sample, now.sample].map(Math.round);
  const seen = Math.round(now.share * n);
  const hits = Math.round(earlier.share * m) + seen;
  let chance = 0;
  for (let k = Math.max(0, hits - m); k <= seen; k++) {
    chance += Math.exp(logChoose(n, k) + logChoose(m, hits - k) - logChoose(m + n, hits));
  }
  return chance;
}

function logChoose(n: number, k: number): number {
  let total = 0;
  for (let i = 1; i <= Math.min(k, n - k); i++) total += Math.log((n - i + 1) / i);
  return total;
}
