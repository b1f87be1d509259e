// Codes that name one thing each. Where two differ, no likeness makes the records one: they are editions or variants.
import { commonest, count, range, share, spread, tally } from "../../core/collections.ts";
import { VALUE_TYPES } from "../../values/registry.ts";
import type { Clue } from "./clues.ts";
import type { Pairs, Records } from "./records.ts";
import { ODD_FORMAT, OUTVOTING_CLUES, SHARED_CODE_SHARE } from "./tuning.ts";

/** The name of the identifier on which two records differ, if any. */
export type Objection = (a: number, b: number) => string | undefined;

/** Contact details look like codes, but one thing has several and changes them. */
const CONTACT = /phone|tel(?:_|$)|fax|mobile|zip|post|plz/;
const PHONE = /^\+|^\(?\d{2,5}\)?[-./ ] ?\d{3,4}[-./ ]?\d{3,5}$/;

const IDENTIFYING = VALUE_TYPES.flatMap(({ identify }) => identify ?? []);

/** How a column's values name their things, if they are of a type that does, such as ISBNs. */
function identifierOf(texts: string[]): ((text: string) => string | undefined) | undefined {
  return IDENTIFYING.find((identify) => share(spread(texts, 50), identify) >= 0.7);
}

/** Whether a column's values look like identifiers: one word each, with a digit in it. */
export function looksLikeCodes(name: string, values: string[]): boolean {
  const sample = spread(values, 100);
  const code = (value: string): boolean => /^[\p{L}\d][\p{L}\d./_-]{3,39}$/u.test(value) && /\d/.test(value);
  return !CONTACT.test(name) && share(sample, code) >= 0.8 && share(sample, (value) => PHONE.test(value)) < 0.5;
}

/** Numbers are identifiers only by their column's name: most are amounts. */
export function namesCode(name: string): boolean {
  return /(?:^|_)(?:id|sku|code|isbn|ean|upc|gtin|mpn|ref|reference)(?:_|\d|$)/.test(name);
}

/** Trade numbers are the same everywhere, so they object before anything is learned. */
export function tradeObjection(clues: Clue[]): Objection {
  const columns = clues.flatMap(({ name, at, texts, derived }) => {
    const identify = !derived && identifierOf(texts);
    return identify ? { name, at, numbers: texts.map(identify) } : [];
  });
  return (a, b) => {
    let objection: string | undefined;
    for (const { name, at, numbers } of columns) {
      if (at[a] < 0 || at[b] < 0 || !numbers[at[a]] || !numbers[at[b]]) continue;
      if (numbers[at[a]] === numbers[at[b]]) return undefined;
      objection ??= name;
    }
    return objection;
  };
}

/** Any other code may be a site's own. It objects between two sites whose `links` mostly agree on it. */
export function codeObjection(clues: Clue[], records: Records, links: Pairs): Objection {
  const distinct = clues.filter((clue) => clue.distinct && !clue.derived);
  const codes = distinct
    .filter(({ name, type }) => type === "text" || (type === "integer" && namesCode(name)))
    .filter(({ name, texts }) => looksLikeCodes(name, texts) && !identifierOf(texts))
    .map((clue) => ({ ...clue, sharedBy: sharedBy(clue, records, links), slip: slipTest(clue.texts) }));
  return (a, b) => {
    const code = codes.find(
      ({ at, sharedBy, slip }) => at[a] >= 0 && at[b] >= 0 && at[a] !== at[b] && sharedBy(a, b) && !slip(at[a], at[b]),
    );
    if (!code) return undefined;
    return count(distinct, ({ at }) => at[a] >= 0 && at[a] === at[b]) < OUTVOTING_CLUES ? code.name : undefined;
  };
}

/** Whether two of these codes are one, mistyped: they are a keystroke apart, and one breaks the column's format. */
function slipTest(codes: string[]): (a: number, b: number) => boolean {
  const formats = codes.map((code) => code.replace(/\p{L}/gu, "a").replace(/\d/g, "9"));
  const uses = tally(formats);
  const usual = uses.get(commonest(formats) ?? "") ?? 0;
  const odd = (code: number): boolean => (uses.get(formats[code]) ?? 0) <= ODD_FORMAT * usual;
  const cuts = (code: string): string[] => range(code.length + 1).map((i) => code.slice(0, i) + code.slice(i + 1));
  return (a, b) => {
    if (!odd(a) && !odd(b)) return false;
    const [left, right] = [codes[a].toLowerCase(), codes[b].toLowerCase()];
    // A suffix makes a variant, however rare it is.
    if (left.startsWith(right) || right.startsWith(left)) return false;
    const near = new Set(cuts(left));
    return cuts(right).some((cut) => near.has(cut));
  };
}

function sharedBy({ at }: Clue, { siteOf, starts }: Records, links: Pairs): (a: number, b: number) => boolean {
  const meeting = (a: number, b: number): number => siteOf[Math.min(a, b)] * starts.length + siteOf[Math.max(a, b)];
  const bySites = new Map<number, { agree: number; links: number }>();
  const overall = { agree: 0, links: 0 };
  links.a.forEach((a, pair) => {
    const b = links.b[pair];
    if (at[a] < 0 || at[b] < 0) return;
    const own = bySites.get(meeting(a, b)) ?? { agree: 0, links: 0 };
    bySites.set(meeting(a, b), own);
    for (const counts of [own, overall]) {
      counts.links++;
      if (at[a] === at[b]) counts.agree++;
    }
  });
  const usual = overall.agree / Math.max(1, overall.links);
  return (a, b) => {
    const { agree, links } = bySites.get(meeting(a, b)) ?? { agree: 0, links: 0 };
    return (agree + 2 * usual) / (links + 2) >= SHARED_CODE_SHARE;
  };
}
