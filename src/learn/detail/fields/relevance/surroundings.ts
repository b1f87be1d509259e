// Features of a finding from where it stands on the page.
import { count, median, share } from "../../../../core/collections.ts";
import type { Features } from "../../../../core/scorer.ts";
import { ancestors, contains, firstLeaf, leafCount, lineage, type Outline } from "../../../../html/outline.ts";
import { NONE, type NodeId, type Page } from "../../../../html/page.ts";
import { INLINE } from "../../../../html/reading.ts";
import { iconOf } from "../../../../html/selectors.ts";
import { isHidden } from "../../../../html/visibility.ts";
import { type Finding, type Sighting, sightings } from "../finding.ts";

const FRAME_TAGS = new Set(["nav", "footer", "aside", "dialog"]);
const CONTROL_TAGS = new Set(["button", "label", "summary", "option"]);
const CONTROL_NAMES =
  /(?:^|[^a-z])(?:btn|button|toggle\w*|tab|actions?|help\w*|hint|tooltip|hover|error|msg|message)(?:[^a-z]|$)/i;
const FRAME_NAMES =
  /(?:^|[^a-z])(?:nav|navbar|navigation|menu|dropdown|footer|breadcrumbs?|crumbs?|share|sharing|social|cookie\w*|modal|popup|pagination|pager|login|cart|debug)(?:[^a-z]|$)/i;
const OTHER_THINGS =
  /(?:^|[^a-z])(?:related|similar|recommend\w*|suggest\w*|upsell|carousel|slider|promo\w*|advert\w*|ads?|sponsor\w*|comments?|reviews?|news\w*|trending|popular|recent\w*|ticker|scoreboard|also|references?)(?:[^a-z]|$)/i;

/** This many values away from the entity's name, a value counts as half beside it, and as half near it. */
const [BESIDE_LEAVES, NEAR_LEAVES] = [5, 40];
/** A text with this many words around it in its line is part of a sentence. */
const SENTENCE_WORDS = 8;

export function surroundingsOf(finding: Finding, headline: Finding | undefined, outlines: Outline[]): Features {
  const seen = sightings(finding, outlines);
  if (seen.length === 0) return {};
  const home = (at: number): NodeId => headline?.nodes[at] ?? NONE;
  const mostly = (holds: (one: Sighting, outline: Outline) => unknown): number =>
    share(seen, (one) => holds(one, outlines[one.at]));
  const frames = seen.map(({ at, page, node }) => framesOf(page, node, home(at)));
  const inside = (names: RegExp, depth?: number): number =>
    share(frames, (outer) => outer.slice(0, depth).some((frame) => names.test(frame.names)));
  const distance = median(seen.map(({ at, node }) => valuesBetween(outlines[at], home(at), node)));
  const link = mostly(({ page, node }, outline) => linkOf(page, firstLeaf(outline, node)?.node ?? node) !== undefined);
  return {
    besideName: 1 / (1 + distance / BESIDE_LEAVES),
    nearName: 1 / (1 + distance / NEAR_LEAVES),
    beforeName: mostly(({ at, node }) => node < home(at)),
    inFrameTag: share(frames, (outer) => outer.some(({ tag }) => FRAME_TAGS.has(tag))),
    inFrameClass: inside(FRAME_NAMES),
    amongOtherThings: inside(OTHER_THINGS),
    inControlTag: share(frames, (outer) => outer.slice(0, 3).some(({ tag }) => CONTROL_TAGS.has(tag))),
    holdsControl: mostly(({ page, node }) => holdsControl(page, node)),
    afterIcon: mostly(({ page, node }) => [node, page.parent(node)].some((one) => beginsWithIcon(page, one))),
    inControlClass: inside(CONTROL_NAMES, 3),
    inHeading: share(frames, (outer) => outer.slice(0, 3).some(({ tag }) => /^h[2-6]$/.test(tag))),
    inPageTitle: share(frames, (outer) => outer.some(({ tag }) => tag === "title")),
    hidden: mostly(({ page, node }) => isHidden(page, node)),
    unlabelledLink: finding.introduced === "explicitly" ? 0 : link,
    labelInLink: mostly(({ page, node }, outline) => {
      const leaf = firstLeaf(outline, node);
      return leaf?.role === "prefixed" && linkOf(page, leaf.node) !== undefined;
    }),
    linksWithinPage: mostly(({ page, node }, outline) =>
      /^#|^javascript:/.test(linkOf(page, firstLeaf(outline, node)?.node ?? node) ?? ""),
    ),
    inSentence: mostly(({ node }, outline) => wordsAround(outline, node) >= SENTENCE_WORDS),
    pairedWithLabel: finding.introduced ? mostly(({ node }, outline) => isPaired(outline, node)) : 0,
    itemprop: mostly(({ page, node }) => [node, page.parent(node)].some((one) => page.attribute(one, "itemprop"))),
  };
}

/** The elements around a node, from the inside out. What also holds the entity's name says nothing about it. */
function framesOf(page: Page, node: NodeId, home: NodeId): { tag: string; names: string }[] {
  return lineage(page, node)
    .filter((outer) => page.isElement(outer) && page.tag(outer) !== "body" && !contains(page, outer, home))
    .map((outer) => ({
      tag: page.tag(outer),
      names: ["class", "id", "role"]
        .map((name) => page.attribute(outer, name) ?? "")
        .join(" ")
        .replace(/([a-z])([A-Z])/g, "$1 $2"),
    }));
}

function holdsControl(page: Page, node: NodeId): boolean {
  for (let inner = node; inner < page.end(node); inner++) if (CONTROL_TAGS.has(page.tag(inner))) return true;
  return false;
}

function beginsWithIcon(page: Page, node: NodeId): boolean {
  return page.tag(page.children(node).find((child) => page.isElement(child)) ?? node) === "svg" || !!iconOf(page, node);
}

/** Menus between a heading and its facts do not put them further apart. */
function valuesBetween({ leaves, before }: Outline, home: NodeId, node: NodeId): number {
  if (home === NONE) return NEAR_LEAVES;
  return count(leaves.slice(before[Math.min(home, node)], before[Math.max(home, node)]), ({ role }) => role === "data");
}

function linkOf(page: Page, node: NodeId): string | undefined {
  const link = lineage(page, node, 4).find((outer) => page.tag(outer) === "a");
  return link === undefined ? undefined : (page.attribute(link, "href") ?? "");
}

/** The words that share a line with a node. */
function wordsAround(outline: Outline, node: NodeId): number {
  const { page, leaves, before } = outline;
  const blockOf = (inner: NodeId): NodeId =>
    lineage(page, inner).find((outer) => page.isElement(outer) && !INLINE.has(page.tag(outer))) ?? inner;
  const block = blockOf(node);
  const neighbours = [leaves[before[node] - 1], leaves[before[page.end(node)]]];
  return neighbours
    .filter((leaf) => leaf && !leaf.explicit && blockOf(leaf.node) === block)
    .reduce((words, leaf) => words + leaf.text.split(" ").length, 0);
}

/** Whether a label and the node have a block to themselves, or are a term and its definition. */
function isPaired(outline: Outline, node: NodeId): boolean {
  const { page } = outline;
  const size = leafCount(outline, node);
  if (page.tag(node) === "dd" || firstLeaf(outline, node)?.role === "prefixed") return true;
  const block = ancestors(page, node).find((outer) => leafCount(outline, outer) > size);
  return block !== undefined && firstLeaf(outline, block)?.role === "label" && leafCount(outline, block) <= size + 2;
}
