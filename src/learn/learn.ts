import { plainOutline } from "../html/outline.ts";
import type { Page } from "../html/page.ts";
import { compileExtractor, compileStrayTest } from "../wrapper/apply.ts";
import { learnDetail } from "./detail/detail.ts";
import type { Draft, LearnOptions } from "./draft.ts";
import { trialWrapper } from "./drafts.ts";
import { likeliest, optionsOf, weighKinds } from "./kinds/choose.ts";
import type { LearnedDraft } from "./kinds/doubts.ts";
import { marksBetween } from "./kinds/marks.ts";
import { type PageSketch, sketchPage } from "./kinds/sketch.ts";
import { sortPages, verdictsOn } from "./kinds/sort.ts";
import { joinTemplates } from "./kinds/templates.ts";
import { traitReader } from "./kinds/traits.ts";
import { chanceOfListing, learnListing } from "./listing/learn.ts";

/** What is known of a page besides its content. */
export interface PageHint {
  /** By default it is made without the page's address. */
  sketch?: PageSketch;
  /** Whether it is of the kind that is wanted. Pages like it follow it. */
  wanted?: boolean;
}

/** Further templates that are learned one by one, after the first has left their pages without a record. */
const MORE_TEMPLATES = 3;

/** Learns a site's wrapper from a sample of its pages, for one kind of page among them. */
export function learnDraft(pages: Page[], options: LearnOptions = {}, hints: PageHint[] = []): LearnedDraft {
  const verdicts = judgePages(pages, options, hints);
  const [wanted, others] = [true, false].map((side) => pages.filter((_, at) => verdicts[at] === side));
  if (wanted.length === 0) return { fields: [] };
  let draft = learnKind(wanted, options);
  const marks = (kept: Page[]): string[] => marksBetween(draft, kept, others);
  let missed = withoutRecords(draft, wanted);
  for (let more = 0; more < MORE_TEMPLATES && missed.length > 0 && missed.length < wanted.length; more++) {
    const extra = draft.records ? learnListing(missed) : learnDetail(missed, options);
    const left = extra ? withoutRecords(extra, missed) : missed;
    const [done, gained] = [without(wanted, missed), without(missed, left)];
    const joined = extra && gained.length > 0 && joinTemplates({ draft, pages: done }, { draft: extra, pages: gained });
    if (!joined) break;
    draft = joined;
    missed = left;
    if (draft.template) draft.template = marks([...done, ...gained]);
  }
  return others.length > 0 && draft.fields.length > 0 ? { ...draft, template: marks(without(wanted, missed)) } : draft;
}

/** A draft whose fields stand, with marks that tell the wanted pages from the others. */
export function remarked(draft: Draft, pages: Page[], hints: PageHint[]): Draft {
  const [wanted, others] = [true, false].map((side) => pages.filter((_, at) => hints[at].wanted === side));
  return { ...draft, template: marksBetween(draft, wanted, others) };
}

function judgePages(pages: Page[], { records }: LearnOptions, hints: PageHint[]): (boolean | undefined)[] {
  const known = pages.map((_, at) => hints[at]?.wanted);
  if (!known.includes(undefined)) return known;
  const sketches = pages.map((page, at) => hints[at]?.sketch ?? sketchPage(plainOutline(page)));
  const kinds = sortPages(sketches.map(traitReader(sketches)), known);
  const [chances] = weighKinds([{ options: optionsOf(kinds), records }]);
  return verdictsOn(kinds, kinds[likeliest(chances)]);
}

function learnKind(pages: Page[], options: LearnOptions): LearnedDraft {
  const listingChance = options.records ? undefined : chanceOfListing(pages);
  const many = options.records === "many" || (listingChance ?? 0) >= 0.5;
  const listing = many ? learnListing(pages, { force: true }) : undefined;
  return { ...(listing ?? learnDetail(pages, options)), listingChance };
}

function withoutRecords({ records, fields, template }: Draft, pages: Page[]): Page[] {
  const isStray = compileStrayTest(template);
  // The marks of a detail page settle it at less cost than its fields.
  const read = template ? undefined : compileExtractor(trialWrapper({ records, fields }));
  return pages.filter((page) => isStray(page) || read?.(page).length === 0);
}

function without(pages: Page[], others: Page[]): Page[] {
  return pages.filter((page) => !others.includes(page));
}
