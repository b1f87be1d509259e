// What markup alone says about how an element is shown. Style sheets are not read, so classes count by their usual names.
import { DOCUMENT, type NodeId, type Page, perPage } from "./page.ts";

const HIDING_STYLE = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|font-size\s*:\s*0(?![.\d]))/i;
const HIDING_CLASS =
  /^(?:(?:is-|u-|js-)?hid(?:e|den)|d-none|invisible|sortkey|sr-only|show-for-sr|(?:\w+-)?(?:visually-?hidden|off-?screen)|screen-?reader(?:-\w+)?)$/i;
/** "hidden md:block" and "d-none d-lg-inline" show on all but small screens. */
const SHOWING_CLASS = /(?:^|\s)(?:\w+:|d-\w\w-)(?:block|flex|grid|inline|table)/;

const STRUCK_TAGS: ReadonlySet<string> = new Set(["del", "s", "strike", "compare-at-price"]);
const STRUCK_CLASS =
  /(?:^|\s|[-_])(?:line-?through|strike(?:d|-?through|-?out)?|crossed(?:-out)?|(?:old|was|compare(?:-at)?)[-_]*price|price[-_]+(?:old|was|compare))(?:$|\s|[-_])|(?:old|was)Price|priceOld/;

/** Nearly every class and style fails this, which saves the tests above. */
const MAY_BE_MARKED = /hid|none|invisible|sortkey|sr|screen|font-size|through|strike|crossed|old|was|compare/i;

/** More than this is a closed tab or the folded rest of a description, which a reader can open. */
const ASIDE_LENGTH = 100;
const ASIDE_NODES = 40;

/** Levels between a text and the element that hides it or strikes it out. */
const MARK_DEPTH = 4;

const [KNOWN, HIDES, STRIKES] = [1, 2, 4];

/** By node. Every rule that is tried asks about the same few elements. */
const marksOn = perPage((page) => new Uint8Array(page.size));

function marksOf(page: Page, node: NodeId): number {
  if (!page.isElement(node)) return KNOWN;
  const marks = marksOn(page);
  if (marks[node] === 0) {
    const suspect = page.end(node) - node <= ASIDE_NODES && mayBeMarked(page, node);
    const struck = STRUCK_TAGS.has(page.tag(node)) || (suspect && isStyledStruck(page, node));
    marks[node] = KNOWN | (suspect && isStyledHidden(page, node) ? HIDES : 0) | (struck ? STRIKES : 0);
  }
  return marks[node];
}

function mayBeMarked(page: Page, node: NodeId): boolean {
  const look = (page.attribute(node, "class") ?? "") + (page.attribute(node, "style") ?? "");
  return (look !== "" && MAY_BE_MARKED.test(look)) || page.attribute(node, "hidden") !== undefined;
}

/** Whether the element hides a short text, such as a sort key or words for screen readers. */
export function hides(page: Page, node: NodeId): boolean {
  return (marksOf(page, node) & HIDES) !== 0;
}

function isStyledHidden(page: Page, node: NodeId): boolean {
  const classes = page.attribute(node, "class") ?? "";
  const marked =
    page.attribute(node, "hidden") !== undefined ||
    HIDING_STYLE.test(page.attribute(node, "style") ?? "") ||
    (classes.split(/\s+/).some((name) => HIDING_CLASS.test(name)) && !SHOWING_CLASS.test(classes));
  return marked && page.stringValue(node).trim().length <= ASIDE_LENGTH;
}

/** Whether the element strikes its text out. */
export function strikes(page: Page, node: NodeId): boolean {
  return (marksOf(page, node) & STRIKES) !== 0;
}

function isStyledStruck(page: Page, node: NodeId): boolean {
  const classes = (page.attribute(node, "class") ?? "").replace(/\b(?:has|with|no)[-_]\S+/g, "");
  if (!STRUCK_CLASS.test(classes) && !/line-through/i.test(page.attribute(node, "style") ?? "")) return false;
  // A box around both prices may be named after the old one.
  return (page.stringValue(node).match(/\p{Sc}/gu)?.length ?? 0) <= 1;
}

export function isHidden(page: Page, node: NodeId): boolean {
  return isMarked(page, node, hides);
}

/** A price that is crossed out is not the price. */
export function isStruck(page: Page, node: NodeId): boolean {
  return isMarked(page, node, strikes);
}

function isMarked(page: Page, node: NodeId, marks: typeof hides): boolean {
  for (let outer = node, depth = 0; outer > DOCUMENT && depth <= MARK_DEPTH; outer = page.parent(outer), depth++)
    if (marks(page, outer)) return true;
  return false;
}
