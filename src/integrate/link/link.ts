// The steps: choose the comparisons, block, compare the candidates, score them, and cluster.
import { checkpoint, monitored } from "../../core/monitor.ts";
import type { Features } from "../../core/scorer.ts";
import { type StageOptions, stageOptions } from "../../core/tasks.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Entity, Link, RecordRef } from "../model.ts";
import { Blocks } from "./block/candidates.ts";
import { searchKeys } from "./block/keys.ts";
import { linkAcrossSites } from "./cluster/across-sites.ts";
import { entityIds } from "./cluster/entity-ids.ts";
import { Groups, withOneLabel } from "./cluster/groups.ts";
import { linksOf } from "./cluster/review.ts";
import { Verdicts } from "./cluster/verdicts.ts";
import { linkWithinSites } from "./cluster/within-sites.ts";
import { comparatorOf } from "./compare/comparator.ts";
import { chooseComparisons, restoreComparisons, settingsOf } from "./compare/comparisons.ts";
import { differenceTest } from "./compare/differences.ts";
import type { LinkageModel } from "./model.ts";
import { numberRecords } from "./records.ts";
import type { LinkDecision, Scene } from "./scene.ts";
import { identifiersIn } from "./score/objections.ts";
import { byNames } from "./stored.ts";

export interface LinkOptions extends StageOptions {
  /** Pairs that are one entity, whatever their values say. */
  forced?: [RecordRef, RecordRef][];
  /** Pairs that are not. */
  forbidden?: [RecordRef, RecordRef][];
  /** An earlier run's `_entity` for a record. An entity keeps the id that most of its records had. */
  earlierId?: (record: RecordRef) => string | undefined;
  /** An earlier run's that knows these sites, in place of fitting one. Its comparisons find their attributes by name. */
  model?: LinkageModel;
  /**
   * The entity of a record that is linked already. Two such entities never merge, and only the other records look for
   * partners. No link is given between two settled records.
   */
  settled?: (record: RecordRef) => string | undefined;
  /** Sees the features of each decision, so that its weights can be fitted. */
  observe?: (decision: LinkDecision, a: RecordRef, b: RecordRef, features: Features) => void;
}

export interface Linkage {
  entities: Entity[];
  /** For each entity the links that hold it together, one fewer than its records; then the near misses. */
  links: Iterable<Link>;
  linkModel: LinkageModel;
}

/** Groups the records that describe the same thing. Every record is in exactly one entity. */
export async function linkRecords(sites: Site[], attributes: Attribute[], options: LinkOptions = {}): Promise<Linkage> {
  const stage = stageOptions(options);
  await checkpoint(stage, { stage: "indexing records", done: 0 });
  const records = numberRecords(sites);
  const { refs } = records;
  const numbered = (pairs: [RecordRef, RecordRef][] = []): [number, number][] =>
    pairs.map(([a, b]) => [records.starts[a.site] + a.row, records.starts[b.site] + b.row]);
  const ids = refs.map(({ site, row }) => sites[site].records[row].id);
  const groups = new Groups(records, ids, numbered(options.forbidden));
  if (options.settled) groups.settle(refs.map(options.settled));
  const accepted = joinGiven(groups, numbered(options.forced), ids);
  const { model: known } = options;
  const comparisons = await monitored(
    known
      ? restoreComparisons(known.comparisons, sites, attributes, records)
      : chooseComparisons(sites, attributes, records),
    stage,
  );
  await checkpoint(stage, { stage: "indexing records", done: 0 });
  const keys = searchKeys(ids.includes(undefined) ? comparisons : [], refs.length);
  const { observe } = options;
  const scene: Scene = {
    records,
    comparisons,
    comparators: comparisons.map(comparatorOf),
    identifiers: identifiersIn(comparisons),
    blocks: new Blocks(keys, stage),
    ranks: keys.ranks,
    differences: differenceTest(comparisons),
    groups,
    accepted,
    rejected: new Verdicts(),
    stage,
    observe: observe && ((decision, a, b, features) => observe(decision, refs[a], refs[b], features)),
  };
  const parameters = await linkAcrossSites(scene, await linkWithinSites(scene, sites, attributes), known);
  await checkpoint(stage, { stage: "naming entities", done: 0 });
  const members = groups.partition(refs);
  const names = await monitored(entityIds(sites, attributes, members, options.earlierId), stage);
  const compared = new Set(comparisons.map(({ name }) => name));
  return {
    entities: members.map((own, entity) => ({ id: names[entity], records: own })),
    links: await linksOf(scene),
    linkModel: known ?? {
      version: 1,
      sites: sites.map(({ name, records }) => ({ name, records: records.length })),
      attributes: attributes.filter(({ name }) => compared.has(name)).map((attribute) => byNames(attribute, sites)),
      comparisons: comparisons.map(settingsOf),
      ...(parameters && { parameters }),
    },
  };
}

/** The overrides come first, as they also outrank `--ids`. */
function joinGiven(groups: Groups, forced: [number, number][], ids: (string | undefined)[]): Verdicts {
  const given = new Verdicts();
  const join = (a: number, b: number, note: string): void => {
    if (groups.together(a, b) || groups.forbidden(a, b)) return;
    groups.join(a, b);
    given.add(a, b, 1, note);
  };
  for (const [a, b] of forced) join(a, b, "forced by the overrides");
  for (const [id, [a, ...others]] of withOneLabel(ids)) for (const b of others) join(a, b, `both have the id ${id}`);
  return given;
}
