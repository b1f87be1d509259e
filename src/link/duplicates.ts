// A site spells its own values one way, so two of its records that really differ somewhere are two things.
// That takes all its fields to see: variants may differ only in a colour that no other site gives.
import { count, share, spread, tally } from "../collections.ts";
import type { Field, Normal, Site } from "../model.ts";
import { words } from "../text.ts";
import { isNothing } from "../values/column.ts";
import { countsUp } from "./clues.ts";
import { looksLikeCodes, namesCode } from "./identifiers.ts";
import { spellingKey, unmatchedWords } from "./spelling.ts";
import { COMPARED_CHARACTERS, DUPLICATE_CONFLICTS, DUPLICATE_ODDS } from "./tuning.ts";

interface SiteColumn {
  values: string[];
  holders: Map<string, number>;
  wordHolders: () => Map<string, number>;
  filled: number;
  /** A name says what a record is, a code which one, and a category which kind. Only details vary between duplicates. */
  role: "name" | "code" | "category" | "detail";
}

/** Returns the probability that two rows of the site are one thing. `normals` are by field, where known. */
export function duplicateTest(
  site: Site,
  normals: Map<number, (Normal | undefined)[]>,
): (a: number, b: number) => number {
  const columns = site.fields
    .map((field, f) => readColumn(field, normals.get(f)))
    .filter(({ values, holders }) => holders.size > 0 && !countsUp(values.slice(0, 200)));
  const name = columns.find(({ role, values }) => role === "detail" && share(spread(values, 20), isWording) >= 0.5);
  if (name) name.role = "name";
  return (a, b) => {
    const compared = columns.filter(({ values }) => values[a] && values[b]);
    const agreeing: SiteColumn[] = [];
    for (const column of compared) {
      if (sameValue(column, a, b)) agreeing.push(column);
      else if (column.role !== "detail") return 0;
    }
    const conflicts = compared.length - agreeing.length;
    // One value alone never shows more than namesakes.
    if (agreeing.length < 2 || conflicts > DUPLICATE_CONFLICTS * compared.length) return 0;
    const rarity = agreeing.reduce((product, column) => product / chance(column, a, b), 1);
    return 1 - 1 / (1 + rarity / (site.records.length * DUPLICATE_ODDS ** (1 + conflicts)));
  };
}

function isWording(value: string): boolean {
  return /\p{L}{2}/u.test(value) && !value.includes("://");
}

function readColumn(field: Field, normals?: (Normal | undefined)[]): SiteColumn {
  const values = field.values.map((value, row) =>
    (normals ? (normals[row]?.value ?? "") : isNothing(value) ? "" : value).slice(0, COMPARED_CHARACTERS),
  );
  const holders = tally(values.filter((value) => value !== ""));
  const filled = count(values, (value) => value !== "");
  const distinct = [...holders.keys()];
  const coded = namesCode(field.name) || share(spread(distinct, 20), (value) => /\p{L}|^\d{9}/u.test(value)) >= 0.8;
  const role =
    holders.size <= filled / 3 ? "category" : coded && looksLikeCodes(field.name, distinct) ? "code" : "detail";
  let wordHolders: Map<string, number> | undefined;
  return { values, holders, filled, role, wordHolders: () => (wordHolders ??= tally(distinct.flatMap(words))) };
}

function sameValue({ values, role, wordHolders }: SiteColumn, a: number, b: number): boolean {
  if (values[a] === values[b] || spellingKey(values[a]) === spellingKey(values[b])) return true;
  if (role === "code" || !isWording(values[a]) || values[a].length + values[b].length > 200) return false;
  const [left, right] = [words(values[a]), words(values[b])];
  if (unmatchedWords(left, right).some((rest) => rest.length > 0)) return false;
  // "Mark" and "Mary" are one letter apart, but a typo is a word that the site uses nowhere else.
  const known = (own: string[], other: string[]): string[] =>
    own.filter((word) => !other.includes(word) && (wordHolders().get(word) ?? 0) > 1);
  const established = known(right, left);
  return !known(left, right).some((word) => established.some((other) => Math.abs(word.length - other.length) < 2));
}

/** The probability that another record has this value by chance, judged by all records but these two. */
function chance({ values, holders, filled }: SiteColumn, a: number, b: number): number {
  const others = (holders.get(values[a]) ?? 1) + (values[a] === values[b] ? 0 : (holders.get(values[b]) ?? 1)) - 2;
  const unseen = 2 ** Math.min(5, values[a].length / 2);
  return (others + 0.5) / (filled - 2 + (others > 0 ? 1 : unseen));
}
