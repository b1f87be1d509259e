// Viterbi again, over a row's tokens: the best place for each field, given their order.
import type { FieldSpan } from "../annotate/row.ts";

/** A recogniser's finding, and what a value gains by holding it, or by being just that. */
export interface ScoredMention extends FieldSpan {
  held: number;
  exact: number;
}

/** A value scores `open` at its first token, `inside` at each, `join` at each but the first, and `close` at its last. */
export interface FieldScores {
  open: number[];
  inside: number[];
  join: number[];
  close: number[];
  /** How well a label before each token names the field. */
  labelled: number[];
  /** In the order of their ends. */
  anchors: ScoredMention[];
  unrecognised: number;
  absent: number;
}

export interface RowScores {
  fields: FieldScores[];
  /** For each token that is left out of every value. */
  stray: number[];
  /** For a value's start or end before each token, and after the last. */
  boundary: number[];
}

export interface Segmentation {
  score: number;
  /** In the row's order, at most one a field. The confidence is that of the finding inside, or 0. */
  values: FieldSpan[];
}

const NEVER = Number.NEGATIVE_INFINITY;
const STRAY = -1;
const ABSENT = -2;

/** The best scores for each number of tokens read, and how each was reached. */
interface Layer {
  best: number[];
  /** Where the field's value starts, or `STRAY` or `ABSENT`. */
  origin: number[];
  confidence: number[];
}

/** Rows are short, and for short ones a typed array takes longer to make than to use. */
export function zeros(length: number): number[] {
  return new Array<number>(length).fill(0);
}

/** Any field may be absent. The time is linear in tokens times fields. */
export function segment(scores: RowScores, order: number[]): Segmentation {
  const size = scores.stray.length;
  let best: number[] = zeros(size + 1);
  for (let at = 0; at < size; at++) best[at + 1] = best[at] + scores.stray[at];
  const layers = order.map((field) => {
    const layer = place(best, scores.fields[field], scores);
    best = layer.best;
    return layer;
  });
  const values: FieldSpan[] = [];
  for (let level = order.length - 1, to = size; level >= 0; level--) {
    const { origin, confidence } = layers[level];
    while (origin[to] === STRAY) to--;
    if (origin[to] === ABSENT) continue;
    values.push({ field: order[level], from: origin[to], to, confidence: confidence[to] });
    to = origin[to];
  }
  return { score: best[size], values: values.reverse() };
}

/** Adds one field to the best readings of the row's beginnings. */
function place(before: number[], field: FieldScores, { stray, boundary }: RowScores): Layer {
  const { open, inside, join, close, anchors } = field;
  const size = stray.length;
  const best = zeros(size + 1);
  const origin = zeros(size + 1).fill(ABSENT);
  const confidence = zeros(size + 1);
  // Scores of unfinished values leave out the running total of `inside` and `join`, so that they can be compared.
  const opened = zeros(size);
  const bestStart = zeros(size);
  let total = 0;
  let next = 0;
  let anchored = { score: NEVER, from: 0, confidence: 0 };
  const offer = (to: number, score: number, from: number, sure: number): void => {
    if (score <= best[to]) return;
    best[to] = score;
    origin[to] = from;
    confidence[to] = sure;
  };
  best[0] = before[0] + field.absent;
  for (let at = 0; at < size; at++) {
    const to = at + 1;
    opened[at] = before[at] + boundary[at] + open[at] - join[at] - total;
    bestStart[at] = at > 0 && opened[bestStart[at - 1]] >= opened[at] ? bestStart[at - 1] : at;
    total += inside[at] + join[at];
    const closing = total + close[at] + boundary[to];
    best[to] = before[to] + field.absent;
    // A tie goes to the earlier value. The margin keeps rounding from breaking it.
    offer(to, best[at] + stray[at] + 1e-9, STRAY, 0);
    offer(to, opened[bestStart[at]] + field.unrecognised + closing, bestStart[at], 0);
    for (; next < anchors.length && anchors[next].to === to; next++) {
      const anchor = anchors[next];
      offer(to, opened[anchor.from] + anchor.exact + closing, anchor.from, anchor.confidence);
      const held = opened[bestStart[anchor.from]] + anchor.held;
      if (held > anchored.score)
        anchored = { score: held, from: bestStart[anchor.from], confidence: anchor.confidence };
    }
    offer(to, anchored.score + closing, anchored.from, anchored.confidence);
  }
  return { best, origin, confidence };
}
