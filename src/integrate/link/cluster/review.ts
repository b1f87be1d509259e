// What a person is shown of the links: those that were made, the near misses, and the doubts among these.
import { groupBy } from "../../../core/collections.ts";
import { largestFirst, places, sortedBy } from "../../../core/columns.ts";
import { checkpoint } from "../../../core/monitor.ts";
import type { Doubt } from "../../../core/records.ts";
import { counted } from "../../../core/text.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Link, RecordRef } from "../../model.ts";
import { evidenceWriter } from "../compare/evidence.ts";
import type { Difference } from "../model.ts";
import { pairKey } from "../records.ts";
import type { Scene } from "../scene.ts";
import { DOUBTFUL, STEPS_BETWEEN_CHECKS } from "../tuning.ts";
import type { Verdicts } from "./verdicts.ts";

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

/** Links in columns. Each becomes an object only while it is read. */
class LinkColumns implements Iterable<Link> {
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly scores: Float64Array;
  readonly evidence: string[];
  readonly #refs: RecordRef[];
  readonly #accepted: number;

  /** The accepted links come first. */
  constructor(refs: RecordRef[], accepted: number, missed: number) {
    this.a = new Int32Array(accepted + missed);
    this.b = new Int32Array(accepted + missed);
    this.scores = new Float64Array(accepted + missed);
    this.evidence = new Array(accepted + missed);
    this.#refs = refs;
    this.#accepted = accepted;
  }

  *[Symbol.iterator](): Generator<Link> {
    const { a, b, scores, evidence } = this;
    const refs = this.#refs;
    for (let at = 0; at < a.length; at++)
      yield {
        a: refs[a[at]],
        b: refs[b[at]],
        score: scores[at],
        evidence: evidence[at],
        accepted: at < this.#accepted,
      };
  }
}

export async function linksOf(scene: Scene): Promise<Iterable<Link>> {
  const { accepted, rejected, comparisons, records, stage } = scene;
  const [made, missed] = [byRecords(accepted, records.refs.length), bestMisses(scene)];
  const links = new LinkColumns(records.refs, made.length, missed.length);
  const evidenceOf = evidenceWriter(comparisons);
  const describe = (start: number, end: number): void => {
    for (let at = start; at < end; at++) {
      const { a, b, scores, notes } = at < made.length ? accepted : rejected;
      const verdict = at < made.length ? made[at] : missed[at - made.length];
      const note = notes[verdict];
      const evidence = evidenceOf(a[verdict], b[verdict]);
      links.a[at] = a[verdict];
      links.b[at] = b[verdict];
      links.scores[at] = scores[verdict];
      links.evidence[at] = note && evidence ? `${note}; ${evidence}` : note || evidence;
    }
  };
  for (let done = 0, total = links.a.length; done < total; done += STEPS_BETWEEN_CHECKS) {
    await checkpoint(stage, { stage: "describing links", done, total });
    describe(done, Math.min(total, done + STEPS_BETWEEN_CHECKS));
  }
  return links;
}

function byRecords({ a, b }: Verdicts, records: number): Int32Array {
  return sortedBy(sortedBy(places(a.length), new Int32Array(b), records), new Int32Array(a), records);
}

/** Of the near misses between two entities only the best is kept, so that links grow no faster than records. */
function bestMisses({ rejected: { a, b, scores }, groups, records }: Scene): number[] {
  const best = new Map<number, number>();
  for (const verdict of largestFirst(new Float64Array(scores))) {
    const key = pairKey(groups.leaderOf(a[verdict]), groups.leaderOf(b[verdict]));
    if (!groups.together(a[verdict], b[verdict]) && !best.has(key)) best.set(key, verdict);
  }
  return [...best.values()].slice(0, records.refs.length);
}

/** One for each site with records that stayed apart from what may well be the same thing. */
export function linkDoubts(sites: Site[], links: Iterable<Link>): Doubt[] {
  const doubtful: Link[] = [];
  for (const link of links) if (!link.accepted && link.score >= DOUBTFUL) doubtful.push(link);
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
