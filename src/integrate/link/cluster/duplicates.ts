// A site spells its own values one way, so two of its records that really differ somewhere are two things.
// That takes all its fields to see: variants may differ only in a colour that no other site gives.
import { count, share, spread, tally } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import { isNothing } from "../../../values/column.ts";
import type { Normal } from "../../../values/normal.ts";
import type { Field, Site } from "../../../wrapper/site.ts";
import { countsUp } from "../compare/comparisons.ts";
import { identifierOf, looksLikeCodes, namesCode } from "../compare/identifiers.ts";
import { namesVariant } from "../compare/roles.ts";
import { spellingKey, unmatchedWords } from "../spelling.ts";
import {
  COMPARED_CHARACTERS,
  DUPLICATE_CONFLICTS,
  DUPLICATE_ODDS,
  KEY_SHARE,
  NAMING_FIELDS,
  RECAPTURE,
} from "../tuning.ts";

/** Fields about the record, or the moment, and not about the thing. */
const BOOKKEEPING = /updat|modif|revis|creat|(?:^|date_)added|seen|crawl|fetch|scrap|views/;

/** Fields that no copy of a page changes: they say which thing it is, where, or on what terms. */
const LASTING = /^name|price|salary|rent|location|city|address|venue|floor/;

const AMOUNT = /^[^\d\p{Ll}]{0,5}\d[\d.,'’]*(?: \d{3}[\d.,]*)*\D{0,8}$/u;

interface SiteColumn {
  values: string[];
  /** Counted when a pair first gets that far. */
  holders: () => Map<string, number>;
  wordHolders: () => Map<string, number>;
  filled: number;
  /**
   * An identifier, a code, a name or a date says which thing it is, a category which kind, and an amount how much.
   * Only details vary between duplicates.
   */
  role: "identifier" | "code" | "name" | "category" | "amount" | "detail";
  /** A field of a detail page that may change from day to day, as a count or a fixture does. */
  passing: boolean;
}

/** Returns the probability that two rows of the site are one thing. `normals` are by field, for those in attributes. */
export function duplicateTest(
  site: Site,
  normals: Map<number, (Normal | undefined)[]>,
): (a: number, b: number) => number {
  const pages = site.records.every(({ record }) => record === 1);
  const columns = site.fields
    .map((field, f) => readColumn(field, normals.get(f), pages && f > 0 && field.rule !== undefined))
    .filter(({ values, filled }) => filled > 0 && !countsUp(values.slice(0, 200)));
  const worded = columns.filter(({ role, values }) => role === "detail" && share(spread(values, 20), isName) >= 0.5);
  for (const column of worded.slice(0, NAMING_FIELDS)) column.role = "name";
  // A difference in one of these is the end of most pairs, so they come first.
  const isDecisive = ({ role, passing }: SiteColumn): boolean => role !== "detail" && !passing;
  const ordered = [...columns.filter(isDecisive), ...columns.filter((column) => !isDecisive(column))];
  const [codes, identifiers] = ["code", "identifier"].map((wanted) => columns.filter(({ role }) => role === wanted));
  return (a, b) => {
    const isEqual = ({ values }: SiteColumn): boolean => values[a] !== "" && values[a] === values[b];
    const equal = { code: codes.some(isEqual), identifier: identifiers.some(isEqual) };
    let compared = 0;
    let conflicts = 0;
    let changes = 0;
    let onlyDetailsChange = true;
    const agreeing: SiteColumn[] = [];
    for (let k = 0; k < ordered.length; k++) {
      const column = ordered[k];
      if (!column.values[a] || !column.values[b]) continue;
      compared++;
      if (sameValue(column, a, b, equal)) agreeing.push(column);
      else if (isDecisive(column)) return 0;
      else if (!column.passing) conflicts++;
      else {
        changes++;
        onlyDetailsChange &&= column.role === "detail";
      }
    }
    const isCopy = agreeing.length >= RECAPTURE.agreeing && changes <= RECAPTURE.conflicts * compared;
    if (!isCopy && !onlyDetailsChange) return 0;
    conflicts = equal.code || equal.identifier ? 0 : conflicts + (isCopy ? 0 : changes);
    // One value alone never shows more than namesakes.
    if (agreeing.length < 2 || conflicts > DUPLICATE_CONFLICTS * compared) return 0;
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

function withUnit(normal: Normal | undefined): string {
  return normal?.unit ? `${normal.value} ${normal.unit}` : (normal?.value ?? "");
}

function readColumn(field: Field, normals: (Normal | undefined)[] | undefined, mayPass: boolean): SiteColumn {
  const spelled = (normals ? normals.map(withUnit) : field.values.map((value) => (isNothing(value) ? "" : value))).map(
    (text) => (text.length > COMPARED_CHARACTERS ? text.slice(0, COMPARED_CHARACTERS) : text),
  );
  const identify = identifierOf(spelled);
  const values = identify ? spelled.map((value) => identify(value) ?? value) : spelled;
  const present = values.filter(Boolean);
  const [filled, distinct] = [present.length, [...new Set(present)]];
  // A table of sales has the ISBN of each, and is not a table of books.
  const role = identify && distinct.length >= KEY_SHARE * filled ? "identifier" : roleOf(field.name, distinct, filled);
  const lasting =
    role === "identifier" ||
    role === "code" ||
    namesVariant(field.name) ||
    LASTING.test(field.name) ||
    (role === "name" && /^\d{4}-/.test(distinct[0] ?? ""));
  let holders: Map<string, number> | undefined;
  let wordHolders: Map<string, number> | undefined;
  return {
    values,
    holders: () => (holders ??= tally(values)),
    filled,
    role,
    passing: mayPass && !lasting,
    wordHolders: () => (wordHolders ??= tally(words(distinct.join(" ")))),
  };
}

function roleOf(name: string, distinct: string[], filled: number): SiteColumn["role"] {
  const mostly = (pattern: RegExp): boolean => share(spread(distinct, 20), (value) => pattern.test(value)) >= 0.8;
  if (BOOKKEEPING.test(name)) return "detail";
  if (/name|title/.test(name) || mostly(/^\d{4}-\d\d/)) return "name";
  const few = distinct.length <= filled / 3;
  if (!few && (namesCode(name) || mostly(/^\p{L}.*\d|^\d{9}/u)) && looksLikeCodes(name, distinct)) return "code";
  if (mostly(AMOUNT) && !/phone|tel(?:_|$)|fax|mobile|zip|post/.test(name)) return "amount";
  return few || mostly(/^.{1,2}$/) || namesVariant(name) ? "category" : "detail";
}

/** Beside an equal code one value may have words that the other lacks, and beside an equal identifier both may. */
function sameValue(
  { values, role, wordHolders }: SiteColumn,
  a: number,
  b: number,
  equal: { code: boolean; identifier: boolean },
): boolean {
  if (values[a] === values[b]) return true;
  if (role === "amount") return false;
  if (spellingKey(values[a]) === spellingKey(values[b])) return true;
  if (role === "code" || !isWording(values[a])) return false;
  const left = words(values[a]);
  const right = words(values[b]);
  if (equal.identifier && role !== "category") return unmatchedWords(left, right)[0].length < left.length;
  if (values[a].length + values[b].length > 200) return false;
  if (count(unmatchedWords(left, right), (rest) => rest.length > 0) > (equal.code ? 1 : 0)) return false;
  // "Mark" and "Mary" are one letter apart, but a typo is a word that the site uses nowhere else.
  const known = (own: string[], other: string[]): string[] =>
    own.filter((word) => !other.includes(word) && (wordHolders().get(word) ?? 0) > 1);
  const established = known(right, left);
  return !known(left, right).some((word) => established.some((other) => Math.abs(word.length - other.length) < 2));
}

/** The probability that another record has this value by chance, judged by all records but these two. */
function chance({ values, holders, filled, role }: SiteColumn, a: number, b: number): number {
  if (role === "identifier") return 1 / filled ** 2;
  const others = (holders().get(values[a]) ?? 1) + (values[a] === values[b] ? 0 : (holders().get(values[b]) ?? 1)) - 2;
  const unseen = 2 ** Math.min(5, values[a].length / 2);
  return (others + 0.5) / (filled - 2 + (others > 0 ? 1 : unseen));
}
