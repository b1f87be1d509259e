// What only a browser knows about an element is kept among its attributes, under names that no real one can have.
import { NONE, type NodeId, type Page } from "../../html/page.ts";

/** Something to read from each element of a rendered page: `style color`, `property value` or `is visible`. */
export type RenderQuery = `${"style" | "property" | "is"} ${string}`;

export const VISIBLE: RenderQuery = "is visible";

export function isProbe(attributeName: string): boolean {
  return attributeName.includes(" ");
}

const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

/** What the browser found or, on a saved page, what the markup says. */
export function isVisible(page: Page, node: NodeId): boolean {
  for (let at = node; at !== NONE; at = page.parent(at)) {
    const rendered = page.attribute(at, VISIBLE);
    if (rendered !== undefined) return rendered === "true";
    if (page.attribute(at, "hidden") !== undefined || HIDING_STYLE.test(page.attribute(at, "style") ?? ""))
      return false;
    if (page.tag(at) === "head" || page.attribute(at, "type")?.toLowerCase() === "hidden") return false;
  }
  return true;
}
