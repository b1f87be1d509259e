// What the conventions of HTML authors say about an element.
import { memoised } from "../../core/collections.ts";
import type { NodeId, Page } from "../../html/page.ts";

/** Elements that stress words of a text, as search results do with the query. */
const EMPHASIS: ReadonlySet<string> = new Set(["b", "strong", "em", "i", "mark", "u", "sub", "sup", "wbr"]);
const HIGHLIGHT = /highlight|hilite|match$|keyword$|term$|query|^hl|hit$/i;

export const HEADINGS: ReadonlySet<string> = new Set(["h1", "h2", "h3", "h4", "h5", "h6"]);

const FURNITURE_TAGS = new Set(["nav", "aside", "footer"]);
const FURNITURE_ROLES = new Set(["navigation", "menu", "menubar", "complementary", "contentinfo", "banner", "dialog"]);
const FURNITURE_WORDS = new Set(
  `nav navbar navigation subnav menu submenu megamenu dropdown footer sidebar facet facets filter filters refinement
  refinements breadcrumb breadcrumbs pagination pager modal carousel related recommended recommendations similar trending`.split(
    /\s+/,
  ),
);
/** In "has-sidebar" or "with-filters" the word describes the layout around the content. */
const LAYOUT_WORDS = new Set(["has", "with", "no", "without", "content", "main", "page", "layout", "body"]);
const STYLE_WORDS = new Set(
  `col column row cell grid flex span div box block inline inner outer wrap wrapper container content body item left right
  top bottom center middle pull float text font bold small medium large big light dark muted gray grey red green blue white
  black hidden visible btn button link icon primary secondary default value data info result results search list card media overflow scroll responsive table
  only visuallyhidden offscreen align start end italic emphasis strong upper uppercase
  regular truncate ellipsis clearfix glyph popup fmt txt str img blank may fill unit copy`.split(/\s+/),
);
const ADVERT_WORDS = new Set("ad ads advert adverts advertisement adsbygoogle sponsor sponsored promoted".split(" "));

export function isEmphasis(page: Page, node: NodeId): boolean {
  const tag = page.tag(node);
  return tag === "span" || tag === "font" ? HIGHLIGHT.test(page.attribute(node, "class") ?? "") : EMPHASIS.has(tag);
}

/** Whether an element is a heading below the page's main one, or stands just inside one. */
export function isInHeading(page: Page, node: NodeId): boolean {
  return [node, page.parent(node), page.parent(page.parent(node))].some(
    (outer) => outer > 0 && /^h[2-6]$/.test(page.tag(outer)),
  );
}

/** Menus, filters, footers and side boxes. */
export function isFurniture(page: Page, node: NodeId): boolean {
  const tag = page.tag(node);
  if (FURNITURE_TAGS.has(tag)) return true;
  if (tag === "body" || tag === "html") return false;
  if (FURNITURE_ROLES.has(page.attribute(node, "role") ?? "")) return true;
  return namesOf(page, node).some(
    (parts) => parts.some((part) => FURNITURE_WORDS.has(part)) && !parts.some((part) => LAYOUT_WORDS.has(part)),
  );
}

/** The words of a link or button that leads through a list, and is no part of it. */
export function isControl(text: string): boolean {
  return /^\W*(?:prev|previous|next|more|less|close|(?:show|see|read|view|load) .*|(?:next|previous) page)\W*$/i.test(
    text,
  );
}

export function isAdvert(page: Page, node: NodeId): boolean {
  return isNamed(page, node, ADVERT_WORDS);
}

/** Whether an element's id or one of its classes holds one of the words. */
export function isNamed(page: Page, node: NodeId, words: ReadonlySet<string>): boolean {
  return namesOf(page, node).some((parts) => parts.some((part) => words.has(part)));
}

export function isHidden(page: Page, node: NodeId): boolean {
  return (
    page.attribute(node, "hidden") !== undefined || /display\s*:\s*none/i.test(page.attribute(node, "style") ?? "")
  );
}

/** The words of a class name or id: "searchResult-item" has three. */
function partsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

const NAMES_KEPT = 20_000;
const splitNames = memoised((names) => names.split(/\s+/).map(partsOf), NAMES_KEPT);

/** The words of an element's id and of each of its classes. Pages repeat these, so they are split once. */
function namesOf(page: Page, node: NodeId): string[][] {
  const [id, classes = ""] = [page.attribute(node, "id"), page.attribute(node, "class")];
  return splitNames(id ? `${id} ${classes}` : classes);
}

/** Classes that say how a thing looks, not what it is: "col-md-4", "pull-left", "text-muted". */
export function isStyleClass(name: string): boolean {
  return (
    /\d|line-height|font-size/.test(name) || partsOf(name).every((part) => part.length < 3 || STYLE_WORDS.has(part))
  );
}

/** What a class name says about a value: "search-result__price" says "price". */
export function meaningOf(name: string): string {
  return partsOf(name.split("__").at(-1) ?? name)
    .filter((part) => part.length > 2 && !STYLE_WORDS.has(part))
    .slice(-2)
    .join(" ");
}
