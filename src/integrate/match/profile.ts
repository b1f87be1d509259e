import { median, spread } from "../../core/collections.ts";
import type { Paced } from "../../core/monitor.ts";
import { type TypedColumn, typeColumn } from "../../values/column.ts";
import type { ColumnHints } from "../../values/reader.ts";
import { isNumeric } from "../../values/types.ts";
import type { Column, Field, Site } from "../../wrapper/site.ts";
import type { FieldRef } from "../model.ts";
import { textKey, trigrams } from "./compare/fingerprint.ts";
import { type Caption, captionsOf } from "./compare/labels.ts";
import { siteConventions, siteLocale } from "./locale.ts";
import { SHAPE_SAMPLE } from "./tuning.ts";

/** A field with what comparing it needs. Whatever is costly is worked out on first use. */
export class Profile implements FieldRef {
  readonly site: number;
  readonly field: number;
  readonly column: Column;
  readonly captions: Caption[];
  readonly hints: ColumnHints;
  readonly typed: TypedColumn;
  readonly textual: boolean;
  #filled?: number[];
  #numbers?: number[];
  #keys?: Int32Array;
  #distinct?: number;
  #size?: number;
  readonly #grams = new Map<number, Int32Array>();

  constructor({ site, field }: FieldRef, column: Column, captions: Caption[], hints: ColumnHints) {
    this.site = site;
    this.field = field;
    this.column = column;
    this.captions = captions;
    this.hints = { ...hints, labels: captions.map(({ text }) => text) };
    this.typed = typedOnce(column.values, this.hints);
    this.textual = this.typed.type === "text" || this.typed.type === "url";
  }

  /** The rows that have a value. */
  get filled(): number[] {
    this.#filled ??= rowsFilled(this.typed);
    return this.#filled;
  }

  /** By row: a number, a date in days or a time in minutes, and NaN for anything else. Empty for text. */
  get numbers(): number[] {
    this.#numbers ??= this.textual ? [] : numbersOf(this.typed);
    return this.#numbers;
  }

  /** The share of the records that have a value. */
  get coverage(): number {
    return this.filled.length / this.column.values.length;
  }

  /** By row: equal for equal values, and 0 where there is none. */
  get keys(): Int32Array {
    if (this.#keys) return this.#keys;
    this.#keys = new Int32Array(this.typed.normals.length);
    for (const row of this.filled) {
      const text = this.text(row);
      this.#keys[row] = textKey(this.textual ? text : text.replace(".", "p").replace(/^-/, "m"));
    }
    return this.#keys;
  }

  /** How many different values it has. */
  get distinct(): number {
    this.#distinct ??= countDifferent(this.keys);
    return this.#distinct;
  }

  /** The share of its values that are different: 1 for names, and little for categories. */
  get variety(): number {
    return this.distinct / (this.filled.length || 1);
  }

  /** The median magnitude of its numbers other than zero, or the median length of its texts. */
  get size(): number {
    this.#size ??= median(
      this.sample()
        .map((row) => (this.textual ? this.text(row).length : Math.abs(this.numbers[row])))
        .filter(Boolean),
    );
    return this.#size;
  }

  /** Rows that stand for all of those with a value. */
  sample(): number[] {
    return spread(this.filled, SHAPE_SAMPLE);
  }

  /** A row's normal form, or "". */
  text(row: number): string {
    return this.typed.normals[row]?.value ?? "";
  }

  /** The trigrams of a row as the page spells it. A URL's end says more than its start. */
  grams(row: number): Int32Array {
    let grams = this.#grams.get(row);
    if (!grams) {
      const value = this.column.values[row];
      grams = trigrams(this.typed.type === "url" ? value.replace(/^.*?\/\/[^/]*/, "").slice(-64) : value);
      this.#grams.set(row, grams);
    }
    return grams;
  }
}

/** Fields of different sites that mean the same: an attribute before it is typed and named. */
export type Mapping = Profile[];

/** The profiles of a site's fields. */
export function profileSite(source: Site, site: number): Profile[] {
  return source.fields.map(profiler(source, site));
}

/** The same by site, a field at a time. */
export function* profileSites(sites: Site[]): Paced<Profile[][]> {
  const profiles = sites.map((): Profile[] => []);
  for (const [site, source] of sites.entries()) {
    const profile = profiler(source, site);
    for (const [field, column] of source.fields.entries()) {
      yield { stage: "reading values", done: site, total: sites.length };
      profiles[site].push(profile(column, field));
    }
  }
  return profiles;
}

function profiler(source: Site, site: number): (column: Field, field: number) => Profile {
  const shared = { site: siteConventions(source), locale: siteLocale(source) };
  const captions = captionsOf(source.fields);
  return (column, field) => new Profile({ site, field }, column, captions[field], { ...shared, ...hintsOf(column) });
}

/** What was found for another type than the one now asked for says nothing of units. */
function hintsOf({ list, type, reading = {}, rule }: Field): ColumnHints {
  const { dateOrder, decimalComma } = reading;
  const holds = type === undefined || type === reading.type || (type === "number" && reading.bareUnit !== undefined);
  const embedded = rule?.some(
    ({ xpath, steps = [] }) => /@(?:content|data-[\w-]+)$/.test(xpath) || steps.some((step) => "json" in step),
  );
  return { ...(holds ? reading : { type, dateOrder, decimalComma }), list, embedded };
}

const lastTyped = new WeakMap<string[], { key: string; typed: TypedColumn }>();

/** Sites are profiled again whenever one of their fields changes, and typing is most of that work. */
function typedOnce(values: string[], hints: ColumnHints): TypedColumn {
  const key = JSON.stringify(hints);
  const last = lastTyped.get(values);
  const typed = last?.key === key ? last.typed : typeColumn(values, hints);
  lastTyped.set(values, { key, typed });
  return typed;
}

/** Works something out once for each profile. */
export function memoised<T>(compute: (field: Profile) => T): (field: Profile) => T {
  const known = new WeakMap<Profile, T>();
  return (field) => {
    let value = known.get(field);
    if (value === undefined) {
      value = compute(field);
      known.set(field, value);
    }
    return value;
  };
}

function rowsFilled({ normals }: TypedColumn): number[] {
  const rows = new Array<number>(normals.length);
  let filled = 0;
  for (let row = 0; row < normals.length; row++) if (normals[row]) rows[filled++] = row;
  rows.length = filled;
  return rows;
}

/** Other than 0. A set of them would take ten times the memory. */
function countDifferent(keys: Int32Array): number {
  const sorted = keys.toSorted();
  let different = 0;
  for (let at = 0; at < sorted.length; at++)
    if (sorted[at] !== 0 && (at === 0 || sorted[at] !== sorted[at - 1])) different++;
  return different;
}

function numbersOf({ type, normals }: TypedColumn): number[] {
  const read = isNumeric(type) ? Number : type === "date" ? daysOf : minutesOf;
  return normals.map((normal) => (normal && !normal.unread ? read(normal.value) : Number.NaN));
}

function daysOf(date: string): number {
  return Date.parse(date.slice(0, 10)) / 86_400_000;
}

/** The minutes since midnight of a time, or of a date with a time. */
export function minutesOf(moment: string): number {
  const at = moment.indexOf(":");
  return at < 0 ? Number.NaN : Number(moment.slice(at - 2, at)) * 60 + Number(moment.slice(at + 1, at + 3));
}
