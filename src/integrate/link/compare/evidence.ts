import { LEVELS } from "../tuning.ts";
import type { Comparison } from "./comparisons.ts";
import { EQUAL, levelOf, MISSING } from "./vectors.ts";

const NAMED = 5;
const UNRELATED = 0.4 * LEVELS;

/** Says how two records compare: "same: isbn, author; similar: title 85%; different: price". */
export function describeEvidence(comparisons: Comparison[], a: number, b: number): string {
  const kinds: Record<string, string[]> = { same: [], similar: [], different: [] };
  for (const comparison of comparisons) {
    const { name, type, at, derivedFrom } = comparison;
    const level = levelOf(comparison, a, b);
    // Equal codes from inside a name score low if they are common, as the 2 of "Dome 2" is. They do not differ.
    if (level === MISSING || (derivedFrom && at[a] === at[b] && level < UNRELATED)) continue;
    if (level === EQUAL) kinds.same.push(name);
    else if (level < UNRELATED) kinds.different.push(name);
    else kinds.similar.push(type === "text" ? `${name} ${Math.round((100 * level) / LEVELS)}%` : name);
  }
  return Object.entries(kinds)
    .filter(([, names]) => names.length > 0)
    .map(
      ([kind, names]) =>
        `${kind}: ${names.slice(0, NAMED).join(", ")}${names.length > NAMED ? ` and ${names.length - NAMED} more` : ""}`,
    )
    .join("; ");
}
