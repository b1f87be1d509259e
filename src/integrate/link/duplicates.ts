// A site spells its own values one way, so two of its records that really differ somewhere are two things.
// That takes all its fields to see: variants may differ only in a colour that no other site gives.
import { count, share, spread, tally } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import { isNothing } from "../../values/column.ts";
import type { Normal } from "../../values/normal.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { countsUp } from "./clues.ts";
import { looksLikeCodes, namesCode } from "./identifiers.ts";
import { spellingKey, unmatchedWords } from "./spelling.ts";
import { COMPARED_CHARACTERS, DUPLICATE_CONFLICTS, DUPLICATE_ODDS, NAMING_FIELDS } from "./tuning.ts";

/** Fields about the record, or the moment, and not about the thing. */
const BOOKKEEPING = /updat|modif|creat|added|seen|crawl|fetch|scrap|views|stock/;

interface SiteColumn {
  values: string[];
  holders: Map<string, number>;
  wordHolders: () => Map<string, number>;
  filled: number;
  /** Names, dates and codes say which thing it is, and a category which kind. Only details vary between duplicates. */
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
  const worded = columns.filter(({ role, values }) => role === "detail" && share(spread(values, 20), isName) >= 0.5);
  for (const column of worded.slice(0, NAMING_FIELDS)) column.role = "name";
  return (a, b) => {
    const compared = columns.filter(({ values }) => values[a] && values[b]);
    const coded = compared.some(({ role, values }) => role === "code" && values[a] === values[b]);
    const agreeing: SiteColumn[] = [];
    for (const column of compared) {
      if (sameValue(column, a, b, coded)) agreeing.push(column);
      else if (column.role !== "detail") return 0;
    }
    const conflicts = coded ? 0 : compared.length - agreeing.length;
    // One value alone never shows more than namesakes.
    if (agreeing.length < 2 || conflicts > DUPLICATE_CONFLICTS * compared.length) return 0;
    const rarity = agreeing.reduce((product, column) => product / chance(column, a, b), 1);
    return 1 - 1 / (1 + rarity / (site.records.length * DUPLICATE_ODDS ** (1 + conflicts)));
  };
}

/** Words, but not an address of any kind: things move. */
function isName(value: string): boolean {
  return isWording(value) && !/^\d+\w? \p{L}|@/u.test(value);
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
  const role = roleOf(field.name, distinct, filled);
  let wordHolders: Map<string, number> | undefined;
  return { values, holders, filled, role, wordHolders: () => (wordHolders ??= tally(distinct.flatMap(words))) };
}

function roleOf(name: string, distinct: string[], filled: number): SiteColumn["role"] {
  const mostly = (pattern: RegExp): boolean => share(spread(distinct, 20), (value) => pattern.test(value)) >= 0.8;
  if (BOOKKEEPING.test(name)) return "detail";
  if (/name|title/.test(name) || mostly(/^\d{4}-\d\d/)) return "name";
  if (distinct.length <= filled / 3 || mostly(/^.{1,2}$/)) return "category";
  return (namesCode(name) || mostly(/\p{L}|^\d{9}/u)) && looksLikeCodes(name, distinct) ? "code" : "detail";
}

/** With `lenient`, one value may have words that the other lacks. */
function sameValue({ values, role, wordHolders }: SiteColumn, a: number, b: number, lenient: boolean): boolean {
  if (values[a] === values[b] || spellingKey(values[a]) === spellingKey(values[b])) return true;
  if (role === "code" || !isWording(values[a]) || values[a].length + values[b].length > 200) return false;
  const [left, right] = [words(values[a]), words(values[b])];
  if (count(unmatchedWords(left, right), (rest) => rest.length > 0) > (lenient ? 1 : 0)) return false;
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
