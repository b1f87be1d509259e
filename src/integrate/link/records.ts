import { IntList, joined, picked, places, placesWhere, sortedBy } from "../../core/columns.ts";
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
  a: Int32Array;
  b: Int32Array;
}

export function numberRecords(sites: Site[]): Records {
  const starts = [0];
  for (const { records } of sites) starts.push(starts[starts.length - 1] + records.length);
  const refs = new Array<RecordRef>(starts[sites.length]);
  const siteOf = new Int32Array(refs.length);
  for (let site = 0; site < sites.length; site++) {
    siteOf.fill(site, starts[site], starts[site + 1]);
    for (let record = starts[site]; record < starts[site + 1]; record++)
      refs[record] = { site, row: record - starts[site] };
  }
  return { refs, siteOf, starts, siteNames: sites.map(({ name }) => name) };
}

export function sizesOf({ starts }: Records): number[] {
  return starts.slice(1).map((end, site) => end - starts[site]);
}

/** Collects pairs, each with its lower record first. */
export class PairList {
  readonly #a = new IntList();
  readonly #b = new IntList();

  add(a: number, b: number): void {
    this.#a.push(Math.min(a, b));
    this.#b.push(Math.max(a, b));
  }

  toPairs(): Pairs {
    return { a: this.#a.toArray(), b: this.#b.toArray() };
  }
}

export function joinPairs(lots: Pairs[]): Pairs {
  const none: Int32Array = new Int32Array(0);
  return { a: joined(none, ...lots.map(({ a }) => a)), b: joined(none, ...lots.map(({ b }) => b)) };
}

export function pairsAt({ a, b }: Pairs, at: Int32Array): Pairs {
  return { a: picked(a, at), b: picked(b, at) };
}

const BASE = 2 ** 26;

/** One number for two records, in either order. */
export function pairKey(a: number, b: number): number {
  return Math.min(a, b) * BASE + Math.max(a, b);
}

/** The pairs that are not `known`, each once. */
export function without(pairs: Pairs, known: Pairs, { refs }: Records): Pairs {
  const { a, b } = joinPairs([known, pairs]);
  const order = sortedBy(places(a.length), a, refs.length);
  const lastPartner = new Int32Array(refs.length).fill(-1);
  const repeated = new Uint8Array(a.length);
  for (let at = 0; at < order.length; at++) {
    const pair = order[at];
    if (lastPartner[b[pair]] === a[pair]) repeated[pair] = 1;
    lastPartner[b[pair]] = a[pair];
  }
  return pairsAt(
    pairs,
    placesWhere(pairs.a.length, (pair) => !repeated[known.a.length + pair]),
  );
}

/** One text for two sites, in either order. */
export function sitePairKey(site: string, other: string): string {
  return site < other ? `${site}\n${other}` : `${other}\n${site}`;
}

/** What is stored is rounded first, so that a stored model links exactly as the run did. */
export function significant(value: number): number {
  return Number(value.toPrecision(4));
}
