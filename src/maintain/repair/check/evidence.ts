// What a row says for and against a value, whichever expression gave it.
import { count } from "../../../core/collections.ts";
import { rearranged } from "../analyse/orders.ts";
import { isClosed } from "../analyse/scores.ts";
import { type FieldScores, type RowScores, segment } from "../analyse/segment.ts";
import type { SegmentedRow, Segmenter } from "../analyse/segmenter.ts";
import { type FieldSpan, isWordy, overlap, type Stretch } from "../annotate/row.ts";
import { DOUBT_SCALE, SCORE, SURE } from "../tuning.ts";

/** Named signs that a cell is wrong or right, each from 0 to 1. */
export type CellEvidence = Record<string, number>;

export interface JudgedCell {
  field: number;
  /** Where the cell's text is in the row; nowhere if it is empty. */
  place: Stretch | undefined;
  isEmpty: boolean;
  /** Whether the segmentation has another value, or none. */
  isDisputed: boolean;
}

export function evidenceOn(read: SegmentedRow, segmenter: Segmenter, cell: JudgedCell): CellEvidence {
  const { row, values, prior, learned } = read;
  const { field, isEmpty, isDisputed } = cell;
  // The scores know a number without its qualifiers.
  const place = isDisputed || isEmpty ? cell.place : (read.bare.find((value) => value.field === field) ?? cell.place);
  if (!isEmpty && !place) return { disputed: Number(isDisputed) };
  if (!isDisputed && segmenter.own[field]) return wholeCellEvidence(read, segmenter, cell);
  const order = rearranged(
    segmenter.orders[row.layout ?? 0][0],
    values.map((value) => value.field),
  );
  const [priorDoubt, learnedDoubt] = [prior, learned].map((scores) => doubt(scores, order, field, place));
  if (place)
    return { disputed: Number(isDisputed), priorDoubt, learnedDoubt, ...valueEvidence(read, segmenter, field, place) };
  return {
    empty: 1,
    emptyDisputed: Number(isDisputed),
    emptyPriorDoubt: priorDoubt,
    emptyLearnedDoubt: learnedDoubt,
    emptyBesideStray: Number(!isClosed(segmenter.targets[field]) && row.tokens.some((_, at) => isStray(read, at))),
  };
}

/** Nothing was cut, so the only question is whether the column is the field's. */
function wholeCellEvidence(read: SegmentedRow, segmenter: Segmenter, { field, place }: JudgedCell): CellEvidence {
  if (!place) return { ownColumn: 1, empty: 1 };
  const { unexplained, recognised, unrecognised } = valueEvidence(read, segmenter, field, place);
  return { ownColumn: 1, unexplained, recognised, unrecognised };
}

/** The chance of the row's best reading that has the field elsewhere, against the best that has it here. */
function doubt(scores: RowScores, order: number[], field: number, place: Stretch | undefined): number {
  const own = scores.fields[field];
  const scoreWith = (changes: Partial<FieldScores>): number =>
    segment({ ...scores, fields: scores.fields.with(field, { ...own, ...changes }) }, order).score;
  const only = (all: number[], at: number): number[] =>
    all.map((score, other) => (other === at ? score : SCORE.impossible));
  const here = place
    ? scoreWith({ open: only(own.open, place.from), close: only(own.close, place.to - 1), absent: SCORE.impossible })
    : scoreWith({ open: only(own.open, -1) });
  const elsewhere = place
    ? Math.max(
        scoreWith({ open: own.open.with(place.from, SCORE.impossible) }),
        scoreWith({ close: own.close.with(place.to - 1, SCORE.impossible) }),
      )
    : scoreWith({ absent: SCORE.impossible });
  return 1 / (1 + Math.exp((here - elsewhere) / DOUBT_SCALE));
}

function isStray({ row, values }: SegmentedRow, at: number): boolean {
  return row.tokens[at]?.kind === "word" && !row.roles[at] && values.every(({ from, to }) => at < from || at >= to);
}

function valueEvidence(read: SegmentedRow, { targets }: Segmenter, field: number, place: Stretch): CellEvidence {
  const { row, values, prior } = read;
  const { tokens, roles, findings } = row;
  const { from, to } = place;
  const best = (holds: (finding: FieldSpan) => boolean): number =>
    Math.max(0, ...findings.filter(holds).map(({ confidence }) => confidence));
  const exactly = (value: FieldSpan): number =>
    best((other) => other.field === value.field && other.from === value.from && other.to === value.to);
  const recognised = exactly({ ...place, field, confidence: 0 });
  const held = best((other) => other.field === field && other.from >= from && other.to <= to);
  /** How far a cut between two words rests on nothing: no template, and no recogniser on either side. */
  const softness = (outside: number): number => {
    if (!isWordy(tokens[outside]) || roles[outside] === "label" || roles[outside] === "constant") return 0;
    const neighbour = values.find((value) => value.field !== field && value.from <= outside && outside < value.to);
    return 1 - Math.max(recognised, neighbour ? exactly(neighbour) : 0);
  };
  const isNamed = prior.fields[field].open[from] > 0;
  const isFree = targets[field].type === "text";
  return {
    recognised,
    unrecognised: Number(!isFree && held < SURE),
    unexplained: Number(!isNamed && held < SURE),
    beyondMention: Number(held >= SURE && recognised === 0 && !targets[field].multiple),
    softEnd: Math.max(softness(from - 1), softness(to)),
    besideStray: Number(isStray(read, from - 1) || isStray(read, to)),
    holdsOther: Math.max(0, best((other) => other.field !== field && other.from >= from && other.to <= to) - held),
    cutsMention: Math.max(
      0,
      best((other) => overlap(other, place) && (other.from < from || other.to > to)) - recognised,
    ),
    otherAbsent: Number(
      count(targets, (target) => !isClosed(target) && !target.lacking) >
        count(values, (value) => !isClosed(targets[value.field])),
    ),
  };
}
