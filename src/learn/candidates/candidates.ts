// Every way to fill a column that a site's pages suggest.
import { groupBy, spread } from "../../core/collections.ts";
import type { Label } from "../../core/records.ts";
import { compileRule } from "../../wrapper/apply.ts";
import type { ColumnCandidate, LabelChannel, Setting } from "../../wrapper/site.ts";
import type { DraftField } from "../draft.ts";
import { confirm } from "./confirm.ts";
import { withParts } from "./cuts.ts";
import type { Lead, Quest } from "./model.ts";
import type { Probe } from "./probe.ts";
import { embeddedLeads } from "./search/embedded.ts";
import { labelledLeads } from "./search/labelled.ts";
import { attributeLeads, markedLeads, nearbyLeads } from "./search/marked.ts";
import { echoesOf, settingOf } from "./setting.ts";

/** The records that are searched, with a schema and without. What they suggest is tried on all the probes. */
const SEARCHED = { thorough: 8, quick: 2 };
/** The rules that are tried, of each kind of search. Those that most records suggest come first. */
const MOST_LEADS = 150;
const DISTANCES: Record<LabelChannel, number> = { shown: 0, declared: 2, markup: 3, lent: 3, around: 5 };

/** With their values on the probes. The first are the draft's own fields, in order. */
export function findCandidates(probes: Probe[], fields: DraftField[], quest: Quest): ColumnCandidate[] {
  const searched = spread(probes, quest.thorough ? SEARCHED.thorough : SEARCHED.quick);
  // What one record of many suggests is an accident of its layout, unless a label stands for it.
  const least = searched.length > 4 ? 2 : 1;
  const each = (search: (probe: Probe, quest: Quest) => Iterable<Lead>): [string, Lead][] =>
    commonestLeads(
      searched.flatMap((probe) => [...search(probe, quest)]),
      least,
    );
  const searches = [
    commonestLeads([...labelledLeads(searched, quest)]),
    each(markedLeads),
    each(nearbyLeads),
    commonestLeads([...embeddedLeads(spread(searched, 3), quest)]),
    each(attributeLeads),
  ];
  const own = fields.map((field, at) => tryLead(leadOf(field, at === 0), probes));
  const found = [...groupBy(searches.flat(), ([key]) => key).values()].map(([[, lead]]) => tryLead(lead, probes));
  const wholes = distinct(own, found);
  const candidates = distinct(
    own,
    wholes.flatMap((whole) => (whole.values.some(Boolean) ? withParts(whole, quest) : [])),
  );
  return confirm(candidates).map(({ setting, ...candidate }) => ({
    ...candidate,
    labels: labelsOf(setting),
    setting: { ...setting, traits: { ...setting.traits, ...echoesOf(candidate.values, probes) } },
  }));
}

/** A rule with its values and its setting. */
export function tryLead(lead: Lead, probes: Probe[]): ColumnCandidate {
  const { rule, list = false } = lead;
  const read = compileRule(rule, list);
  const values = probes.map(({ page, context }) => read(page, context));
  return { rule, list, values, labels: [], setting: settingOf(lead, probes, values) };
}

function leadOf({ rule, list, labels }: DraftField, isFirst: boolean): Lead {
  // The first field is called "name" for being the heading, which is a trait here.
  const given = labels.filter(({ text, distance }) => !(isFirst && text === "name" && distance > 0));
  const isEmbedded = /^\/\/(?:script|meta|link)\b|\/@(?:content|data-)/.test(rule[0]?.xpath ?? "");
  const channelOf = (distance: number): LabelChannel =>
    distance < 2 ? "shown" : isEmbedded ? (distance < 3 ? "declared" : "around") : distance < 4 ? "markup" : "around";
  return {
    rule,
    list,
    labels: given.map(({ text, distance }) => ({ text, channel: channelOf(distance) })),
    traits: {
      field: 1,
      firstField: Number(isFirst),
      fieldCut: Number(rule[0]?.steps?.some((step) => !("json" in step)) ?? 0),
    },
  };
}

function commonestLeads(leads: Lead[], least = 1): [key: string, lead: Lead][] {
  const groups = groupBy(leads, ({ rule, list }) => JSON.stringify([rule, Boolean(list)]));
  return [...groups]
    .filter(([, group]) => group.length >= least)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_LEADS)
    .map(([key, [lead]]) => [key, lead]);
}

/** All of `own`, and the others that read something new. One that reads the same in the same way gives its labels. */
function distinct(own: ColumnCandidate[], others: ColumnCandidate[]): ColumnCandidate[] {
  const keyOf = ({ values, list, setting: { source, traits } }: ColumnCandidate): string =>
    [source, list, traits.near?.toFixed(3), Boolean(traits.struck), ...values].join("\n");
  const kept = new Map(own.map((candidate) => [keyOf(candidate), candidate]));
  const all = new Set(own);
  for (const other of others) {
    if (!other.values.some(Boolean) || all.has(other)) continue;
    const key = keyOf(other);
    const twin = kept.get(key) ?? other;
    kept.set(key, twin);
    all.add(twin);
    const { labels } = twin.setting;
    const isNew = (label: Setting["labels"][number]): boolean =>
      !labels.some(({ text, channel }) => text === label.text && channel === label.channel);
    twin.setting = { ...twin.setting, labels: [...labels, ...other.setting.labels.filter(isNew)] };
  }
  return [...all];
}

function labelsOf({ labels }: Setting): Label[] {
  return labels
    .filter(({ channel }) => channel !== "around")
    .map(({ text, channel }) => ({ text, distance: DISTANCES[channel] }))
    .sort((a, b) => a.distance - b.distance);
}
