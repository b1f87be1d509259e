import { count, groupBy, range } from "../../../core/collections.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute } from "../../model.ts";
import { findCandidates } from "../block/candidates.ts";
import { mostlyAlike } from "../compare/vectors.ts";
import { addPair, type Pairs } from "../records.ts";
import type { Scene } from "../scene.ts";
import type { SiteThings } from "../score/parameters.ts";
import { ACCEPTED, NEAR_MISS, SITE_CANDIDATES } from "../tuning.ts";
import { duplicateTest } from "./duplicates.ts";

/** Joins each site's duplicates. */
export function linkWithinSites(scene: Scene, sites: Site[], attributes: Attribute[]): SiteThings {
  const { comparisons, keys, records, groups } = scene;
  const members = groupBy(
    attributes.flatMap((attribute) => attribute.members),
    (member) => member.site,
  );
  const identifiers = comparisons.filter(({ role }) => role === "identifier");
  const filled = (record: number): number => count(comparisons, ({ at }) => at[record] >= 0);
  const relatives: Pairs = { a: [], b: [] };
  const things = sites.flatMap((site, s) => {
    const start = records.starts[s];
    const own = range(site.records.length).map((row) => start + row);
    let test: ReturnType<typeof duplicateTest> | undefined;
    const scoreOf = (a: number, b: number): number => {
      if (!identifiers.some(({ at }) => at[a] >= 0 && at[a] === at[b]) && !mostlyAlike(comparisons, a, b)) return 0;
      test ??= duplicateTest(site, new Map(members.get(s)?.map(({ field, normals }) => [field, normals])));
      return test(a - start, b - start);
    };
    const from = own.filter((record) => !groups.isSettled(record));
    const pairs = findCandidates(keys, { from, among: own, size: SITE_CANDIDATES, allowed: () => true });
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
      if (score > ACCEPTED && !groups.keptApart(a, b) && scoreOf(x, y) > 0) {
        groups.join(a, b);
        scene.accepted.push(verdict);
      } else if (score >= NEAR_MISS) scene.rejected.push(verdict);
      else addPair(relatives, a, b);
    }
    return [...groupBy(own, (record) => groups.recordsWith(record)).values()].map((thing) =>
      thing.reduce((best, record) => (filled(record) > filled(best) ? record : best)),
    );
  });
  return { things, relatives };
}
