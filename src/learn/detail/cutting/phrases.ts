// Values that words set apart: "May 4 to June 2", "4.2 out of 5", "1 ep x 6 min", "is listed as Rare on the Red List".
import { commonest, count, maxBy, mean, range, share, spread, tally } from "../../../core/collections.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { parseDate } from "../../../values/date.ts";
import { escapePattern, filled, narrow, type Piece } from "../../piece.ts";
import { INLINE_LABEL_SHARE, LIST_ITEM_LENGTH, PHRASE_LENGTH, SEPARATOR_SHARE } from "../tuning.ts";
import { conceptOfValues } from "./usual-values.ts";

const UNTIL = / (?:to|until|till|through|bis|au|al?|à|hasta|até|tot|do|[-‐‑–—~〜]) /;
const SCALE = String.raw`(\d+(?:[.,]\d+)?) ?(?:/|out of|of|von|sur|de|su|van|z|из) ?(5|10|100)(?:[.,]0)?(?:$|[^\d/.,-])`;
const HOURS = String.raw`\d+ ?(?:h|hrs?|hours?)\.?`;
const MINUTES = String.raw`(?:${HOURS} ?)?\d+ ?min(?:ute[ns]?|s)?\b`;
const COUNTED = /(?<![\d.,\p{L}])\d[\d,]*\+? ?(\p{L}{2,})/gu;
/** In "40 hours per week" the rate is the value. */
const LENGTH_OF_EACH = /\b(?:sec|min|hr|hour)\w*\.? per (?!day|night|week|month|year|k?m\b|mile)\p{L}+\.?$/u;

/** A period is its first day and, where it has ended, its last. */
export function cutPeriod(piece: Piece): Piece[] | undefined {
  const values = filled(piece);
  const separator = commonest(values.flatMap((value) => UNTIL.exec(value)?.[0] ?? []));
  if (!separator) return undefined;
  const starts = values.map((value) => value.split(separator)[0].split(" (")[0]);
  const dated = share(starts, (start) => parseDate(start));
  const partly = share(starts, (start) => parseDate(start) || /^[?.\d/]*\d{4}$/.test(start));
  if (dated < 0.3 || partly < SEPARATOR_SHARE) return undefined;
  const end = narrow(piece, [{ after: separator }], { qualifier: "end" });
  return [narrow(piece, [{ before: separator }]), ...(filled(end).some((value) => parseDate(value)) ? [end] : [])];
}

/** A mark on a scale that every row shares. What else the text counts, such as votes, is cut out too. */
export function cutScale(piece: Piece): Piece[] | undefined {
  const values = filled(piece);
  const scale = new RegExp(String.raw`^\D{0,24}${SCALE}`);
  const marks = values.flatMap((value) => {
    const [, mark, top] = scale.exec(value) ?? [];
    return Number(mark?.replace(",", ".")) <= Number(top) ? top : [];
  });
  if (new Set(marks).size !== 1 || marks.length < Math.max(2, values.length * SEPARATOR_SHARE)) return undefined;
  const labels = [{ text: "rating", distance: 2.5, recognised: true }];
  return [narrow(piece, [{ pattern: scale.source }], { labels }), ...countedParts(piece)];
}

/** The running time of a series is given "per episode". */
export function trimEach(piece: Piece): Piece {
  return filled(piece).some((value) => LENGTH_OF_EACH.test(value)) ? narrow(piece, [{ before: " per " }]) : piece;
}

/** "3 bd" and "417 kcal" say what they are. */
export function withCountedLabel(piece: Piece): Piece {
  const words = filled(piece).map((value) => /^\d[\d.,]*\+? ?(\p{L}{2,}(?: \p{L}+)?)\.?$/u.exec(value)?.[1] ?? "");
  const word = commonest(words) ?? "";
  const concept = conceptsOf(word).find(({ type }) => type === "number");
  if (!concept || share(words, Boolean) < SEPARATOR_SHARE) return piece;
  return { ...piece, labels: [...piece.labels, { text: concept.words[0], distance: 2.5, recognised: true }] };
}

/** The numbers in a short text that the word after them names: "12 episodes", "3 bedrooms", "95 min". */
export function countedParts(piece: Piece): Piece[] {
  const values = filled(piece);
  if (mean(values.map((value) => value.length)) > PHRASE_LENGTH) return [];
  const needed = Math.max(3, values.length * INLINE_LABEL_SHARE);
  const stemOf = (word: string): string => word.replace(/(?<=..)s$/, "");
  const rows = values.map((value) => new Set([...value.matchAll(COUNTED)].map(([, word]) => stemOf(word))));
  const counted = [...tally(rows.flatMap((row) => [...row]))].flatMap(([stem, times]) => {
    const concept =
      times >= needed ? [stem, `${stem}s`].flatMap(conceptsOf).find(({ type }) => type === "number") : undefined;
    return concept ? { label: concept.words[0], pattern: String.raw`(\d[\d,]*)\+? ?${escapePattern(stem)}s?\b` } : [];
  });
  const timed = count(values, (value) => new RegExp(MINUTES).test(value)) >= needed;
  return [...counted, ...(timed ? [{ label: "duration", pattern: `${MINUTES}|${HOURS}` }] : [])]
    .filter(
      ({ pattern }) =>
        share(values, (value) => /\d.*\D.*\d|^\p{L}/u.test(value.replace(new RegExp(`^(?:${pattern})`), "0"))) >= 0.2,
    )
    .map(({ label, pattern }) =>
      narrow(piece, [{ pattern }], {
        labels: [{ text: label, distance: 1, recognised: true }],
        part: undefined,
        minor: true,
      }),
    );
}

/** The short value that a sentence of the template holds after its verb. */
export function sentencePart(piece: Piece): Piece[] {
  // The sentence may begin with its verb.
  const lead = commonPhrase(filled(piece).map((value) => ` ${value[0].toLowerCase()}${value.slice(1)}`))?.trim();
  if (!lead) return [];
  const labels = [{ text: lead, distance: 3 }];
  const rest = narrow(piece, [{ pattern: `(?i)(?:^| )${escapePattern(lead)} (.*)` }], { labels, minor: true });
  const tail = commonPhrase(filled(rest));
  const part = tail ? narrow(rest, [{ before: tail }]) : rest;
  const { concept, share: known } = conceptOfValues(filled(part));
  if (concept && known >= 0.5) part.labels = [{ text: concept.words[0], distance: 1, recognised: true }, ...labels];
  const texts = filled(part).filter((text) => text.length <= PHRASE_LENGTH);
  return new Set(texts).size > 1 &&
    texts.length >= filled(part).length * SEPARATOR_SHARE &&
    mean(texts.map((text) => text.length)) <= LIST_ITEM_LENGTH
    ? [part]
    : [];
}

/** The first run of two or more words in lower case that nearly all the texts have in the middle. */
function commonPhrase(values: string[]): string | undefined {
  if (values.length < 4) return undefined;
  const isCommon = (phrase: string): boolean => share(values, (value) => value.includes(phrase)) >= SEPARATOR_SHARE;
  return commonest(spread(values, 3).flatMap((value) => firstPhrase(value.split(" "), isCommon) ?? []));
}

function firstPhrase(words: string[], isCommon: (phrase: string) => boolean): string | undefined {
  for (let start = 1; start < words.length - 2; start++) {
    const phrases = range(words.length - start - 2)
      .map((more) => ` ${words.slice(start, start + more + 2).join(" ")} `)
      .filter((phrase) => /^[\p{Ll} ]+$/u.test(phrase) && isCommon(phrase));
    if (phrases.length > 0) return maxBy(phrases, (phrase) => phrase.length);
  }
  return undefined;
}
