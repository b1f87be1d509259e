// The values of one column, as facets and as a histogram.
import { count, tally } from "../../core/collections.ts";
import { fold, splitList } from "../../core/text.ts";
import { type Distribution, distributionOf } from "../../values/distribution.ts";
import type { Context } from "../protocol.ts";
import { MAX_LISTED } from "../tuning.ts";
import { collator } from "./filters.ts";
import { attributeIn, openRun } from "./store.ts";

export interface ColumnValues extends Omit<Distribution, "common"> {
  empty: number;
  /** The commonest of those that match the search; of a list, its items. */
  facets: [value: string, rows: number][];
  matching: number;
}

const OUTLIERS_SHOWN = 8;

export async function columnValues(
  { out, attribute, search = "" }: { out: string; attribute: string; search?: string },
  { places }: Context,
): Promise<ColumnValues> {
  const run = await openRun(places, out);
  const { type, list } = attributeIn(run, attribute);
  const column = run.entities.header.indexOf(attribute);
  const cells = run.entities.rows.map((row) => row[column]);
  const values = list ? cells.flatMap(splitList) : cells.filter(Boolean);
  const wanted = fold(search);
  const facets = [...tally(values)]
    .filter(([value]) => (wanted ? fold(value).includes(wanted) : value.includes(search)))
    .sort((a, b) => b[1] - a[1] || collator.compare(a[0], b[0]));
  const { common, ...distribution } = distributionOf(values, type, OUTLIERS_SHOWN);
  const empty = count(cells, (cell) => cell === "");
  return { ...distribution, empty, facets: facets.slice(0, MAX_LISTED), matching: facets.length };
}
