// What a value's markup suggests that it is.
import { commonest, share, tally } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import { snakeCase } from "../../../core/text.ts";
import { firstLeaf, leafCount, lineage, type Outline } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { iconOf, stableClasses, stableId } from "../../../html/selectors.ts";
import { type Concept, conceptsIn, conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { filled } from "../../piece.ts";
import type { Finding } from "./finding.ts";

/** Words of class names that say how a thing is built, not what it is. */
const LAYOUT_WORDS = new Set(
  "bottom center even evenrow gutter odd oddrow feature float half left right subfield summary top box block body bd hd ft cell col column container content data details div element field group holder info inner item items js label lbl line link list main mod module outer page panel row section span text txt val value width wrap wrapper".split(
    " ",
  ),
);
/** Attributes by which a site's own scripts and tests find a value. */
const HOOKS = ["data-field", "data-stat", "data-label", "data-testid", "data-test", "data-qa"];
const EMBLEM = /[/_-](logo|flag|icon|badge)s?[/_.-]/i;
const TAG_MEANINGS = new Map(Object.entries({ h1: "name", title: "page title", address: "address", time: "date" }));

/** From the elements that hold this value alone: `itemprop`, a telling tag, the id, the class. */
export function markupLabels(outline: Outline, node: NodeId): Label[] {
  const { page } = outline;
  const innermost = leafCount(outline, node) === 1 ? (firstLeaf(outline, node)?.node ?? node) : node;
  const size = leafCount(outline, node);
  const found: Label[] = [];
  for (const outer of lineage(page, innermost)
    .filter((one) => page.isElement(one))
    .slice(0, 5)) {
    const own = leafCount(outline, outer) === size;
    const far = own ? 0 : 2;
    const icon = own && iconOf(page, outer)?.replace(/^[a-z]+[-_]+(?!icon$)|[-_]icon$/, "");
    if (icon) found.push({ text: icon, distance: 2 });

    const property = page.attribute(outer, "itemprop") ?? page.attribute(outer, "slot");
    if (property) found.push({ text: property, distance: 1 + far });
    const target = page.tag(outer) === "a" ? conceptInAddress(page.attribute(outer, "href") ?? "") : undefined;
    if (target) found.push({ text: target, distance: 3 });
    const meaning = TAG_MEANINGS.get(page.tag(outer));
    if (meaning) found.push({ text: meaning, distance: 2 + far / 2 });
    const hooks = HOOKS.flatMap((name) => page.attribute(outer, name) ?? []);
    for (const name of [...stableClasses(page, outer).slice(0, 2), stableId(page, outer) ?? "", ...hooks]) {
      const words = snakeCase(name.split(/__|--/).findLast(Boolean) ?? "")
        .split("_")
        .filter((word) => !LAYOUT_WORDS.has(word) && /^\D{2,}$/.test(word));
      if (words.length > 0) found.push({ text: words.slice(-2).join(" "), distance: 3 + far });
    }
    if (!own && leafCount(outline, outer) > size + 4) break;
  }
  return found;
}

/** A link to "/studios/madhouse" or "?genre=7" leads to a studio or a genre. */
function conceptInAddress(address: string): string | undefined {
  const folders = address.replace(/^(?:\w+:)?\/\/[^/]*/, "").match(/[a-z_-]{4,}(?=\/[^/]|=)/gi) ?? [];
  const isThing = ({ type, name }: Concept): boolean => name !== "name" && type !== "url" && type !== "number";
  return folders.findLast((folder) => conceptsOf(folder).some(isThing))?.replace(/(?<![eius])s$/, "");
}

/** A picture from "/img/flags/" is a flag, and not the entity's own. */
export function withPictureLabel(finding: Finding): Finding {
  if (finding.labels[0]?.text !== "image") return finding;
  const words = filled(finding).map((address) => EMBLEM.exec(address)?.[1].toLowerCase());
  const text = commonest(words);
  return text && share(words, Boolean) >= 0.8 ? { ...finding, labels: [{ text, distance: 2 }] } : finding;
}

/** A class that many different values have says how they look. One that is the word for a concept says most. */
export function dropStyleLabels(findings: Finding[]): void {
  const places = new Map(findings.map(({ place, labels }) => [place, labels]));
  const times = tally([...places.values()].flatMap((labels) => labels.map(({ text }) => text)));
  const isStyle = ({ text, distance }: Label): boolean =>
    distance >= 3 && (times.get(text) ?? 0) >= 4 && !/\p{Lu}/u.test(text) && !conceptsIn(text);
  const rank = ({ text, distance }: Label): number =>
    distance === 3 ? 3.9 - (conceptsIn(text)?.share ?? 0) / 2 : distance;
  for (const finding of findings)
    finding.labels = finding.labels.filter((label) => !isStyle(label)).sort((a, b) => rank(a) - rank(b));
}
