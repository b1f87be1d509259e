import { addTo, range, spread, sum } from "../../core/collections.ts";
import { isDrawn } from "../../core/columns.ts";
import { atOnce, type Paced, type Progress } from "../../core/monitor.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Entity } from "../model.ts";
import type { Profile } from "./profile.ts";
import * as tuning from "./tuning.ts";

/** A row of one site and a row of another that describe the same thing. */
export type RowPair = [number, number];

/** Which records of different sites are taken to describe the same thing, while fields are compared. */
export interface Alignment {
  /** A sample of two sites' aligned rows. */
  rows: (a: number, b: number) => RowPair[];
  /** The pairs of sites that are worth comparing. They grow linearly with the sites. */
  sitePairs: () => [number, number][];
}

/** By site, the row that holds each key. */
type Index<Key> = Map<Key, number>[];

const STAGE = "aligning records";

/** Wrong attributes can keep records apart, so what was `sure` stands in for two sites with next to no links. */
export function alignByEntities(sites: Site[], entities: Entity[], sure: Alignment): Alignment {
  const index: Index<number> = sites.map(() => new Map());
  for (const [entity, { records }] of entities.entries()) {
    for (const { site, row } of records) index[site].set(entity, row);
  }
  return alignment(sites, index, (a, b) => {
    const linked = sharedRows(index[a], index[b]);
    return linked.length < tuning.MIN_OVERLAP && sure.rows(a, b).length > linked.length ? sure.rows(a, b) : linked;
  });
}

export interface Seed extends Alignment {
  /** Only the records that share an id or several values. One value may be the author of two different books. */
  sure: Alignment;
}

/** A first alignment, before any field is matched: by given ids, or else by the rare values that records share. */
export function seedAlignment(sites: Site[], profiles: Profile[][]): Seed {
  return atOnce(seedingAlignment(sites, profiles));
}

export function* seedingAlignment(sites: Site[], profiles: Profile[][]): Paced<Seed> {
  const ids: Index<string> = sites.map(
    ({ records }) => new Map(records.flatMap(({ id }, row) => (id === undefined ? [] : [[id, row] as const]))),
  );
  if (ids.every((index) => index.size > 0)) {
    const sure = alignment(sites, ids, (a, b) => sharedRows(ids[a], ids[b]));
    return { ...sure, sure };
  }
  const [texts, numbers]: Index<number>[] = [[], []];
  for (const [done, fields] of profiles.entries()) {
    const progress = { stage: STAGE, done, total: sites.length };
    const [textual, others] = [fields.filter((field) => field.textual), fields.filter((field) => !field.textual)];
    texts.push(yield* rareValues(textual, progress));
    numbers.push(yield* rareValues(others, progress));
  }
  const voted = (a: number, b: number, least: number): RowPair[] => {
    const among = (share: number): RowPair[] =>
      bestVoted(
        sharedRows(texts[a], texts[b], share),
        sharedRows(numbers[a], numbers[b], share),
        sites[b].records.length,
        least,
      );
    // Only a sample of the pairs is used, and some rows of a large site give that, unless the sites share little.
    const share = tuning.SEARCHED_ROWS / sites[a].records.length;
    const some = among(share);
    return share >= 1 || some.length >= tuning.ALIGNED_SAMPLE ? some : among(1);
  };
  const sure = alignment(sites, texts, (a, b) => {
    const given = sharedRows(ids[a], ids[b]);
    return given.length >= tuning.MIN_OVERLAP ? given : voted(a, b, tuning.VOTES.sure);
  });
  const likely = (a: number, b: number): RowPair[] =>
    sure.rows(a, b).length >= 2 * tuning.MIN_OVERLAP ? sure.rows(a, b) : voted(a, b, tuning.VOTES.likely);
  return { ...alignment(sites, texts, likely), sure };
}

/** Whether every site shares enough records with some other for their values to decide. */
export function* isAmple({ rows, sitePairs }: Alignment): Paced<boolean> {
  const wanting = new Set(sitePairs().flat());
  for (const [done, [a, b]] of sitePairs().entries()) {
    if (!wanting.has(a) && !wanting.has(b)) continue;
    yield { stage: STAGE, done, total: sitePairs().length };
    if (rows(a, b).length >= tuning.AMPLE_OVERLAP) {
      wanting.delete(a);
      wanting.delete(b);
    }
  }
  return wanting.size === 0;
}

function alignment<Key>(sites: Site[], index: Index<Key>, align: (a: number, b: number) => RowPair[]): Alignment {
  let compared: [number, number][] | undefined;
  const known = new Map<number, RowPair[]>();
  const rows = (a: number, b: number): RowPair[] => {
    if (known.size > tuning.KEPT_ALIGNMENTS) known.clear();
    const pairs = known.get(a * sites.length + b) ?? spread(align(a, b), tuning.ALIGNED_SAMPLE);
    known.set(a * sites.length + b, pairs);
    return pairs;
  };
  return { rows, sitePairs: () => (compared ??= sitePairs(sites, index)) };
}

/** `share` is that of the rows of `a` that are looked for. */
export function sharedRows<Key>(a: Map<Key, number>, b: Map<Key, number>, share = 1): RowPair[] {
  const pairs: RowPair[] = [];
  a.forEach((row, key) => {
    const other = isDrawn(row, share) ? b.get(key) : undefined;
    if (other !== undefined) pairs.push([row, other]);
  });
  return pairs;
}

/** The values of near-unique fields that only one record of the site has. Short ones are row numbers or ranks. */
function* rareValues(fields: Profile[], progress: Progress): Paced<Map<number, number>> {
  const rows = new Map<number, number>();
  const repeated = new Set<number>();
  for (const field of fields) {
    yield progress;
    if ((field.textual && field.size > tuning.PROSE_LENGTH) || field.variety < tuning.NEAR_UNIQUE) continue;
    for (const row of field.filled) {
      if (field.text(row).length < (field.textual ? 2 : 5)) continue;
      const key = field.keys[row];
      if ((rows.get(key) ?? row) === row) rows.set(key, row);
      else repeated.add(key);
    }
  }
  for (const key of repeated) rows.delete(key);
  return rows;
}

/** Pairs rows one to one, most shared values first. */
function bestVoted(texts: RowPair[], numbers: RowPair[], width: number, least: number): RowPair[] {
  const votes = new Map<number, number>();
  for (const [pairs, vote] of [[texts, 1] as const, [numbers, tuning.VOTES.number] as const]) {
    for (const [a, b] of pairs) votes.set(a * width + b, (votes.get(a * width + b) ?? 0) + vote);
  }
  const [left, right] = [new Set<number>(), new Set<number>()];
  const chosen: RowPair[] = [];
  for (const [pair, vote] of [...votes].sort((x, y) => y[1] - x[1])) {
    if (vote < least) break;
    const [a, b] = [Math.floor(pair / width), pair % width];
    if (left.has(a) || right.has(b)) continue;
    left.add(a);
    right.add(b);
    chosen.push([a, b]);
  }
  return chosen;
}

function sitePairs<Key>(sites: Site[], index: Index<Key>): [number, number][] {
  const all = range(sites.length);
  if (sites.length <= tuning.ALL_PAIRS_SITES) return all.flatMap((a) => all.slice(a + 1).map((b): RowPair => [a, b]));
  const cells = sites.map(({ fields }) => sum(fields.map(({ values }) => values.filter(Boolean).length)));
  const hubs = all.toSorted((a, b) => cells[b] - cells[a]).slice(0, tuning.HUBS);
  const pairs = new Set<number>();
  for (const [a, counts] of overlaps(index).entries()) {
    const closest = [...counts].sort((x, y) => y[1] - x[1]).slice(0, tuning.NEIGHBOURS);
    for (const b of [...closest.map(([site]) => site), ...hubs, (a + 1) % sites.length]) {
      if (a !== b) pairs.add(Math.min(a, b) * sites.length + Math.max(a, b));
    }
  }
  return [...pairs].sort((x, y) => x - y).map((pair) => [Math.floor(pair / sites.length), pair % sites.length]);
}

/** By site, about how many keys it shares with each of the sites that follow it among the holders of its keys. */
function overlaps<Key>(index: Index<Key>): Map<number, number>[] {
  const holders = new Map<Key, number[]>();
  for (const [site, rows] of index.entries()) for (const key of rows.keys()) addTo(holders, key, site);
  const counts = index.map(() => new Map<number, number>());
  for (const sites of holders.values()) {
    for (const [at, site] of sites.entries()) {
      for (let step = 1; step < sites.length && step <= tuning.OVERLAP_WINDOW; step++) {
        const other = sites[(at + step) % sites.length];
        counts[site].set(other, (counts[site].get(other) ?? 0) + 1);
      }
    }
  }
  return counts;
}
