// Sorts a site's pages into kinds. A kind is the pages about one sort of thing, in any number of templates.
import { maxBy } from "../../core/collections.ts";
import { groupOf, groupPages, type PageGroup } from "./groups.ts";
import { contextOf, cover, type KindContext, type KindNames, sameKind } from "./same-kind.ts";
import type { PageTraits } from "./traits.ts";

export interface PageKind extends PageGroup {
  /** The largest first. */
  templates: PageGroup[];
  /** What the user said of it, by saying it of one of its pages. */
  wanted?: boolean;
  context: KindContext;
}

/** Under a half, since a lost row is worse than a stray one. */
const SAME_KIND = 0.4;
/** Pages that are less likely than this to be of a kind are surely not. */
const OTHER_KIND = 0.2;
/** Fewer pages do not show how much a kind varies. */
const PAGES_TO_KNOW = 3;
/** The templates of a kind that a group is compared with. */
const TEMPLATES_COMPARED = 4;
/** Their least size, as a share of the largest one's. */
const LEADING_SHARE = 0.25;

/** The largest kind first. `wanted` has, by page, what is known for certain. */
export function sortPages(
  pages: PageTraits[],
  wanted: (boolean | undefined)[],
  elsewhere: KindNames[] = [],
): PageKind[] {
  const kinds: Pick<PageKind, "templates" | "wanted" | "context">[] = [];
  const groups = groupPages(pages).flatMap((group) => byVerdict(group, pages, wanted));
  const context = contextOf(groups, elsewhere);
  for (const group of groups.toSorted((a, b) => Number(b.wanted ?? -1) - Number(a.wanted ?? -1))) {
    const allowed = kinds.filter((kind) => group.wanted === undefined || kind.wanted === group.wanted);
    const kind = maxBy(allowed, (other) => {
      const chance = group.wanted ? 1 : chanceOfKind(other, group);
      return chance >= SAME_KIND ? chance : Number.NEGATIVE_INFINITY;
    });
    if (kind) kind.templates.push(group);
    else kinds.push({ templates: [group], wanted: group.wanted, context });
  }
  const whole = (templates: PageGroup[]): PageGroup =>
    groupOf(
      pages,
      templates.flatMap((group) => group.pages).sort((a, b) => a - b),
    );
  return kinds.map((kind) => ({ ...kind, ...whole(kind.templates) })).sort((a, b) => b.pages.length - a.pages.length);
}

/** A group takes the verdict on its pages. Where they have both, only the pages refused are set apart. */
function byVerdict(
  group: PageGroup,
  pages: PageTraits[],
  wanted: (boolean | undefined)[],
): (PageGroup & Pick<PageKind, "wanted">)[] {
  const refused = group.pages.filter((at) => wanted[at] === false);
  if (!group.pages.some((at) => wanted[at])) return [{ ...group, wanted: refused.length > 0 ? false : undefined }];
  const kept = {
    ...groupOf(
      pages,
      group.pages.filter((at) => wanted[at] !== false),
    ),
    wanted: true,
  };
  return refused.length > 0 ? [kept, { ...groupOf(pages, refused), wanted: false }] : [kept];
}

/** The probability that a group is of a kind. A small group that joined the kind draws no others after it. */
export function chanceOfKind(
  { templates, context }: Pick<PageKind, "templates" | "context">,
  group: PageGroup,
): number {
  const compared = templates
    .filter(({ pages }, at) => at === 0 || pages.length > Math.max(2, templates[0].pages.length * LEADING_SHARE))
    .slice(0, TEMPLATES_COMPARED);
  return Math.max(
    ...compared.map((own) =>
      own.pages.length >= group.pages.length ? sameKind(own, group, context) : sameKind(group, own, context),
    ),
  );
}

/**
 * By page: true for one of the chosen kind, false for one that is surely not, and undefined for one that the wrapper's
 * marks may settle. Most sites have one kind, so where no page is surely of another, all are of the chosen one.
 */
export function verdictsOn(kinds: PageKind[], chosen: PageKind): (boolean | undefined)[] {
  const verdicts: (boolean | undefined)[] = [];
  for (const kind of kinds) {
    for (const group of kind.templates) {
      const refused = kind !== chosen && (kind.wanted === false || isSurelyOther(chosen, group));
      for (const at of group.pages) verdicts[at] = kind === chosen ? true : refused ? false : undefined;
    }
  }
  return verdicts.includes(false) ? verdicts : verdicts.map(() => true);
}

function isSurelyOther(kind: PageKind, group: PageGroup): boolean {
  // One page in the kind's own markup may be an entry with hardly anything filled in.
  const stub = group.pages.length === 1 && cover(group, kind, "places") > 0.5;
  const unsure = (stub || kind.pages.length < PAGES_TO_KNOW) && !group.traits[0].failed;
  return !unsure && chanceOfKind(kind, group) < OTHER_KIND;
}
