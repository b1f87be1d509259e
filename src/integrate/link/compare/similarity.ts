import { share } from "../../../core/collections.ts";
import { numberDistance } from "../../../values/distance.ts";
import { isNumeric } from "../../../values/types.ts";
import type { ComparedValues } from "./comparisons.ts";
import { type Corpus, codeSimilarity, countCorpus, textSimilarity, type ValueSimilarity } from "./text-similarity.ts";

/** Built from the column's values when it is first needed, on whichever thread that is. */
function perColumn<T>(build: (column: ComparedValues) => T): (column: ComparedValues) => T {
  const built = new WeakMap<ComparedValues, T>();
  return (column) => built.get(column) ?? (built.set(column, build(column)).get(column) as T);
}

export const corpusOf = perColumn(({ corpus, words }): Corpus => corpus ?? countCorpus(words));

export const similarityOf = perColumn((column): ValueSimilarity => {
  const { type, texts, words, derivedFrom } = column;
  if (derivedFrom) return codeSimilarity(words, corpusOf(column));
  if (type === "text") return textSimilarity(words, corpusOf(column));
  return isNumeric(type) ? numberSimilarity(texts.map(Number)) : (a, b) => momentSimilarity(texts[a], texts[b]);
});

/** By the digits that agree: a quarter for each. */
function numberSimilarity(numbers: number[]): ValueSimilarity {
  return (a, b) => Math.min(1, -Math.log10(numberDistance(numbers[a], numbers[b])) / 4) || 0;
}

/** "2010" may be "2010-06-14". Otherwise by the parts that are equal, even if day and month changed places. */
function momentSimilarity(a: string, b: string): number {
  if (a.startsWith(b) || b.startsWith(a)) return Math.min(a.length, b.length) > 4 ? 0.95 : 0.75;
  const [left, right] = [a.split(/[-T:]/), b.split(/[-T:]/)];
  return 0.85 * share(left, (part) => right.includes(part));
}
