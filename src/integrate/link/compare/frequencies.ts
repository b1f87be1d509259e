// Term frequencies: agreeing on a rare value says more than agreeing on a common one.
import { median, range, spread, sum } from "../../../core/collections.ts";
import type { TermFrequencies } from "../model.ts";
import { type Records, significant } from "../records.ts";
import { ASSUMED_RELATIVES, DISTINCT_SHARE, STORED_TERMS } from "../tuning.ts";

/** A column's distinct values. */
export interface IndexedValues {
  texts: string[];
  /** By value: what its spellings have in common. */
  keys: string[];
  /** By record: the place of its value, or -1. */
  at: Int32Array;
}

interface TermCounts {
  /** By value: the probability that some other thing has it too. */
  chance: number[];
  frequencies: TermFrequencies;
  distinct: boolean;
  /** The information in the values that several sites have. */
  promise: number;
}

/**
 * Counted within sites, where a repeated value is another thing's. Across sites it is mostly the same thing's.
 * What is `known` from an earlier run outranks what these records, which may be few, suggest.
 */
export function countTerms(
  { texts, keys, at }: IndexedValues,
  { starts }: Records,
  known?: TermFrequencies,
): TermCounts {
  const [repeats, pairs, sites, holders] = range(4).map(() => new Float64Array(texts.length));
  let [filled, different] = [0, 0];
  for (let site = 0; site + 1 < starts.length; site++) {
    const own = at.subarray(starts[site], starts[site + 1]);
    let size = 0;
    for (const value of own) {
      if (value < 0) continue;
      holders[value]++;
      size++;
    }
    for (const value of own) {
      if (value < 0 || holders[value] === 0) continue;
      repeats[value] += holders[value] * (holders[value] - 1);
      pairs[value] += holders[value] * (size - 1);
      sites[value]++;
      different++;
      holders[value] = 0;
    }
    filled += size;
  }
  // A few rows show no repeats, so their length has to say how rare values are: three kinds for each character.
  const kinds = 3 ** Math.min(8, median(spread(texts, 50).map((text) => text.length)));
  const usual = known?.usual ?? significant((sum(repeats) + 1) / (sum(pairs) + kinds));
  const counted = texts.map((_, value) => Math.max(1e-9, (repeats[value] + 0.5) / (pairs[value] + 0.5 / usual)));
  const frequencies = known ?? {
    repeats: significant((sum(repeats) + ASSUMED_RELATIVES) / (sum(pairs) + 1)),
    usual,
    ...commonest(keys, counted, repeats, usual),
  };
  const common = new Map(frequencies.common);
  const chance = keys.map((key, value) => common.get(key) ?? Math.min(counted[value], frequencies.ceiling));
  const information = (value: number): number => Math.min(-Math.log(chance[value]), Math.log(at.length));
  const promise = sum(texts.map((_, value) => (sites[value] - 0.9) * information(value)));
  return { chance, frequencies, distinct: different >= DISTINCT_SHARE * filled, promise };
}

function commonest(
  keys: string[],
  chance: number[],
  repeats: Float64Array,
  usual: number,
): Pick<TermFrequencies, "common" | "ceiling"> {
  const repeated = range(keys.length).filter((value) => repeats[value] > 0);
  const listed = new Set(repeated.sort((a, b) => chance[b] - chance[a]).slice(0, STORED_TERMS));
  const ceiling = chance.reduce((most, own, value) => (listed.has(value) ? most : Math.max(most, own)), 0);
  return {
    common: [...listed].map((value) => [keys[value], significant(chance[value])]),
    ceiling: significant(ceiling || usual),
  };
}
