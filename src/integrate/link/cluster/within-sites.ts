import { count, groupBy } from "../../../core/collections.ts";
import { joined, places, placesWhere } from "../../../core/columns.ts";
import { checkpoint } from "../../../core/monitor.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute } from "../../model.ts";
import { glanceInTasks } from "../compare/tasks.ts";
import { mostlyAlike } from "../compare/vectors.ts";
import { joinPairs, PairList, type Pairs } from "../records.ts";
import type { Scene } from "../scene.ts";
import type { SiteThings } from "../score/parameters.ts";
import { ACCEPTED, NEAR_MISS, SITE_CANDIDATES } from "../tuning.ts";
import { duplicateTest } from "./duplicates.ts";

const NOTE = "duplicates in one site";

/** Joins each site's duplicates. */
export async function linkWithinSites(scene: Scene, sites: Site[], attributes: Attribute[]): Promise<SiteThings> {
  const { comparisons, comparators, blocks, records, groups, stage } = scene;
  const recordsOf = sites.map((site, s) => places(site.records.length, records.starts[s]));
  const bySite: Pairs[] = [];
  for (const among of recordsOf) {
    const from = groups.unsettledAmong(among);
    if (from.length > 0) blocks.fill(among);
    bySite.push(await blocks.candidates(from, SITE_CANDIDATES));
  }
  const alike = await glanceInTasks(scene, joinPairs(bySite));

  const members = groupBy(
    attributes.flatMap((attribute) => attribute.members),
    (member) => member.site,
  );
  const identifiers = comparisons.filter(({ role }) => role === "identifier");
  const relatives = new PairList();
  let seen = 0;
  for (const [s, pairs] of bySite.entries()) {
    await checkpoint(stage, { stage: "finding duplicates", done: s, total: sites.length });
    let test: ReturnType<typeof duplicateTest> | undefined;
    const scoreOf = (a: number, b: number, areAlike: boolean): number => {
      if (!areAlike && !identifiers.some(({ at }) => at[a] >= 0 && at[a] === at[b])) return 0;
      test ??= duplicateTest(sites[s], new Map(members.get(s)?.map(({ field, normals }) => [field, normals])));
      return test(a - records.starts[s], b - records.starts[s]);
    };
    const scores = new Float64Array(pairs.a.length);
    for (let pair = 0; pair < scores.length; pair++)
      scores[pair] = scoreOf(pairs.a[pair], pairs.b[pair], alike[seen++] === 1);
    joinDuplicates(scene, pairs, scores, (a, b) => scoreOf(a, b, mostlyAlike(comparators, a, b)) > 0, relatives);
  }
  return { things: fullestOfEach(scene), relatives: relatives.toPairs() };
}

/** Two groups join only if their first records `mayBeOne` too. The pairs that are plainly two things are `relatives`. */
function joinDuplicates(
  { groups, accepted, rejected }: Scene,
  pairs: Pairs,
  scores: Float64Array,
  mayBeOne: (a: number, b: number) => boolean,
  relatives: PairList,
): void {
  const scored = placesWhere(scores.length, (pair) => scores[pair] > 0).sort((x, y) => scores[y] - scores[x] || x - y);
  const order = joined(
    scored,
    placesWhere(scores.length, (pair) => !(scores[pair] > 0)),
  );
  for (let at = 0; at < order.length; at++) {
    const a = pairs.a[order[at]];
    const b = pairs.b[order[at]];
    const score = scores[order[at]];
    if (groups.together(a, b) || groups.forbidden(a, b)) continue;
    if (score > ACCEPTED && !groups.keptApart(a, b) && mayBeOne(groups.firstOfSite(a), groups.firstOfSite(b))) {
      groups.join(a, b);
      accepted.add(a, b, score, NOTE);
    } else if (score >= NEAR_MISS) rejected.add(a, b, score, NOTE);
    else relatives.add(a, b);
  }
}

/** For each site and each group that it has records in, the one that has most values. */
function fullestOfEach({ comparisons, groups, records: { siteOf } }: Scene): Int32Array {
  const filled = (record: number): number => count(comparisons, ({ at }) => at[record] >= 0);
  const fullest: number[] = [];
  /** By leader: the place of its latest entry. */
  const latest = new Int32Array(siteOf.length).fill(-1);
  for (let record = 0; record < siteOf.length; record++) {
    const leader = groups.leaderOf(record);
    const place = latest[leader];
    if (place < 0 || siteOf[fullest[place]] !== siteOf[record]) latest[leader] = fullest.push(record) - 1;
    else if (filled(record) > filled(fullest[place])) fullest[place] = record;
  }
  return new Int32Array(fullest);
}
