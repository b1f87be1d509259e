import { LEVELS } from "../tuning.ts";
import { comparatorOf } from "./comparator.ts";
import type { Comparison } from "./comparisons.ts";
import { EQUAL, MISSING } from "./levels.ts";

const NAMED = 5;
const UNRELATED = 0.4 * LEVELS;

/** Says how two records compare: "same: isbn, author; similar: title 85%; different: price". */
export function evidenceWriter(comparisons: Comparison[]): (a: number, b: number) => string {
  const comparators = comparisons.map(comparatorOf);
  const levels = comparisons.map(() => MISSING);
  // Most pairs compare in one of a few ways, and share that text.
  const known = new Map<string, string>();
  return (a, b) => {
    for (let k = 0; k < levels.length; k++) {
      const level = comparators[k].level(a, b);
      // Equal codes from inside a name score low if they are common, as the 2 of "Dome 2" is. They do not differ.
      if (level >= UNRELATED) levels[k] = level;
      else levels[k] = comparators[k].isDerived && comparisons[k].at[a] === comparisons[k].at[b] ? MISSING : 0;
    }
    const key = String.fromCharCode(...levels);
    if (!known.has(key)) known.set(key, describe(comparisons, levels));
    return known.get(key) as string;
  };
}

function describe(comparisons: Comparison[], levels: number[]): string {
  const kinds: Record<string, string[]> = { same: [], similar: [], different: [] };
  for (const [k, { name, type }] of comparisons.entries()) {
    const level = levels[k];
    if (level === MISSING) continue;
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
