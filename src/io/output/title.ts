import { maxBy, spread } from "../../core/collections.ts";

/** The rows that are looked at. */
export const TITLE_SAMPLE = 500;
/** Longer texts describe a thing; they do not name it. */
const MAX_NAME_CHARS = 120;

/** Which column a person would know the rows by: filled, distinct and made of words. */
export function titleColumn(
  columns: { name: string; type: string }[],
  rows: (string | undefined)[][],
): number | undefined {
  const sample = spread(rows, TITLE_SAMPLE);
  const texts = [...columns.keys()].filter((c) => columns[c].type === "text");
  return maxBy(texts, (c) => {
    const names = sample
      .map((row) => row[c] ?? "")
      .filter((value) => value.length < MAX_NAME_CHARS && /\p{L}/u.test(value));
    return new Set(names).size * (/(?:^|_)(?:name|title)$/.test(columns[c].name) ? 1.5 : 1);
  });
}
