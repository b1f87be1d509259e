// Where the choice among a site's kinds of page, or between one record a page and many, was close.
import { groupBy, maxBy, tally } from "../../core/collections.ts";
import type { Doubt } from "../../core/records.ts";
import { counted } from "../../core/text.ts";
import type { Draft } from "../draft.ts";
import type { Harvest } from "../harvest.ts";
import { type KindOption, likeliest } from "./choose.ts";
import { chanceOfKind } from "./sort.ts";

export interface LearnedDraft extends Draft {
  /** The probability that the pages are listings, where that was theirs to decide. */
  listingChance?: number;
}

export interface SortedPages {
  pages: { page: string }[];
  options: KindOption[];
}

/** A smaller chance that pages set aside were wanted is not worth a reader's time. */
const LEAST_RISK = 0.25;

/** One for each kind of stray that may be the kind wanted, or a further template of it. */
export function kindDoubts({ site, strays }: Harvest, { pages, options }: SortedPages, chances: number[]): Doubt[] {
  const chosen = options[likeliest(chances)].kind;
  const kindOf = new Map(strays.map(({ page, kind }) => [page, kind]));
  const sizes = tally(kindOf.values());
  const risky = options.flatMap(({ kind }, nth) =>
    kind.templates.flatMap((group) => {
      const page = group.pages.map((at) => pages[at].page).find((name) => kindOf.has(name));
      if (page === undefined || kind.wanted === false) return [];
      const risk = Math.max(kind === chosen ? 0 : chances[nth], chanceOfKind(chosen, group));
      return risk >= LEAST_RISK ? { page, risk, kind: kindOf.get(page) } : [];
    }),
  );
  return [...groupBy(risky, ({ kind }) => kind)].map(([kind, own]) => {
    const { page, risk } = maxBy(own, (one) => one.risk) ?? own[0];
    const reason = `strays.csv has ${counted(sizes.get(kind) ?? 0, "page")} of the kind "${kind}", which may be wanted; if so, describe them with --schema, or run them as a site of their own`;
    return { site: site.name, attribute: "_page", reason, page, risk };
  });
}

export function listingDoubts({ site, draft }: Harvest, listingChance: number | undefined): Doubt[] {
  if (listingChance === undefined || site.records.length === 0) return [];
  const risk = draft.records ? 1 - listingChance : listingChance;
  const [taken, other] = draft.records ? ["lists of records", "one"] : ["one record each", "many"];
  const reason = `the pages were read as ${taken}, which is a close call; if it is wrong, add --records ${site.name}=${other}`;
  return risk >= LEAST_RISK
    ? [{ site: site.name, attribute: "_record", reason, page: site.records[0].page, risk }]
    : [];
}
