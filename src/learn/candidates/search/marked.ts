// Values whose markup names them, and values that lie near the heading or say by themselves what they are.
import { leafCount } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId } from "../../../html/page.ts";
import { ANY_DEPTH, attribute, attributeIs, element, where } from "../../../html/xpath/build.ts";
import type { Lead, Quest } from "../model.ts";
import { stepOf, stepsTo, xpathIn } from "../paths.ts";
import type { Handle, Probe } from "../probe.ts";

const VALUE_LEAVES = 8;
const LIST_LEAVES = 40;
/** The leaves around the heading that are tried without any other reason. */
const NEARBY = { before: 8, after: 32 };
/** How far from the heading a run without a schema looks, in leaves. */
const REACH = 60;
/** Texts of a page that are tried for each sign. */
const MOST_BY_SIGN = 4;
const ATTRIBUTE_LENGTH = 100;

function leadTo(probe: Probe, node: NodeId, name?: string): Lead {
  return { rule: [{ xpath: xpathIn(probe, [...stepsTo(probe, node), ...(name ? [attribute(name)] : [])]) }] };
}

/** Of the elements with one class, the first, and the first after the heading. */
export function* markedLeads(probe: Probe, { heeds, thorough }: Quest): Generator<Lead> {
  const { page, outline, heading } = probe;
  const seen = new Set<Handle>();
  for (const [holder, handles] of probe.handles) {
    if (!thorough && Math.abs(outline.before[holder] - heading) > REACH) continue;
    for (const handle of handles) {
      if (seen.has(handle)) continue;
      seen.add(handle);
      if (!heeds(handle.value)) continue;
      const filled = handle.nodes.filter((node) => leafCount(outline, node) > 0);
      const later = filled.find((node) => outline.before[node] >= heading);
      for (const node of new Set([filled[0], later])) {
        if (node === undefined) continue;
        const size = leafCount(outline, node);
        if (size <= VALUE_LEAVES) yield leadTo(probe, node);
        if (size < 2 || size > LIST_LEAVES || !thorough) continue;
        const first = outline.before[node];
        for (const { node: leaf } of outline.leaves.slice(first, first + Math.min(size, 3)))
          yield leadTo(probe, holderOf(probe, leaf));
        const item = page.tag(page.parent(outline.leaves[first + size - 1].node));
        const items = [...stepsTo(probe, node), ANY_DEPTH, element(item)];
        if (item === "a" || item === "li") yield { rule: [{ xpath: xpathIn(probe, items) }], list: true };
      }
      if (thorough && filled.length > 1 && filled.length <= LIST_LEAVES)
        yield { rule: [{ xpath: xpathIn(probe, [stepOf(handle)]) }], list: true };
      const [first] = handle.nodes;
      const holding = ["content", "datetime", "title", "aria-label", "alt"].find((name) => page.attribute(first, name));
      if (holding && thorough) yield leadTo(probe, first, holding);
    }
  }
}

/** `data-sku="7"`, and `<input name="sku" value="7">`. */
export function* attributeLeads(probe: Probe, { heeds, thorough }: Quest): Generator<Lead> {
  const { page, context } = probe;
  const seen = new Set<string>();
  for (let node = context + 1; node < page.end(context); node++) {
    const offset = probe.outline.before[node] - probe.heading;
    if (!thorough && (offset < -1 || offset > NEARBY.before)) continue;
    const tag = page.tag(node);
    for (const { name, value } of page.attributes(node)) {
      const isInput = tag === "input" && name === "name";
      const word = isInput ? value : name.startsWith("data-") ? name.slice("data-".length) : "";
      if (!word || !value || value.length > ATTRIBUTE_LENGTH || seen.has(`${tag} ${word}`)) continue;
      seen.add(`${tag} ${word}`);
      if (!heeds(word)) continue;
      const steps = isInput
        ? [where(element(tag), attributeIs(name, value)), attribute("value")]
        : [...(thorough ? [element(tag)] : stepsTo(probe, node)), attribute(name)];
      yield { rule: [{ xpath: xpathIn(probe, steps) }], labels: [{ text: word, channel: "declared" }] };
    }
  }
}

export function* nearbyLeads(probe: Probe, { signs, thorough }: Quest): Generator<Lead> {
  const { page, outline, heading, first, end } = probe;
  if (probe.context === DOCUMENT) yield* ["//h1", "//title"].map((xpath) => ({ rule: [{ xpath }] }));
  if (first === end) return;
  const [from, to] = thorough
    ? [Math.max(first, heading - NEARBY.before), Math.min(end, heading + NEARBY.after)]
    : [heading, heading + 1];
  const leaves = outline.leaves.slice(from, to);
  const later = outline.leaves.slice(to, thorough ? end : Math.min(end, heading + REACH));
  for (const sign of signs) {
    let room = MOST_BY_SIGN;
    for (let at = 0; at < later.length && room > 0; at++) {
      if (later[at].text.length > 2 * ATTRIBUTE_LENGTH || !sign(later[at].text)) continue;
      leaves.push(later[at]);
      room--;
    }
  }
  for (const { node } of leaves) {
    const holder = holderOf(probe, node);
    yield leadTo(probe, holder);
    // A price may be set in several parts.
    const outer = page.parent(holder);
    const size = outer > probe.context ? leafCount(outline, outer) : 0;
    if (size > 1 && size <= 3) yield leadTo(probe, outer);
  }
  // A flag says a country, and a logo a brand.
  for (let node = outline.leaves[from].node; thorough && node < outline.leaves[to - 1].node; node++) {
    const name = page.tag(node) === "img" ? ["title", "alt"].find((one) => page.attribute(node, one)) : undefined;
    if (name) yield leadTo(probe, node, name);
  }
}

/** The element that holds a leaf alone, or else the leaf. */
function holderOf({ page, outline, context }: Probe, leaf: NodeId): NodeId {
  const parent = page.parent(leaf);
  return page.isText(leaf) && parent > context && leafCount(outline, parent) === 1 ? parent : leaf;
}
