// Where a rule's values stand in their pages.
import { mean, share, spread, tally } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import { contains, lineage } from "../../html/outline.ts";
import type { NodeId, Page } from "../../html/page.ts";
import { isStruck } from "../../html/visibility.ts";
import { compileXPath, textOf } from "../../html/xpath/index.ts";
import type { Setting } from "../../wrapper/site.ts";
import type { Lead } from "./model.ts";
import type { Probe } from "./probe.ts";
import { labelBefore, markupWords } from "./words.ts";

/** The records on which a setting is looked at. */
const SIGHTINGS = 5;
/** The distance from the heading, in leaves, at which nearness has halved. */
const NEAR_LEAVES = 20;
const CHROME_TAGS = new Set(["nav", "footer", "aside", "button", "dialog"]);
const LABEL_CELLS = new Set(["th", "dt", "label"]);
const CHROME_NAMES =
  /(?:^|[^a-z])(?:nav|navbar|menu|dropdown|footer|breadcrumbs?|related|similar|recommend\w*|upsell|carousel|slider|promo|comments?|modal|popup|drawer|mini-?cart|basket)(?:[^a-z]|$)/i;
const HIDDEN = /display: ?none|(?:^| )(?:hidden|hide|d-none|sr-only|visually-hidden)(?: |$)/;

interface Sighting {
  probe: Probe;
  node: NodeId;
  isAttribute: boolean;
  /** Whether the rule reaches other texts too. */
  ambiguous: boolean;
}

/** `values` are those of the rule, by probe. */
export function settingOf({ rule, list, labels = [], traits }: Lead, probes: Probe[], values: string[]): Setting {
  const xpaths = rule.map(({ xpath }) => compileXPath(xpath));
  const seen = spread(
    probes.filter((_, at) => values[at] !== ""),
    SIGHTINGS,
  ).flatMap((probe): Sighting[] => {
    const { page, context } = probe;
    const all = xpaths.flatMap((xpath) => xpath.nodes(page, context).slice(0, 6));
    const items = all.filter((item) => page.tag(Math.floor(item)) === "script" || textOf(page, item) !== "");
    if (items.length === 0) return [];
    const node = Math.floor(items[0]);
    const ambiguous = !list && page.tag(node) !== "script" && new Set(items.map((item) => textOf(page, item))).size > 1;
    return [{ probe, node, isAttribute: node !== items[0], ambiguous }];
  });
  const source = seen.length > 0 ? sourceOf(seen[0]) : "text";
  const pointer = rule[0].steps?.flatMap((step) => ("json" in step ? step.json : [])).join("") ?? "";
  const inBody = seen.filter(
    ({ probe, node }) => !["script", "title"].includes(probe.page.tag(node)) && source !== "meta",
  );
  const place = inBody.length > 0 ? traitsOf(inBody) : { depth: Math.min(1, pointer.split(/\/[a-z]/i).length / 8) };
  const words = inBody.map(({ probe, node, isAttribute }) => {
    const found = [...(isAttribute ? [] : labelBefore(probe, node)), ...markupWords(probe, node)];
    // The classes of an element say less about an attribute that has a name of its own.
    const named = labels.some(({ channel }) => channel === "declared");
    return [...new Set(found.map(({ text, channel }) => `${isAttribute && named ? "around" : channel} ${text}`))];
  });
  const steady = [...tally(words.flat())].filter(([, times]) => times > words.length / 2);
  const found = steady.map(([entry]) => {
    const at = entry.indexOf(" ");
    return { channel: entry.slice(0, at), text: entry.slice(at + 1) } as Setting["labels"][number];
  });
  // A label that the rule goes by outranks whatever text comes before the value.
  const isLabelled = labels.some(({ channel }) => channel === "shown");
  const others = found.filter(({ channel }) => !isLabelled || channel !== "shown");
  const shown = steady.find(([entry]) => entry.startsWith("shown "));
  const labelSlips =
    shown && !rule[0].xpath.includes(shown[0].slice("shown ".length)) ? 1 - shown[1] / (words.length + 1) : 0;
  return { source, labels: [...labels, ...others], traits: { ...place, labelSlips, ...traits } };
}

/** What the records say of the values themselves. */
export function echoesOf(values: string[], probes: Probe[]): Setting["traits"] {
  const seen = values
    .flatMap((value, at) => (value ? { text: fold(value), probe: probes[at] } : []))
    .slice(0, SIGHTINGS);
  const within = (text: string, whole: string): boolean => text.length > 1 && whole.includes(text);
  return {
    inTitle: share(seen, ({ text, probe }) => within(text, probe.title)),
    startsTitle: share(seen, ({ text, probe }) => text.length > 1 && probe.title.startsWith(text)),
    inText: share(seen, ({ text, probe }) => within(text, probe.text)),
    inAddress: share(seen, ({ text, probe }) => text.length > 3 && within(text, probe.address)),
  };
}

function sourceOf({ probe: { page }, node, isAttribute }: Sighting): Setting["source"] {
  const tag = page.tag(node);
  if (tag === "script") return /ld\+json/i.test(page.attribute(node, "type") ?? "") ? "linked-data" : "state";
  if (isAttribute && page.attribute(node, "itemprop") && tag !== "img" && tag !== "a") return "linked-data";
  if (tag === "meta" || tag === "link") return "meta";
  return isAttribute ? "attribute" : tag === "title" || page.tag(page.parent(node)) === "title" ? "title" : "text";
}

function traitsOf(seen: Sighting[]): Setting["traits"] {
  const offset = ({ probe, node }: Sighting): number => probe.outline.before[node] - probe.heading;
  const within = (test: (page: Page, outer: NodeId) => boolean): number =>
    share(seen, ({ probe: { page, outline }, node }) => {
      const leaf = outline.leaves[outline.before[node]]?.node;
      const start = leaf !== undefined && contains(page, node, leaf) ? leaf : node;
      return lineage(page, start, 4).some((outer) => test(page, outer));
    });
  const look = (page: Page, node: NodeId): string =>
    `${page.attribute(node, "class") ?? ""} ${page.attribute(node, "style") ?? ""}`;
  return {
    near: mean(seen.map((one) => 1 / (1 + Math.abs(offset(one)) / NEAR_LEAVES))),
    beforeHeading: share(seen, (one) => offset(one) < 0),
    heading: share(seen, (one) => offset(one) === 0 && !one.isAttribute),
    inH1: within((page, outer) => page.tag(outer) === "h1"),
    header: share(seen, ({ probe: { page }, node }) => LABEL_CELLS.has(page.tag(node))),
    link: within((page, outer) => page.tag(outer) === "a"),
    struck: within(isStruck),
    hidden: within((page, outer) => HIDDEN.test(look(page, outer))),
    chrome: share(seen, isChrome),
    ambiguous: share(seen, ({ ambiguous }) => ambiguous),
    crowded: mean(seen.map(crowding)),
  };
}

/** Whether it is in a menu, a cart or the like. What also holds the heading is none. */
function isChrome({ probe, node }: Sighting): boolean {
  const { page, outline } = probe;
  const heading = outline.leaves[probe.heading]?.node ?? node;
  for (const outer of lineage(page, node)) {
    if (contains(page, outer, heading)) return false;
    if (CHROME_TAGS.has(page.tag(outer)) || probe.handles.get(outer)?.some(({ value }) => CHROME_NAMES.test(value)))
      return true;
  }
  return false;
}

/** From 0 to 1: how many other elements of the record are marked up as it is, as the prices of other products are. */
function crowding({ probe, node }: Sighting): number {
  const handles = probe.handles.get(node) ?? probe.handles.get(probe.page.parent(node)) ?? [];
  return handles.length === 0 ? 0 : Math.min(1, Math.log2(Math.min(...handles.map(({ nodes }) => nodes.length))) / 3);
}
