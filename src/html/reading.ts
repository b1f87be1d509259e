import { collapse } from "../core/text.ts";
import type { NodeId, Page } from "./page.ts";

/** Elements whose content a reader never sees as part of the text around them. */
export const UNSEEN: ReadonlySet<string> = new Set(["script", "style", "noscript", "template", "svg", "iframe"]);

/** Elements that can sit inside a word. */
export const INLINE: ReadonlySet<string> = new Set(
  "a abbr b bdi big cite code data del em font i ins label mark nobr q s small span strike strong sub sup time tt u wbr".split(
    " ",
  ),
);

/** A node's text as a person reads it: no scripts, a space between blocks, whitespace collapsed. */
export function readText(page: Page, node: NodeId): string {
  const end = page.end(node);
  if (end === node + 1) return collapse(page.data(node));
  let text = "";
  const blockEnds: NodeId[] = [];
  for (let inner = node + 1; inner < end; inner++) {
    for (; (blockEnds.at(-1) ?? end) <= inner; blockEnds.pop()) text += " ";
    const tag = page.tag(inner);
    if (tag === "#text") text += page.data(inner);
    else if (UNSEEN.has(tag)) inner = page.end(inner) - 1;
    else if (page.isElement(inner) && !INLINE.has(tag)) {
      text += " ";
      blockEnds.push(page.end(inner));
    }
  }
  return collapse(text);
}
