// Which of a record's columns a user wants, and in which order.

import { count, maxBy, mean, share } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import { fold, splitList } from "../../../core/text.ts";
import { hasWords } from "../../../html/outline.ts";
import { element } from "../../../html/xpath/build.ts";
import type { Rule } from "../../../wrapper/model.ts";
import { filled } from "../../piece.ts";
import { isControl } from "../markup.ts";
import { printSteps } from "../steps.ts";
import { ECHO_SLACK, MAX_FIELDS, NAMELESS_FIELD } from "../tuning.ts";
import { isConnective, isLabel } from "./marks.ts";
import type { RecordPlace } from "./place.ts";

export interface RecordColumn {
  place: RecordPlace;
  rule: Rule;
  list: boolean;
  labels: Label[];
  /** One per sampled record. */
  values: string[];
  role?: "title" | "link" | "image";
}

/** Words that lead up to a value. */
const LEAD_IN = / (by|from|at|on)$/i;

export function selectColumns(found: RecordColumn[], cut: (column: RecordColumn) => RecordColumn[]): RecordColumn[] {
  const labels = new Set(found.filter(varies).flatMap((column) => ownLabel(column) ?? []));
  const telling = (column: RecordColumn): boolean => saysSomething(column, labels);
  const columns = mergeVariants(withoutCopies(found.filter(telling)));
  const title = maxBy(
    ofKind(columns, "text").filter(({ list }) => !list),
    titleMerit,
  );
  const pieces = withoutCopies(
    ofKind(columns, "text", "line", "attribute", "symbol").flatMap((column) =>
      column === title ? { ...column, role: "title" as const } : cut(column),
    ),
  ).filter(telling);
  const ranked = pieces
    .filter((column) => isWanted(column, pieces))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_FIELDS);
  const addresses = (["link", "image"] as const).flatMap((role) => addressOf(ofKind(columns, role), role, title));
  return ranked.toSpliced(
    count(ranked, (column) => rank(column) < 2),
    0,
    ...addresses,
  );
}

function isAnswer(value: string): boolean {
  return /^(?:yes|no|true|false|(?:un|not )?available|(?:in|out of) stock)$/i.test(value);
}

function varies(column: RecordColumn): boolean {
  return new Set(filled(column)).size > 1;
}

function ownLabel({ labels }: RecordColumn): string | undefined {
  return labels.find(({ distance }) => distance === 0)?.text;
}

function ofKind(columns: RecordColumn[], ...kinds: RecordPlace["kind"][]): RecordColumn[] {
  return columns.filter(({ place }) => kinds.includes(place.kind));
}

function isWanted(column: RecordColumn, all: RecordColumn[]): boolean {
  const values = filled(column);
  const within = (inner: RecordColumn, outer: RecordColumn, slack = Number.POSITIVE_INFINITY): boolean =>
    count(
      inner.values.entries(),
      ([row, value]) =>
        value !== "" && outer.values[row].includes(value) && outer.values[row].length <= value.length + slack,
    ) >=
    filled(inner).length * 0.8;
  // "Add <title> to the basket", for screen readers or as an image's description.
  if (
    !column.role &&
    column.place.kind !== "line" &&
    all.some((other) => other.role && within(other, column, ECHO_SLACK))
  )
    return false;
  if (column.place.kind === "symbol") return true;
  if (column.place.kind === "attribute")
    return new Set(values).size > 2 || ownLabel(column) !== undefined || values.every(isAnswer);
  if (column.place.kind !== "line")
    return column.labels.length > 0 || values.length >= column.values.length * NAMELESS_FIELD;
  // A line such as a citation reads better whole. One value with its label does not.
  if (ofKind(all, "line").some((other) => other !== column && within(column, other) && !within(other, column)))
    return false;
  const parts = ofKind(all, "text");
  // Nor does a block that was cut at its labels, each of which has its column.
  const inner = parts.filter(({ rule }) => rule[0].xpath === column.rule[0].xpath);
  if (inner.length > 1 && inner.every((part) => isLabel(ownLabel(part) ?? ""))) return false;
  const holdsSeveral = (row: number): boolean =>
    count(parts, ({ values: cells }) => cells[row] !== "" && column.values[row].includes(cells[row])) > 1;
  return count(column.values.keys(), holdsSeveral) >= values.length / 2 && !column.place.heading;
}

/** A text that never changes is a label or a button, unless it is a badge that only some records wear. */
function saysSomething(column: RecordColumn, labels: Set<string>): boolean {
  const values = filled(column).filter(hasWords);
  // The label of an optional row comes and goes as a badge does.
  const texts = column.list ? values.flatMap(splitList) : values;
  if (share(texts, (text) => isLabel(text) || isConnective(text) || labels.has(text)) > 0.8) return false;
  if (new Set(values.map((value) => value.replace(/(?<=\p{Ll}{3})s$/u, ""))).size > 1) return true;
  const support = values.length / column.values.length;
  if (column.place.kind === "attribute") return ownLabel(column) !== undefined && support < 1;
  const badge = column.place.kind === "text" && !column.place.linked && /^[\p{Lu}\d[]/u.test(values[0] ?? "");
  return badge && !isControl(values[0]) && !LEAD_IN.test(values[0]) && support >= 0.1 && support <= 0.8;
}

/** Drops a column whose values another column has in the same records, such as a title repeated for screen readers. */
function withoutCopies(columns: RecordColumn[]): RecordColumn[] {
  const worth = (column: RecordColumn): number => {
    const { kind, heading, linked, rows } = column.place;
    return (
      filled(column).length * (kind === "attribute" || kind === "line" ? 0.8 : 1) +
      (Number(heading) + Number(linked) + rows / column.values.length / 2) / 3
    );
  };
  const kept = new Map<RecordColumn, string[]>();
  for (const column of columns.toSorted((a, b) => worth(b) - worth(a))) {
    const keys = column.values.map((value) => (value.length > 12 ? fold(value) : value));
    const needed = filled(column).length * (column.place.kind === "attribute" ? 0.6 : 1);
    const within = ([other, theirs]: [RecordColumn, string[]]): boolean =>
      !differInLabel(column, other) &&
      // A line may yet be dropped, so it cannot stand in for its parts.
      !(other.place.kind === "line" && column.place.kind === "text") &&
      count(keys.keys(), (row) => keys[row] !== "" && keys[row] === theirs[row]) >= needed;
    if (![...kept].some(within)) kept.set(column, keys);
  }
  return columns.filter((column) => kept.has(column));
}

function differInLabel(a: RecordColumn, b: RecordColumn): boolean {
  const [first, second] = [a, b].map(({ labels }) => labels.find(({ distance }) => distance < 2)?.text);
  return first !== undefined && second !== undefined && first !== second;
}

/** A featured record holds its title in other markup than the rest: the two rules become one. */
function mergeVariants(columns: RecordColumn[]): RecordColumn[] {
  const merged = new Map<RecordColumn, RecordColumn>();
  for (const column of columns.toSorted((a, b) => filled(b).length - filled(a).length)) {
    const partners = [...merged].filter(([, host]) => likeness(host, column) > 0);
    const [first, host] = maxBy(partners, ([, other]) => likeness(other, column)) ?? [column];
    merged.set(first, host ? unite(host, column) : column);
  }
  return columns.flatMap((column) => merged.get(column) ?? []);
}

function unite(a: RecordColumn, b: RecordColumn): RecordColumn {
  return { ...a, rule: [...a.rule, ...b.rule], values: a.values.map((value, row) => value || b.values[row]) };
}

/** Zero unless no record fills both, and they look like the same thing. */
function likeness(a: RecordColumn, b: RecordColumn): number {
  if (a.place.kind !== b.place.kind || a.list !== b.list || differInLabel(a, b)) return 0;
  if (b.values.some((value, row) => value !== "" && a.values[row] !== "")) return 0;
  const [first, second] = [a, b].map((column) => {
    const values = filled(column);
    return {
      length: mean(values.map(({ length }) => length)),
      digits: mean(values.map((value) => value.replace(/\D/g, "").length / value.length)),
    };
  });
  const ratio = Math.min(first.length, second.length) / Math.max(first.length, second.length);
  const named = a.labels.length > 0 && a.labels[0].text === b.labels[0]?.text;
  const complete = filled(a).length + filled(b).length >= a.values.length * 0.95;
  // One element whose class tells its state: "hot" or "cold", "released" or not.
  const twins = standTogether(a.place, b.place) && filled(a).length + filled(b).length >= a.values.length / 2;
  if (!(named || complete || twins) || a.place.linked !== b.place.linked) return 0;
  if (twins && (complete || Math.min(first.digits, second.digits) > 0.6)) return 1 + ratio;
  if (a.place.heading && b.place.heading) return 1 + ratio;
  return ratio >= 0.4 && Math.abs(first.digits - second.digits) < 0.2 ? ratio + Number(named) : 0;
}

/** Whether two places are children of one element, with one tag, and told apart by their markup and not by their words. */
function standTogether(a: RecordPlace, b: RecordPlace): boolean {
  const [first, second] = [a, b].map(({ path, tail }) =>
    printSteps([...path.flatMap(({ steps, tag }, at) => (at === path.length - 1 ? element(tag) : steps)), ...tail]),
  );
  const byWords = ({ path }: RecordPlace): boolean => path[path.length - 1].mark?.kind === "label";
  return a.path.length > 0 && first === second && !byWords(a) && !byWords(b);
}

/** The title is there in every record, differs from record to record, and is a heading or a link. */
function titleMerit(column: RecordColumn): number {
  const values = filled(column);
  const { heading, linked } = column.place;
  const named = column.labels.slice(0, 2).some(({ text }) => /title|name|headline/i.test(text));
  const wordy = share(values, (value) => /\p{L}{2}/u.test(value) && !/^(https?:|www\.)/.test(value));
  const distinct = new Set(values.map((value) => value.replace(/\d+/g, ""))).size / column.values.length;
  const merit = Math.sqrt(distinct) * wordy * (Number(heading) + Number(linked) + Number(named));
  return merit > 0.5 ? merit : Number.NEGATIVE_INFINITY;
}

/** The title, then what most records have in the page's order, then the rest. */
function rank(column: RecordColumn): number {
  if (column.role) return 0;
  const common = filled(column).length >= column.values.length * 0.3;
  return common && column.place.kind === "text" && varies(column) ? 1 : 2;
}

/** The record's own link or image: the one on its title, else the first that differs from record to record. */
function addressOf(columns: RecordColumn[], role: "link" | "image", title?: RecordColumn): RecordColumn[] {
  const onTitle = ({ place }: RecordColumn): boolean => place.path.every((step, at) => title?.place.path[at] === step);
  const best = maxBy(columns, (column) => {
    const real = filled(column).filter((value) => !/^(#|javascript:|data:)/.test(value));
    // A few pictures for many records are icons.
    if (new Set(real).size <= 2 && real.length > 4) return Number.NEGATIVE_INFINITY;
    const merit = (new Set(real).size / column.values.length) * (column.list ? 0.5 : 1) * (onTitle(column) ? 1.5 : 1);
    return merit > 0 ? Math.round(merit * 10) : Number.NEGATIVE_INFINITY;
  });
  return best ? [{ ...best, list: false, role }] : [];
}
