// A clue is one thing on which records are compared: an attribute, the codes inside one, or the text of a link.
import { count, median, share, spread, sum, tally } from "../../core/collections.ts";
import { numberDistance } from "../../values/distance.ts";
import { type ColumnType, isNumeric } from "../../values/types.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute } from "../model.ts";
import { numberIn, type Records } from "./records.ts";
import { textKeys } from "./spelling.ts";
import { codeSimilarity, codesOf, type Similarity, textSimilarity, tokensOf } from "./text-similarity.ts";
import {
  ASSUMED_RELATIVES,
  COMPARED_CHARACTERS,
  CONSIDERED_ATTRIBUTES,
  COUNTER_SHARE,
  DISTINCT_SHARE,
  MOST_CLUES,
  OPENING_WORDS,
} from "./tuning.ts";

interface Values {
  name: string;
  type: ColumnType;
  /** The first spelling of each distinct value. */
  texts: string[];
  /** By record: the place of its value in `texts`, or -1. */
  at: Int32Array;
  /** By value: the probability that some other thing has it too. */
  chance: number[];
  /** The share of pairs within sites that have one value. */
  repeats: number;
  /** Whether it tells most of a site's records apart, as a name or a code does. */
  distinct: boolean;
  /** How much it promises: the information in the values that several sites have. */
  promise: number;
}

export interface Clue extends Values {
  /** By value: the words under which a search finds it. */
  words: string[][];
  similarity: Similarity;
  /** Taken from inside another clue. */
  derived?: boolean;
}

/** The clues worth comparing, the most promising first. */
export function findClues(sites: Site[], all: Attribute[], records: Records): Clue[] {
  const attributes = all.slice(0, CONSIDERED_ATTRIBUTES);
  const read = (attribute: Attribute): Values =>
    indexValues(attribute.name, attribute.type, valuesOf(attribute, records), records);
  const columns = attributes.filter((attribute) => !numbersRows(attribute)).map(read);
  // Row numbers are a last resort: two tables both count 1, 2, 3, whatever is in them.
  if (!columns.some((column) => column.distinct && column.promise > 0)) {
    columns.push(...attributes.filter(numbersRows).map(read));
  }
  const anchors = sites.flatMap((site) => site.records.map((record) => record.anchor));
  columns.push(indexValues("link text", "text", anchors, records));
  const chosen = columns
    .filter((column) => column.texts.length > 0)
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_CLUES)
    .map(compareBy);
  const name = chosen.find(holdsCodes);
  return name ? [...chosen, codesInside(name, chosen)] : chosen;
}

function valuesOf({ members }: Attribute, { refs, starts }: Records): (string | undefined)[] {
  const values = new Array<string | undefined>(refs.length).fill(undefined);
  for (const { site, normals } of members) {
    for (let row = 0; row < normals.length; row++) values[starts[site] + row] = normals[row]?.value;
  }
  return values;
}

function numbersRows({ members }: Attribute): boolean {
  return members.some(({ normals }) => countsUp(normals.slice(0, 200).map((normal) => normal?.value ?? "")));
}

/** Whether values run 1, 2, 3 or "R07", "R08", "R09". */
export function countsUp(values: string[]): boolean {
  const numbers = values.map((value) => Number(/^\D{0,8}(\d{1,7})$/.exec(value)?.[1]));
  return (
    values.length > 2 &&
    count(numbers.keys(), (i) => numbers[i] === numbers[i - 1] + 1) >= COUNTER_SHARE * (values.length - 1)
  );
}

function indexValues(name: string, type: ColumnType, values: (string | undefined)[], records: Records): Values {
  const places = new Map<string, number>();
  const spellings = new Map<string, number>();
  const texts: string[] = [];
  const at = new Int32Array(values.length).fill(-1);
  const keyOf = type === "text" ? textKeys(values) : (text: string): string => text;
  values.forEach((value, record) => {
    if (!value) return;
    const text = value.slice(0, COMPARED_CHARACTERS);
    at[record] = spellings.get(text) ?? numberIn(places, keyOf(text));
    spellings.set(text, at[record]);
    texts[at[record]] ??= text;
  });
  return { name, type, texts, at, ...frequencies(texts, at, records) };
}

/** Counted within sites, where a repeated value is another thing's. Across sites it is mostly the same thing's. */
function frequencies(
  texts: string[],
  at: Int32Array,
  { starts }: Records,
): Pick<Values, "chance" | "repeats" | "distinct" | "promise"> {
  const [repeats, pairs, sites] = [0, 0, 0].map(() => new Float64Array(texts.length));
  let [filled, different] = [0, 0];
  for (let site = 0; site + 1 < starts.length; site++) {
    const own = at.subarray(starts[site], starts[site + 1]).filter((value) => value >= 0);
    filled += own.length;
    for (const [value, holders] of tally(own)) {
      repeats[value] += holders * (holders - 1);
      pairs[value] += holders * (own.length - 1);
      sites[value]++;
      different++;
    }
  }
  // A few rows show no repeats, so their length has to say how rare values are: three kinds for each character.
  const kinds = 3 ** Math.min(8, median(spread(texts, 50).map((text) => text.length)));
  const usual = (sum(repeats) + 1) / (sum(pairs) + kinds);
  const chance = texts.map((_, value) => Math.max(1e-9, (repeats[value] + 0.5) / (pairs[value] + 0.5 / usual)));
  const information = (value: number): number => Math.min(-Math.log(chance[value]), Math.log(at.length));
  const promise = sum(texts.map((_, value) => (sites[value] - 0.9) * information(value)));
  return {
    chance,
    repeats: (sum(repeats) + ASSUMED_RELATIVES) / (sum(pairs) + 1),
    distinct: different >= DISTINCT_SHARE * filled,
    promise,
  };
}

function compareBy(column: Values): Clue {
  const { type, texts } = column;
  // An address that is nearly the same is another page or picture.
  if (type === "url") return { ...column, words: [], similarity: () => 0 };
  if (type === "text") {
    const words = texts.map(tokensOf);
    return { ...column, words, similarity: textSimilarity(words) };
  }
  const similarity: Similarity = isNumeric(type)
    ? numberSimilarity(texts.map(Number))
    : (a, b) => momentSimilarity(texts[a], texts[b]);
  return { ...column, words: [], similarity };
}

/** By the digits that agree: a quarter for each. */
function numberSimilarity(numbers: number[]): Similarity {
  return (a, b) => Math.min(1, -Math.log10(numberDistance(numbers[a], numbers[b])) / 4) || 0;
}

/** "2010" may be "2010-06-14". Otherwise by the parts that are equal, even if day and month changed places. */
function momentSimilarity(a: string, b: string): number {
  if (a.startsWith(b) || b.startsWith(a)) return Math.min(a.length, b.length) > 4 ? 0.95 : 0.75;
  const [left, right] = [a.split(/[-T:]/), b.split(/[-T:]/)];
  return 0.85 * share(left, (part) => right.includes(part));
}

/** Names of several words, many with a number in them. In prose the numbers are about anything. */
function holdsCodes({ type, distinct, texts, words }: Clue): boolean {
  if (type !== "text" || !distinct) return false;
  const length = median(spread(words, 100).map((own) => own.length));
  return (
    length >= 2 && length <= 15 && share(spread(texts, 100), (text) => /\d/.test(text) && /\p{L}/u.test(text)) >= 0.2
  );
}

/** The codes in each record's name, and in the opening words of its other texts, where a site may put them instead. */
function codesInside(name: Clue, clues: Clue[]): Clue {
  const sources = [name, ...clues.filter((clue) => clue !== name && isProse(clue))].map(({ texts, at }, place) => ({
    at,
    codes: texts.map((text) => codesOf(place === 0 ? text : text.split(" ", OPENING_WORDS).join(" "))),
  }));
  const places = new Map<string, number>();
  const words: string[][] = [];
  const at = name.at.map((_, record) => {
    const codes = [...new Set(sources.flatMap((source) => source.codes[source.at[record]] ?? []))];
    if (codes.length === 0) return -1;
    const place = numberIn(places, codes.join(" "));
    words[place] = codes;
    return place;
  });
  const texts = [...places.keys()];
  const similarity = codeSimilarity(words);
  return { ...name, name: "codes", texts, at, chance: texts.map(() => 0), words, similarity, derived: true };
}

function isProse({ type, distinct, words }: Clue): boolean {
  return type === "text" && distinct && median(spread(words, 100).map((own) => own.length)) >= OPENING_WORDS;
}
