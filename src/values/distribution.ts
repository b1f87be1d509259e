// What a column holds, at a glance: its range, its common values and its outliers.
import { byText, sum, tally } from "../core/collections.ts";
import { type ColumnType, isNumeric } from "./types.ts";

export interface Distribution {
  distinct: number;
  /** The least and the greatest, of numbers, dates and times. */
  range?: [string, string];
  /** Of numbers: how many lie in each of equal steps over the range, outliers aside. */
  histogram?: { from: number; to: number; count: number }[];
  /** The values that recur, the commonest first. */
  common: [value: string, count: number][];
  /** Numbers and years far from the rest, values of another type, and texts of an odd length. The oddest first. */
  outliers: string[];
}

const BINS = 16;
/** Tukey's fence for values that are "far out", in interquartile ranges. */
const FENCE = 3;
/** On a scale of logarithms, so that a column of nearly one value has no outliers within a factor of two. */
const LEAST_SPREAD = Math.LN2 / FENCE;
/** Fewer values show no pattern to stand out from. */
const LEAST_VALUES = 8;

/** `values` are normal forms, none of them empty. `most` bounds each list. */
export function distributionOf(values: string[], type: ColumnType, most: number): Distribution {
  const counts = tally(values);
  const timesOf = (value: string): number => counts.get(value) ?? 0;
  const commonestFirst = (a: string, b: string): number => timesOf(b) - timesOf(a) || byText(a, b);
  const distinct = [...counts.keys()];
  const ordered = type !== "text" && type !== "url";
  const fits = (value: string): boolean =>
    isNumeric(type) ? Number.isFinite(Number(value)) : !ordered || /^\d{4}(?:-|$)|^\d\d:/.test(value);
  const typed = distinct.filter(fits);
  if (ordered) typed.sort(isNumeric(type) ? (a, b) => Number(a) - Number(b) : byText);
  const far = farOut(typed, timesOf, measureOf(type));
  const misfits = distinct.filter((value) => !fits(value)).sort(commonestFirst);
  const common = distinct.filter((value) => timesOf(value) > 1).sort(commonestFirst);
  return {
    distinct: distinct.length,
    range: ordered && typed.length > 0 ? [typed[0], typed[typed.length - 1]] : undefined,
    histogram: isNumeric(type)
      ? histogramOf(
          typed.filter((value) => !far.has(value)),
          timesOf,
        )
      : undefined,
    common: common.slice(0, most).map((value) => [value, timesOf(value)]),
    outliers: [...misfits, ...far].slice(0, most),
  };
}

type Measure = (value: string) => number;

/** Sizes are compared as ratios, since prices and populations have long tails by nature. */
function measureOf(type: ColumnType): Measure {
  if (isNumeric(type)) return (value) => Math.asinh(Number(value));
  if (type === "date") return (value) => (Number.parseInt(value, 10) / 30) * Math.LN2;
  return type === "time" ? () => 0 : (value) => Math.log(value.length) / 2;
}

function farOut(values: string[], timesOf: Measure, measure: Measure): Set<string> {
  const sizes = new Float64Array(sum(values.map(timesOf)));
  if (sizes.length < LEAST_VALUES) return new Set();
  let filled = 0;
  for (const value of values) {
    const size = measure(value);
    for (let left = timesOf(value); left > 0; left--) sizes[filled++] = size;
  }
  sizes.sort();
  const [low, high] = [sizes[sizes.length >> 2], sizes[(3 * sizes.length) >> 2]];
  const reach = FENCE * Math.max(high - low, LEAST_SPREAD);
  const excess = (value: string): number => Math.max(low - measure(value), measure(value) - high) - reach;
  return new Set(values.filter((value) => excess(value) > 0).sort((a, b) => excess(b) - excess(a)));
}

function histogramOf(sorted: string[], timesOf: Measure): Distribution["histogram"] {
  const least = Number(sorted[0]);
  const span = Number(sorted.at(-1)) - least;
  if (!(span > 0)) return undefined;
  const edge = (bin: number): number => least + (span * bin) / BINS;
  const bins = Array.from({ length: BINS }, (_, bin) => ({ from: edge(bin), to: edge(bin + 1), count: 0 }));
  for (const value of sorted)
    bins[Math.min(BINS - 1, Math.floor(((Number(value) - least) / span) * BINS))].count += timesOf(value);
  return bins;
}
