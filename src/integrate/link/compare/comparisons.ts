// What records are compared on, as plain columns that can be sent to a thread.

import { count, median, share, spread } from "../../../core/collections.ts";
import { numberIn, spreadPlaces } from "../../../core/columns.ts";
import { mapPaced, type Paced } from "../../../core/monitor.ts";
import type { ColumnType } from "../../../values/types.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute } from "../../model.ts";
import type { ComparisonSettings } from "../model.ts";
import type { Records } from "../records.ts";
import { spellingKey, textKeys } from "../spelling.ts";
import {
  COMPARED_CHARACTERS,
  CONSIDERED_ATTRIBUTES,
  COUNTER_SHARE,
  MOST_COMPARISONS,
  OPENING_WORDS,
} from "../tuning.ts";
import type { Corpus } from "./corpus.ts";
import { countTerms, type IndexedValues } from "./frequencies.ts";
import { identifierOf } from "./identifiers.ts";
import { rolesOf } from "./roles.ts";
import { codesOf, listWords, tokensOf, type WordLists, wordCount } from "./word-lists.ts";

/** What comparing two records takes of a comparison. It may hold only some of the records. */
export interface ComparedValues extends Pick<ComparisonSettings, "type" | "derivedFrom"> {
  /** The first spelling of each distinct value. */
  texts: string[];
  /** By record: the place of its value in `texts`, or -1. */
  at: Int32Array;
  /** By value: the probability that some other thing has it too. */
  chance: Float32Array;
  /** Each value's words, or its codes. Only texts have any. */
  words: WordLists;
  /** Of all its texts, where these are only some. */
  corpus?: Corpus;
}

export type Comparison = ComparisonSettings & ComparedValues;

const LINK_TEXT = "link text";
const STAGE = "indexing records";

/** The comparisons worth making, the most promising first. */
export function* chooseComparisons(sites: Site[], all: Attribute[], records: Records): Paced<Comparison[]> {
  const attributes = all.slice(0, CONSIDERED_ATTRIBUTES);
  const read = ({ name, type }: Pick<Attribute, "name" | "type">) => {
    const values = indexValues(type, valuesOf(name, sites, attributes, records));
    return { name, type, texts: values.texts, at: values.at, ...countTerms(values, records) };
  };
  const telling = attributes.filter((attribute) => !numbersRows(attribute));
  const columns = yield* mapPaced(STAGE, telling, read);
  // Row numbers are a last resort: two tables both count 1, 2, 3, whatever is in them.
  if (!columns.some((column) => column.distinct && column.promise > 0)) {
    columns.push(...attributes.filter(numbersRows).map(read));
  }
  const roles = rolesOf(columns);
  const best = [...columns, read({ name: LINK_TEXT, type: "text" })]
    .map((column, at) => ({ ...column, role: roles[at] ?? "detail" }))
    .filter((column) => column.texts.length > 0)
    .sort((a, b) => b.promise - a.promise)
    .filter(({ role }, rank) => rank < MOST_COMPARISONS || role === "name" || role === "variant");
  const chosen = yield* mapPaced(STAGE, best, ({ promise: _, ...column }) => withWords(column));
  const name = chosen.find(holdsCodes);
  if (!name) return chosen;
  const derivedFrom = [name, ...chosen.filter((other) => other !== name && isProse(other))].map(({ name }) => name);
  const frequencies = { ...name.frequencies, common: [] };
  const settings = {
    name: "model codes",
    type: "text",
    role: "detail",
    distinct: true,
    derivedFrom,
    frequencies,
  } as const;
  return [...chosen, codesInside(settings, chosen)];
}

/** The comparisons of an earlier run, on these records. */
export function* restoreComparisons(
  stored: ComparisonSettings[],
  sites: Site[],
  attributes: Attribute[],
  records: Records,
): Paced<Comparison[]> {
  const restored: Comparison[] = [];
  for (const settings of stored) {
    yield { stage: STAGE, done: restored.length, total: stored.length };
    if (settings.derivedFrom) restored.push(codesInside(settings, restored));
    else {
      const values = indexValues(settings.type, valuesOf(settings.name, sites, attributes, records));
      const { chance } = countTerms(values, records, settings.frequencies);
      restored.push(withWords({ ...settings, texts: values.texts, at: values.at, chance }));
    }
  }
  return restored;
}

export function settingsOf({ name, type, role, distinct, derivedFrom, frequencies }: Comparison): ComparisonSettings {
  return { name, type, role, distinct, ...(derivedFrom && { derivedFrom }), frequencies };
}

function valuesOf(name: string, sites: Site[], attributes: Attribute[], records: Records): (string | undefined)[] {
  if (name === LINK_TEXT) return records.refs.map(({ site, row }) => sites[site].records[row].anchor);
  const values = new Array<string | undefined>(records.refs.length).fill(undefined);
  for (const { site, normals } of attributes.find((attribute) => attribute.name === name)?.members ?? []) {
    const first = records.starts[site];
    for (let row = 0; row < normals.length; row++) values[first + row] = normals[row]?.value;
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

function indexValues(type: ColumnType, values: (string | undefined)[]): IndexedValues {
  const numbers = new Map<string, number>();
  const at = new Int32Array(values.length);
  for (let record = 0; record < at.length; record++) {
    const value = values[record];
    at[record] = value
      ? numberIn(numbers, value.length > COMPARED_CHARACTERS ? value.slice(0, COMPARED_CHARACTERS) : value)
      : -1;
  }
  const spellings = [...numbers.keys()];
  const keyOf = keysFor(type, values);
  return keyOf ? mergeSpellings(spellings, at, keyOf) : { texts: spellings, keys: spellings, at };
}

/** Renumbers `at`, so that the spellings with one key are one value. */
function mergeSpellings(spellings: string[], at: Int32Array, keyOf: (text: string) => string): IndexedValues {
  const numbers = new Map<string, number>();
  const texts: string[] = [];
  const valueOfSpelling = spellings.map((text) => {
    const value = numberIn(numbers, keyOf(text));
    if (value === texts.length) texts.push(text);
    return value;
  });
  for (let record = 0; record < at.length; record++) if (at[record] >= 0) at[record] = valueOfSpelling[at[record]];
  return { texts, keys: [...numbers.keys()], at };
}

/** What makes two spellings equal, if anything does. An ISBN of ten digits is the one of thirteen. */
function keysFor(type: ColumnType, values: (string | undefined)[]): ((text: string) => string) | undefined {
  const identify = identifierOf(values);
  if (identify) return (text) => identify(text) ?? spellingKey(text);
  return type === "text" ? textKeys(values) : undefined;
}

function withWords(column: Omit<Comparison, "words">): Comparison {
  const { type, texts } = column;
  return { ...column, words: listWords(type === "text" ? texts.length : 0, (value) => tokensOf(texts[value])) };
}

/** In words. */
function usualLength({ texts, words }: Comparison): number {
  return median(spreadPlaces(texts.length, 100).map((value) => wordCount(words, value)));
}

/** Names of several words, many with a number in them. In prose the numbers are about anything. */
function holdsCodes(column: Comparison): boolean {
  const { type, distinct, texts } = column;
  if (type !== "text" || !distinct) return false;
  const length = usualLength(column);
  return (
    length >= 2 && length <= 15 && share(spread(texts, 100), (text) => /\d/.test(text) && /\p{L}/u.test(text)) >= 0.2
  );
}

/** The codes in each record's name, and in the opening words of its other texts, where a site may put them instead. */
function codesInside(settings: ComparisonSettings, comparisons: Comparison[]): Comparison {
  const sources = (settings.derivedFrom ?? [])
    .flatMap((source) => comparisons.find(({ name }) => name === source) ?? [])
    .map(({ texts, at }, place) => ({
      at,
      codes: texts.map((text) => codesOf(place === 0 ? text : text.split(" ", OPENING_WORDS).join(" "))),
    }));
  const numbers = new Map<string, number>();
  const lists: string[][] = [];
  const at = comparisons[0].at.map((_, record) => {
    const codes: string[] = [];
    for (const source of sources) {
      if (source.at[record] < 0) continue;
      for (const code of source.codes[source.at[record]]) if (!codes.includes(code)) codes.push(code);
    }
    if (codes.length === 0) return -1;
    const value = numberIn(numbers, codes.join(" "));
    lists[value] = codes;
    return value;
  });
  const words = listWords(lists.length, (value) => lists[value]);
  return { ...settings, texts: [...numbers.keys()], at, chance: new Float32Array(lists.length), words };
}

function isProse(column: Comparison): boolean {
  return column.type === "text" && column.distinct && usualLength(column) >= OPENING_WORDS;
}
