// What the analysis has learned, applied to any row of the table.
import type { Find } from "../../../values/recognise/model.ts";
import { once } from "../../../wrapper/steps.ts";
import { annotate } from "../annotate/annotate.ts";
import { abridge, type FieldSpan } from "../annotate/row.ts";
import { type CellTemplate, type MarkedRow, rolesIn } from "../annotate/template.ts";
import { layoutOf } from "./layouts.ts";
import { valuesOf } from "./orders.ts";
import { type OwnColumn, withOwnCells } from "./own-columns.ts";
import { applyProfiles, type Profiles } from "./profiles.ts";
import { withQualifiers } from "./qualifiers.ts";
import { scoreRow, type TargetField } from "./scores.ts";
import type { RowScores } from "./segment.ts";

/** Plain data, so a thread can be sent it. */
export interface Segmenter {
  /** The input columns that are analysed: neither empty nor the copy of another. */
  columns: number[];
  /** For each input column: whether its cells say everything twice. */
  doubled: boolean[];
  /** For each analysed column: whether its values are run together. */
  glued: boolean[];
  targets: TargetField[];
  /** What tells the layouts apart; and each one's template and orders of the fields. */
  signs: string[];
  templates: CellTemplate[];
  orders: number[][][];
  profiles: Profiles;
  /** By layout and field: the qualifiers that all of its numbers have. */
  uniform: (string[] | undefined)[][];
  /** For each field. */
  own: (OwnColumn | undefined)[];
}

export interface SegmentedRow {
  row: MarkedRow;
  values: FieldSpan[];
  /** The same, before numbers got their qualifiers and own columns their whole cells. */
  bare: FieldSpan[];
  /** Before and after what the table has taught. */
  prior: RowScores;
  learned: RowScores;
}

/** Annotates and segments one input row, whose cells `readCell` has read. */
export function readRow(cells: string[], segmenter: Segmenter, oracles: Find[]): SegmentedRow {
  const { columns, doubled, glued, targets, signs, templates, orders, profiles, uniform, own } = segmenter;
  const annotated = annotate(
    columns.map((column) => abridge(doubled[column] ? once(cells[column]) : cells[column])),
    oracles,
    glued,
  );
  const layout = layoutOf(annotated, signs);
  const row = { ...annotated, layout, roles: rolesIn(annotated, templates[layout]) };
  const prior = scoreRow(row, targets);
  const learned = applyProfiles(prior, row, profiles);
  const bare = valuesOf(row, learned, orders[layout]);
  const qualified = withQualifiers(row, bare, uniform[layout]);
  return { row, values: withOwnCells(row, qualified, own, targets), bare, prior, learned };
}
