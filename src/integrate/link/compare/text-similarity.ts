import { unmatchedWords } from "../spelling.ts";
import { ADDED, ALIGNED_WORDS, REPLACED, WORTH_ALIGNING } from "../tuning.ts";
import { type Corpus, rarity, TRIGRAMS, type Trigrams } from "./corpus.ts";
import { type WordLists, wordCount, wordsAt } from "./word-lists.ts";

/** How alike two of a column's values are, from 0 to 1, by their places among its distinct values. */
export interface ValueSimilarity {
  between(a: number, b: number): number;
}

/** Scratch space, all zeros between two comparisons. */
const marks = new Uint8Array(TRIGRAMS);

/** The better of two views: shared trigrams, rare ones counting most, and words paired off. */
export class TextSimilarity implements ValueSimilarity {
  readonly #words: WordLists;
  readonly #trigrams: Trigrams;
  readonly #corpus: Corpus;
  /** By trigram and by text. Each is 0 until it is needed, as most texts are in no pair. */
  readonly #squares = new Float32Array(TRIGRAMS);
  readonly #norms: Float64Array;

  constructor(words: WordLists, trigrams: Trigrams, corpus: Corpus) {
    this.#words = words;
    this.#trigrams = trigrams;
    this.#corpus = corpus;
    this.#norms = new Float64Array(words.starts.length);
  }

  between(a: number, b: number): number {
    const cosine = this.#cosine(a, b);
    const sizeA = wordCount(this.#words, a);
    const sizeB = wordCount(this.#words, b);
    const hopeless = cosine < WORTH_ALIGNING && Math.min(sizeA, sizeB) > 1;
    if (hopeless || Math.max(sizeA, sizeB) > ALIGNED_WORDS) return REPLACED * cosine;
    const [left, right] = unmatchedWords(wordsAt(this.#words, a), wordsAt(this.#words, b));
    const paired = Math.sqrt(Math.max(0, this.#shareBeside(left, a) * this.#shareBeside(right, b))) || 0;
    const likeness = Math.max(cosine, (cosine + paired) / 2);
    return left.length > 0 && right.length > 0 ? REPLACED * likeness : ADDED + (1 - ADDED) * likeness;
  }

  #cosine(a: number, b: number): number {
    const { starts, grams } = this.#trigrams;
    const squares = this.#squares;
    const normA = this.#norms[a] || this.#measure(a);
    const normB = this.#norms[b] || this.#measure(b);
    const start = starts[a];
    const end = starts[a + 1];
    let total = 0;
    for (let i = start; i < end; i++) marks[grams[i]] = 1;
    for (let i = starts[b], last = starts[b + 1]; i < last; i++) if (marks[grams[i]] === 1) total += squares[grams[i]];
    for (let i = start; i < end; i++) marks[grams[i]] = 0;
    return total / normA / normB;
  }

  #measure(text: number): number {
    const { starts, grams } = this.#trigrams;
    const { texts, trigrams } = this.#corpus;
    const squares = this.#squares;
    let total = 0;
    for (let i = starts[text], end = starts[text + 1]; i < end; i++) {
      const gram = grams[i];
      if (squares[gram] === 0) squares[gram] = rarity(texts, trigrams[gram]) ** 2;
      total += squares[gram];
    }
    this.#norms[text] = Math.sqrt(total) || 1;
    return this.#norms[text];
  }

  /** The share of a text's weight that is not in `some` of its words. */
  #shareBeside(some: string[], text: number): number {
    const { starts, items, lexicon } = this.#words;
    const { texts, words: holders } = this.#corpus;
    let whole = 0;
    let part = 0;
    for (let i = starts[text]; i < starts[text + 1]; i++) whole += rarity(texts, holders[items[i]]);
    for (let at = 0; at < some.length; at++) {
      let i = starts[text];
      while (lexicon[items[i]] !== some[at]) i++;
      part += rarity(texts, holders[items[i]]);
    }
    return 1 - part / whole;
  }
}

/** By the most telling code that two texts share, a long and rare one, and less if they have others that differ. */
export function codeSimilarity({ starts, items, lexicon }: WordLists, { texts, words }: Corpus): ValueSimilarity {
  const telling = lexicon.map(
    (code, at) => (Math.min(code.length, 6) / 6) * Math.min(1, rarity(texts, words[at]) / rarity(texts, 2)),
  );
  return {
    between(a, b) {
      let best = 0;
      for (let i = starts[a]; i < starts[a + 1]; i++) {
        for (let j = starts[b]; j < starts[b + 1]; j++) {
          const likeness = codeLikeness(lexicon[items[i]], lexicon[items[j]]);
          best = Math.max(best, likeness * Math.min(telling[items[i]], telling[items[j]]));
        }
      }
      return best;
    },
  };
}

/** Shops add a prefix or a suffix to a maker's code; a code that differs at its end is a sibling's. */
function codeLikeness(a: string, b: string): number {
  if (a === b) return 1;
  const short = a.length < b.length ? a : b;
  const long = short === a ? b : a;
  if (short.length < 4) return 0;
  if (long.includes(short)) return 0.6 + (0.3 * short.length) / long.length;
  let shared = 0;
  while (a[shared] === b[shared]) shared++;
  return shared < 3 ? 0 : (0.6 * shared) / short.length;
}
