import { count, groupBy, range } from "../../../core/collections.ts";
import { checkpoint } from "../../../core/monitor.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute } from "../../model.ts";
import { compareInTasks } from "../compare/tasks.ts";
import { areMostlyAlike, GLANCED, mostlyAlike } from "../compare/vectors.ts";
import { addPair, joinPairs, type Pairs } from "../records.ts";
import type { Scene, Verdict } from "../scene.ts";
import type { SiteThings } from "../score/parameters.ts";
import { ACCEPTED, NEAR_MISS, SITE_CANDIDATES } from "../tuning.ts";
import { duplicateTest } from "./duplicates.ts";

/** Joins each site's duplicates. */
export async function linkWithinSites(scene: Scene, sites: Site[], attributes: Attribute[]): Promise<SiteThings> {
  const { comparisons, blocks, records, groups, stage } = scene;
  const recordsOf = (s: number): number[] => range(sites[s].records.length).map((row) => records.starts[s] + row);
  const bySite: Pairs[] = [];
  for (const among of range(sites.length).map(recordsOf)) {
    const from = among.filter((record) => !groups.isSettled(record));
    bySite.push(await blocks.candidates({ from, among, size: SITE_CANDIDATES, allowed: () => true }));
  }
  const glanced = comparisons.slice(0, GLANCED);
  const { levels } = await compareInTasks(glanced, joinPairs(bySite), blocks.keys.ranks, stage);

  const members = groupBy(
    attributes.flatMap((attribute) => attribute.members),
    (member) => member.site,
  );
  const identifiers = comparisons.filter(({ role }) => role === "identifier");
  const relatives: Pairs = { a: [], b: [] };
  const things: number[][] = [];
  let seen = 0;
  for (const [s, pairs] of bySite.entries()) {
    await checkpoint(stage, { stage: "finding duplicates", done: s, total: sites.length });
    let test: ReturnType<typeof duplicateTest> | undefined;
    const scoreOf = (a: number, b: number, alike: boolean): number => {
      if (!alike && !identifiers.some(({ at }) => at[a] >= 0 && at[a] === at[b])) return 0;
      test ??= duplicateTest(sites[s], new Map(members.get(s)?.map(({ field, normals }) => [field, normals])));
      return test(a - records.starts[s], b - records.starts[s]);
    };
    const verdicts = pairs.a.map((a, pair): Verdict => {
      const [b, cell] = [pairs.b[pair], (seen + pair) * glanced.length];
      const alike = areMostlyAlike(glanced, (k) => levels[cell + k]);
      return { a, b, score: scoreOf(a, b, alike), note: "duplicates in one site" };
    });
    seen += verdicts.length;
    joinDuplicates(scene, verdicts, (a, b) => scoreOf(a, b, mostlyAlike(comparisons, a, b)) > 0, relatives);
    things.push(fullestOfEach(scene, recordsOf(s)));
  }
  return { things: things.flat(), relatives };
}

/** Two groups join only if their first records `mayBeOne` too. The pairs that are plainly two things are `relatives`. */
function joinDuplicates(
  { groups, accepted, rejected }: Scene,
  verdicts: Verdict[],
  mayBeOne: (a: number, b: number) => boolean,
  relatives: Pairs,
): void {
  for (const verdict of verdicts.sort((x, y) => y.score - x.score)) {
    const { a, b, score } = verdict;
    if (groups.together(a, b) || groups.forbidden(a, b)) continue;
    if (score > ACCEPTED && !groups.keptApart(a, b) && mayBeOne(groups.firstOfSite(a), groups.firstOfSite(b))) {
      groups.join(a, b);
      accepted.push(verdict);
    } else if (score >= NEAR_MISS) rejected.push(verdict);
    else addPair(relatives, a, b);
  }
}

/** For each group among these records, the one that has most values. */
function fullestOfEach({ comparisons, groups }: Scene, records: number[]): number[] {
  const filled = (record: number): number => count(comparisons, ({ at }) => at[record] >= 0);
  const fullest = new Map<number, number>();
  for (const record of records) {
    const best = fullest.get(groups.leaderOf(record));
    if (best === undefined || filled(record) > filled(best)) fullest.set(groups.leaderOf(record), record);
  }
  return [...fullest.values()];
}
