// What could be read at a place: one value, a list, a text in several parts, or an attribute.
import { commonest, count, mean, share, sum } from "../../../core/collections.ts";
import { firstLeaf, isData, type Leaf, leafCount, leavesIn, leavesRead, type Outline } from "../../../html/outline.ts";
import { NONE, type NodeId } from "../../../html/page.ts";
import { INLINE, readText } from "../../../html/reading.ts";
import { stableClasses } from "../../../html/selectors.ts";
import { isStruck } from "../../../html/visibility.ts";
import { currencyOf } from "../../../values/units.ts";
import type { Step } from "../../../wrapper/model.ts";
import { readSymbols } from "../../symbols.ts";
import { CAPTION_ATTRIBUTES, gistOf, isSymbol, valueAttributes } from "../template/wanted.ts";
import {
  PROSE_LEAVES,
  PROSE_LENGTH,
  RARE_SHARE,
  REGULAR_SHARE,
  STURDINESS,
  UNIT_LENGTH,
  VALUE_LEAVES,
} from "../tuning.ts";
import { listAt } from "./lists.ts";
import type { Place } from "./place.ts";
import { realign } from "./realign.ts";

/** A "joined" value is read beside its parts, and a "symbol" beside its picture. Every other kind has its nodes to itself. */
export type Kind = "value" | "list" | "prose" | "joined" | "symbol" | "attribute" | "meta" | "linked-data" | "state";

export interface Candidate {
  place: Place;
  kind: Kind;
  /** By page. */
  nodes: NodeId[][];
  attribute?: string;
  steps: Step[];
  /** What the value is, by its own account. */
  label?: string;
}

/** A node with its page. */
export interface OutlinedNode {
  outline: Outline;
  node: NodeId;
}

const FLOW = new Set([...INLINE, "#text", "#comment", "br", "img"]);
const PROSE = new Set([
  ...FLOW,
  "p",
  "div",
  "ul",
  "ol",
  "li",
  "blockquote",
  "center",
  "h2",
  "h3",
  "h4",
  "h5",
  "hr",
  "script",
  "style",
]);
const FRAME = new Set(["html", "head", "body"]);

/** What so few of the pages have gets no rule. */
export function isRare(pages: number, all: number): boolean {
  return pages < Math.max(Math.min(2, all), all * RARE_SHARE);
}

export function candidatesAt(place: Place, outlines: Outline[]): Candidate[] {
  const pages = place.all.length > 0 ? count(place.all, Boolean) : count(place.nodes, (node) => node !== NONE);
  if (isRare(pages, outlines.length)) return [];
  if (place.all.length > 0) {
    const list = listAt(place, outlines);
    return list ? [{ place, ...list }] : realign(place, outlines).flatMap((member) => candidatesAt(member, outlines));
  }
  const seen = place.nodes.map((node, at) => ({ outline: outlines[at], node })).filter(({ node }) => node !== NONE);
  if (FRAME.has(seen[0].outline.page.tag(seen[0].node))) return [];
  const nodes = place.nodes.map((node) => (node === NONE ? [] : [node]));
  const kind = kindOfText(seen.filter(({ outline, node }) => leafCount(outline, node) > 0));
  const attribute = attributeOf(seen);
  const candidates: Candidate[] = kind ? [{ place, kind, nodes, steps: [] }] : [];
  if (attribute) {
    const scheme = /^(?:mailto|tel):/.exec(seen[0].outline.page.attribute(seen[0].node, attribute) ?? "")?.[0];
    const address: Step[] = scheme ? [{ after: scheme }, { before: "?" }] : [{ url: true }];
    const steps = attribute === "datetime" || attribute === "value" ? [] : address;
    candidates.push({ place, kind: "attribute", nodes, attribute, steps });
  }
  const symbol = symbolOf(seen);
  return symbol ? [...candidates, { place, kind: "symbol", nodes, ...symbol }] : candidates;
}

/** Where elements without text spell out what they show: in a caption for screen readers, or in a class name. */
function symbolOf(seen: OutlinedNode[]): Pick<Candidate, "attribute" | "steps" | "label"> | undefined {
  if (!seen.every(({ outline, node }) => isSymbol(outline, node))) return undefined;
  const valuesOf = (name: string): string[] =>
    seen.flatMap(({ outline, node }) => outline.page.attribute(node, name) || []);
  const caption = CAPTION_ATTRIBUTES.find((name) => {
    const values = valuesOf(name);
    return values.length >= seen.length * 0.8 && new Set(values).size > 1;
  });
  if (caption) return { attribute: caption, steps: [] };
  const reading = readSymbols(valuesOf("class"));
  return reading && { attribute: "class", ...reading };
}

/** Whether the nodes are to be read whole, or left to the places inside them. */
function kindOfText(seen: OutlinedNode[]): Kind | undefined {
  if (share(seen, ({ outline, node }) => leafCount(outline, node) > PROSE_LEAVES) > 0.2) return undefined;
  const small = seen.filter(({ outline, node }) => leafCount(outline, node) <= VALUE_LEAVES);
  const labelled = share(seen, ({ outline, node }) => holdsLabel(leavesIn(outline, node)));
  if (seen.length === 0 || labelled > 0.5) return undefined;
  const read = seen.map(({ outline, node }) => leavesRead(outline, node));
  const several = seen.filter((_, at) => count(read[at], isData) > 1);
  const length = mean(read.map((leaves) => leaves.reduce((total, { text }) => total + text.length, 0)));
  // Running text has a "Note:" in it now and then.
  if (labelled > 0.2 && length < PROSE_LENGTH) return undefined;
  // Beside a struck-out price stand the new one and remarks on it, such as the saving.
  const onSale = ({ outline, node }: OutlinedNode): boolean =>
    leavesIn(outline, node).some((leaf) => /\d/.test(leaf.text) && isStruck(outline.page, leaf.node));
  if (several.some(onSale)) return undefined;
  if (several.length <= seen.length * 0.05 && small.length >= seen.length * 0.9) return "value";
  if (length >= PROSE_LENGTH) return share(several, isProse) >= 0.6 ? "prose" : undefined;
  if (small.length < seen.length * 0.9 || share(several, (one) => consistsOf(one, FLOW)) < 0.8) return undefined;

  if (share(several, isSplitNumber) >= 0.8) return "value";
  const shapes = seen.map(({ outline }, at) => read[at].map(({ node }) => outline.slots[node]).join());
  const usual = commonest(shapes);
  const regular = several.length > seen.length / 2 && share(shapes, (shape) => shape === usual) >= REGULAR_SHARE;
  return regular || share(several, hasNamedParts) >= 0.5 ? "joined" : "value";
}

/** A unit after a number, or a currency before one, is template too, but it belongs to the value. */
function holdsLabel(leaves: Leaf[]): boolean {
  return leaves.some(
    (leaf, at) => (leaf.role === "label" && !isUnit(leaves, at)) || (leaf.role === "prefixed" && at > 0),
  );
}

function isUnit(leaves: Leaf[], at: number): boolean {
  const { explicit, text } = leaves[at];
  if (explicit || text.length > UNIT_LENGTH) return false;
  const isNumber = (leaf: Leaf | undefined): boolean => leaf?.role === "data" && /^[\d.,]+$/.test(leaf.text);
  return isNumber(leaves[at - 1]) || (isNumber(leaves[at + 1]) && currencyOf(text) !== undefined);
}

function consistsOf({ outline: { page }, node }: OutlinedNode, tags: ReadonlySet<string>): boolean {
  for (let inner = node + 1; inner < page.end(node); inner++) if (!tags.has(page.tag(inner))) return false;
  return true;
}

/** Running text: mostly long leaves, in elements that only format it. */
function isProse(seen: OutlinedNode): boolean {
  const lengths = leavesIn(seen.outline, seen.node).map((leaf) => leaf.text.length);
  const running = sum(lengths.filter((length) => length >= PROSE_LENGTH / 2));
  return running >= sum(lengths) * 0.6 && consistsOf(seen, PROSE) && !hasNamedParts(seen);
}

/** `12<sup>.99</sup>` */
function isSplitNumber({ outline, node }: OutlinedNode): boolean {
  return /^\P{L}{0,3}\d+[.,]\d+(?: ?\S{1,3})?$/u.test(readText(outline.page, node));
}

/** A part with a class of its own, such as a subtitle, is a value of its own. */
function hasNamedParts({ outline, node }: OutlinedNode): boolean {
  const { page } = outline;
  const names = leavesIn(outline, node).map((leaf) => {
    let part = page.parent(leaf.node);
    while (part > node && (page.tag(part) === "a" || stableClasses(page, part).length === 0)) part = page.parent(part);
    return part > node ? stableClasses(page, part)[0] : "";
  });
  return new Set(names).size > 1;
}

/** The first of the tag's attributes that differs from page to page: lazy images all have one `src`. */
function attributeOf(seen: OutlinedNode[]): string | undefined {
  const tag = seen[0].outline.page.tag(seen[0].node);
  return valueAttributes(tag).find((name) => {
    const values = seen.flatMap(({ outline, node }) => gistOf(outline.page, node, name) ?? []);
    const needed = name === "href" ? Math.max(2, values.length / 2) : 2;
    return values.length >= seen.length * 0.8 && new Set(values).size >= Math.min(needed, seen.length);
  });
}

/** Whether a place without a label holds one text on every page, which saves trying rules for it. */
export function isConstant({ nodes, all, sturdiness }: Place, outlines: Outline[]): boolean {
  if (all.length > 0 || outlines.length < 3 || sturdiness >= STURDINESS.label * STURDINESS.sibling) return false;
  const texts = new Set<string>();
  for (const [at, node] of nodes.entries()) {
    if (node === NONE) continue;
    const { page } = outlines[at];
    if (leafCount(outlines[at], node) !== 1 || valueAttributes(page.tag(node)).length > 0) return false;
    if (outlines[at].leaves[outlines[at].before[node] - 1]?.role === "label") return false;
    if (texts.add(firstLeaf(outlines[at], node)?.text ?? "").size > 1) return false;
  }
  return true;
}
