// The fields of pages that share one template.

import type { Outline } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { cutColumn } from "../../cut.ts";
import type { LearnOptions } from "../../draft.ts";
import type { Piece } from "../../piece.ts";
import { candidatesAt, isConstant } from "../places/candidates.ts";
import { findPlaces, type Scheme } from "../places/paths.ts";
import { rivalsOf, select } from "../places/select.ts";
import { Landmarks } from "../template/landmarks.ts";
import { findRuns } from "../template/runs.ts";
import { markTemplate } from "../template/template.ts";
import { findWanted } from "../template/wanted.ts";
import { dropConstants, dropDuplicates, dropEchoes, mergeVariants } from "./distinct.ts";
import { findEmbedded } from "./embedded.ts";
import { coverage, type Finding, shareWithin } from "./finding.ts";
import { findHeadline, nameHeadline } from "./headline.ts";
import { settleJoins } from "./join.ts";
import { qualifyNamesakes } from "./namesakes.ts";
import { tidyLabel } from "./naming.ts";
import { rank } from "./relevance.ts";

/** `covered` are the subtrees of each page that child lists account for. */
export function findFields(outlines: Outline[], covered: NodeId[][], options: LearnOptions): Finding[] {
  markTemplate(outlines);
  const landmarks = new Landmarks(outlines);
  const lists = findRuns(outlines).map((runs, at) => [...runs, ...covered[at]]);
  const wanted = findWanted(outlines, landmarks, lists);
  const read = (schemes: Scheme[], lenient: boolean): Finding[] => {
    const places = schemes.flatMap((scheme) => findPlaces(outlines, wanted, landmarks, scheme));
    const candidates = places.flatMap((place) => (isConstant(place, outlines) ? [] : candidatesAt(place, outlines)));
    const selected = select(candidates, outlines, lenient);
    return mergeVariants(mergeVariants(settleJoins(selected, outlines)).flatMap((finding) => cut(finding, outlines)));
  };
  const pages: Page[] = outlines.map(({ page }) => page);
  const anchored = read(["labels", "ids"], false);
  const shown = options.rules === "absolute" ? read(["absolute"], true) : anchored;
  const embedded = findEmbedded(pages).flatMap((finding) =>
    finding.kind === "meta" ? cut(finding, outlines) : finding,
  );
  const all = [...shown, ...embedded];
  const findings = dropConstants(all, outlines);
  const headline = findHeadline(findings, outlines);
  const distinct = dropDuplicates(rank(findings, headline, outlines).sort(byClaim(headline)));
  const fields = rank(headline ? dropEchoes(distinct, headline) : distinct, headline, outlines);
  if (headline) nameHeadline(headline);
  qualifyNamesakes(fields, outlines);
  if (shown !== anchored) for (const field of fields) field.rivals = rivalsOf(field, anchored);
  const said = new Set(fields.map(({ values }) => values.join("\n")));
  const spares = all.filter(({ values }) => !said.has(values.join("\n")));
  return [...fields, ...spares.map((finding): Finding => ({ probability: 0, ...finding, spare: true }))];
}

/** Of findings with the same values, the one to keep: what the page shows, under a label if possible. */
function byClaim(headline: Finding | undefined): (a: Finding, b: Finding) => number {
  const claim = (finding: Finding): number =>
    finding === headline
      ? 9
      : Number(Boolean(finding.place)) * 2 +
        Number(finding.introduced === "explicitly") +
        coverage(finding) * 2 -
        Number(finding.minor ?? 0) / 2;
  return (a, b) => claim(b) - claim(a);
}

function cut(finding: Finding, outlines: Outline[]): Finding[] {
  if (finding.list || finding.kind === "prose" || finding.kind === "attribute") return [finding];
  return cutColumn(finding.values, { heading: shareWithin(finding, outlines, "h1") > 0.5 }).map((piece, at) => ({
    ...finding,
    rule: finding.rule.map(({ xpath, steps = [] }) => {
      const all = [...steps, ...piece.steps];
      return all.length > 0 ? { xpath, steps: all } : { xpath };
    }),
    values: piece.values,
    list: piece.list ?? false,
    minor: piece.minor,
    ...labelsOf(piece, at, finding),
  }));
}

/** A label within the text names its part. The label before the text names the first, or with "HT/WT" one each. */
function labelsOf(
  { labels: own, part, qualifier }: Piece,
  at: number,
  finding: Finding,
): Pick<Finding, "labels" | "introduced"> {
  const [first, ...others] = finding.labels;
  if (qualifier) {
    const text = tidyLabel(own[0]?.text ?? first?.text ?? "");
    return {
      labels: [{ text: `${text} ${qualifier}`.trim(), distance: first?.distance ?? 2 }],
      introduced: finding.introduced,
    };
  }
  if (own[0]?.text.endsWith(":")) {
    const text = tidyLabel(own[0].text);
    const named = first?.text.endsWith(text)
      ? finding.labels
      : [{ text, distance: 0 }, ...(at === 0 ? finding.labels : [])];
    return { labels: named, introduced: "explicitly" };
  }
  const words = own.map(({ text, distance, recognised }) => ({ text, distance: recognised ? distance : 3 }));
  const names = first && finding.introduced ? first.text.split(/\s*[/(|,]\s*|\)$/).filter(Boolean) : [];
  if (
    names.length > 1 &&
    names.length === (part?.[1] ?? (finding.values.some((value) => value.endsWith(")")) ? 2 : 0))
  ) {
    return {
      labels: [{ text: names[part?.[0] ?? Math.min(at, 1)], distance: first.distance }, ...others],
      introduced: finding.introduced,
    };
  }
  const further = finding.labels.map(({ text, distance }) => ({ text, distance: distance + (at === 0 ? 0 : 3) }));
  return {
    labels: [...further, ...words].sort((a, b) => a.distance - b.distance),
    introduced: at === 0 ? finding.introduced : finding.introduced && "implicitly",
  };
}
