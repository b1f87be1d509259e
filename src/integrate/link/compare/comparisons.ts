// What records are compared on, as plain columns that can be sent to a thread.
import { count, median, share, spread } from "../../../core/collections.ts";
import type { ColumnType } from "../../../values/types.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute } from "../../model.ts";
import type { ComparisonSettings } from "../model.ts";
import { numberIn, type Records } from "../records.ts";
import { spellingKey, textKeys } from "../spelling.ts";
import {
  COMPARED_CHARACTERS,
  CONSIDERED_ATTRIBUTES,
  COUNTER_SHARE,
  MOST_COMPARISONS,
  OPENING_WORDS,
} from "../tuning.ts";
import { countTerms, type IndexedValues } from "./frequencies.ts";
import { identifierOf } from "./identifiers.ts";
import { rolesOf } from "./roles.ts";
import { type Corpus, codesOf, tokensOf } from "./text-similarity.ts";

/** What comparing two records takes of a comparison. It may hold only some of the records. */
export interface ComparedValues extends Pick<ComparisonSettings, "type" | "derivedFrom"> {
  /** The first spelling of each distinct value. */
  texts: string[];
  /** By record: the place of its value in `texts`, or -1. */
  at: Int32Array;
  /** By value: the probability that some other thing has it too. */
  chance: number[];
  /** By value: its words, or its codes. */
  words: string[][];
  /** Of all its texts, where these are only some. */
  corpus?: Corpus;
}

export type Comparison = ComparisonSettings & ComparedValues;

const LINK_TEXT = "link text";

/** The comparisons worth making, the most promising first. */
export function chooseComparisons(sites: Site[], all: Attribute[], records: Records): Comparison[] {
  const attributes = all.slice(0, CONSIDERED_ATTRIBUTES);
  const read = ({ name, type }: Pick<Attribute, "name" | "type">) => {
    const values = indexValues(type, valuesOf(name, sites, attributes, records));
    return { name, type, texts: values.texts, at: values.at, ...countTerms(values, records) };
  };
  const columns = attributes.filter((attribute) => !numbersRows(attribute)).map(read);
  // Row numbers are a last resort: two tables both count 1, 2, 3, whatever is in them.
  if (!columns.some((column) => column.distinct && column.promise > 0)) {
    columns.push(...attributes.filter(numbersRows).map(read));
  }
  const roles = rolesOf(columns);
  const chosen = [...columns, read({ name: LINK_TEXT, type: "text" })]
    .map((column, at) => ({ ...column, role: roles[at] ?? "detail" }))
    .filter((column) => column.texts.length > 0)
    .sort((a, b) => b.promise - a.promise)
    .filter(({ role }, rank) => rank < MOST_COMPARISONS || role === "name" || role === "variant")
    .map(({ promise: _, ...column }) => withWords(column));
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
export function restoreComparisons(
  stored: ComparisonSettings[],
  sites: Site[],
  attributes: Attribute[],
  records: Records,
): Comparison[] {
  const restored: Comparison[] = [];
  for (const settings of stored) {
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
  if (name === LINK_TEXT) return sites.flatMap((site) => site.records.map((record) => record.anchor));
  const values = new Array<string | undefined>(records.refs.length).fill(undefined);
  for (const { site, normals } of attributes.find((attribute) => attribute.name === name)?.members ?? []) {
    for (let row = 0; row < normals.length; row++) values[records.starts[site] + row] = normals[row]?.value;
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
  const places = new Map<string, number>();
  const spellings = new Map<string, number>();
  const texts: string[] = [];
  const at = new Int32Array(values.length).fill(-1);
  const keyOf = keysFor(type, values);
  values.forEach((value, record) => {
    if (!value) return;
    const text = value.slice(0, COMPARED_CHARACTERS);
    const known = spellings.get(text);
    at[record] = known ?? numberIn(places, keyOf(text));
    if (known !== undefined) return;
    spellings.set(text, at[record]);
    texts[at[record]] ??= text;
  });
  return { texts, keys: [...places.keys()], at };
}

/** What makes two values equal. An ISBN of ten digits is the one of thirteen. */
function keysFor(type: ColumnType, values: (string | undefined)[]): (text: string) => string {
  const identify = identifierOf(values.filter((value): value is string => Boolean(value)));
  if (identify) return (text) => identify(text) ?? spellingKey(text);
  return type === "text" ? textKeys(values) : (text) => text;
}

function withWords(column: Omit<Comparison, "words">): Comparison {
  return { ...column, words: column.type === "text" ? column.texts.map(tokensOf) : [] };
}

/** Names of several words, many with a number in them. In prose the numbers are about anything. */
function holdsCodes({ type, distinct, texts, words }: Comparison): boolean {
  if (type !== "text" || !distinct) return false;
  const length = median(spread(words, 100).map((own) => own.length));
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
  const places = new Map<string, number>();
  const words: string[][] = [];
  const at = comparisons[0].at.map((_, record) => {
    const codes = [...new Set(sources.flatMap((source) => source.codes[source.at[record]] ?? []))];
    if (codes.length === 0) return -1;
    const place = numberIn(places, codes.join(" "));
    words[place] = codes;
    return place;
  });
  const texts = [...places.keys()];
  return { ...settings, texts, at, chance: texts.map(() => 0), words };
}

function isProse({ type, distinct, words }: Comparison): boolean {
  return type === "text" && distinct && median(spread(words, 100).map((own) => own.length)) >= OPENING_WORDS;
}
