// What a value's markup suggests that it is.
import type { Label } from "../../../core/records.ts";
import { snakeCase } from "../../../core/text.ts";
import { ancestors, firstLeaf, leafCount, type Outline } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { iconOf, stableClasses, stableId } from "../../../html/selectors.ts";

/** Words of class names that say how a thing is built, not what it is. */
const LAYOUT_WORDS = new Set(
  "bottom center even evenrow gutter odd oddrow feature float half left right subfield summary top box block body bd hd ft cell col column container content data details div element field group holder info inner item items js label lbl line link list main mod module outer page panel row section span text txt val value wrap wrapper".split(
    " ",
  ),
);
const TAG_MEANINGS = new Map(Object.entries({ h1: "name", title: "page title", address: "address", time: "date" }));

/** From the elements that hold this value alone: `itemprop`, a telling tag, the id, the class. */
export function markupLabels(outline: Outline, node: NodeId): Label[] {
  const { page } = outline;
  const innermost = leafCount(outline, node) === 1 ? (firstLeaf(outline, node)?.node ?? node) : node;
  const size = leafCount(outline, node);
  const found: Label[] = [];
  for (const outer of [innermost, ...ancestors(page, innermost)].filter((one) => page.isElement(one)).slice(0, 5)) {
    const own = leafCount(outline, outer) === size;
    const far = own ? 0 : 2;
    const icon = own && iconOf(page, outer)?.replace(/^[a-z]+[-_]+(?!icon$)|[-_]icon$/, "");
    if (icon) found.push({ text: icon, distance: 2 });

    const property = page.attribute(outer, "itemprop") ?? page.attribute(outer, "slot");
    if (property) found.push({ text: property, distance: 1 + far });
    const meaning = TAG_MEANINGS.get(page.tag(outer));
    if (meaning) found.push({ text: meaning, distance: 2 + far / 2 });
    for (const name of [...stableClasses(page, outer).slice(0, 2), stableId(page, outer) ?? ""]) {
      const words = snakeCase(name.split(/__|--/).findLast(Boolean) ?? "")
        .split("_")
        .filter((word) => !LAYOUT_WORDS.has(word) && /^\D{2,}$/.test(word));
      if (words.length > 0) found.push({ text: words.slice(-2).join(" "), distance: 3 + far });
    }
    if (!own && leafCount(outline, outer) > size + 4) break;
  }
  return found;
}
