// Tells the markup inside one value from the markup between values.

import { count, groupBy, share, tally } from "../../../core/collections.ts";
import { collapse } from "../../../core/text.ts";
import { hasWords } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { INLINE, readText } from "../../../html/reading.ts";
import { stableClasses } from "../../../html/selectors.ts";
import type { AxisStep, Expression } from "../../../html/xpath/ast.ts";
import { classIs, infix, printXPath } from "../../../html/xpath/build.ts";
import { HEADINGS, isEmphasis } from "../markup.ts";
import { isElement, NO_CLASS } from "../steps.ts";
import type { Spot } from "./groups.ts";
import { isLabel } from "./marks.ts";

const PROSE_BLOCKS = new Set(["p", "blockquote", "ul", "ol", "pre", "hr", "br", "figure", "h2", "h3", "h4"]);

/** The children that flow with the text around them, such as highlighted words, and an XPath test for them. */
export function findFlow(children: Spot[]): { spots: Set<Spot>; test?: Expression } {
  const inline = children.filter(({ page, node }) => INLINE.has(page.tag(node)) || page.tag(node) === "wbr");
  const flowing = [...groupBy(inline, (spot) => printXPath(testOf(spot)))].filter(([, spots]) => flows(spots));
  const tests = flowing.map(([, [first]]) => testOf(first));
  return {
    spots: new Set(flowing.flatMap(([, spots]) => spots)),
    test: tests.length > 0 ? infix("or", ...tests) : undefined,
  };
}

function testOf({ page, node }: Spot): AxisStep {
  const [name] = stableClasses(page, node);
  const bare = page.attribute(node, "class") === undefined;
  return isElement(page.tag(node), ...(name ? [classIs(name)] : bare ? [NO_CLASS] : []));
}

function flows(spots: Spot[]): boolean {
  const [{ page, node }] = spots;
  const tag = page.tag(node);
  const stressed = isEmphasis(page, node);
  if (tag === "wbr") return true;
  const seen = spots.map((spot) => ({
    text: readText(spot.page, spot.node),
    before: wordsAt(spot.page, spot.node, spot.node - 1),
    after: wordsAt(spot.page, spot.node, spot.page.end(spot.node)),
  }));
  if (share(seen, ({ text, after }) => isLabel(text) || after.startsWith(":")) >= 0.5) return false;
  const free = (texts: string[]): ((text: string) => boolean) => {
    const repeats = tally(texts.map(wording));
    return (text) => /\p{L}/u.test(text) && (repeats.get(wording(text)) ?? 0) <= Math.max(2, texts.length * 0.25);
  };
  const freeBefore = free(seen.map(({ before }) => before));
  const freeAfter = free(seen.map(({ after }) => after));
  if (!stressed) return share(seen, ({ before, after }) => freeBefore(before) && freeAfter(after)) >= 0.4;
  const parent = page.tag(page.parent(node));
  if (tag === "span" || parent === "a" || HEADINGS.has(parent))
    return seen.some(({ before, after }) => before || after);
  // Stress comes anywhere in a text; a field or a label keeps to one end of it.
  return share(seen, ({ before }) => freeBefore(before)) >= 0.1 && share(seen, ({ after }) => freeAfter(after)) >= 0.1;
}

function wording(text: string): string {
  return text.replace(/[\d.,]+/g, "0");
}

/** The text of a neighbour, if that is a sibling text node with words. */
function wordsAt(page: Page, node: NodeId, neighbour: NodeId): string {
  const sibling = neighbour < page.size && page.isText(neighbour) && page.parent(neighbour) === page.parent(node);
  return sibling && hasWords(page.data(neighbour)) ? collapse(page.data(neighbour)) : "";
}

/** Whether elements hold one value in pieces: a price with raised cents, or the paragraphs of an article. */
export function isOneValue(spots: Spot[], children: Spot[]): boolean {
  const small = spots.every(({ page, node }) => page.end(node) - node < 20);
  const pieced = spots.filter(({ page, node }) => page.children(node).some((child) => page.isElement(child)));
  // A few records on sale show their old price beside the new one.
  if (small && share(pieced, isSplitNumber) >= 0.8 && count(pieced, hasTwoPrices) < 2) return true;
  const prose = ({ page, node }: Spot): boolean => PROSE_BLOCKS.has(page.tag(node)) && !page.attribute(node, "class");
  const paragraphs = tally(children.filter(({ page, node }) => page.tag(node) === "p").map(({ row }) => row));
  return share(children, prose) >= 0.9 && new Set(paragraphs.values()).size >= 3;
}

function isSplitNumber({ page, node }: Spot): boolean {
  const text = readText(page, node);
  return /^\p{Sc} ?\d[\d.,]*$|^\d[\d.,]* ?\p{Sc}$/u.test(text);
}

function hasTwoPrices({ page, node }: Spot): boolean {
  return /^(?:\p{Sc} ?\d[\d.,]* ?){2}$|^(?:\d[\d.,]* ?\p{Sc} ?){2}$/u.test(collapse(page.stringValue(node)));
}
