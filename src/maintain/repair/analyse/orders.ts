// From the chain's sequences to orders of all fields. A field that no recogniser knows is in no sequence.
import { count, maxBy, mean, range, spread, sum } from "../../../core/collections.ts";
import type { FieldSpan, TokenRow } from "../annotate/row.ts";
import { MOST_ORDERS, MOST_TRIALS, ORDER_BUDGET, ORDER_SHARE, SCORE } from "../tuning.ts";
import { type RowScores, type Segmentation, segment } from "./segment.ts";

/** What a row loses by each pair of fields that is out of the schema's order. It only breaks ties. */
const SWAP_COST = 0.05;

/** Stands for each row's own order, as where labelled values come in any. */
const ANY_ORDER: number[] = [];

/** The usual order comes first. */
export function findOrders(sequences: number[][], all: RowScores[], fields: number): number[][] {
  const tokens = sum(all.map((row) => row.stray.length + 1)) / all.length;
  const rows = spread(all, Math.max(8, Math.min(150, Math.floor(ORDER_BUDGET / tokens / fields))));
  const usual = usualOrder(sequences[0] ?? [], rows, fields);
  const moves = range(fields).flatMap((field) => insertions(without(usual, field), field));
  const rivals = [
    ANY_ORDER,
    ...sequences.map((sequence) => rearranged(usual, sequence)),
    ...exchanges(usual),
    ...moves,
  ];
  const tried = [...new Map(rivals.map((order) => [order.join(), order])).values()]
    .slice(0, MOST_TRIALS)
    .map((order) => ({ order, readings: rows.map((row) => otherReading(row, order)) }));

  const orders = [usual];
  for (let best = rows.map((row) => segment(row, usual)); orders.length < MOST_ORDERS; ) {
    const gains = (readings: Segmentation[]): number[] =>
      readings.map((reading, row) => gain(rows[row], reading, best[row]));
    const rival = maxBy(tried, ({ readings }) => sum(gains(readings)));
    if (!rival || count(gains(rival.readings), (one) => one > 1) < Math.max(1, ORDER_SHARE * rows.length)) break;
    orders.push(rival.order);
    best = best.map((reading, row) =>
      gain(rows[row], rival.readings[row], reading) > 0 ? rival.readings[row] : reading,
    );
  }
  return orders;
}

/** Adds the fields that the sequence lacks, then moves and exchanges fields while that helps. */
function usualOrder(sequence: number[], rows: RowScores[], fields: number): number[] {
  const known = new Map<string, number>();
  const worth = (order: number[]): number => {
    const key = order.join();
    const value = known.get(key) ?? mean(rows.map((row) => segment(row, order).score)) - SWAP_COST * swaps(order);
    known.set(key, value);
    return value;
  };
  const best = (orders: number[][]): number[] => maxBy(orders, worth) ?? [];
  let order = range(fields).reduce(
    (some, field) => (some.includes(field) ? some : best(insertions(some, field))),
    sequence,
  );
  for (let turn = 0, earlier = ""; turn < 4 && order.join() !== earlier; turn++) {
    earlier = order.join();
    order = best([order, ...exchanges(order).slice(0, MOST_TRIALS)]);
    for (const field of range(fields)) order = best([order, ...insertions(without(order, field), field)]);
  }
  return order;
}

/** A row's values, in the order that reads it best. */
export function valuesOf(row: TokenRow, scores: RowScores, orders: number[][]): FieldSpan[] {
  return segmentByOrders(scores, orders).values.flatMap((value) => {
    const inner = row.tokens.slice(value.from, value.to).map((token) => token.text);
    // Brackets come in pairs, which scores of single tokens cannot know.
    const depth = count(inner, (text) => "([".includes(text)) - count(inner, (text) => ")]".includes(text));
    const from = value.from + Number(depth > 0 && "([".includes(inner[0]));
    const isCut = depth > 0 && from === value.from && /^[)\]]$/.test(row.tokens[value.to]?.text ?? "");
    const to = value.to + Number(isCut) - Number(depth < 0 && ")]".includes(inner[inner.length - 1]));
    return from < to ? [{ ...value, from, to }] : [];
  });
}

/** The best reading of a row in any of the orders. */
function segmentByOrders(scores: RowScores, [usual, ...others]: number[][]): Segmentation {
  const readings = others.map((order) => otherReading(scores, order));
  return readings.reduce((best, reading) => (gain(scores, reading, best) > 0 ? reading : best), segment(scores, usual));
}

function otherReading(scores: RowScores, order: number[]): Segmentation {
  const places = order.length > 0 ? [] : scores.fields.map((_, field) => segment(scores, [field]).values[0]?.from ?? 0);
  const { score, values } = segment(
    scores,
    order.length > 0 ? order : range(places.length).sort((a, b) => places[a] - places[b]),
  );
  return { score: score + SCORE.otherOrder * (order.length > 0 ? 1 : 1.5), values };
}

/** Another order must be borne out by recognisers or labels. Otherwise any stray text would fill an empty field. */
function gain({ fields }: RowScores, reading: Segmentation, rival: Segmentation): number {
  if (reading.score <= rival.score) return 0;
  const support = ({ values }: Segmentation): number =>
    sum(values.map(({ field, from, confidence }) => confidence + fields[field].labelled[from]));
  return support(reading) > support(rival) + 0.2 ? reading.score - rival.score : 0;
}

function without(order: number[], field: number): number[] {
  return order.filter((other) => other !== field);
}

function insertions(order: number[], field: number): number[][] {
  return range(order.length + 1).map((at) => order.toSpliced(at, 0, field));
}

function exchanges(order: number[]): number[][] {
  return order.flatMap((a, i) => order.slice(0, i).map((b, j) => order.with(i, b).with(j, a)));
}

/** The order, with the sequence's fields put in the sequence's order. */
export function rearranged(order: number[], sequence: number[]): number[] {
  let next = 0;
  return order.map((field) => (sequence.includes(field) ? sequence[next++] : field));
}

/** The pairs of fields that are out of the schema's order. */
export function swaps(order: number[]): number {
  return sum(order.map((field, at) => count(order.slice(at), (later) => later < field)));
}
