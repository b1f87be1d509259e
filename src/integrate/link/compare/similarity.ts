import { share } from "../../../core/collections.ts";
import { numberDistance } from "../../../values/distance.ts";
import { isNumeric } from "../../../values/types.ts";
import type { Comparison } from "./comparisons.ts";
import { codeSimilarity, textSimilarity, type ValueSimilarity } from "./text-similarity.ts";

const built = new WeakMap<Comparison, ValueSimilarity>();

/** Built from the comparison's values when it is first needed, on whichever thread that is. */
export function similarityOf(comparison: Comparison): ValueSimilarity {
  let similarity = built.get(comparison);
  if (!similarity) {
    similarity = build(comparison);
    built.set(comparison, similarity);
  }
  return similarity;
}

function build({ type, texts, words, derivedFrom }: Comparison): ValueSimilarity {
  if (derivedFrom) return codeSimilarity(words);
  if (type === "text") return textSimilarity(words);
  return isNumeric(type) ? numberSimilarity(texts.map(Number)) : (a, b) => momentSimilarity(texts[a], texts[b]);
}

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
