// One column for one fact: a page says its entity's name half a dozen times.
import { addTo, count, share } from "../../../core/collections.ts";
import { fold, snakeCase } from "../../../core/text.ts";
import { NONE } from "../../../html/page.ts";
import { typeColumn } from "../../../values/column.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { filled } from "../../piece.ts";
import { FEW_VALUES, SAME_SHARE } from "../tuning.ts";
import { coverage, type Finding } from "./finding.ts";

const isEmbedded = ({ kind }: Finding): boolean => kind === "meta" || kind === "linked-data" || kind === "state";

/** "Author:" on some pages and "Authors:" or "Written by:" on the rest are one field with an alternative for each. */
export function mergeVariants(findings: Finding[]): Finding[] {
  const byMeaning = new Map<string, Finding[]>();
  return findings.filter((finding) => {
    const meanings = finding.kind === "attribute" ? [] : meaningsOf(finding);
    const first = meanings
      .flatMap((meaning) => byMeaning.get(meaning) ?? [])
      .find((other) => other.values.every((value, at) => !value || !finding.values[at]));
    if (!first) {
      for (const meaning of meanings) addTo(byMeaning, meaning, finding);
      return true;
    }
    // The plural names a list best.
    if (finding.list && !first.list) first.labels = finding.labels;
    absorb(first, finding);
    return false;
  });
}

/** The stem of a finding's label, and the concept that its label or else its markup names. */
function meaningsOf({ labels: [label], introduced, minor }: Finding): string[] {
  if (!label || (!introduced && minor)) return [];
  const [concept] = conceptsOf(label.text);
  const stem = fold(label.text.replace(/\(e?s\)|e?s\b/g, "").replace(/e\b/g, ""));
  return [...(introduced ? [stem] : []), ...(concept ? [`concept ${concept.name}`] : [])];
}

/** Makes `other` the next alternative of `finding`. */
export function absorb(finding: Finding, other: Finding): void {
  const known = new Set(finding.rule.map((alternative) => JSON.stringify(alternative)));
  finding.rule = [...finding.rule, ...other.rule.filter((alternative) => !known.has(JSON.stringify(alternative)))];
  finding.list ||= other.list;
  finding.nodes = finding.nodes.map((node, at) => (node === NONE ? other.nodes[at] : node));
  finding.values = finding.values.map((value, at) => value || other.values[at]);
}

/** Of findings with the same values, the earliest stays and learns the others' labels. */
export function dropDuplicates(findings: Finding[]): Finding[] {
  const kept: { finding: Finding; keys: string[] }[] = [];
  const holders = new Map<string, typeof kept>();
  for (const finding of findings) {
    const keys = keysOf(finding);
    const entries = keys.flatMap((key, at) => (key ? `${at} ${key}` : []));
    const suspects = new Set(entries.slice(0, 4).flatMap((entry) => holders.get(entry) ?? []));
    const twin = [...suspects].find((other) => areSame(finding, keys, other.finding, other.keys));
    if (twin) {
      inherit(twin.finding, finding);
      continue;
    }
    kept.push({ finding, keys });
    for (const entry of entries) addTo(holders, entry, kept[kept.length - 1]);
  }
  return kept.map(({ finding }) => finding);
}

/** Values in a form that is the same however they are spelled. */
function keysOf({ values, list }: Finding): string[] {
  const { type, normals } = typeColumn(values, { list });
  return values.map((value, at) => {
    const normal = normals[at];
    if (type === "url") return value.replace(/^https?:\/\/(?:www\.)?|\/?[?#]$|\/$/g, "");
    if (type === "text" || !normal || normal.unread) return fold(value) || value;
    // Sites round when they convert units.
    return type === "length" || type === "weight" ? Number(normal.value).toPrecision(2) : fold(normal.value);
  });
}

function areSame(a: Finding, keys: string[], b: Finding, others: string[]): boolean {
  const both = keys.flatMap((key, at) => (key && others[at] ? at : []));
  // Two rows may well say "Yes" on all the same pages.
  const apart = a.introduced && b.introduced && a.labels[0].text !== b.labels[0].text && b.kind !== "attribute";
  if (apart && ((a.introduced === "explicitly" && b.introduced === "explicitly") || new Set(keys).size <= FEW_VALUES))
    return false;
  return both.length >= count(keys, Boolean) * 0.7 && share(both, (at) => keys[at] === others[at]) >= SAME_SHARE;
}

function inherit(finding: Finding, twin: Finding): void {
  const known = new Set(finding.labels.map(({ text }) => text));
  const more = twin.labels.filter(({ text, distance }) => !known.has(text) && distance <= 3);
  finding.labels = [
    ...finding.labels,
    ...more.map(({ text, distance }) => ({ text, distance: Math.max(distance, 1) + 0.5 })),
  ]
    .sort((a, b) => a.distance - b.distance)
    .map(({ text, distance }) => ({ text, distance: Math.floor(distance) }));
  finding.repeated ||= twin.kind !== finding.kind || twin.nodes.some((node, at) => node !== finding.nodes[at]);
  if (coverage(twin) > coverage(finding) && twin.list === finding.list) absorb(finding, twin);
}

/** Drops the findings that say again, in other words, what another one does. */
export function dropRepetitions(findings: Finding[], headline: Finding | undefined): void {
  const names = headline?.values.map(fold) ?? [];
  for (const finding of findings) if (finding !== headline && echoes(finding, names)) finding.dropped = true;
  // Where the page shows a value under the name that its embedded data uses, the page wins.
  const nameOf = ({ labels }: Finding): string =>
    conceptsOf(labels[0]?.text ?? "")[0]?.name ?? snakeCase(labels[0]?.text ?? "");
  const fields = findings.filter(({ dropped }) => !dropped);
  const taken = new Set(fields.filter((finding) => !isEmbedded(finding) && coverage(finding) >= 0.5).map(nameOf));
  for (const finding of fields.filter((field) => isEmbedded(field) && field !== headline)) {
    if (taken.has(nameOf(finding))) finding.dropped = true;
    taken.add(nameOf(finding));
  }
}

/** Titles, summaries and share links that are made from, or cut out of, the entity's name say nothing new. */
function echoes(finding: Finding, names: string[]): boolean {
  const isAddress = /^(?:https?:|\.\.)?\//.test(filled(finding)[0] ?? "");
  if (finding.introduced === "explicitly" || finding.kind === "prose" || isAddress) return false;
  const isPart = finding.minor || Boolean(finding.features?.inPageTitle);
  if (
    isPart &&
    share([...names.entries()], ([at, name]) => finding.values[at] && name.includes(fold(finding.values[at]))) >= 0.8
  )
    return true;
  const rests = finding.values.flatMap((value, at) => {
    const text = value && fold(value);
    return text && names[at] ? [text.includes(names[at]) ? text.replace(names[at], "") : undefined] : [];
  });
  if (share(rests, (rest) => rest !== undefined) < 0.8) return false;
  return finding.kind === "meta" || share(rests, (rest) => (rest?.length ?? 0) > 100) <= 0.5;
}
