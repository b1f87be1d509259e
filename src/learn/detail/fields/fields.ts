// The fields of pages that share one template.

import { share } from "../../../core/collections.ts";
import type { Outline } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { cutColumn } from "../../cut.ts";
import type { LearnOptions } from "../../draft.ts";
import type { Piece } from "../../piece.ts";
import { candidatesAt, isConstant } from "../places/candidates.ts";
import { isWholeItem } from "../places/lists.ts";
import { findPlaces, type Scheme } from "../places/paths.ts";
import { rivalsOf, select } from "../places/select.ts";
import { abridged } from "../template/abridge.ts";
import { Landmarks } from "../template/landmarks.ts";
import { findRuns } from "../template/runs.ts";
import { markTemplate } from "../template/template.ts";
import { findWanted } from "../template/wanted.ts";
import { SAME_SHARE } from "../tuning.ts";
import { dropDuplicates, dropRepetitions, mergeVariants } from "./distinct.ts";
import { findEmbedded } from "./embedded.ts";
import { coverage, type Finding, shareWithin, varies } from "./finding.ts";
import { findHeadline, nameHeadline, trimHeadline } from "./headline.ts";
import { settleJoins } from "./join.ts";
import { dropStyleLabels, withPictureLabel } from "./markup-labels.ts";
import { qualifyNamesakes } from "./namesakes.ts";
import { tidyLabel } from "./naming.ts";
import { inOrderOfUse, rate } from "./relevance/relevance.ts";

/** `covered` are the subtrees of each page that child lists account for. */
export function findFields(outlines: Outline[], covered: NodeId[][], options: LearnOptions): Finding[] {
  return rateFindings(outlines, covered, options).filter(({ dropped }) => !dropped);
}

/** The fields, and then the findings that get no column. */
export function rateFindings(whole: Outline[], covered: NodeId[][], options: LearnOptions): Finding[] {
  const outlines = whole.map((outline, at) => abridged(outline, covered[at]));
  markTemplate(outlines);
  const landmarks = new Landmarks(outlines);
  const lists = findRuns(outlines).map((runs, at) =>
    [...runs, ...covered[at]].filter((node) => !isWholeItem(outlines[at], node)),
  );
  const wanted = findWanted(outlines, landmarks, lists);
  const declared = findEmbedded(outlines.map(({ page }) => page));
  const read = (schemes: Scheme[], lenient: boolean): Finding[] => {
    const places = schemes.flatMap((scheme) => findPlaces(outlines, wanted, landmarks, scheme));
    const candidates = places.flatMap((place) => (isConstant(place, outlines) ? [] : candidatesAt(place, outlines)));
    const selected = select(candidates, outlines, lenient);
    return mergeVariants(
      mergeVariants(settleJoins(selected, outlines)).flatMap((finding) =>
        isDeclaredName(finding, declared, outlines) ? finding : cut(finding, outlines),
      ),
    );
  };
  const anchored = read(["labels", "ids"], false);
  const shown = options.rules === "absolute" ? read(["absolute"], true) : anchored;
  const embedded = declared.flatMap((finding) => (finding.kind === "meta" ? cut(finding, outlines) : finding));
  const findings = [...shown.filter(mayBeValue), ...embedded];
  const headline = findHeadline(findings, outlines);
  if (headline) trimHeadline(headline, findings);
  const distinct = dropDuplicates(findings.sort(byClaim(headline)));
  dropStyleLabels(distinct);
  rate(distinct, headline, outlines);
  dropRepetitions(distinct, headline);
  const ordered = inOrderOfUse(distinct, headline, outlines);
  const fields = ordered.filter(({ dropped }) => !dropped);
  if (headline) nameHeadline(headline);
  qualifyNamesakes(fields, outlines);
  if (shown !== anchored) for (const field of fields) field.rivals = rivalsOf(field, anchored);
  return ordered;
}

/** A text that is the same on every page is template, unless a label introduces it. */
function mayBeValue(finding: Finding): boolean {
  return varies(finding) || (finding.introduced !== undefined && !finding.minor);
}

/** Of findings with the same values, the one to keep: what the page shows, under a label if possible. */
function byClaim(headline: Finding | undefined): (a: Finding, b: Finding) => number {
  const claim = (finding: Finding): number =>
    finding === headline
      ? 9
      : Number(Boolean(finding.place)) * 2 +
        Number(finding.introduced === "explicitly") +
        Number(finding.introduced !== undefined) / 2 +
        Number(finding.list) / 4 -
        Number(finding.kind === "symbol" || finding.kind === "attribute") +
        coverage(finding) * 2 -
        Number(finding.minor ?? 0) / 2;
  return (a, b) => claim(b) - claim(a);
}

/** A heading that the page's data gives as it stands is one name, brackets and all. */
function isDeclaredName(finding: Finding, declared: Finding[], outlines: Outline[]): boolean {
  const repeats = ({ kind, values }: Finding): boolean =>
    kind !== "meta" && share([...values.entries()], ([at, value]) => value === finding.values[at]) >= SAME_SHARE;
  return declared.some(repeats) && shareWithin(finding, outlines, "h1") > 0.5;
}

function cut(finding: Finding, outlines: Outline[]): Finding[] {
  if (finding.kind === "attribute") return [withPictureLabel(finding)];
  if (finding.list || finding.kind === "prose") return [finding];
  const pieces = cutColumn(finding.values, { heading: shareWithin(finding, outlines, "h1") > 0.5 });
  // A part of the page's summary is no summary.
  const whole = finding.kind === "meta" && pieces.length > 1 ? { ...finding, labels: [] } : finding;
  return pieces.map((piece, at) => ({
    ...finding,
    rule: finding.rule.map(({ xpath, steps = [] }) => {
      const all = [...steps, ...piece.steps];
      return all.length > 0 ? { xpath, steps: all } : { xpath };
    }),
    values: piece.values,
    list: piece.list ?? false,
    minor: piece.minor,
    ...labelsOf(piece, at, piece.steps.length > 0 ? whole : finding),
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
    const text = tidyLabel((own[0]?.text.endsWith(":") ? own[0] : first)?.text ?? "");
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
    names.length ===
      (part?.[1] ?? (first.text.endsWith(")") && finding.values.some((value) => value.endsWith(")")) ? 2 : 0))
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
