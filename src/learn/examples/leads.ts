// Rules that lead to where one record holds a value. Each goes by something else, and the other records tell which holds.
import { range } from "../../core/collections.ts";
import { splitList } from "../../core/text.ts";
import { ancestors, contains, leafCount, lineage } from "../../html/outline.ts";
import { DOCUMENT, type NodeId } from "../../html/page.ts";
import { normalizeSpace } from "../../html/selectors.ts";
import type { AxisStep } from "../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_TEXT,
  along,
  attribute,
  call,
  element,
  equals,
  OWN_TEXT,
  PARENT,
  printXPath,
  relative,
  SELF,
  unionOf,
  where,
} from "../../html/xpath/build.ts";
import { resolveUrl } from "../../wrapper/steps.ts";
import type { Lead } from "../candidates/model.ts";
import { siblingStep, stepOf, stepsTo, xpathIn } from "../candidates/paths.ts";
import type { Probe } from "../candidates/probe.ts";
import { LABEL_LENGTH, leadingLabel, tidy } from "../candidates/words.ts";
import { type EmbeddedValue, labelsOfKeys } from "../embedded/model.ts";
import { scriptValues } from "../embedded/scripts.ts";
import { tagValues } from "../embedded/tags.ts";
import { escapePattern } from "../piece.ts";
import { closeness, itemsTyped } from "./compare.ts";
import { type Holder, holdersOf, literalSpans, partsOf, spansOf, textsOf } from "./locate.ts";

/** The leaves before a value that are tried as its label. */
const LABEL_REACH = 3;
/** The ancestors of a value that a path may start from, or that may hold its list. */
const MOST_CLIMBS = 4;
const MOST_EMBEDDED = 6;
const LIST_LEAVES = 400;

interface Way {
  steps: AxisStep[];
  labels?: Lead["labels"];
}

export function leadsTo(probe: Probe, value: string, mayBeList: boolean): Lead[] {
  const items = mayBeList ? [...new Set([splitList(value)[0], itemsTyped(value)[0] ?? value])] : [];
  const texts = [...new Set([value, ...items])];
  const leads = texts.flatMap((text) => [
    ...holdersOf(probe, text).flatMap((holder) => [
      ...textLeads(probe, holder, text),
      ...(items.includes(text) && closeness(holder.text, text) ? listLeads(probe, holder) : []),
    ]),
    ...embeddedLeads(probe, text, mayBeList),
  ]);
  leads.push(...addressLeads(probe, value));
  return leads.length > 0 ? leads : [...joinedLeads(probe, value), ...scriptLeads(probe, value)];
}

/** The labels that stand just before a value. */
export function labelsNear(probe: Probe, value: string): string[] {
  return holdersOf(probe, value).flatMap(({ node, attribute: name }) => {
    const at = probe.outline.before[node];
    return name ? [] : [at - 1, at + 1].flatMap((other) => probe.outline.leaves[other]?.text ?? []);
  });
}

function leadOf(probe: Probe, { steps, labels }: Way, name?: string): Lead {
  const last = name ? [attribute(name)] : [];
  const xpath =
    steps.length > 0 ? xpathIn(probe, [...steps, ...last]) : printXPath(relative(...(name ? last : [SELF])));
  return {
    rule: [{ xpath }],
    labels: name?.startsWith("data-") ? [{ text: name.slice(5), channel: "declared" }] : labels,
  };
}

function textLeads(probe: Probe, holder: Holder, value: string): Lead[] {
  const node = holder.attribute ? holder.node : elementOf(probe, holder.node);
  const ways = [...waysTo(probe, node), ...(holder.attribute ? [] : waysByWords(probe, holder, value))];
  if (holder.attribute?.startsWith("data-")) ways.push({ steps: [element(probe.page.tag(node))] });
  return ways.map((way) => leadOf(probe, way, holder.attribute));
}

/** The element that holds nothing but a text, or else the text. */
function elementOf({ page, context }: Probe, node: NodeId): NodeId {
  const parent = page.parent(node);
  return page.isText(node) && parent >= context && page.end(parent) === parent + 2 ? parent : node;
}

function waysTo(probe: Probe, node: NodeId): Way[] {
  const { page, context, handles } = probe;
  if (node === context) return [{ steps: [] }];
  const ways = [stepsTo(probe, node), ...linkSteps(probe, node).map((step) => [step])];
  for (const handle of handles.get(node) ?? []) if (handle.nodes[0] === node) ways.push([stepOf(handle)]);
  // The value's own class may change with the value.
  for (const outer of ancestors(page, node)
    .filter((one) => one > context && one !== node)
    .slice(0, MOST_CLIMBS))
    if (handles.has(outer)) ways.push([...stepsTo(probe, outer), ...stepsDown(probe, outer, node)]);
  return [...waysByLabel(probe, node), ...ways.map((steps) => ({ steps }))];
}

function stepsDown({ page }: Probe, outer: NodeId, node: NodeId): AxisStep[] {
  const steps: AxisStep[] = [];
  for (let inner = node; inner > outer; inner = page.parent(inner))
    steps.unshift(page.tag(inner) === "tbody" ? ANY_DEPTH : siblingStep(page, inner));
  return steps;
}

/** A link to /studios/madhouse is a studio, wherever it stands. */
function linkSteps({ page }: Probe, node: NodeId): AxisStep[] {
  const href = page.tag(node) === "a" ? (page.attribute(node, "href") ?? "") : "";
  const section = /(?:\/[a-z_-]{3,})+\/(?=[^/])|[?&][a-z_]{3,}=/i.exec(href.replace(/^(?:https?:)?\/\/[^/]*/, ""))?.[0];
  return section ? [where(element("a"), call("contains", attribute("href"), section))] : [];
}

function waysByLabel(probe: Probe, node: NodeId): Way[] {
  const { page, outline, context } = probe;
  const at = outline.before[node];
  return range(Math.min(LABEL_REACH, at - probe.first)).flatMap((skipped): Way[] => {
    const { node: leaf, text } = outline.leaves[at - 1 - skipped];
    const label = leadingLabel(text);
    if ((!label && text.length > LABEL_LENGTH) || !/\p{L}/u.test(text)) return [];
    const start = elementOf(probe, leaf);
    const test = label
      ? call("starts-with", OWN_TEXT, label)
      : equals(OWN_TEXT, normalizeSpace(page.stringValue(leaf)));
    const steps = [where(page.isText(start) ? ANY_TEXT : element(page.tag(start)), test)];
    let [from, to] = [start, node];
    for (; !contains(page, page.parent(from), node); from = page.parent(from)) steps.push(PARENT);
    if (from <= context || steps.length > MOST_CLIMBS + 1 || contains(page, node, from)) return [];
    while (page.parent(to) !== page.parent(from)) to = page.parent(to);
    const labels: Lead["labels"] = skipped === 0 && !label ? [{ text: tidy(text), channel: "shown" }] : [];
    return [{ steps: [...steps, siblingStep(page, to, from), ...stepsDown(probe, to, node)], labels }];
  });
}

/** By the words that the text has beside the value: "Height: 6-2", "12 episodes". */
function waysByWords({ page, outline }: Probe, { node, text }: Holder, value: string): Way[] {
  const [start, end] = spansOf(text, value)[0] ?? [0, text.length];
  const opening = /^\p{L}[^\d]{1,30}?(?:[:：]| (?=\S*$)|$)/u.exec(text.slice(0, start))?.[0].trim();
  const words = [/\p{L}{3,}\P{L}{0,3}$/u.exec(text.slice(0, start)), /^\P{L}{0,3}\p{L}{3,}/u.exec(text.slice(end))];
  const tests = [
    ...(opening ? [call("starts-with", OWN_TEXT, opening)] : []),
    ...words.flatMap((word) => (word && page.isText(node) ? call("contains", OWN_TEXT, word[0].trim()) : [])),
  ];
  if (leafCount(outline, node) === 0) return [];
  return tests.map((test) => ({
    steps: page.isText(node)
      ? [element(page.tag(page.parent(node))), where(ANY_TEXT, test)]
      : [where(element(page.tag(node)), test)],
  }));
}

/** The nodes like one item, within each of the elements around it. */
function listLeads(probe: Probe, { node, attribute: name }: Holder): Lead[] {
  const { page, outline, context, handles } = probe;
  const item = name ? node : elementOf(probe, node);
  const marks = [...(handles.get(item) ?? []).slice(0, 2).map(stepOf), ...linkSteps(probe, item)];
  const ways: Way[] = marks.map((mark) => ({ steps: [mark] }));
  const lists = ancestors(page, item)
    .filter((outer) => outer >= context && outer !== item)
    .slice(0, MOST_CLIMBS);
  for (const list of lists.filter((outer) => outer > DOCUMENT && leafCount(outline, outer) <= LIST_LEAVES)) {
    const tags = lineage(page, item).filter((inner) => inner > list && page.tag(inner) !== "tbody");
    const down = [...new Set(tags)]
      .reverse()
      .map((inner) => (page.isText(inner) ? ANY_TEXT : element(page.tag(inner))));
    const label = page.parent(item) === list || tags.length <= 2 ? waysByLabel(probe, tags.at(-1) as NodeId) : [];
    // The siblings after a label, as the dd after a dt.
    for (const { steps, labels } of label.filter((way) => way.labels?.length && way.steps.at(-1)?.axis !== "child"))
      ways.push({ steps: [...steps.slice(0, -1), along("following-sibling", down[0]), ...down.slice(1)], labels });
    for (const { steps, labels } of waysTo(probe, list)) {
      const gap = steps.length > 0 ? [ANY_DEPTH] : [];
      ways.push({ steps: [...steps, ...(page.tag(list) === "table" ? gap : []), ...down], labels });
      for (const mark of marks) ways.push({ steps: [...steps, ...gap, mark], labels });
    }
  }
  return ways.map((way) => ({ ...leadOf(probe, way, name), list: true }));
}

const embedded = new WeakMap<Probe, EmbeddedValue[]>();

function embeddedLeads(probe: Probe, value: string, mayBeList: boolean): Lead[] {
  if (probe.context !== DOCUMENT) return [];
  const all = embedded.get(probe) ?? [...tagValues(probe.page), ...scriptValues(probe.page, Number.POSITIVE_INFINITY)];
  embedded.set(probe, all);
  const whole = all.filter(({ values }) => closeness(String(values[0]), value));
  const partial = all.filter(({ values }) => literalSpans(String(values[0]), value).length > 0);
  return [...new Set([...whole, ...partial])].slice(0, MOST_EMBEDDED).map((found) => ({
    rule: [found.alternative],
    list: mayBeList && (found.values.length > 1 || found.keys.includes("*")),
    labels: labelsOfKeys(found).map(({ text }, at) => ({ text, channel: at === 0 ? "declared" : "around" })),
  }));
}

/** A link is given as a browser shows it, and the page may write it relative. */
function addressLeads(probe: Probe, value: string): Lead[] {
  if (!/^https?:\/\//.test(value)) return [];
  return textsOf(probe)
    .filter(({ attribute: name, text }) => name && text !== value && resolveUrl(probe.page, text) === value)
    .flatMap((holder) => textLeads(probe, holder, value))
    .map((lead) => ({ ...lead, rule: [{ ...lead.rule[0], steps: [{ url: true }] }] }));
}

function joinedLeads(probe: Probe, value: string): Lead[] {
  const parts = partsOf(probe, value);
  if (!parts) return [];
  const ways = parts.nodes.map((leaf) => waysTo(probe, elementOf(probe, leaf)));
  const byMarkup = ways.map((own) => own.find(({ labels }) => !labels));
  // A rule with a missing part still gives a text, so only what is surely a label anchors one.
  const isLabelled = (leaf: NodeId): boolean =>
    /[:：]$/.test(probe.outline.leaves[probe.outline.before[leaf] - 1]?.text ?? "");
  const picks = [ways.map((own, at) => (isLabelled(parts.nodes[at]) ? own[0] : byMarkup[at])), byMarkup];
  return picks.map((picked) => {
    const xpaths = picked.map((way) => `(${leadOf(probe, way as Way).rule[0].xpath})[1]`);
    return { rule: [{ xpath: unionOf(xpaths), steps: [{ join: parts.glue }] }] };
  });
}

/** A value in a script that holds no literal, by the name before it: `map.setCentre(48.2, 16.4)`. */
function scriptLeads({ page, context }: Probe, value: string): Lead[] {
  return (context === DOCUMENT ? page.tagged("script") : []).flatMap((script) => {
    const text = page.stringValue(script);
    return literalSpans(text, value).flatMap(([start, end]): Lead[] => {
      const [, name, gap] =
        /([A-Za-z_]\w{2,})(\W{1,6}|\W[^A-Za-z]{1,40})$/.exec(text.slice(Math.max(0, start - 80), start)) ?? [];
      if (!name) return [];
      const lead = escapePattern(gap).replace(/-?\d[\d\\.]*/g, "-?[\\d.]+");
      const pattern = `${name}${lead}([^${escapePattern(text[end] ?? ";").replace("-", "\\-")}]+)`;
      const xpath = `//${printXPath(where(element("script"), call("contains", SELF, name)))}`;
      return [{ rule: [{ xpath, steps: [{ pattern }] }], labels: [{ text: name, channel: "declared" }] }];
    });
  });
}
