// A table may mix layouts, as when several sites or templates filled it. Each has its own constants and order.
import { addTo, count, maxBy, range, sum } from "../../../core/collections.ts";
import { isSeparator, type TokenRow } from "../annotate/row.ts";
import type { MarkedRow } from "../annotate/template.ts";
import { LAYOUT_OVERLAP, LAYOUT_ROWS, LAYOUT_SHARE, LAYOUTS_SHARE, MOST_LAYOUTS, SURE } from "../tuning.ts";
import { likelySequences, markovChain, settle } from "./chain.ts";
import { findOrders, swaps, valuesOf } from "./orders.ts";
import { applyProfiles, learnProfiles } from "./profiles.ts";
import type { RowScores } from "./segment.ts";

/**
 * A sign for each layout: a separator, or an order of two fields, that the other layouts lack. An optional value
 * brings a separator too, but takes none away, so only signs that exclude each other show layouts.
 */
export function findLayoutSigns(rows: TokenRow[]): string[] {
  const rowsWith = new Map<string, number[]>();
  for (const [index, row] of rows.entries()) for (const sign of signsIn(row)) addTo(rowsWith, sign, index);
  const signs = [...rowsWith]
    .filter(([, all]) => all.length >= Math.max(LAYOUT_ROWS, LAYOUT_SHARE * rows.length))
    .map(([sign, all]) => ({ sign, rows: new Set(all) }))
    .sort((a, b) => b.rows.size - a.rows.size);
  type Sign = (typeof signs)[number];
  const exclude = (a: Sign, b: Sign): boolean =>
    count(a.rows, (row) => b.rows.has(row)) <= LAYOUT_OVERLAP * Math.min(a.rows.size, b.rows.size);
  const covered = (family: Sign[]): number => sum(family.map((one) => one.rows.size)) / rows.length;
  const familyOf = (first: Sign): Sign[] => {
    const family = [first];
    for (const next of signs) if (family.every((one) => exclude(one, next))) family.push(next);
    return family;
  };
  const families = signs.map(familyOf).filter((family) => family.length > 1 && covered(family) >= LAYOUTS_SHARE);
  // Two layouts may share a sign, so the family with more members is the better even if it covers a little less.
  const best = maxBy(families, (family) => covered(family) + 2 * LAYOUT_SHARE * family.length) ?? [];
  return best.slice(0, MOST_LAYOUTS).map(({ sign }) => sign);
}

/** The place of the row's sign. The rows with none are the last layout. */
export function layoutOf(row: TokenRow, signs: string[]): number {
  if (signs.length === 0) return 0;
  const own = signsIn(row);
  const found = signs.findIndex((sign) => own.has(sign));
  return found < 0 ? signs.length : found;
}

interface ScoredRows {
  rows: MarkedRow[];
  scores: RowScores[];
  layouts: number;
  fields: number;
  coverage: number;
}

/**
 * Nothing in a row tells two fields of free text apart. So the layout nearest to the schema's order is read first, and
 * the words that it gives each field say where that field is in the others.
 */
export function ordersByLayout({ rows, scores, layouts, fields, coverage }: ScoredRows): number[][][] {
  const members = range(layouts).map((layout) => range(rows.length).filter((row) => rows[row].layout === layout));
  const ordersOf = (some: number[], scoresOf: (row: number) => RowScores): number[][] => {
    const observed = some.map((row) => settle(rows[row].findings).map(({ field }) => field));
    const sequences = likelySequences(markovChain(observed), observed, coverage).map((sequence) => sequence.fields);
    return findOrders(sequences, some.map(scoresOf), fields);
  };
  const orders = members.map((some) => (some.length > 0 ? ordersOf(some, (row) => scores[row]) : []));
  const filled = range(layouts).filter((layout) => members[layout].length > 0);
  const first = maxBy(filled, (layout) => members[layout].length / (1 + swaps(orders[layout][0]))) ?? 0;
  if (layouts === 1) return orders;
  const profiles = learnProfiles(
    members[first].map((row) => rows[row]),
    members[first].map((row) => valuesOf(rows[row], scores[row], orders[first])),
    fields,
  );
  const taught = (row: number): RowScores => applyProfiles(scores[row], rows[row], profiles);
  return members.map((some, layout) =>
    layout === first || some.length === 0 ? orders[first] : ordersOf(some, taught),
  );
}

function signsIn({ tokens, findings }: TokenRow): Set<string> {
  const sure = settle(findings.filter(({ confidence }) => confidence >= 1.5 * SURE));
  const marks = tokens.filter(
    ({ kind }, at) => kind === "mark" && isSeparator(tokens, at) && !sure.some(({ from, to }) => from <= at && at < to),
  );
  const fields = [...new Set(sure.map(({ field }) => field))];
  const orders = fields.flatMap((field, at) => fields.slice(at + 1).map((later) => `${field}<${later}`));
  return new Set([...marks.map(({ text }) => text), ...orders]);
}
