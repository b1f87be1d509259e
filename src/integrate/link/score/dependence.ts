// Attributes that say the same, as an age and a date of birth do, must not count twice.
import { count, maxBy, spread } from "../../../core/collections.ts";
import type { Comparison } from "../compare/comparisons.ts";
import type { Dependency } from "../model.ts";
import { pairKey, type Records, significant } from "../records.ts";
import { DEPENDENCE_ROWS, DEPENDENCE_SAMPLE, DEPENDENT_SHARE } from "../tuning.ts";

/**
 * For each comparison, the rarer one whose agreement best implies its own among non-matches. `things` has one record
 * for each thing of each site, in order, so two of one site are a non-match.
 */
export function findDependencies(comparisons: Comparison[], records: Records, things: Int32Array): Dependency[] {
  const byRarity = [...comparisons.keys()]
    .filter((k) => !comparisons[k].derivedFrom)
    .sort((j, k) => comparisons[j].frequencies.repeats - comparisons[k].frequencies.repeats);
  const some = things.filter((record) => record - records.starts[records.siteOf[record]] < DEPENDENCE_ROWS);
  const agreeing = comparisons.map(({ at }) => pairsWithOneValue(at, comparisons[0].at, records, some));
  return byRarity.flatMap((comparison, rank) => {
    const { at, frequencies } = comparisons[comparison];
    const candidates = byRarity.slice(0, rank).map((on) => {
      const filled = agreeing[on].filter(([a, b]) => at[a] >= 0 && at[b] >= 0);
      return { comparison, on, share: significant(count(filled, ([a, b]) => at[a] === at[b]) / (filled.length + 2)) };
    });
    const best = maxBy(candidates, ({ share }) => share);
    return best && best.share > Math.max(DEPENDENT_SHARE, frequencies.repeats) ? best : [];
  });
}

/** Two things that many sites list are one pair, which their `leading` values show. */
function pairsWithOneValue(at: Int32Array, leading: Int32Array, { siteOf }: Records, things: Int32Array): number[][] {
  /** By value, and by record: the last record before it that has the value. */
  const last = new Int32Array(at.length).fill(-1);
  const before = new Int32Array(at.length);
  const pairs = new Map<number, number>();
  for (let i = 0; i < things.length; i++) {
    const record = things[i];
    if (at[record] < 0) continue;
    const other = last[at[record]];
    if (other >= 0 && siteOf[other] === siteOf[record]) pairs.set(pairKey(leading[other], leading[record]), record);
    before[record] = other;
    last[at[record]] = record;
  }
  return spread([...pairs.values()], DEPENDENCE_SAMPLE).map((record) => [before[record], record]);
}
