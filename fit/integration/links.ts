import { range, sum } from "../../src/core/collections.ts";
import type { Features } from "../../src/core/scorer.ts";
import { Random } from "../../src/generate/random.ts";
import { findAttributes } from "../../src/integrate/integrate.ts";
import { linkRecords } from "../../src/integrate/link/link.ts";
import type { LinkDecision } from "../../src/integrate/link/scene.ts";
import type { LabelledObservation } from "../decision.ts";
import { type SiteCase, siteCases } from "./cases.ts";

export const LINKED_SETS = ["linkage", "linkage-many", "fusion", "fusion-lists", "asked", "basketball", "books"];

/** Each pair on which linkage made the decision, labelled by whether it is a match. A case counts as `most` at most. */
export async function observeLinks(
  decision: LinkDecision,
  given: SiteCase,
  most: number,
): Promise<LabelledObservation[]> {
  const { domain, answerFor } = given;
  const seen: { features: Features; label: boolean }[] = [];
  const { sites, attributes } = await findAttributes(given.sites);
  await linkRecords(sites, attributes, {
    observe(made, a, b, features) {
      const [left, right] = [answerFor(a)?.entity, answerFor(b)?.entity];
      if (made === decision && left && right) seen.push({ features, label: left === right });
    },
  });
  return seen.map((one) => ({ ...one, domain, weight: Math.min(1, most / seen.length) }));
}

/** Records of a large set that are fitted to. */
const MOST_RECORDS = 4000;

/**
 * The benchmarks give nearly every record a partner, which makes any unrivalled pair look good. So each is also seen
 * with most of the partners taken out.
 */
export async function observeRealLinks(decision: LinkDecision, most: number): Promise<LabelledObservation[]> {
  const observed: LabelledObservation[][] = [];
  for await (const real of siteCases(LINKED_SETS)) {
    const kept = MOST_RECORDS / sum(real.sites.map(({ records }) => records.length));
    const whole = partOf(real, (entity) => new Random("kept", entity).chance(kept));
    const sparse = partOf(whole, (entity, site) => {
      const random = new Random("sparse", entity);
      return random.chance(0.25) || random.below(Math.min(real.sites.length, 3)) === site % 3;
    });
    observed.push(await observeLinks(decision, whole, most), await observeLinks(decision, sparse, most));
  }
  return observed.flat();
}

function partOf({ domain, sites, answerFor }: SiteCase, keeps: (entity: string, site: number) => boolean): SiteCase {
  const rows = sites.map(({ records }, site) =>
    range(records.length).filter((row) => keeps(answerFor({ site, row })?.entity ?? `${site} ${row}`, site)),
  );
  return {
    domain,
    sites: sites.map((site, at) => ({
      ...site,
      records: rows[at].map((row) => site.records[row]),
      fields: site.fields.map((field) => ({ ...field, values: rows[at].map((row) => field.values[row]), rivals: [] })),
    })),
    answerFor: ({ site, row }) => answerFor({ site, row: rows[site][row] }),
  };
}
