// Whether two columns say the same, however they spell it.
import { count, memoised } from "../../core/collections.ts";
import { scattered } from "../../core/columns.ts";
import { fold, splitList } from "../../core/text.ts";
import { isNothing, type TypedColumn, typeColumn } from "../../values/column.ts";
import { conventionsOf } from "../../values/conventions.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";

/** A cell as it is compared: a number, an ISO date, or folded text. Undefined where it says nothing. */
export type Gist = number | string | undefined;

export type Cells = Pick<ColumnCandidate, "values" | "list">;

const MEASURE_LENGTH = 40;
/** A digit comes early in a number or a date. */
const MEASURE = /^\D{0,12}\d/;
const PLAIN = /^\d+(?:\.\d\d?)?$/;
const gists = new WeakMap<object, Gist[]>();

export function gistsOf({ values, list }: Cells): Gist[] {
  const known = gists.get(values) ?? readGists(values, list);
  gists.set(values, known);
  return known;
}

/** The `values` may be a sample of their `column`. */
function readGists(values: string[], list = false, column = values): Gist[] {
  const lone = list ? values.map(loneItem) : values;
  const measures = count(lone, (value) => value.length <= MEASURE_LENGTH && MEASURE.test(value) && !PLAIN.test(value));
  const { type, normals } =
    measures > 0 && measures >= count(lone, Boolean) / 8 ? typeAmong(lone, column) : { type: "text", normals: [] };
  const folded = memoised((value) => (list ? foldList(value) : fold(value)) || undefined);
  return values.map((value, at) => {
    if (isNothing(value)) return undefined;
    const normal = type === "text" || normals[at]?.unread ? undefined : normals[at]?.value;
    if (type === "date" && normal) return normal.slice(0, 10);
    const number = Number(normal ?? (PLAIN.test(lone[at]) ? lone[at] : undefined));
    return Number.isNaN(number) ? folded(value) : number;
  });
}

/** The one date that shows whether days come first may be outside a sample. */
function typeAmong(sample: string[], column: string[]): TypedColumn {
  const typed = typeColumn(sample);
  const isOpen = typed.ambiguities.some(({ options: [first] }) => "dateOrder" in first || "decimalComma" in first);
  return isOpen && sample.length < column.length ? typeColumn(sample, conventionsOf(column)) : typed;
}

/** A list of one says what its item does. */
function loneItem(cell: string): string {
  const items = splitList(cell);
  return items.length === 1 ? items[0] : "";
}

function foldList(cell: string): string {
  return [...new Set(splitList(cell).map(fold))].sort().join(" ");
}

export interface Overlap {
  /** The rows that both fill. */
  both: number;
  /** The share of those on which they agree. */
  same: number;
}

/** For two columns of one site. */
export function overlapOf(a: Gist[], b: Gist[]): Overlap {
  let [both, same] = [0, 0];
  for (let row = 0; row < a.length; row++) {
    if (a[row] === undefined || b[row] === undefined) continue;
    both++;
    if (a[row] === b[row]) same++;
  }
  return { both, same: both > 0 ? same / both : 0 };
}

/** The share of their common rows on which two columns have to agree, to be one value in two places. */
export const SAME_SHARE = 0.8;

/** Most pairs always agree or hardly ever do, which a sample shows if both fill enough of it. */
const SAMPLE = { rows: 100, leastFilled: 20, doubtfulFrom: 0.5, doubtfulTo: 0.95 };
const samples = new WeakMap<object, Gist[]>();

export function saySame(a: Cells, b: Cells): boolean {
  const { both, same } = overlapOf(sampleOf(a), sampleOf(b));
  const isClear = both >= SAMPLE.leastFilled && (same < SAMPLE.doubtfulFrom || same > SAMPLE.doubtfulTo);
  return (isClear ? same : overlapOf(gistsOf(a), gistsOf(b)).same) >= SAME_SHARE;
}

/** False if a sample shows that they often differ. */
export function mayAlwaysAgree(a: Cells, b: Cells): boolean {
  const { both, same } = overlapOf(sampleOf(a), sampleOf(b));
  return both < SAMPLE.leastFilled || same >= SAMPLE.doubtfulFrom;
}

function sampleOf(cells: Cells): Gist[] {
  const { values, list } = cells;
  if (values.length <= SAMPLE.rows) return gistsOf(cells);
  const known = samples.get(values) ?? readGists(scattered(values, SAMPLE.rows), list, values);
  samples.set(values, known);
  return known;
}
