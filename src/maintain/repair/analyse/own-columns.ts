// A column that holds one field and no other is not cut up. Only the template's text leaves its cells.
import { commonest, count, range, share } from "../../../core/collections.ts";
import { naming } from "../annotate/cues.ts";
import { type FieldSpan, isSeparator, isWordy, overlap, type Stretch, textOf } from "../annotate/row.ts";
import { isCall, type MarkedRow } from "../annotate/template.ts";
import { MISPLACED_SHARE, RECURRING_SHARE, SURE } from "../tuning.ts";
import { isClosed, type TargetField } from "./scores.ts";

export interface OwnColumn {
  /** Its place among the analysed columns. */
  cell: number;
  /** Whether most cells have a label. If few do, "Star Wars:" is part of a title. */
  labelled: boolean;
}

export function findOwnColumns(
  rows: MarkedRow[],
  values: FieldSpan[][],
  targets: TargetField[],
): (OwnColumn | undefined)[] {
  const named = targets.map(({ headers }) =>
    count(headers, (fit) => fit === 1) === 1 ? headers.indexOf(1) : undefined,
  );
  const homes = targets.map((_, field) => named[field] ?? usualCell(rows, values, field));
  return homes.map((cell, field) => {
    if (cell === undefined || count(homes, (other) => other === cell) > 1) return undefined;
    const target = targets[field];
    const filled = range(rows.length).filter((row) => rows[row].cells[cell] !== "");
    const isMisplaced = (value: FieldSpan, row: MarkedRow): boolean => {
      const [first, last] = [row.tokens[value.from].cell, row.tokens[value.to - 1].cell];
      if (value.field === field ? first === cell && last === cell : cell < first || cell > last) return false;
      return named[field] === undefined || (value.confidence >= SURE && isAstray(row, value, named, targets));
    };
    const misplaced = count(rows.keys(), (row) => values[row].some((value) => isMisplaced(value, rows[row])));
    if (misplaced > MISPLACED_SHARE[named[field] === undefined ? "unnamed" : "named"] * filled.length) return undefined;

    const labelled = share(filled, (row) => hasLabel(rows[row], cell)) >= 0.5;
    // Faults are systematic: a recognised value with other words beside it in most rows is to be cut out.
    const isCutOut = (row: number): boolean => {
      const value = values[row].find((one) => one.field === field);
      const whole = withoutTemplate(rows[row], { cell, labelled }, target);
      return (
        value !== undefined && whole !== undefined && value.confidence > 0 && hasOtherWords(rows[row], whole, value)
      );
    };
    const isFree = target.type === "text" && target.pattern === undefined && named[field] !== undefined;
    return isFree || share(filled, isCutOut) < (named[field] === undefined ? RECURRING_SHARE : 0.6)
      ? { cell, labelled }
      : undefined;
  });
}

/** Whether a value outside its field's column shows that the cells are not what their headers say. */
function isAstray(row: MarkedRow, value: FieldSpan, homes: (number | undefined)[], targets: TargetField[]): boolean {
  const { tokens, findings, cells } = row;
  const [home, first, last] = [homes[value.field], tokens[value.from].cell, tokens[value.to - 1].cell];
  const cell = first === home ? last : first;
  const host = homes.indexOf(cell);
  const isFound = (field: number, holds: (finding: FieldSpan) => boolean): boolean =>
    findings.some((finding) => finding.field === field && finding.confidence >= SURE && holds(finding));
  if (cell === home) return false;
  // A given and a family name look like one name, and "19:00" like a duration.
  if (host >= 0 && (first === home || last === home || isFound(host, (other) => overlap(other, value)))) return false;
  if (
    first !== home &&
    isFound(value.field, ({ from, to }) => tokens[from].cell === home && tokens[to - 1].cell === home)
  )
    return false;
  // Many a name has a number in it.
  const isPart = textOf(row, value) !== cells[cell];
  if (host >= 0 && home !== undefined && isPart && value.confidence < 2 * SURE) return false;
  // A title may look like a name.
  return host < 0 || !cells[home ?? -1] || isClosed(targets[host]) || isClosed(targets[value.field]);
}

/** None for a field that is found so seldom and so weakly that the table may lack it. */
function usualCell(rows: MarkedRow[], values: FieldSpan[][], field: number): number | undefined {
  const own = values.flatMap((all, row) =>
    all
      .filter((value) => value.field === field)
      .map((value) => ({ ...value, cell: rows[row].tokens[value.from].cell })),
  );
  const isThere = own.length >= RECURRING_SHARE * rows.length || own.some(({ confidence }) => confidence >= 2 * SURE);
  return isThere ? commonest(own.map(({ cell }) => cell)) : undefined;
}

function hasLabel({ tokens, roles }: MarkedRow, cell: number): boolean {
  return tokens.some((token, at) => token.cell === cell && roles[at] === "label");
}

/** Words that a space parts from the value. "2020-01-02T10:00" and "AB-12/x" are one word. */
function hasOtherWords({ tokens }: MarkedRow, whole: Stretch, value: Stretch): boolean {
  let { from, to } = value;
  while (from > whole.from && tokens[from].tight && !tokens[from].seam) from--;
  while (to < whole.to && tokens[to].tight && !tokens[to].seam) to++;
  return [...tokens.slice(whole.from, from), ...tokens.slice(to, whole.to)].some(isWordy);
}

/** The row's values, with each own column's cell as its field's. */
export function withOwnCells(
  row: MarkedRow,
  values: FieldSpan[],
  columns: (OwnColumn | undefined)[],
  targets: TargetField[],
): FieldSpan[] {
  const homes = columns.map((column) => column?.cell);
  let kept = values;
  for (const [field, column] of columns.entries()) {
    if (!column) continue;
    const whole = withoutTemplate(row, column, targets[field]);
    const own = values.find((value) => value.field === field);
    // A very sure value in the wrong column is a fault even in one row.
    const isFault = (value: FieldSpan): boolean =>
      value.confidence >= 2 * SURE && isClosed(targets[value.field]) && isAstray(row, value, homes, targets);
    const touched = values.filter((value) => value === own || (whole && overlap(value, whole)));
    // Of several labelled values in a cell, the segmentation knows which is the field's.
    const isAmongLabelled =
      column.labelled &&
      whole &&
      row.tokens
        .slice(whole.to)
        .some((token, at) => token.cell === column.cell && isWordy(token) && !row.roles[whole.to + at]);
    if (isAmongLabelled || touched.some(isFault)) continue;
    kept = kept.filter((value) => !touched.includes(value));
    if (!whole) continue;
    const inside = own && overlap(own, whole) ? own : undefined;
    kept.push({ ...whole, field, confidence: inside?.confidence ?? 0 });
  }
  return kept.toSorted((a, b) => a.from - b.from);
}

/** A cell without its labels and calls, the constant phrases at its ends, and the separators that those leave. */
function withoutTemplate(row: MarkedRow, { cell, labelled }: OwnColumn, target: TargetField): Stretch | undefined {
  const { tokens, roles } = row;
  const places = range(tokens.length).filter((at) => tokens[at].cell === cell && tokens[at].kind !== "edge");
  const namesField =
    naming(
      places.flatMap((at) => (roles[at] === "label" ? [tokens[at].key] : [])),
      target.cue,
    ) > 0;
  const isLabel = (at: number): boolean => roles[at] === "label" && (labelled || namesField || isCall(row, at));
  const isDivider = (at: number): boolean =>
    isSeparator(tokens, at)
      ? /[-–—|·•:;,␤»›]/.test(tokens[at].text)
      : tokens[at].text === "!" && roles[at] === "constant";
  const constantPhrase = (inwards: number[]): number => {
    const end = inwards.findIndex((at) => isDivider(at) && tokens[at].text !== ",");
    const isConstant = end > 0 && inwards.slice(0, end).every((at) => roles[at] === "constant");
    return isConstant && !target.multiple && inwards.some((at) => isWordy(tokens[at]) && !roles[at]) ? end : 0;
  };
  const trimmed = (inwards: number[]): number[] => {
    const rest = inwards.slice(constantPhrase(inwards));
    // A minus is no separator, and a lone "-" says that there is no value.
    const isSign = (at: number): boolean => /[-–]/.test(tokens[at].text) && (tokens[at].tight || tokens[at + 1]?.tight);
    const first = rest.findIndex((at) => !isLabel(at) && (!isDivider(at) || isSign(at) || places.length === 1));
    return first < 0 ? [] : rest.slice(first);
  };
  const forwards = trimmed(places);
  const next = forwards.findIndex(isLabel);
  const left = trimmed(forwards.slice(0, next < 0 ? undefined : next).reverse());
  return left.length > 0 ? { from: left[left.length - 1], to: left[0] + 1 } : undefined;
}
