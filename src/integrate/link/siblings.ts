// Twins, and sister products, have nearly everything in common but a word of their names. They are too rare for the
// weights to learn, and what they share would outweigh any name.
import { count, range, share, spread } from "../../core/collections.ts";
import type { Clue } from "./clues.ts";
import { type Comparisons, EQUAL, MISSING } from "./compare.ts";
import type { Fit } from "./fit.ts";
import { looksLikeCodes } from "./identifiers.ts";
import { unmatchedWords } from "./spelling.ts";
import { ACCEPTED, RESPELLED, SIBLING_LIKENESS, SIBLING_SHARE, SIBLING_WORDS } from "./tuning.ts";
import { levelShares, type Weights } from "./weights.ts";

/** For a pair that looks like a match: the probability that it is a pair of siblings instead. */
export function siblingTest(clues: Clue[], across: Comparisons, { scores, weights }: Fit): (pair: number) => number {
  const texts = clues.filter(({ type, distinct, derived }) => type === "text" && distinct && !derived);
  const codes = texts.filter((clue) => looksLikeCodes(clue.name, clue.texts));
  const name = texts.find((clue) => !codes.includes(clue) && !holdsAddresses(clue));
  if (!name) return () => 0;
  const suspect = (pair: number): boolean => {
    const [a, b] = [across.a[pair], across.b[pair]];
    if (name.at[a] === name.at[b] || codes.some(({ at }) => at[a] >= 0 && at[a] === at[b])) return false;
    return replacesWord(name.words[name.at[a]] ?? [], name.words[name.at[b]] ?? []);
  };
  const links = range(scores.length).filter((pair) => scores[pair] > ACCEPTED);
  // Where many links have such names, the sites word them freely. Elsewhere the other values decide.
  const prior = Math.max(1, count(links, suspect) / Math.max(1, links.length) / SIBLING_SHARE - 1);
  const others = range(clues.length).filter((clue) => clues[clue] !== name);
  return (pair) => (suspect(pair) ? 1 / (1 + prior * matchOverSiblings(across, pair, others, weights)) : 0);
}

function holdsAddresses({ texts }: Clue): boolean {
  return share(spread(texts, 50), (text) => /\d/.test(text[0])) >= 0.5;
}

/** Whether two short names share a word, and each has another that is nothing like the other's. */
function replacesWord(a: string[], b: string[]): boolean {
  if (Math.max(a.length, b.length) > SIBLING_WORDS) return false;
  const [left, right] = unmatchedWords(a, b);
  if (left.length === 0 || right.length === 0 || left.length === a.length) return false;
  return sharedLetters(left.join(""), right.join("")) < RESPELLED;
}

function sharedLetters(a: string, b: string): number {
  const rest = [...b].reduce((own, letter) => own.replace(letter, ""), a);
  return (a.length - rest.length) / Math.max(a.length, b.length);
}

/** Siblings share most values as a match does, so agreement says little here, and disagreement more. */
function matchOverSiblings(
  { a, levels, chances }: Comparisons,
  pair: number,
  clues: number[],
  weights: Weights,
): number {
  return clues.reduce((ratio, clue) => {
    const cell = (pair * levels.length) / a.length + clue;
    if (levels[cell] === MISSING) return ratio;
    const { match, stranger } = levelShares(weights, clue, levels[cell]);
    const unrelated = levels[cell] === EQUAL ? chances[cell] : stranger;
    return (ratio * match) / (SIBLING_LIKENESS * match + (1 - SIBLING_LIKENESS) * unrelated);
  }, 1);
}
