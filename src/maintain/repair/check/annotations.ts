// What the workbench highlights in a row.
import { once } from "../../../wrapper/steps.ts";
import { settle } from "../analyse/chain.ts";
import type { Segmenter } from "../analyse/segmenter.ts";
import { type FieldSpan, overlap, type TokenRow } from "../annotate/row.ts";
import type { Annotation } from "../model.ts";
import { SURE } from "../tuning.ts";

/** The row's values, and the sure findings that disagree with them, as offsets in the input's cells. */
export function annotationsOf(
  row: TokenRow,
  values: FieldSpan[],
  cells: string[],
  { columns, doubled }: Segmenter,
): Annotation[] {
  const dropped = settle(row.findings).filter(
    (finding) =>
      finding.confidence > SURE && !values.some((value) => value.field === finding.field && overlap(value, finding)),
  );
  return [...values, ...dropped].flatMap((finding) => {
    const [start, end] = [row.tokens[finding.from].start, row.tokens[finding.to - 1].end];
    let offset = 0;
    return row.cells.flatMap((text, cell) => {
      const [from, to] = [Math.max(0, start - offset), Math.min(text.length, end - offset)];
      offset += text.length + 1;
      const whole = cells[columns[cell]];
      const hidden = (doubled[columns[cell]] ? once(whole) : whole).length - text.length;
      const unabridged = (at: number): number => (at > text.length / 2 ? at + hidden : at);
      const { field, confidence } = finding;
      const annotation = { column: columns[cell], start: unabridged(from), end: unabridged(to), field, confidence };
      return from >= to ? [] : [dropped.includes(finding) ? { ...annotation, dropped: true as const } : annotation];
    });
  });
}
