// Whether two columns say the same, however they spell it.
import { count } from "../../core/collections.ts";
import { fold, splitList } from "../../core/text.ts";
import { isNothing, typeColumn } from "../../values/column.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";

/** A cell as it is compared: a number, an ISO date, or folded text. Undefined where it says nothing. */
export type Gist = number | string | undefined;

export type Cells = Pick<ColumnCandidate, "values" | "list">;

const MEASURE_LENGTH = 40;
/** A digit comes early in a number or a date. */
const MEASURE = /^\D{0,12}\d/;
const gists = new WeakMap<object, Gist[]>();

export function gistsOf({ values, list }: Cells): Gist[] {
  let known = gists.get(values);
  if (known) return known;
  const rows = values.map((value) => (list ? splitList(value) : [value]));
  // A list of one says what its item does.
  const lone = rows.map((items) => (items.length === 1 ? items[0] : ""));
  const isPlain = (value: string): boolean => /^\d+(?:\.\d\d?)?$/.test(value);
  const measures = count(lone, (value) => value.length <= MEASURE_LENGTH && MEASURE.test(value) && !isPlain(value));
  const { type, normals } =
    measures > 0 && measures >= count(lone, Boolean) / 8 ? typeColumn(lone) : { type: "text", normals: [] };
  known = values.map((value, at) => {
    if (isNothing(value)) return undefined;
    const normal = type === "text" || normals[at]?.unread ? undefined : normals[at]?.value;
    if (type === "date" && normal) return normal.slice(0, 10);
    const number = Number(normal ?? (isPlain(lone[at]) ? lone[at] : undefined));
    return Number.isNaN(number) ? [...new Set(rows[at].map(fold))].sort().join(" ") || undefined : number;
  });
  gists.set(values, known);
  return known;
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

export function saySame(a: Cells, b: Cells): boolean {
  return overlapOf(gistsOf(a), gistsOf(b)).same >= SAME_SHARE;
}
