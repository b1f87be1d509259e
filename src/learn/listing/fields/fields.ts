// Turns the places of aligned records into a wrapper's fields: sturdy rules, no duplicates, useful ones first.

import { count, share, spread } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import { splitList } from "../../../core/text.ts";
import { type AxisStep, type Expression, isGap } from "../../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  along,
  among,
  attribute,
  element,
  extend,
  infix,
  printXPath,
  relative,
  SELF,
  where,
} from "../../../html/xpath/build.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { compileRule } from "../../../wrapper/apply.ts";
import type { Rule, Step } from "../../../wrapper/model.ts";
import { cutColumn } from "../../cut.ts";
import type { DraftField } from "../../draft.ts";
import type { Piece } from "../../piece.ts";
import { HEADINGS } from "../markup.ts";
import { isElement, printSteps } from "../steps.ts";
import { FALLBACK_AGREEMENT, SAMPLE_RECORDS } from "../tuning.ts";
import { alignRecords, placesAt, ROOT, type SampledRecord } from "./align.ts";
import { nameColumns } from "./names.ts";
import type { RecordPlace } from "./place.ts";
import { type RecordColumn, selectColumns } from "./select.ts";
import { tableColumns } from "./table.ts";

export interface FieldOptions {
  /** The last step of the record expression. */
  step: AxisStep;
  /** Find a table's cells through their headers, which survives a change of order and costs time. */
  byHeader: boolean;
}

export function learnFields(all: SampledRecord[], { step, byHeader }: FieldOptions): DraftField[] {
  const records = spread(all, SAMPLE_RECORDS);
  const table = tableColumns(records, byHeader);
  const columns = table
    ? table.flatMap(({ header, spots, paths }) => {
        const labels: Label[] = header ? [{ text: header, distance: 0 }] : [];
        const places = placesAt(spots, { ...ROOT, labels }, records.length);
        return cellColumns(places, paths, records);
      })
    : alignRecords(records, along("self", step)).map((place) =>
        columnOf(place, [shortestPath(place, records)], records),
      );
  const selected = selectColumns(columns, (column) => cut(column, records));
  return nameColumns(selected.map((column) => withFallback(column, records)));
}

const HEADING = firstInside(where(ANY_ELEMENT, infix("or", ...[...HEADINGS].map((tag) => isElement(tag)))));
const HEADING_LINK = extend(HEADING, ANY_DEPTH, element("a"));
const FALLBACKS: Record<NonNullable<RecordColumn["role"]>, Rule> = {
  title: [HEADING_LINK, HEADING].map((path) => ({ xpath: printXPath(path) })),
  link: [{ xpath: printXPath(extend(HEADING_LINK, attribute("href"))), steps: [{ url: true }] }],
  image: [{ xpath: printXPath(extend(firstInside(element("img")), attribute("src"))), steps: [{ url: true }] }],
};

function firstInside(step: AxisStep): Expression {
  return among(relative(SELF, ANY_DEPTH, step), 1);
}

/** A featured record has nothing to be aligned with. It gets a looser rule, if that agrees on the other records. */
function withFallback(column: RecordColumn, records: SampledRecord[]): RecordColumn {
  const known = count(column.values, Boolean);
  if (!column.role || known === records.length) return column;
  for (const fallback of FALLBACKS[column.role]) {
    const loose = valuesOf([fallback], false, records);
    const agreeing = count(column.values.entries(), ([row, value]) => value !== "" && value === loose[row]);
    const values = column.values.map((value, row) => value || loose[row]);
    if (agreeing >= known * FALLBACK_AGREEMENT && count(values, Boolean) > known)
      return { ...column, rule: [...column.rule, fallback], values };
  }
  return column;
}

/** A cell whose text is sometimes in a link or in bold is still one value. */
function cellColumns(places: RecordPlace[], paths: AxisStep[][], records: SampledRecord[]): RecordColumn[] {
  const read = (place: RecordPlace): RecordColumn =>
    columnOf(
      place,
      paths.map((path) => printSteps([...path, ...place.path.flatMap(({ steps }) => steps), ...place.tail])),
      records,
    );
  const columns = places.map(read);
  const texts = columns.filter(({ place }) => place.kind === "text");
  const several = count(records.keys(), (row) => count(texts, ({ values }) => values[row]) > 1);
  if (texts.length === 0 || texts.some(({ place }) => place.list) || several > records.length * 0.3) return columns;
  const [{ place }] = texts;
  const whole = read({
    ...place,
    path: [],
    tail: [],
    steps: [],
    labels: place.labels.filter(({ distance }) => distance < 2).slice(-1),
  });
  return [whole, ...columns.filter(({ place: { kind } }) => kind !== "text" && kind !== "line")];
}

/** Starts the path at its last named step from which it finds the same nodes, and no others beside them. */
function shortestPath({ path, tail }: RecordPlace, records: SampledRecord[]): string {
  const steps = path.map((step) => step.steps);
  const full = compileXPath(printSteps(steps.flat()));
  const expected = records.map(({ page, start }) => full.nodes(page, start));
  const lead = steps[0]?.[0].axis === "following-sibling" ? 1 : 0;
  for (let from = steps.length - 1; from >= lead; from--) {
    if (!path[from].named) continue;
    const rest = steps.slice(from).flat();
    const short = [...(lead ? steps[0] : []), ...(isGap(rest[0]) ? [] : [ANY_DEPTH]), ...rest];
    const xpath = compileXPath(printSteps(short));
    const agrees = records.every(({ page, start }, row) => {
      const nodes = xpath.nodes(page, start);
      return expected[row].length === 0 ? nodes.length <= 1 : nodes.join() === expected[row].join();
    });
    if (agrees) return printSteps([...short, ...tail]);
  }
  return printSteps([...steps.flat(), ...tail]);
}

function columnOf(place: RecordPlace, paths: string[], records: SampledRecord[]): RecordColumn {
  const rule = paths.map((xpath) => ({ xpath, ...(place.steps.length > 0 && { steps: place.steps }) }));
  return { place, rule, list: place.list, labels: place.labels, values: valuesOf(rule, place.list, records) };
}

function valuesOf(rule: Rule, list: boolean, records: SampledRecord[]): string[] {
  const read = compileRule(rule, list);
  return records.map(({ page, start }) => read(page, start));
}

/** The values in a column's texts, without the labels and separators between them. */
function cut(column: RecordColumn, records: SampledRecord[]): RecordColumn[] {
  const { place } = column;
  if (!["text", "attribute"].includes(place.kind) || column.values.every((value) => /^[-+\d.,%]*$/.test(value)))
    return [column];
  if (column.list) return [withoutCommas(column, records)];
  const all = cutColumn(column.values);
  const inside = (part: Piece, whole: Piece): boolean =>
    part.values.every((value, row) => whole.values[row].includes(value));
  const pieces = all.filter((piece) => !piece.minor || !all.some((other) => !other.minor && inside(piece, other)));
  const columns = pieces.map((piece): RecordColumn => {
    const rule = withSteps(column.rule, piece.steps);
    const list = piece.list ?? false;
    const values = list ? valuesOf(rule, list, records) : piece.values;
    return { place, rule, list, values, labels: [...piece.labels, ...column.labels] };
  });
  return pieces.length > 1 && place.kind === "text"
    ? [...columns, { ...column, place: { ...place, kind: "line" } }]
    : columns;
}

/** Items often hold the comma that sets them off from the next. */
function withoutCommas(column: RecordColumn, records: SampledRecord[]): RecordColumn {
  if (share(column.values.flatMap(splitList), (item) => /^[,;]|[,;]$/.test(item)) < 0.2) return column;
  const rule = withSteps(column.rule, [{ pattern: "^[,;]?(.*?)[,;]?$" }]);
  return { ...column, rule, values: valuesOf(rule, true, records) };
}

function withSteps(rule: Rule, more: Step[]): Rule {
  return more.length === 0 ? rule : rule.map(({ xpath, steps = [] }) => ({ xpath, steps: [...steps, ...more] }));
}
