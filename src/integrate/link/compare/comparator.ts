// Grades how alike two records are on one column.
import { share } from "../../../core/collections.ts";
import { numberDistance } from "../../../values/distance.ts";
import { isNumeric } from "../../../values/types.ts";
import { LEVELS, REMEMBERED_LEVELS } from "../tuning.ts";
import type { ComparedValues } from "./comparisons.ts";
import { type Corpus, countCorpus, type Trigrams, trigramsOf } from "./corpus.ts";
import { EQUAL, MISSING, NEAR } from "./levels.ts";
import { codeSimilarity, TextSimilarity, type ValueSimilarity } from "./text-similarity.ts";

const built = new WeakMap<ComparedValues, Comparator>();

/** A column has one, on whichever thread it is. */
export function comparatorOf(column: ComparedValues): Comparator {
  if (!built.has(column)) built.set(column, new Comparator(column));
  return built.get(column) as Comparator;
}

/** Whatever it needs of the column's values is made when two of them first differ. */
export class Comparator {
  readonly isDerived: boolean;
  readonly #isAddress: boolean;
  readonly #column: ComparedValues;
  readonly #at: Int32Array;
  readonly #chance: Float32Array;
  /** A hash table in which the latest wins: two values, each plus 1, and their level. */
  readonly #remembered = new Int32Array(3 * REMEMBERED_LEVELS);
  #trigrams: Trigrams | undefined;
  #corpus: Corpus | undefined;
  #similarity: ValueSimilarity | undefined;

  constructor(column: ComparedValues) {
    this.isDerived = column.derivedFrom !== undefined;
    this.#isAddress = column.type === "url";
    this.#column = column;
    this.#at = column.at;
    this.#chance = column.chance;
    this.#corpus = column.corpus;
  }

  get corpus(): Corpus {
    this.#corpus ??= countCorpus(this.#column.words, this.#ownTrigrams());
    return this.#corpus;
  }

  level(a: number, b: number): number {
    return this.plainLevel(a, b) ?? this.#grade(this.#at[a], this.#at[b]);
  }

  /** The level, where it takes no look at the values. */
  plainLevel(a: number, b: number): number | undefined {
    const left = this.#at[a];
    const right = this.#at[b];
    if (left < 0 || right < 0) return MISSING;
    // Equal codes say little unless they are rare, which their similarity takes into account.
    if (left === right && !this.isDerived) return EQUAL;
    // Each site has its own addresses for one thing's page and picture, so two that differ say nothing.
    return this.#isAddress ? MISSING : undefined;
  }

  /** For near or equal values: the probability that some other thing has the commoner one. */
  chance(a: number, b: number, level: number): number {
    return level < NEAR || level === MISSING ? 0 : Math.max(this.#chance[this.#at[a]], this.#chance[this.#at[b]]);
  }

  #grade(left: number, right: number): number {
    const known = this.#remembered;
    const slot = 3 * ((Math.imul(left, 40_503) + right) & (REMEMBERED_LEVELS - 1));
    if (known[slot] !== left + 1 || known[slot + 1] !== right + 1) {
      this.#similarity ??= this.#chooseSimilarity();
      known[slot] = left + 1;
      known[slot + 1] = right + 1;
      known[slot + 2] = Math.min(LEVELS - 1, Math.floor(this.#similarity.between(left, right) * LEVELS));
    }
    return known[slot + 2];
  }

  #chooseSimilarity(): ValueSimilarity {
    const { type, texts, words } = this.#column;
    if (this.isDerived) return codeSimilarity(words, this.corpus);
    if (type === "text") return new TextSimilarity(words, this.#ownTrigrams(), this.corpus);
    return isNumeric(type) ? numberSimilarity(texts) : momentSimilarity(texts);
  }

  #ownTrigrams(): Trigrams {
    this.#trigrams ??= trigramsOf(this.#column.words);
    return this.#trigrams;
  }
}

/** By the digits that agree: a quarter for each. */
function numberSimilarity(texts: string[]): ValueSimilarity {
  const numbers = new Float64Array(texts.map(Number));
  return { between: (a, b) => Math.min(1, -Math.log10(numberDistance(numbers[a], numbers[b])) / 4) || 0 };
}

/** "2010" may be "2010-06-14". Otherwise by the parts that are equal, even if day and month changed places. */
function momentSimilarity(texts: string[]): ValueSimilarity {
  const parts = new Array<string[] | undefined>(texts.length);
  const partsOf = (value: number): string[] => (parts[value] ??= texts[value].split(/[-T:]/));
  return {
    between(a, b) {
      if (texts[a].startsWith(texts[b]) || texts[b].startsWith(texts[a]))
        return Math.min(texts[a].length, texts[b].length) > 4 ? 0.95 : 0.75;
      const others = partsOf(b);
      return 0.85 * share(partsOf(a), (part) => others.includes(part));
    },
  };
}
