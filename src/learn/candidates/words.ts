// The words around a node that may say what it holds.
import { ancestors, contains, firstLeaf, leafCount, lineage } from "../../html/outline.ts";
import type { NodeId } from "../../html/page.ts";
import { iconOf } from "../../html/selectors.ts";
import type { Setting } from "../../wrapper/site.ts";
import type { Probe } from "./probe.ts";

export const LABEL_LENGTH = 45;

const LABEL_TAGS = new Set(["th", "dt", "label", "b", "strong"]);
/** Parts of class names that say how a thing is built. */
const BUILD_WORDS =
  /(?<![a-z])(?:item|product|player|value|text|wrap(?:per)?|container|box|block|js|inner|content|info|single|details?|pdp|icon|fa)(?![a-z])/gi;
const BEFORE_COLON = /^(\p{L}[^\d:：]{0,35}?\d{0,2} ?[:：])(?!\/\/) ?(?=.)/u;
const BEFORE_CODE = /^(\p{L}[\p{L} .°º/-]{1,25}?[ .#]#?) ?(?=\S*\d\S*$)/u;

/** The label with which a text begins: "Height:" in "Height: 6-2", or "Item #" in "Item #77". */
export function leadingLabel(text: string): string | undefined {
  return (BEFORE_COLON.exec(text) ?? BEFORE_CODE.exec(text))?.[1].trim();
}

export function tidy(label: string): string {
  return label.replace(/^[^\p{L}\p{N}]+|[\s:：#]+$/gu, "");
}

/** The text before a node. It is `shown` as its label if it is set off as one, or opens a block with little else. */
export function labelBefore({ page, outline, first }: Probe, node: NodeId): Setting["labels"] {
  const at = outline.before[node] - 1;
  const leaf = at >= first ? outline.leaves[at] : undefined;
  if (!leaf || leaf.text.length > LABEL_LENGTH || !/\p{L}/u.test(leaf.text) || /[:：]./.test(leaf.text)) return [];
  const outers = ancestors(page, leaf.node);
  const scope = outers.find((outer) => contains(page, outer, node)) ?? node;
  const tags = outers.filter((outer) => outer > scope).map((outer) => page.tag(outer));
  const isControl = tags.some((tag) => tag === "a" || tag === "button" || tag === "li" || tag === "h1");
  const isSetOff = /[:：]$/.test(leaf.text) || (!isControl && tags.some((tag) => LABEL_TAGS.has(tag)));
  const opens = firstLeaf(outline, scope) === leaf && leafCount(outline, scope) <= leafCount(outline, node) + 4;
  const isShown =
    (isSetOff && tags.length <= 4) || (opens && !isControl) || (tags.length <= 2 && /^h[2-6]$/.test(tags.at(-1) ?? ""));
  return [{ text: tidy(leaf.text), channel: isShown ? "shown" : "around" }];
}

/** Ids, classes, properties and icons: of the elements that hold this value alone, and of the few around them. */
export function markupWords(probe: Probe, node: NodeId): Setting["labels"] {
  const { page, outline } = probe;
  const size = leafCount(outline, node);
  const innermost = size === 1 ? (firstLeaf(outline, node)?.node ?? node) : node;
  const labels: Setting["labels"] = [];
  for (const outer of lineage(page, innermost, 6)) {
    const extra = leafCount(outline, outer) - size;
    if (outer < probe.context || extra > 6) break;
    const channel = extra <= 1 ? "markup" : "around";
    for (const { attribute, value } of probe.handles.get(outer) ?? []) {
      if (attribute === "itemprop") labels.push({ text: value, channel: extra === 0 ? "declared" : "around" });
      else if (value.length > 2) labels.push(...plainly(value).map((text) => ({ text, channel }) as const));
    }
    const icon = extra === 0 && page.isElement(outer) ? iconOf(page, outer) : undefined;
    if (icon) labels.push({ text: plainly(icon).at(-1) ?? icon, channel });
    const tip = extra === 0 ? (page.attribute(outer, "title") ?? page.attribute(outer, "aria-label")) : undefined;
    if (tip && tip.length <= LABEL_LENGTH) labels.push({ text: tip, channel });
  }
  return labels;
}

/** A class name as it stands, and without what only says how it is built. */
function plainly(name: string): string[] {
  const plain = name
    .replace(/^.*__(?=.{3})/, "")
    .replace(BUILD_WORDS, "")
    .replace(/[-_]+/g, " ")
    .trim();
  return plain === "" || plain === name.replace(/[-_]+/g, " ") ? [name] : [name, plain];
}
