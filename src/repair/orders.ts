// From the chain's sequences to orders of all fields. A field that no recogniser knows is in no sequence.
import { count, maxBy, range, spread, sum } from "../collections.ts";
import { type RowScores, type Segmentation, segment } from "./segment.ts";
import { MOST_ORDERS, ORDER_BUDGET, ORDER_SHARE, SCORE } from "./tuning.ts";

/** What a row loses by each pair of fields that is out of the schema's order. It only breaks ties. */
const SWAP_COST = 0.05;

/** The usual order comes first. */
export function findOrders(sequences: number[][], all: RowScores[], fields: number): number[][] {
  const tokens = sum(all.map((row) => row.stray.length + 1)) / all.length;
  const rows = spread(all, Math.max(8, Math.min(150, Math.floor(ORDER_BUDGET / tokens / fields))));
  const scoresOf = (order: number[]): number[] => rows.map((row) => segment(row, order).score);
  const worth = (order: number[]): number => sum(scoresOf(order)) / rows.length - SWAP_COST * swaps(order);
  const place = (order: number[], field: number): number[] => maxBy(insertions(order, field), worth) ?? order;
  const complete = (sequence: number[]): number[] =>
    range(fields).reduce((order, field) => (order.includes(field) ? order : place(order, field)), sequence);

  // Each field is placed again once its neighbours are known.
  const first = complete(sequences[0] ?? []);
  const usual = [...range(fields), ...range(fields)].reduce(
    (order, field) => place(without(order, field), field),
    first,
  );
  const moves = range(fields).flatMap((field) => insertions(without(usual, field), field));
  const rivals = [...sequences.map((sequence) => rearranged(usual, sequence)), ...moves, ...exchanges(usual)];
  const tried = rivals.slice(0, ORDER_BUDGET / 100).map((order) => ({ order, scores: scoresOf(order) }));

  const orders = [usual];
  for (let best = scoresOf(usual); orders.length < MOST_ORDERS; ) {
    const gains = (scores: number[]): number[] =>
      scores.map((score, row) => Math.max(0, score + SCORE.otherOrder - best[row]));
    const rival = maxBy(tried, ({ scores }) => sum(gains(scores)));
    const explained = count(gains(rival?.scores ?? []), (gain) => gain > 1);
    if (!rival || explained < Math.max(1, ORDER_SHARE * rows.length)) break;
    orders.push(rival.order);
    best = best.map((score, row) => Math.max(score, rival.scores[row]));
  }
  return orders;
}

/** The best reading of a row in any of the orders. */
export function segmentByOrders(scores: RowScores, [usual, ...others]: number[][]): Segmentation {
  let best = segment(scores, usual);
  for (const order of others) {
    const { score, values } = segment(scores, order);
    if (score + SCORE.otherOrder > best.score) best = { score: score + SCORE.otherOrder, values };
  }
  return best;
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
function rearranged(order: number[], sequence: number[]): number[] {
  let next = 0;
  return order.map((field) => (sequence.includes(field) ? sequence[next++] : field));
}

function swaps(order: number[]): number {
  return sum(order.map((field, at) => count(order.slice(at), (later) => later < field)));
}
