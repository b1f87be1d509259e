// Term frequencies: agreeing on a rare value says more than agreeing on a common one.
import { median, spread } from "../../../core/collections.ts";
import { placesWhere, total } from "../../../core/columns.ts";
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
  chance: Float32Array;
  frequencies: TermFrequencies;
  distinct: boolean;
  /** The information in the values that several sites have. */
  promise: number;
}

/**
 * Counted within sites, where a repeated value is another thing's. Across sites it is mostly the same thing's.
 * What is `known` from an earlier run outranks what these records, which may be few, suggest.
 */
export function countTerms(values: IndexedValues, records: Records, known?: TermFrequencies): TermCounts {
  const { texts, keys, at } = values;
  const { repeats, pairs, sites, filled } = countWithinSites(values, records);
  // A few rows show no repeats, so their length has to say how rare values are: three kinds for each character.
  const kinds = 3 ** Math.min(8, median(spread(texts, 50).map((text) => text.length)));
  const usual = known?.usual ?? significant((total(repeats) + 1) / (total(pairs) + kinds));
  const counted = new Float64Array(texts.length);
  for (let value = 0; value < texts.length; value++)
    counted[value] = Math.max(1e-9, (repeats[value] + 0.5) / (pairs[value] + 0.5 / usual));
  const frequencies = known ?? {
    repeats: significant((total(repeats) + ASSUMED_RELATIVES) / (total(pairs) + 1)),
    usual,
    ...commonest(keys, counted, repeats, usual),
  };
  const common = new Map(frequencies.common);
  const chance = new Float32Array(texts.length);
  const mostInformation = Math.log(at.length);
  let promise = 0;
  for (let value = 0; value < texts.length; value++) {
    const own = common.get(keys[value]) ?? Math.min(counted[value], frequencies.ceiling);
    chance[value] = own;
    promise += (sites[value] - 0.9) * Math.min(-Math.log(own), mostInformation);
  }
  return { chance, frequencies, distinct: total(sites) >= DISTINCT_SHARE * filled, promise };
}

/** All but `filled` are by value. */
interface SiteCounts {
  /** The ordered pairs of a site's records in which both have it, and in which the first does. */
  repeats: Float64Array;
  pairs: Float64Array;
  sites: Float64Array;
  /** The records that have any value. */
  filled: number;
}

function countWithinSites({ texts: { length }, at }: IndexedValues, { starts }: Records): SiteCounts {
  const [repeats, pairs, sites] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)];
  const holders = new Int32Array(length);
  let filled = 0;
  for (let site = 0; site + 1 < starts.length; site++) {
    const own = at.subarray(starts[site], starts[site + 1]);
    let size = 0;
    for (let row = 0; row < own.length; row++) {
      if (own[row] < 0) continue;
      holders[own[row]]++;
      size++;
    }
    for (let row = 0; row < own.length; row++) {
      const value = own[row];
      if (value < 0 || holders[value] === 0) continue;
      repeats[value] += holders[value] * (holders[value] - 1);
      pairs[value] += holders[value] * (size - 1);
      sites[value]++;
      holders[value] = 0;
    }
    filled += size;
  }
  return { repeats, pairs, sites, filled };
}

function commonest(
  keys: string[],
  chance: Float64Array,
  repeats: Float64Array,
  usual: number,
): Pick<TermFrequencies, "common" | "ceiling"> {
  const repeated = [...placesWhere(keys.length, (value) => repeats[value] > 0)];
  const listed = repeated.sort((a, b) => chance[b] - chance[a]).slice(0, STORED_TERMS);
  const unlisted = chance.slice();
  for (const value of listed) unlisted[value] = 0;
  let ceiling = 0;
  for (let value = 0; value < unlisted.length; value++) ceiling = Math.max(ceiling, unlisted[value]);
  return {
    common: listed.map((value) => [keys[value], significant(chance[value])]),
    ceiling: significant(ceiling || usual),
  };
}
