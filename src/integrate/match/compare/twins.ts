import { addTo, share, spread, tally } from "../../../core/collections.ts";
import type { RowPair } from "../alignment.ts";
import { type Mapping, memoised, type Profile } from "../profile.ts";
import { JUDGES, TWIN_AGREEMENT, TWIN_SAMPLE } from "../tuning.ts";
import { agreement } from "./agreement.ts";
import { sharedWords } from "./label-similarity.ts";
import { bothFilled, measureOf } from "./measure.ts";
import { roleOf } from "./roles.ts";

/** Each row of a site with itself, for comparing two of its fields. */
export const ownRows = memoised((field): RowPair[] => spread(field.filled, TWIN_SAMPLE).map((row) => [row, row]));

/** Whether two fields of one site say the same: a name in the title and the heading, a height in two units. */
export function areTwins(a: Profile, b: Profile): boolean {
  const measure = measureOf(a, b);
  if (!measure) return false;
  const rows = bothFilled(a, b, ownRows(a));
  // Three rows are enough to tell nearly all non-matches.
  if (rows.length < 3 || rows.slice(0, 3).every(([i, j]) => measure(i, j) > (a.textual || b.textual ? 0.6 : 0.05)))
    return false;
  // A page's address and its picture's have the same name in them.
  if (a.typed.type === "url" && roleOf(a) !== roleOf(b)) return false;
  const labelledApart = areLabelledApart(a, b);
  if (a.textual || b.textual) {
    const { score } = agreement(a, b, rows);
    // A brand is part of a product's name and no twin of it: it tells far fewer products apart.
    const asVaried = Math.min(a.distinct, b.distinct) >= 0.7 * Math.max(a.distinct, b.distinct);
    return score >= (labelledApart ? 0.95 : asVaried ? TWIN_AGREEMENT.part : TWIN_AGREEMENT.whole);
  }
  // Numbers may differ by rounding only where their units do: a day's open and close are close, but two things.
  const types = [a.typed.type, b.typed.type];
  const rounding = types.includes("date") ? 0.05 : types.includes("length") || types.includes("weight") ? 0.01 : 0;
  return !labelledApart && share(rows, ([i, j]) => measure(i, j) <= rounding) >= TWIN_AGREEMENT.whole;
}

function areLabelledApart({ captions: [a] }: Profile, { captions: [b] }: Profile): boolean {
  return a?.trust === 1 && b?.trust === 1 && sharedWords(a.words, b.words) < 0.8;
}

/** Leaves out each mapping that repeats an earlier one on most of its sites. */
export function withoutRepeats(mappings: Mapping[]): Mapping[] {
  const kept = new Map<number, { field: Profile; mapping: Mapping }[]>();
  return mappings.filter((mapping) => {
    const sample = spread(mapping, JUDGES);
    const repeats = sample.flatMap((own) => kept.get(own.site)?.filter(({ field }) => areTwins(own, field)) ?? []);
    if ([...tally(repeats.map((twin) => twin.mapping)).values()].some((sites) => sites > sample.length / 2))
      return false;
    for (const field of mapping) addTo(kept, field.site, { field, mapping });
    return true;
  });
}
