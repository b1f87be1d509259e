// Values that the markup has split: a name in two spans, a height in two units.
import { count, share } from "../../../core/collections.ts";
import { fold } from "../../../core/text.ts";
import { contains, type Outline } from "../../../html/outline.ts";
import { NONE } from "../../../html/page.ts";
import { unionOf } from "../../../html/xpath/build.ts";
import { typeColumn } from "../../../values/column.ts";
import { filled } from "../../piece.ts";
import { coverage, type Finding, sightings } from "./finding.ts";
import { titlesOf } from "./headline.ts";

/** For an element read both whole and in parts: keeps the whole, the parts or both. */
export function settleJoins(findings: Finding[], outlines: Outline[]): Finding[] {
  const titles = titlesOf(outlines);
  const dropped = new Set<Finding>();
  for (const whole of findings.filter(({ kind }) => kind === "joined")) {
    const seen = sightings(whole, outlines);
    const parts = findings.filter(
      (part) =>
        part !== whole &&
        part.kind !== "attribute" &&
        count(seen, ({ at, page, node }) => contains(page, node, part.nodes[at])) >
          count(seen, ({ at }) => part.nodes[at] !== NONE) / 2,
    );
    const oneQuantity =
      typeColumn(whole.values).type !== "text" &&
      parts.every((part) => /^[\d(]/.test(filled(part)[0] ?? "") || new Set(filled(part)).size <= 2);
    const isSeveral = parts.length > 1 || (parts.length === 1 && addsBadge(whole, parts[0]));
    if (oneQuantity) for (const part of parts) dropped.add(part);
    else if (isSeveral && !whole.introduced && !isInTitle(whole.values, titles)) dropped.add(whole);
  }
  return joinNames(
    findings.filter((finding) => !dropped.has(finding)),
    titles,
    outlines,
  );
}

/** Whether the whole is its part, with one and the same text beside it on some pages: "New". */
function addsBadge(whole: Finding, part: Finding): boolean {
  const rests = new Set(whole.values.flatMap((value, at) => (value ? value.replace(part.values[at], "").trim() : [])));
  return rests.size === 2 && rests.has("");
}

function isInTitle(values: string[], titles: string[]): boolean {
  return (
    share(titles, Boolean) > 0.5 &&
    count(values.entries(), ([at, value]) => value && titles[at].includes(fold(value))) >= titles.length * 0.8
  );
}

/** A first and a last name, each a word or two in its own element, are one value if the title has them together. */
function joinNames(findings: Finding[], titles: string[], outlines: Outline[]): Finding[] {
  const words = findings.filter(
    (finding) =>
      finding.kind === "value" &&
      finding.rule.length === 1 &&
      finding.introduced !== "explicitly" &&
      coverage(finding) >= 0.9 &&
      share(finding.values, (value) => /^\p{L}\S*$/u.test(value)) >= 0.8 &&
      isInTitle(finding.values, titles),
  );
  for (const first of words) {
    const last = words.find((other) => {
      const gap = ({ at, node }: { at: number; node: number }): number =>
        outlines[at].before[other.nodes[at]] - outlines[at].before[node];
      const near = share(sightings(first, outlines), (seen) => gap(seen) > 0 && gap(seen) <= 2) >= 0.8;
      // "Make" and "Model" are in the title too.
      return near && !(first.introduced && other.introduced) && isInTitle(joined(first, other), titles);
    });
    if (!last) continue;
    const rule = [{ xpath: unionOf([first.rule[0].xpath, last.rule[0].xpath]), steps: [{ join: " " }] }];
    const name: Finding = { ...first, rule, values: joined(first, last), labels: [], introduced: undefined };
    return findings.flatMap((finding) => (finding === first ? name : finding === last ? [] : finding));
  }
  return findings;
}

function joined(a: Finding, b: Finding): string[] {
  return a.values.map((value, at) => `${value} ${b.values[at]}`.trim());
}
