// Whether a finding is a fact about its page's entity. The real sites' findings in ../facts/labels.json are
// model-labelled, by the digest of their values; one that is in neither list was unclear, or is cut differently now.
import { count, range, share } from "../../src/core/collections.ts";
import { parsePage } from "../../src/html/parse/parse.ts";
import type { Decision, LabelledObservation } from "../decision.ts";
import labels from "../facts/labels.json" with { type: "json" };
import { madeUpSite } from "../facts/made-up.ts";
import { digestOf, findingsOf, realFindings } from "../facts/sites.ts";

const MADE_UP_SITES = 80;
/** No site counts for more findings than this. */
const SITE_WEIGHT = 50;

function* real(): Generator<LabelledObservation> {
  for (const { name, domain, findings } of realFindings()) {
    const { facts, junk } = labels[name as keyof typeof labels];
    const known = new Set(`${facts} ${junk}`.split(" "));
    const weight = Math.min(1, SITE_WEIGHT / count(findings, (finding) => known.has(digestOf(finding))));
    for (const finding of findings) {
      const digest = digestOf(finding);
      if (known.has(digest)) yield { domain, weight, features: finding.features ?? {}, label: facts.includes(digest) };
    }
  }
}

function madeUp(seed: number): LabelledObservation[] {
  const pages = madeUpSite(seed);
  return findingsOf(pages.map(({ html }) => parsePage(html))).map(({ features = {}, values }) => ({
    domain: "made up",
    features,
    label: share([...pages.entries()], ([at, { facts }]) => facts.includes(values[at])) >= 0.5,
  }));
}

export default { observe: () => [...real(), ...range(MADE_UP_SITES).flatMap(madeUp)], penalty: 0.7 } satisfies Decision;
