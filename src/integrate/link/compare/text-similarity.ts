import { sum } from "../../../core/collections.ts";
import { fold, words } from "../../../core/text.ts";
import { unmatchedWords } from "../spelling.ts";
import { ADDED, ALIGNED_WORDS, REPLACED, WORTH_ALIGNING } from "../tuning.ts";

/** How alike two of a column's values are, from 0 to 1, by their places among its distinct values. */
export type ValueSimilarity = (a: number, b: number) => number;

const BUCKETS = 1 << 16;

/** How many of a column's distinct texts hold each trigram and each word. The rarer, the more it says. */
export interface Corpus {
  texts: number;
  /** By the hash of a trigram. */
  trigrams: Uint32Array;
  /** A word that is absent is in one text. */
  words: Map<string, number>;
}

export function countCorpus(wordsOf: string[][]): Corpus {
  const trigrams = new Uint32Array(BUCKETS);
  const { starts, grams } = trigramsOf(wordsOf);
  for (let i = 0; i < starts[wordsOf.length]; i++) trigrams[grams[i]]++;
  const holders = new Map<string, number>();
  for (const own of wordsOf) for (const word of own) holders.set(word, (holders.get(word) ?? 0) + 1);
  for (const [word, held] of holders) if (held === 1) holders.delete(word);
  return { texts: wordsOf.length, trigrams, words: holders };
}

/** As much of a corpus as these of its texts need. */
export function corpusFor(wordsOf: string[][], whole: Corpus): Corpus {
  const holders = new Map<string, number>();
  for (const own of wordsOf) {
    for (const word of own) {
      const held = whole.words.get(word);
      if (held) holders.set(word, held);
    }
  }
  return { ...whole, words: holders };
}

/** The better of two views: shared trigrams, rare ones counting most, and words paired off. */
export function textSimilarity(wordsOf: string[][], corpus: Corpus): ValueSimilarity {
  const trigrams = trigramCosine(wordsOf, corpus);
  const weigh = (some: string[]): number => {
    let total = 0;
    for (const word of some) total += rarity(corpus.texts, corpus.words.get(word) ?? 1);
    return total;
  };
  const weights = new Float64Array(wordsOf.length);
  return (a, b) => {
    const cosine = trigrams(a, b);
    const hopeless = cosine < WORTH_ALIGNING && Math.min(wordsOf[a].length, wordsOf[b].length) > 1;
    if (hopeless || Math.max(wordsOf[a].length, wordsOf[b].length) > ALIGNED_WORDS) return REPLACED * cosine;
    const [left, right] = unmatchedWords(wordsOf[a], wordsOf[b]);
    weights[a] ||= weigh(wordsOf[a]);
    weights[b] ||= weigh(wordsOf[b]);
    const paired = Math.sqrt(Math.max(0, (1 - weigh(left) / weights[a]) * (1 - weigh(right) / weights[b]))) || 0;
    const likeness = Math.max(cosine, (cosine + paired) / 2);
    return left.length > 0 && right.length > 0 ? REPLACED * likeness : ADDED + (1 - ADDED) * likeness;
  };
}

function rarity(texts: number, holders: number): number {
  return Math.log(1 + texts / holders);
}

/** Each text's different trigrams, one text after another. */
function trigramsOf(wordsOf: string[][]): { starts: Uint32Array; grams: Uint16Array } {
  /** By trigram: the last text that was seen to have it. */
  const marks = new Int32Array(BUCKETS).fill(-1);
  const starts = new Uint32Array(wordsOf.length + 1);
  const grams = new Uint16Array(sum(wordsOf.map((own) => own.reduce((total, word) => total + word.length, 0))));
  wordsOf.forEach((own, text) => {
    let end = starts[text];
    for (let i = end, written = writeTrigrams(own, grams, end); i < written; i++) {
      const gram = grams[i];
      if (marks[gram] === text) continue;
      marks[gram] = text;
      grams[end++] = gram;
    }
    starts[text + 1] = end;
  });
  return { starts, grams };
}

function trigramCosine(wordsOf: string[][], corpus: Corpus): ValueSimilarity {
  const { starts, grams } = trigramsOf(wordsOf);
  const marks = new Int32Array(BUCKETS).fill(-1);
  const squares = new Float32Array(BUCKETS);
  const norms = wordsOf.map((_, text) => {
    let total = 0;
    for (let i = starts[text]; i < starts[text + 1]; i++) {
      squares[grams[i]] ||= rarity(corpus.texts, corpus.trigrams[grams[i]]) ** 2;
      total += squares[grams[i]];
    }
    return Math.sqrt(total) || 1;
  });
  return (a, b) => {
    let total = 0;
    for (let i = starts[a]; i < starts[a + 1]; i++) marks[grams[i]] = a;
    for (let i = starts[b]; i < starts[b + 1]; i++) if (marks[grams[i]] === a) total += squares[grams[i]];
    return total / norms[a] / norms[b];
  };
}

/** Writes the hash of each trigram of each padded word, and returns where it stopped. */
function writeTrigrams(own: string[], grams: Uint16Array, start: number): number {
  let end = start;
  for (const word of own) {
    for (let i = 0; i < word.length; i++) {
      const before = i > 0 ? word.charCodeAt(i - 1) : 0;
      const after = i + 1 < word.length ? word.charCodeAt(i + 1) : 0;
      grams[end++] = Math.imul((before * 1291 + word.charCodeAt(i)) * 1291 + after, 0x9e3779b1) >>> 16;
    }
  }
  return end;
}

/** A text's words, with a code such as "NN-H965" kept in one piece, as sites punctuate codes freely. */
export function tokensOf(text: string): string[] {
  if (!text.includes("-")) return words(text);
  return words(text.replace(/[^\s,;()]+/g, (piece) => (/\d|^[A-Z]+-[A-Z-/]+$/.test(piece) ? fold(piece) : piece)));
}

/** The model numbers, sizes and sequel numbers in a text, which tell apart things that are otherwise named alike. */
export function codesOf(text: string): string[] {
  const pieces = text.split(/[\s,;()]+/).filter((piece) => /\d|^[A-Z][A-Z/-]{4,}$/.test(piece));
  return [...new Set(pieces.map(fold))];
}

/** By the most telling code that two texts share, a long and rare one, and less if they have others that differ. */
export function codeSimilarity(codesIn: string[][], { texts, words: holders }: Corpus): ValueSimilarity {
  const telling = codesIn.map((codes) =>
    codes.map(
      (code) => (Math.min(code.length, 6) / 6) * Math.min(1, rarity(texts, holders.get(code) ?? 1) / rarity(texts, 2)),
    ),
  );
  return (a, b) => {
    let best = 0;
    codesIn[a].forEach((code, i) => {
      codesIn[b].forEach((other, j) => {
        best = Math.max(best, codeLikeness(code, other) * Math.min(telling[a][i], telling[b][j]));
      });
    });
    return best;
  };
}

/** Shops add a prefix or a suffix to a maker's code; a code that differs at its end is a sibling's. */
function codeLikeness(a: string, b: string): number {
  if (a === b) return 1;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length < 4) return 0;
  if (long.includes(short)) return 0.6 + (0.3 * short.length) / long.length;
  let shared = 0;
  while (a[shared] === b[shared]) shared++;
  return shared < 3 ? 0 : (0.6 * shared) / short.length;
}
