import { spread } from "../collections.ts";
import { agreement } from "./agreement.ts";
import type { RowPair } from "./alignment.ts";
import { bothFilled, measureOf } from "./measure.ts";
import type { Profile } from "./profile.ts";
import { ALIGNED_SAMPLE, TWIN_AGREEMENT } from "./tuning.ts";

/** Each row of a site with itself, for comparing two of its fields. */
export function ownRows(field: Profile): RowPair[] {
  return spread(field.filled, ALIGNED_SAMPLE).map((row) => [row, row]);
}

/** Whether two fields of one site say the same: a name in the title and the heading, a height in two units. */
export function areTwins(a: Profile, b: Profile): boolean {
  const rows = bothFilled(a, b, ownRows(a));
  if (rows.length < 3) return false;
  if (a.textual || b.textual) return agreement(a, b, rows).score >= 0.6;
  // Numbers may differ by rounding only where their units do: a day's open and close are close, but two things.
  const measure = measureOf(a, b);
  const converted = ["length", "weight", "percent"].some((type) => a.typed.type === type || b.typed.type === type);
  const tolerance = a.typed.type === "date" || b.typed.type === "date" ? 0.05 : converted ? 0.01 : 0;
  return (
    measure !== undefined && rows.filter(([i, j]) => measure(i, j) <= tolerance).length >= TWIN_AGREEMENT * rows.length
  );
}
