// What a page calls one of its lists.
import { commonest } from "../../../core/collections.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { stableClasses, stableId } from "../../../html/selectors.ts";
import { HEADINGS, meaningOf } from "../markup.ts";

/** How many nodes may stand between a list and its heading. */
const HEADING_REACH = 100;

/** The words that the list's headings share from page to page; else what its markup calls it. */
export function titleOf(starts: { page: Page; node: NodeId }[]): string {
  const headings = starts.flatMap(({ page, node }) => {
    const heading = headingBefore(page, node);
    return heading === undefined
      ? []
      : [
          readText(page, heading)
            .replace(/\[[^[\]]*\]/g, "")
            .split(" "),
        ];
  });
  const usual = (word: string): boolean =>
    /\p{L}/u.test(word) && headings.filter((words) => words.includes(word)).length > starts.length / 2;
  const shared = commonest(headings.map((words) => words.filter(usual).join(" ")));
  return shared?.replace(/ (of|for|about|by|on)$/i, "") || markupName(starts[0].page, starts[0].node);
}

export function headingBefore(page: Page, node: NodeId): NodeId | undefined {
  const caption = page.children(node).find((child) => page.tag(child) === "caption");
  if (caption !== undefined) return caption;
  for (let before = node - 1; before > Math.max(DOCUMENT, node - HEADING_REACH); before--) {
    if (HEADINGS.has(page.tag(before)) && page.tag(before) !== "h1" && page.end(before) <= node) return before;
  }
  return undefined;
}

function markupName(page: Page, start: NodeId): string {
  for (let node = start, depth = 0; node > DOCUMENT && depth < 4; node = page.parent(node), depth++) {
    const name = [stableId(page, node) ?? "", ...stableClasses(page, node)].map(meaningOf).find(Boolean);
    if (name) return name;
  }
  return "";
}
