import type { Site } from "../../wrapper/site.ts";
import type { RecordRef } from "../model.ts";

/** The records of all sites, numbered from 0 in the order of sites and rows. */
export interface Records {
  refs: RecordRef[];
  siteOf: Int32Array;
  /** By site: the number of its first record. One more entry closes the last site. */
  starts: number[];
  siteNames: string[];
}

/** Pairs of records, by their numbers. */
export interface Pairs {
  a: number[];
  b: number[];
}

export function numberRecords(sites: Site[]): Records {
  const refs = sites.flatMap(({ records }, site) => records.map((_, row) => ({ site, row })));
  const starts = [0];
  for (const { records } of sites) starts.push(starts[starts.length - 1] + records.length);
  const siteNames = sites.map(({ name }) => name);
  return { refs, siteOf: Int32Array.from(refs, (ref) => ref.site), starts, siteNames };
}

export function sizesOf({ starts }: Records): number[] {
  return starts.slice(1).map((end, site) => end - starts[site]);
}

export function addPair(pairs: Pairs, a: number, b: number): void {
  pairs.a.push(Math.min(a, b));
  pairs.b.push(Math.max(a, b));
}

export function joinPairs(lots: Pairs[]): Pairs {
  const none: number[] = [];
  return { a: none.concat(...lots.map(({ a }) => a)), b: none.concat(...lots.map(({ b }) => b)) };
}

export function pairsAt({ a, b }: Pairs, places: number[]): Pairs {
  return { a: places.map((pair) => a[pair]), b: places.map((pair) => b[pair]) };
}

const BASE = 2 ** 26;

/** One number for two records, in either order. */
export function pairKey(a: number, b: number): number {
  return Math.min(a, b) * BASE + Math.max(a, b);
}

/** The pairs that are not `known`, each once. */
export function without(pairs: Pairs, known: Pairs): Pairs {
  const keys = new Set(pairs.a.map((a, pair) => pairKey(a, pairs.b[pair])));
  const firsts = new Set(pairs.a);
  for (let pair = 0; pair < known.a.length; pair++)
    if (firsts.has(known.a[pair])) keys.delete(pairKey(known.a[pair], known.b[pair]));
  return { a: [...keys].map((key) => Math.floor(key / BASE)), b: [...keys].map((key) => key % BASE) };
}

/** One text for two sites, in either order. */
export function sitePairKey(site: string, other: string): string {
  return site < other ? `${site}\n${other}` : `${other}\n${site}`;
}

/** Numbers keys from 0, in the order in which they are first seen. */
export function numberIn<K>(numbers: Map<K, number>, key: K): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}

/** What is stored is rounded first, so that a stored model links exactly as the run did. */
export function significant(value: number): number {
  return Number(value.toPrecision(4));
}
