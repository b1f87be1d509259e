import { commonest, groupBy } from "../../../core/collections.ts";
import { ancestors, type Leaf, lineage, type Outline } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { headerBeside } from "../places/rows.ts";
import { SECTION_REACH } from "../tuning.ts";
import { type Finding, sightings } from "./finding.ts";
import { tidyLabel } from "./naming.ts";

/** Fields that share a label are told apart by the headings above them: "Hull weight", "Trailer weight". */
export function qualifyNamesakes(findings: Finding[], outlines: Outline[]): void {
  const labelled = findings.filter(({ labels, kind }) => labels[0]?.distance === 0 && kind !== "attribute");
  for (const namesakes of groupBy(labelled, ({ labels }) => labels[0].text).values()) {
    const headings = namesakes.map((finding) =>
      commonest(sightings(finding, outlines).map(({ at, node }) => headingAbove(outlines[at], node))),
    );
    if (new Set(headings).size < 2) continue;
    for (const [at, finding] of namesakes.entries()) {
      const [{ text }] = finding.labels;
      if (headings[at] && headings[at] !== text)
        finding.labels = [
          { text: `${headings[at]} ${text}`, distance: 0 },
          ...finding.labels.map((label) => ({ ...label, distance: Math.max(1, label.distance) })),
        ];
    }
  }
}

function headingAbove({ page, leaves, before }: Outline, node: NodeId): string | undefined {
  const cell = lineage(page, node).find((outer) => page.tag(outer) === "td");
  const beside = cell === undefined ? undefined : headerBeside(page, cell);
  if (beside !== undefined && page.attribute(beside, "rowspan")) return tidyLabel(readText(page, beside));
  const isHeading = (leaf: Leaf): boolean =>
    ancestors(page, leaf.node, 2).some((outer) => /^(?:h[1-6]|caption|legend)$/.test(page.tag(outer)));
  const heading = leaves.slice(Math.max(0, before[node] - SECTION_REACH), before[node]).findLast(isHeading);
  return heading?.label && heading.label.split(" ").length <= 3 ? tidyLabel(heading.label) : undefined;
}
