// Where two identifiers differ, no likeness makes the records one: they are editions or variants.
import { count, range, tally } from "../../../core/collections.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { identifierOf } from "../compare/identifiers.ts";
import type { SharedCode } from "../model.ts";
import { type Pairs, type Records, sitePairKey } from "../records.ts";
import { ODD_FORMAT, OUTVOTING_VALUES, SHARED_CODE_SHARE } from "../tuning.ts";

/** The name of the identifier on which two records differ, if any. */
export type Objection = (a: number, b: number) => string | undefined;

/** Trade numbers are the same everywhere, so they object before anything is learned. A misprinted one does not. */
export function identifierObjection(comparisons: Comparison[]): Objection {
  const columns = comparisons.flatMap(({ name, role, at, texts }) => {
    const identify = role === "identifier" && identifierOf(texts);
    return identify ? { name, at, valid: texts.map((text) => identify(text) !== undefined) } : [];
  });
  return (a, b) => {
    let objection: string | undefined;
    for (const { name, at, valid } of columns) {
      if (at[a] < 0 || at[b] < 0 || !valid[at[a]] || !valid[at[b]]) continue;
      if (at[a] === at[b]) return undefined;
      objection ??= name;
    }
    return objection;
  };
}

/** Any other code may be a site's own. Two sites share it if their `links` mostly agree on it. */
export function findSharedCodes(comparisons: Comparison[], { siteOf, siteNames }: Records, links: Pairs): SharedCode[] {
  return comparisons.flatMap(({ role, at, texts }, comparison) => {
    if (role !== "code") return [];
    const bySites = new Map<number, { sites: [string, string]; agree: number; links: number }>();
    const overall = { agree: 0, links: 0 };
    links.a.forEach((a, pair) => {
      const b = links.b[pair];
      if (at[a] < 0 || at[b] < 0) return;
      const meeting = siteOf[a] * siteNames.length + siteOf[b];
      const own = bySites.get(meeting) ?? { sites: [siteNames[siteOf[a]], siteNames[siteOf[b]]], agree: 0, links: 0 };
      bySites.set(meeting, own);
      for (const counts of [own, overall]) {
        counts.links++;
        if (at[a] === at[b]) counts.agree++;
      }
    });
    const usual = overall.agree / Math.max(1, overall.links);
    const usually = usual >= SHARED_CODE_SHARE;
    const exceptions = [...bySites.values()]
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
  const distinct = comparisons.filter(({ distinct, derivedFrom }) => distinct && !derivedFrom);
  const codes = shared.map(({ comparison, usually, exceptions, formats }) => {
    const { name, at, texts } = comparisons[comparison];
    const excepted = new Set(exceptions.map(([site, other]) => sitePairKey(site, other)));
    const sharedBy = (a: number, b: number): boolean =>
      excepted.has(sitePairKey(siteNames[siteOf[a]], siteNames[siteOf[b]])) !== usually;
    return { name, at, sharedBy, slip: slipTest(texts, new Set(formats)) };
  });
  return (a, b) => {
    const code = codes.find(
      ({ at, sharedBy, slip }) => at[a] >= 0 && at[b] >= 0 && at[a] !== at[b] && sharedBy(a, b) && !slip(at[a], at[b]),
    );
    if (!code) return undefined;
    return count(distinct, ({ at }) => at[a] >= 0 && at[a] === at[b]) < OUTVOTING_VALUES ? code.name : undefined;
  };
}

function formatOf(code: string): string {
  return code.replace(/\p{L}/gu, "a").replace(/\d/g, "9");
}

/** Counted by records: each typing error is a code of its own, and the right code only one. */
function usualFormats(codes: string[], at: Int32Array): string[] {
  const formats = codes.map(formatOf);
  const uses = [...tally([...at].filter((value) => value >= 0).map((value) => formats[value]))];
  const most = uses.reduce((highest, [, times]) => Math.max(highest, times), 0);
  return uses.filter(([, times]) => times > ODD_FORMAT * most).map(([format]) => format);
}

/** Whether two of these codes are one, mistyped: they are a keystroke apart, and one breaks the column's format. */
function slipTest(codes: string[], usual: Set<string>): (a: number, b: number) => boolean {
  const odd = (code: number): boolean => !usual.has(formatOf(codes[code]));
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
