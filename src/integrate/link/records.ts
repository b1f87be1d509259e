import type { Site } from "../../wrapper/site.ts";
import type { RecordRef } from "../model.ts";

/** The records of all sites, numbered from 0 in the order of sites and rows. */
export interface Records {
  refs: RecordRef[];
  siteOf: Int32Array;
  /** By site: the number of its first record. One more entry closes the last site. */
  starts: number[];
}

/** Pairs of records, by their numbers. */
export interface Pairs {
  a: number[];
  b: number[];
}

/** What is concluded about two records. */
export interface Verdict {
  a: number;
  b: number;
  score: number;
  /** Whatever counted besides their values. */
  note?: string;
}

export function numberRecords(sites: Site[]): Records {
  const refs = sites.flatMap(({ records }, site) => records.map((_, row) => ({ site, row })));
  const starts = [0];
  for (const { records } of sites) starts.push(starts[starts.length - 1] + records.length);
  return { refs, siteOf: Int32Array.from(refs, (ref) => ref.site), starts };
}

export function sizesOf({ starts }: Records): number[] {
  return starts.slice(1).map((end, site) => end - starts[site]);
}

export function addPair(pairs: Pairs, a: number, b: number): void {
  pairs.a.push(Math.min(a, b));
  pairs.b.push(Math.max(a, b));
}

/** The pairs that are not `known`, each once. */
export function without(pairs: Pairs, known: Pairs): Pairs {
  const base = 2 ** 26;
  const keys = new Set(pairs.a.map((a, pair) => a * base + pairs.b[pair]));
  for (let pair = 0; pair < known.a.length; pair++) keys.delete(known.a[pair] * base + known.b[pair]);
  return { a: [...keys].map((key) => Math.floor(key / base)), b: [...keys].map((key) => key % base) };
}

/** Numbers keys from 0, in the order in which they are first seen. */
export function numberIn<K>(numbers: Map<K, number>, key: K): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}
