// Where two identifiers differ, no likeness makes the records one: they are editions or variants.
import { count, sum } from "../../../core/collections.ts";
import { differingIdentifier } from "../block/barriers.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { identifierOf } from "../compare/identifiers.ts";
import type { SharedCode } from "../model.ts";
import { type Pairs, pairKey, type Records } from "../records.ts";
import { ODD_FORMAT, OUTVOTING_VALUES, SHARED_CODE_SHARE } from "../tuning.ts";

/** The name of the identifier on which two records differ, if any. */
export type Objection = (a: number, b: number) => string | undefined;

export function either(first: Objection, second: Objection): Objection {
  return (a, b) => first(a, b) ?? second(a, b);
}

/** Trade numbers are the same everywhere, so they object before anything is learned. */
export interface Identifiers {
  /** Without the misprinted values, which say nothing. */
  columns: Pick<Comparison, "name" | "distinct" | "at">[];
  objection: Objection;
}

export function identifiersIn(comparisons: Comparison[]): Identifiers {
  const columns = comparisons.flatMap(({ name, role, distinct, at, texts }) => {
    const identify = role === "identifier" && identifierOf(texts);
    if (!identify) return [];
    const valid = texts.map((text) => identify(text) !== undefined);
    return { name, distinct, at: at.map((value) => (value >= 0 && valid[value] ? value : -1)) };
  });
  const values = columns.map(({ at }) => at);
  const objection: Objection = (a, b) => {
    const differing = differingIdentifier(values, a, b);
    return differing < 0 ? undefined : columns[differing].name;
  };
  return { columns, objection };
}

/** Any other code may be a site's own. Two sites share it if their `links` mostly agree on it. */
export function findSharedCodes(comparisons: Comparison[], { siteOf, siteNames }: Records, links: Pairs): SharedCode[] {
  return comparisons.flatMap(({ role, at, texts }, comparison) => {
    if (role !== "code") return [];
    const bySites = new Map<number, { sites: [string, string]; agree: number; links: number }>();
    links.a.forEach((a, pair) => {
      const b = links.b[pair];
      if (at[a] < 0 || at[b] < 0) return;
      const meeting = siteOf[a] * siteNames.length + siteOf[b];
      let own = bySites.get(meeting);
      if (!own) {
        own = { sites: [siteNames[siteOf[a]], siteNames[siteOf[b]]], agree: 0, links: 0 };
        bySites.set(meeting, own);
      }
      own.links++;
      if (at[a] === at[b]) own.agree++;
    });
    const meetings = [...bySites.values()];
    const usual = sum(meetings.map(({ agree }) => agree)) / Math.max(1, sum(meetings.map(({ links }) => links)));
    const usually = usual >= SHARED_CODE_SHARE;
    const exceptions = meetings
      .filter(({ agree, links }) => (agree + 2 * usual) / (links + 2) >= SHARED_CODE_SHARE !== usually)
      .map(({ sites }) => sites);
    return usually || exceptions.length > 0
      ? { comparison, usually, exceptions, formats: usualFormats(texts, at) }
      : [];
  });
}

export function codeObjection(
  comparisons: Comparison[],
  { siteOf, siteNames }: Records,
  shared: SharedCode[],
): Objection {
  const distinct = comparisons.filter(({ distinct, derivedFrom }) => distinct && !derivedFrom).map(({ at }) => at);
  const numbers = new Map(siteNames.map((name, site) => [name, site]));
  const codes = shared.map(({ comparison, usually, exceptions, formats }) => {
    const { name, at, texts } = comparisons[comparison];
    const excepted = new Set(
      exceptions.map(([site, other]) => pairKey(numbers.get(site) ?? -1, numbers.get(other) ?? -1)),
    );
    const sharedBy = (a: number, b: number): boolean =>
      (excepted.size > 0 && excepted.has(pairKey(siteOf[a], siteOf[b]))) !== usually;
    return { name, at, sharedBy, slip: slipTest(texts, new Set(formats)) };
  });
  const isOutvoted = (a: number, b: number): boolean =>
    count(distinct, (at) => at[a] >= 0 && at[a] === at[b]) >= OUTVOTING_VALUES;
  return (a, b) => {
    for (let k = 0; k < codes.length; k++) {
      const { name, at, sharedBy, slip } = codes[k];
      if (at[a] === at[b] || at[a] < 0 || at[b] < 0 || !sharedBy(a, b) || slip(at[a], at[b])) continue;
      return isOutvoted(a, b) ? undefined : name;
    }
    return undefined;
  };
}

function formatOf(code: string): string {
  return code.replace(/\p{L}/gu, "a").replace(/\d/g, "9");
}

/** Counted by records: each typing error is a code of its own, and the right code only one. */
function usualFormats(codes: string[], at: Int32Array): string[] {
  const holders = new Int32Array(codes.length);
  for (let record = 0; record < at.length; record++) if (at[record] >= 0) holders[at[record]]++;
  const byFormat = new Map<string, number>();
  codes.map(formatOf).forEach((format, code) => {
    byFormat.set(format, (byFormat.get(format) ?? 0) + holders[code]);
  });
  const uses = [...byFormat];
  const most = uses.reduce((highest, [, times]) => Math.max(highest, times), 0);
  return uses.filter(([, times]) => times > ODD_FORMAT * most).map(([format]) => format);
}

/** Whether two of these codes are one, mistyped: they are a keystroke apart, and one breaks the column's format. */
function slipTest(codes: string[], usual: Set<string>): (a: number, b: number) => boolean {
  const known = new Array<boolean | undefined>(codes.length);
  const isOdd = (code: number): boolean => (known[code] ??= !usual.has(formatOf(codes[code])));
  return (a, b) => (isOdd(a) || isOdd(b)) && areOneKeyApart(codes[a].toLowerCase(), codes[b].toLowerCase());
}

/** Whether two codes are equal once each has lost at most one character. */
function areOneKeyApart(a: string, b: string): boolean {
  // A suffix makes a variant, however rare it is.
  if (a.startsWith(b) || b.startsWith(a)) return false;
  let start = 0;
  while (a[start] === b[start]) start++;
  let end = 0;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const left = a.slice(start, a.length - end);
  const right = b.slice(start, b.length - end);
  if (left.length !== right.length) return left.length + right.length === 1;
  return left.slice(1) === right.slice(0, -1) || left.slice(0, -1) === right.slice(1);
}
