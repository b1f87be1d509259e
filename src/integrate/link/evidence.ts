import type { Clue } from "./clues.ts";
import { EQUAL, levelOf, MISSING } from "./compare.ts";
import { LEVELS } from "./tuning.ts";

const NAMED = 5;
const UNRELATED = 0.4 * LEVELS;

/** Says how two records compare: "same: isbn, author; similar: title 85%; different: price". */
export function describeEvidence(clues: Clue[], a: number, b: number): string {
  const kinds: Record<string, string[]> = { same: [], similar: [], different: [] };
  for (const clue of clues) {
    const level = levelOf(clue, a, b);
    // Equal codes from inside a name score low if they are common, as the 2 of "Dome 2" is. They do not differ.
    if (level === MISSING || (clue.derived && clue.at[a] === clue.at[b] && level < UNRELATED)) continue;
    if (level === EQUAL) kinds.same.push(clue.name);
    else if (level < UNRELATED) kinds.different.push(clue.name);
    else kinds.similar.push(clue.type === "text" ? `${clue.name} ${Math.round((100 * level) / LEVELS)}%` : clue.name);
  }
  return Object.entries(kinds)
    .filter(([, names]) => names.length > 0)
    .map(
      ([kind, names]) =>
        `${kind}: ${names.slice(0, NAMED).join(", ")}${names.length > NAMED ? ` and ${names.length - NAMED} more` : ""}`,
    )
    .join("; ");
}
