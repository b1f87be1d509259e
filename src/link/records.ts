import type { RecordRef, Site } from "../model.ts";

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

/** Numbers keys from 0, in the order in which they are first seen. */
export function numberIn<K>(numbers: Map<K, number>, key: K): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}
