// A site's folder may hold pages of several templates, and strays of none.
import { count, share, tally } from "../../../core/collections.ts";
import { fold, words } from "../../../core/text.ts";
import type { Outline } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { INLINE } from "../../../html/reading.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { typeColumn } from "../../../values/column.ts";
import { shareConcept } from "../../../values/concepts/vocabulary.ts";
import { filled } from "../../piece.ts";
import { absorb } from "../fields/distinct.ts";
import { coverage, type Finding } from "../fields/finding.ts";
import { MOST_MARKS, SAME_TEMPLATE, TEMPLATE_PAGES, TEMPLATE_SHARE } from "../tuning.ts";

/** The pages by template, the largest group first. Groups too small to learn from are left out. */
export function groupByTemplate(outlines: Outline[]): Outline[][] {
  const slots = outlines.map(blockSlots);
  const pagesWith = tally(slots.flatMap((set) => [...set]));
  // A slot of one page alone is its content's doing; one of every page is the site's frame.
  const telling = slots.map(
    (set) => new Set([...set].filter((slot) => ![1, outlines.length].includes(pagesWith.get(slot) ?? 0))),
  );
  const likeness = (a: number, b: number): number => {
    const shared = count(telling[a], (slot) => telling[b].has(slot));
    const frame = count(slots[a], (slot) => pagesWith.get(slot) === outlines.length) / 4;
    return (shared + frame) / Math.max(1, telling[a].size + telling[b].size - shared + frame);
  };
  const groups: number[][] = [];
  const unplaced = new Set(outlines.keys());
  for (const start of unplaced) {
    const group = [start];
    unplaced.delete(start);
    for (const member of group) {
      for (const other of unplaced)
        if (likeness(member, other) >= SAME_TEMPLATE && unplaced.delete(other)) group.push(other);
    }
    groups.push(group.sort((a, b) => a - b));
  }
  groups.sort((a, b) => b.length - a.length);
  const large = groups.filter((group) => group.length >= Math.max(TEMPLATE_PAGES, outlines.length * TEMPLATE_SHARE));
  return large.length === 0 ? [outlines] : large.map((group) => group.map((at) => outlines[at]));
}

/** A link or a struck-out price within a line makes no other template. */
function blockSlots({ page, leaves, slots }: Outline): Set<number> {
  const blockOf = (node: NodeId): NodeId =>
    page.isText(node) || INLINE.has(page.tag(node)) ? blockOf(page.parent(node)) : node;
  return new Set(leaves.map((leaf) => slots[blockOf(leaf.node)]));
}

/** Adds another template's fields: as alternatives of the fields that mean the same, or as fields of their own. */
export function mergeFields(fields: Finding[], others: Finding[]): Finding[] {
  const twins = pairFields(fields, others);
  for (const [other, twin] of twins) absorb(twin, { ...other, nodes: twin.nodes, values: twin.values });
  return [...fields, ...others.filter((other) => !twins.has(other))];
}

type Comparable = Pick<Finding, "labels" | "values" | "introduced">;

/** For the fields of another template, those that mean the same. The first of each names the record. */
export function pairFields<T extends Comparable>(fields: T[], others: T[]): Map<T, T> {
  const pairs = others.flatMap((other, at) =>
    fields.map((field, nth) => ({
      other,
      field,
      score: at + nth === 0 ? Number.POSITIVE_INFINITY : kinship(field, other),
    })),
  );
  const twins = new Map<T, T>();
  const free = new Set(fields);
  for (const { other, field } of pairs.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score))
    if (!twins.has(other) && free.delete(field)) twins.set(other, field);
  return twins;
}

const types = new WeakMap<Comparable, string>();

function typeOf(field: Comparable): string {
  const type = types.get(field) ?? typeColumn(field.values).type;
  types.set(field, type);
  return type;
}

/** 0 for fields that have nothing to do with each other. */
function kinship(a: Comparable, b: Comparable): number {
  const [typeA, typeB] = [a, b].map(typeOf);
  const [near, others] = [a, b].map(({ labels }) => labels.filter(({ distance }) => distance <= 3));
  const named = near.some((one) => others.some((other) => sayTheSame(one.text, other.text)));
  const known = new Set(filled(a));
  const sameValues = share(filled(b), (value) => known.has(value) && /\p{L}/u.test(value)) >= 0.5;
  const sameType = typeA === typeB && !["text", "integer", "decimal"].includes(typeA);
  const sameLook = lookOf(a) === lookOf(b) && /9/.test(lookOf(a)) && !(a.introduced && b.introduced);
  return 4 * Number(named) + 2 * Number(sameValues) + Number(sameType) + Number(sameLook) / 2;
}

/** A class name drops the small words of a label: "directed" is "Directed by". */
function sayTheSame(a: string, b: string): boolean {
  const [one, other] = [a, b].map((label) =>
    words(label)
      .filter((word) => word.length > 2 || /\d/.test(word))
      .join(""),
  );
  return fold(a) === fold(b) || (one !== "" && one === other) || shareConcept(a, b);
}

function lookOf(finding: Comparable): string {
  return (filled(finding)[0] ?? "").replace(/\d+/g, "9").replace(/\p{L}+/gu, "a");
}

/** XPaths that the most pages of the site answer, though an error page or an index would not. */
export function findMarks(fields: Finding[], outlines: Outline[]): string[] {
  const sure = fields.filter((field) => field.place && coverage(field) >= 0.9 && field.kind !== "attribute");
  const paths = new Set(sure.slice(0, 5 * MOST_MARKS).map(({ rule }) => rule[0].xpath));
  return [...paths]
    .filter((xpath) => !/^\/\/(?:h1|h2|title)(?:$|\/)/.test(xpath))
    .map((xpath) => ({ xpath, mark: compileXPath(xpath) }))
    .map(({ xpath, mark }) => ({ xpath, pages: count(outlines, ({ page }) => mark.holds(page)) }))
    .sort((a, b) => b.pages - a.pages)
    .slice(0, MOST_MARKS)
    .map(({ xpath }) => xpath);
}
