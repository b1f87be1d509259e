// Which findings are facts about the page's entity, and in what order a person wants them.
import { count, groupBy, median, tally } from "../../../../core/collections.ts";
import { type Features, probability } from "../../../../core/scorer.ts";
import weights from "../../../../core/weights/entity-fact.json" with { type: "json" };
import { firstLeaf, type Outline } from "../../../../html/outline.ts";
import { NONE } from "../../../../html/page.ts";
import { LIKELY_FACT, SURE_FACT } from "../../tuning.ts";
import { type Finding, sightings, varies } from "../finding.ts";
import { contentsOf } from "./contents.ts";
import { surroundingsOf } from "./surroundings.ts";

/** Gives each finding its probability, and drops the unlikely ones. The headline is the entity's name. */
export function rate(findings: Finding[], headline: Finding | undefined, outlines: Outline[]): void {
  const company = companyOf(findings, outlines);
  for (const finding of findings) {
    if (finding !== headline)
      finding.features = {
        ...contentsOf(finding, headline),
        ...surroundingsOf(finding, headline, outlines),
        ...company(finding),
      };
    finding.probability = finding.features ? probability(weights, finding.features) : 1;
    if (finding.probability < LIKELY_FACT) finding.dropped = true;
  }
}

/** Features of a finding from the others. Facts come in sheets, each with a label of its own, and are said twice. */
function companyOf(findings: Finding[], outlines: Outline[]): (finding: Finding) => Features {
  const slotOf = (finding: Finding): number | undefined => {
    const [seen] = sightings(finding, outlines);
    return seen && outlines[seen.at].slots[firstLeaf(outlines[seen.at], seen.node)?.node ?? seen.node];
  };
  const labelOf = ({ labels }: Finding): string => labels[0]?.text ?? "";
  const bySlot = groupBy(findings, slotOf);
  const namesakes = tally(
    new Map(findings.filter(({ introduced }) => introduced).map((one) => [one.place, labelOf(one)])).values(),
  );
  const varying = new Set(findings.filter((one) => one.introduced && varies(one)).map(labelOf));
  const nothingShown = findings.every(({ place }) => !place);
  const saturated = (times: number): number => times / (times + 2);
  return (finding) => {
    const slot = slotOf(finding);
    const others = slot === undefined ? [] : (bySlot.get(slot) ?? []).filter((other) => other.place !== finding.place);
    const labels = new Set(others.filter((other) => other.introduced && varies(other)).map(labelOf));
    return {
      inSheet: finding.introduced ? saturated(labels.size) : 0,
      amongUnlabelled: finding.introduced ? 0 : saturated(count(others, ({ introduced }) => !introduced)),
      namesakes: finding.introduced ? saturated((namesakes.get(labelOf(finding)) ?? 1) - 1) : 0,
      laterAddress:
        finding.kind === "attribute" &&
        findings.find((other) => other.kind === "attribute" && labelOf(other) === labelOf(finding)) !== finding,
      constantInSheet: finding.introduced !== undefined && !varies(finding) && labels.size > 0,
      remark: !varies(finding) && varying.has(labelOf(finding)),
      laterUnderLabel: finding.introduced === undefined && varying.has(labelOf(finding)),
      oneOfMany: finding.introduced ? 0 : saturated(Math.max(0, siblingsOf(finding) - 2)),
      saidTwice: finding.repeated,
      nothingShown,
      crowdedPage: saturated(findings.length / 100),
      anchored: finding.place?.sturdiness ?? 0,
    };
  };
}

/** The largest number of like siblings that a position in its path usually chooses among. */
function siblingsOf({ place }: Finding): number {
  let most = 0;
  for (let step = place?.from; step; step = step.from)
    most = Math.max(most, median(step.all.flatMap((row) => row.length)));
  return most;
}

/** The headline, the sure facts, the likely ones and the dropped ones, each in the page's order. */
export function inOrderOfUse(findings: Finding[], headline: Finding | undefined, outlines: Outline[]): Finding[] {
  const ranked = findings.map((finding) => ({
    finding,
    tier: finding === headline ? 0 : finding.dropped ? 3 : (finding.probability ?? 0) >= SURE_FACT ? 1 : 2,
    position: median(finding.nodes.flatMap((node, at) => (node === NONE ? [] : node / outlines[at].page.size))) || 1,
  }));
  return ranked.sort((a, b) => a.tier - b.tier || a.position - b.position).map(({ finding }) => finding);
}
