// Where a record holds the value of an example.
import { maxBy, range } from "../../core/collections.ts";
import { collapse, fold } from "../../core/text.ts";
import { contains, leafCount } from "../../html/outline.ts";
import type { NodeId } from "../../html/page.ts";
import { readText } from "../../html/reading.ts";
import { valueType } from "../../values/registry.ts";
import type { Probe } from "../candidates/probe.ts";
import { CLOSENESS, closeness, meaningOf } from "./compare.ts";

/** A text of the page: a leaf, an element with several, or an attribute. */
export interface Holder {
  node: NodeId;
  attribute?: string;
  text: string;
}

export type Offsets = [start: number, end: number];

/** An element with more leaves is a section of the page, and no value. */
const MOST_LEAVES = 60;
/** The other text that an element of several leaves may have around a value. */
const MOST_SURPLUS = 200;
const MOST_HOLDERS = 16;
const MOST_SPANS = 3;
/** Longer texts are not searched for another spelling of a number or a date. */
const RESPELLED_LENGTH = 150;
const QUOTED_LENGTH = 120;
const MEASURES = ["money", "date", "duration", "length", "weight", "time", "number"];
const LAYOUT_ATTRIBUTE = /^(?:style|width|height|colspan|rowspan|tabindex|d|points|viewbox|on[a-z]+)$/i;

const holders = new WeakMap<Probe, Holder[]>();

/** `others` are nodes inside the record that are not part of it. */
export function textsOf(probe: Probe, others: readonly NodeId[] = []): Holder[] {
  const { page, outline, context } = probe;
  const known = holders.get(probe);
  if (known) return known;
  const all: Holder[] = outline.leaves.slice(probe.first, probe.end).map(({ node, text }) => ({ node, text }));
  for (let node = context; node < page.end(context); node++) {
    if (!page.isElement(node)) continue;
    const size = leafCount(outline, node);
    const isInnermost = (): boolean => page.children(node).every((child) => leafCount(outline, child) < size);
    // Punctuation beside a leaf is no leaf, and may be part of the value.
    if (size === 1 ? page.end(node) > node + 2 : size > 1 && size <= MOST_LEAVES && isInnermost())
      all.push({ node, text: readText(page, node) });
    for (const { name, value } of page.attributes(node))
      if (value && !LAYOUT_ATTRIBUTE.test(name)) all.push({ node, attribute: name, text: collapse(value) });
  }
  const own = all.filter(
    ({ node }) => !others.some((other) => contains(page, other, node) || contains(page, node, other)),
  );
  holders.set(probe, own);
  return own;
}

/** Those with the least other text, and nearest to the heading. Attributes do not crowd out what is shown. */
export function holdersOf(probe: Probe, value: string): Holder[] {
  const { page, outline } = probe;
  const all = textsOf(probe).filter(
    ({ node, text, attribute }) => attribute || page.isText(node) || text.length <= value.length + MOST_SURPLUS,
  );
  const cost = ({ node, text }: Holder): number =>
    Math.log(8 + Math.abs(text.length - value.length)) +
    Math.log(20 + Math.abs(outline.before[node] - probe.heading)) / 2;
  const best = (found: Holder[], most: number): Holder[] => found.sort((a, b) => cost(a) - cost(b)).slice(0, most);
  const holding = (among: Holder[]): Holder[] => {
    for (const search of [literalSpans, foldedSpans, respelledSpans]) {
      const found = among.filter(({ text }) => search(text, value).length > 0);
      if (found.length > 0) return found;
    }
    return [];
  };
  const attributes = all.filter(({ attribute }) => attribute);
  const shown = holding(all.filter(({ attribute }) => !attribute));
  const hidden = shown.length > 0 ? attributes.filter(({ text }) => literalSpans(text, value)[0]) : holding(attributes);
  return [...best(shown, MOST_HOLDERS), ...best(hidden, MOST_HOLDERS / 4)];
}

/** The parts of a text that are the value, in any spelling. */
export function spansOf(text: string, value: string): Offsets[] {
  const literal = literalSpans(text, value);
  const measures = literal.length === 0 || /^[\d.]+$/.test(value) ? respelledSpans(text, value) : [];
  const spans = [...measures, ...literal];
  return (spans.length > 0 ? spans : foldedSpans(text, value)).slice(0, MOST_SPANS);
}

export function literalSpans(text: string, value: string): Offsets[] {
  const spans: Offsets[] = [];
  for (let at = text.indexOf(value); at >= 0 && spans.length < MOST_SPANS; at = text.indexOf(value, at + 1))
    if (isEdge(text, at) && isEdge(text, at + value.length)) spans.push([at, at + value.length]);
  return spans;
}

/** Whether a value may begin or end here: not inside a number, nor inside a word of a script that has spaces. */
function isEdge(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
  if (/\d$/.test(before)) return !/^[.,]?\d/.test(after);
  return (
    !(/\d[.,]$/.test(before) && /^\d/.test(after)) &&
    !/^(?:\p{Lu}\p{Lu}|[\p{Lu}\p{Ll}]\p{Ll})$/u.test(before.slice(-1) + after.slice(0, 1))
  );
}

/** In another letter case, or with other accents and punctuation. */
function foldedSpans(text: string, value: string): Offsets[] {
  const sought = fold(value);
  if (sought === "" || meaningOf(value) || !fold(text).includes(sought)) return [];
  const letters = range(text.length).map((at) => fold(text[at]));
  const offsets = letters.flatMap((folded, at) => Array.from(folded, () => at));
  const at = letters.join("").indexOf(sought);
  const span: Offsets = [offsets[at], offsets[at + sought.length - 1] + 1];
  if (closeness(text, value) > CLOSENESS.different) return [[0, text.length]];
  return at >= 0 && span.every((edge) => isEdge(text, edge)) ? [span] : [];
}

function respelledSpans(text: string, value: string): Offsets[] {
  if (text.length > RESPELLED_LENGTH || !/\d/.test(text) || !meaningOf(value)) return [];
  if (closeness(text, value) >= CLOSENESS.respelled) return [[0, text.length]];
  const isDate = /^\d{4}-/.test(meaningOf(value)?.forms[0] ?? "");
  return MEASURES.filter((type) => (type === "date") === isDate)
    .flatMap((type) => valueType(type).find?.(text) ?? [])
    .filter(({ start, end }) => closeness(text.slice(start, end), value) >= CLOSENESS.respelled)
    .map(({ start, end }): Offsets => [start, end]);
}

/** Leaves, in the page's order, that make up the value between them: a street here and a town there. */
export function partsOf({ outline, first, end }: Probe, value: string): { nodes: NodeId[]; glue: string } | undefined {
  const nodes: NodeId[] = [];
  let [rest, glue] = [value, " "];
  for (let at = first; rest !== ""; ) {
    const starting = range(end - at).filter((nth) => literalSpans(rest, outline.leaves[at + nth].text)[0]?.[0] === 0);
    const nth = maxBy(starting, (one) => outline.leaves[at + one].text.length);
    if (nth === undefined) return undefined;
    const { node, text } = outline.leaves[at + nth];
    const between = /^[\s,;/–-]*/.exec(rest.slice(text.length))?.[0] ?? "";
    nodes.push(node);
    rest = rest.slice(text.length + between.length);
    if (rest !== "") glue = between;
    at += nth + 1;
  }
  return nodes.length > 1 ? { nodes, glue } : undefined;
}

/** The run of words on the page that shares most pairs of letters with the value. */
export function nearestText(probes: Probe[], value: string): string | undefined {
  const pairsOf = (text: string): Set<string> => {
    const padded = ` ${text.toLowerCase()} `;
    return new Set(range(padded.length - 1).map((at) => padded.slice(at, at + 2)));
  };
  const [sought, size] = [pairsOf(value), value.split(" ").length];
  const likeness = (text: string): number => {
    const own = pairsOf(text);
    return [...own].filter((pair) => sought.has(pair)).length / (own.size + sought.size);
  };
  const runs = probes
    .flatMap((probe) =>
      textsOf(probe).filter(({ node, attribute }) => !attribute && leafCount(probe.outline, node) <= 3),
    )
    .flatMap(({ text }) => {
      const words = text.split(" ");
      const starts = range(words.length > 4 * size + 20 ? 0 : Math.max(0, words.length - size + 1));
      return [text, ...starts.map((at) => words.slice(at, at + size).join(" "))];
    });
  const best = maxBy(runs, likeness);
  if (best === undefined || likeness(best) === 0) return undefined;
  return best.length > QUOTED_LENGTH ? `${best.slice(0, QUOTED_LENGTH)}…` : best;
}
