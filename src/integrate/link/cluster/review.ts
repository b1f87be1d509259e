// What a person is shown of the links: those that were made, the near misses, and the doubts among these.
import { groupBy, memoised } from "../../../core/collections.ts";
import type { Doubt } from "../../../core/records.ts";
import { counted } from "../../../core/text.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Link } from "../../model.ts";
import { describeEvidence } from "../compare/evidence.ts";
import type { Difference } from "../model.ts";
import { pairKey } from "../records.ts";
import type { Scene, Verdict } from "../scene.ts";
import { DOUBTFUL } from "../tuning.ts";

export const DIFFERENCE_NOTES: Record<Difference, string> = {
  generation: "the names are of two generations",
  number: "a number in the name differs",
  variant: "a size, colour or other variant differs",
  edition: "one name is of another model or edition",
  replaced: "a word of the name differs, as between siblings",
  lookalike: "the names are close, as those of siblings may be",
  unlike: "the names have nothing in common",
  reworded: "several words of the name differ",
  added: "one name has more words",
};

/** Of the near misses between two entities only the best is kept, so that links grow no faster than records. */
export function linksOf({ accepted, rejected, groups, comparisons, records: { refs } }: Scene): Link[] {
  const misses = groupBy(
    rejected.filter(({ a, b }) => !groups.together(a, b)).sort((x, y) => y.score - x.score),
    ({ a, b }) => pairKey(groups.leaderOf(a), groups.leaderOf(b)),
  );
  // Most links say one of a few things, and share that text.
  const interned = memoised((text) => text, refs.length);
  const link = ({ a, b, score, note }: Verdict, made: boolean): Link => {
    const evidence = interned([note, describeEvidence(comparisons, a, b)].filter(Boolean).join("; "));
    return { a: refs[a], b: refs[b], score, evidence, accepted: made };
  };
  return [
    ...accepted.sort((x, y) => x.a - y.a || x.b - y.b).map((verdict) => link(verdict, true)),
    ...[...misses.values()].slice(0, refs.length).map(([best]) => link(best, false)),
  ];
}

/** One for each site with records that stayed apart from what may well be the same thing. */
export function linkDoubts(sites: Site[], links: Link[]): Doubt[] {
  const doubtful = links.filter(({ accepted, score }) => !accepted && score >= DOUBTFUL);
  return [...groupBy(doubtful, ({ a }) => a.site)].map(([site, [{ a, b, score }, ...others]]) => {
    const partner = `${sites[b.site].records[b.row].page} of ${sites[b.site].name}`;
    const more = others.length > 0 ? `, as did ${counted(others.length, "more doubtful pair")}` : "";
    return {
      site: sites[site].name,
      attribute: "_entity",
      reason: `may be the same thing as ${partner}, but stayed apart${more}; see links.csv, and join them with "link" in the overrides`,
      page: sites[site].records[a.row].page,
      risk: Math.min(score, 0.5),
    };
  });
}
