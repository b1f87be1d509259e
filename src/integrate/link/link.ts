import { groupBy, range } from "../../core/collections.ts";
import type { Normal } from "../../values/normal.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Entity, Link, RecordRef } from "../model.ts";
import { findCandidates, searchKeys } from "./blocking.ts";
import { type Clue, findClues } from "./clues.ts";
import { mostlyAlike } from "./compare.ts";
import { duplicateTest } from "./duplicates.ts";
import { entityIds } from "./entity-ids.ts";
import { describeEvidence } from "./evidence.ts";
import { Groups } from "./groups.ts";
import { matchSites, type Scene, type Verdicts } from "./match-sites.ts";
import { addPair, numberRecords, type Pairs, type Records, type Verdict } from "./records.ts";
import { ACCEPTED, NEAR_MISS, SITE_CANDIDATES } from "./tuning.ts";

export interface LinkOptions {
  /** Pairs that are one entity, whatever their values say. */
  forced?: [RecordRef, RecordRef][];
  /** Pairs that are not. */
  forbidden?: [RecordRef, RecordRef][];
  /** An earlier run's `_entity` for a record. An entity keeps the id that most of its records had. */
  earlierId?: (record: RecordRef) => string | undefined;
}

export interface Linkage {
  entities: Entity[];
  /** For each entity the links that hold it together, one fewer than its records; then the near misses. */
  links: Link[];
}

/** Groups the records that describe the same thing. Every record is in exactly one entity. */
export function linkRecords(sites: Site[], attributes: Attribute[], options: LinkOptions = {}): Linkage {
  const records = numberRecords(sites);
  const numbered = (pairs: [RecordRef, RecordRef][] = []): [number, number][] =>
    pairs.map(([a, b]) => [records.starts[a.site] + a.row, records.starts[b.site] + b.row]);
  const ids = sites.flatMap((site) => site.records.map((record) => record.id));
  const groups = new Groups(records, ids, numbered(options.forbidden));
  const verdicts: Verdicts = { accepted: joinGiven(groups, numbered(options.forced), ids), rejected: [] };
  const clues = ids.includes(undefined) ? findClues(sites, attributes, records) : [];
  if (clues.length > 0) {
    const keys = searchKeys(clues, ids.length);
    const scene: Scene = { clues, keys, records, groups, siteNames: sites.map((site) => site.name) };
    const { originals, relatives } = joinDuplicates(scene, sites, attributes, verdicts);
    if (sites.length > 1) {
      const { accepted, rejected } = matchSites(scene, originals, relatives);
      verdicts.accepted = verdicts.accepted.concat(accepted);
      verdicts.rejected = verdicts.rejected.concat(rejected);
    }
  }
  const members = groups.all().map((group) => group.toSorted((a, b) => a - b).map((record) => records.refs[record]));
  const names = entityIds(sites, attributes, members, options.earlierId);
  return {
    entities: members.map((own, entity) => ({ id: names[entity], records: own })),
    links: toLinks(verdicts, groups, clues, records),
  };
}

/** The overrides come first, as they also outrank `--ids`. */
function joinGiven(groups: Groups, forced: [number, number][], ids: (string | undefined)[]): Verdict[] {
  const given: Verdict[] = forced.map(([a, b]) => ({ a, b, score: 1, note: "forced by the overrides" }));
  for (const [id, [a, ...others]] of groupBy(ids.keys(), (record) => ids[record])) {
    if (id !== undefined) for (const b of others) given.push({ a, b, score: 1, note: `both have the id ${id}` });
  }
  return given.filter(({ a, b }) => {
    if (groups.together(a, b) || groups.forbidden(a, b)) return false;
    groups.join(a, b);
    return true;
  });
}

/** Joins each site's duplicates. Returns one record for each thing of each site, and the alike pairs that stay apart. */
function joinDuplicates(
  scene: Scene,
  sites: Site[],
  attributes: Attribute[],
  verdicts: Verdicts,
): { originals: number[]; relatives: Pairs } {
  const { clues, keys, records, groups } = scene;
  const members = groupBy(
    attributes.flatMap((attribute) => attribute.members),
    (member) => member.site,
  );
  const filled = (record: number): number => clues.filter(({ at }) => at[record] >= 0).length;
  const relatives: Pairs = { a: [], b: [] };
  const originals = sites.flatMap((site, s) => {
    const start = records.starts[s];
    const own = range(site.records.length).map((row) => start + row);
    const normals = new Map<number, (Normal | undefined)[]>(
      members.get(s)?.map((member) => [member.field, member.normals]),
    );
    let test: ReturnType<typeof duplicateTest> | undefined;
    const scoreOf = (a: number, b: number): number => {
      if (!mostlyAlike(clues, a, b)) return 0;
      test ??= duplicateTest(site, normals);
      return test(a - start, b - start);
    };
    const pairs = findCandidates(keys, { from: own, among: own, size: SITE_CANDIDATES, allowed: () => true });
    const scored = pairs.a.map((a, pair) => ({
      a,
      b: pairs.b[pair],
      score: scoreOf(a, pairs.b[pair]),
      note: "duplicates in one site",
    }));
    for (const verdict of scored.sort((x, y) => y.score - x.score)) {
      const { a, b, score } = verdict;
      if (groups.together(a, b)) continue;
      const [x, y] = [a, b].map(
        (record) => groups.recordsWith(record).find((other) => records.siteOf[other] === s) ?? record,
      );
      if (score > ACCEPTED && !groups.forbidden(a, b) && !groups.idsDiffer(a, b) && scoreOf(x, y) > 0) {
        groups.join(a, b);
        verdicts.accepted.push(verdict);
      } else if (score >= NEAR_MISS) verdicts.rejected.push(verdict);
      else addPair(relatives, a, b);
    }
    const things = [...groupBy(own, (record) => groups.recordsWith(record)).values()];
    return things.map((thing) => thing.reduce((best, record) => (filled(record) > filled(best) ? record : best)));
  });
  return { originals, relatives };
}

/** Of the near misses between two entities only the best is kept, so that links grow no faster than records. */
function toLinks({ accepted, rejected }: Verdicts, groups: Groups, clues: Clue[], { refs }: Records): Link[] {
  const first = (record: number): number => groups.recordsWith(record)[0];
  const misses = groupBy(
    rejected.filter(({ a, b }) => !groups.together(a, b)).sort((x, y) => y.score - x.score),
    ({ a, b }) => Math.min(first(a), first(b)) * refs.length + Math.max(first(a), first(b)),
  );
  const link = ({ a, b, score, note }: Verdict, made: boolean): Link => {
    const evidence = [note, describeEvidence(clues, a, b)].filter(Boolean).join("; ");
    return { a: refs[a], b: refs[b], score, evidence, accepted: made };
  };
  return [
    ...accepted.sort((x, y) => x.a - y.a || x.b - y.b).map((verdict) => link(verdict, true)),
    ...[...misses.values()].slice(0, refs.length).map(([best]) => link(best, false)),
  ];
}
