// The names of months and weekdays. Each set of languages is read when a word first needs it.
import { memoised } from "../../core/collections.ts";
import { lazily } from "../../core/lazily.ts";
import { commonDateWords, otherDateWords, usualDateWords } from "../precomputed/locales.ts";
import { TAGS_KEPT } from "../tuning.ts";
import { type DateWords, dateWordsIn } from "./intl.ts";

const [usual, common, others] = [lazily(usualDateWords), lazily(commonDateWords), lazily(otherDateWords)];

const wordsIn = memoised(
  (tag): DateWords =>
    Object.hasOwn(usual(), tag.toLowerCase()) ? usual()[tag.toLowerCase()] : dateWordsIn([tag], true),
  TAGS_KEPT,
);

/** What a folded word is in a date: a month from 1 to 12, 0 for a weekday or a joining word, or nothing. */
export function monthOf(word: string, language: string | undefined, widely: boolean): number | undefined {
  const having = (words: DateWords): DateWords | undefined => (Object.hasOwn(words, word) ? words : undefined);
  const words =
    having(wordsIn("en")) ??
    (language ? having(wordsIn(language)) : undefined) ??
    having(common()) ??
    (widely ? having(others()) : undefined);
  return words?.[word] ?? undefined;
}
