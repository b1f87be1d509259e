// What a column holds, at a glance: its range, its common values and its outliers.
import { byText, tally } from "../core/collections.ts";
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
  const counts = [...tally(values)].sort((a, b) => b[1] - a[1] || byText(a[0], b[0]));
  const ordered = type !== "text" && type !== "url";
  const fits = (value: string): boolean =>
    isNumeric(type) ? Number.isFinite(Number(value)) : !ordered || /^\d{4}(?:-|$)|^\d\d:/.test(value);
  const typed = values.filter(fits);
  if (ordered) typed.sort(isNumeric(type) ? (a, b) => Number(a) - Number(b) : byText);
  const far = farOut(typed, measureOf(type));
  const misfits = counts.flatMap(([value]) => (fits(value) ? [] : value));
  const usual = isNumeric(type) ? typed.filter((value) => !far.has(value)).map(Number) : [];
  return {
    distinct: counts.length,
    range: ordered && typed.length > 0 ? [typed[0], typed[typed.length - 1]] : undefined,
    histogram: usual[0] < usual[usual.length - 1] ? histogramOf(usual) : undefined,
    common: counts.slice(0, most).filter(([, times]) => times > 1),
    outliers: [...misfits, ...far].slice(0, most),
  };
}

/** Sizes are compared as ratios, since prices and populations have long tails by nature. */
function measureOf(type: ColumnType): (value: string) => number {
  if (isNumeric(type)) return (value) => Math.asinh(Number(value));
  if (type === "date") return (value) => (Number.parseInt(value, 10) / 30) * Math.LN2;
  return type === "time" ? () => 0 : (value) => Math.log(value.length) / 2;
}

function farOut(values: string[], measure: (value: string) => number): Set<string> {
  if (values.length < LEAST_VALUES) return new Set();
  const sizes = Float64Array.from(values, measure).sort();
  const [low, high] = [sizes[sizes.length >> 2], sizes[(3 * sizes.length) >> 2]];
  const reach = FENCE * Math.max(high - low, LEAST_SPREAD);
  const excess = (value: string): number => Math.max(low - measure(value), measure(value) - high) - reach;
  return new Set(values.filter((value) => excess(value) > 0).sort((a, b) => excess(b) - excess(a)));
}

function histogramOf(sorted: number[]): Distribution["histogram"] {
  const [least, span] = [sorted[0], sorted[sorted.length - 1] - sorted[0]];
  const edge = (bin: number): number => least + (span * bin) / BINS;
  const bins = Array.from({ length: BINS }, (_, bin) => ({ from: edge(bin), to: edge(bin + 1), count: 0 }));
  for (const number of sorted) bins[Math.min(BINS - 1, Math.floor(((number - least) / span) * BINS))].count++;
  return bins;
}
