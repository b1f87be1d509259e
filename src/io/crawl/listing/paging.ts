// From one page of a listing to its further pages, and to the pages that its records link to.
import { groupBy } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import type { Draft } from "../../../learn/draft.ts";
import { trialWrapper } from "../../../learn/drafts.ts";
import { compileExtractor } from "../../../wrapper/apply.ts";
import { siteOfUrl } from "../../pages/model.ts";
import { headingsOf } from "../links.ts";
import { type CrawledSite, emptySite, type GatherOptions, type PageVisit, type Target, type Web } from "../model.ts";
import { Refusal } from "../net/model.ts";
import { PAGING } from "../tuning.ts";
import { keyOf, parameters, withoutDigits } from "../urls.ts";
import { gatherDetails, recordLinks } from "./details.ts";

/** "7", "M", "21-30", or nothing but arrows. */
const PAGER_TEXT = /^\W*(?:(?:page )?\d+(?: ?[-–] ?\d+)?|[a-z])\W*$|^[<>«»‹›←→\s]+$/i;
const PAGER_WORD =
  /\b(?:next|prev|previous|older|newer|weiter|nächste|suivante?|siguiente|volgende|successiva|próxima)\b|次へ|下一页|다음|далее/i;

/** Keeps the pages that add records. `draft` is the listing's wrapper. */
export async function gatherListing(
  web: Web,
  example: PageVisit,
  draft: Draft,
  options: GatherOptions & { details?: boolean },
): Promise<CrawledSite> {
  const harvest = emptySite();
  const details = new Map<string, Target & { text: string }>();
  for await (const visit of pagesOfListing(web, example, draft, harvest.missed)) {
    options.onKept?.(visit.url);
    for (const { url, text } of visit.links) {
      if (siteOfUrl(url) !== siteOfUrl(visit.url)) harvest.outbound.push({ url, text, from: visit.zone });
    }
    for (const { url, text } of options.details ? recordLinks(visit, draft) : []) {
      if (!details.get(keyOf(url))?.text) details.set(keyOf(url), { url, text, from: visit.zone });
    }
    // With details, the limit is shared: a listing that used it all up would leave none for them.
    if (harvest.pages.push({ url: visit.url }) + details.size >= options.maxPages) break;
  }
  const limited = harvest.pages.length + details.size >= options.maxPages;
  await gatherDetails(web, [...details.values()], harvest, options);
  return { ...harvest, limited };
}

/** One page cannot show whether its list is all that it is about. A listing goes on, under the same heading. */
export async function continues(web: Web, example: PageVisit, draft: Draft): Promise<boolean> {
  const headingWords = ({ page }: PageVisit): string[] =>
    words(headingsOf(page).join(" ")).filter((word) => /^\D{2}/.test(word));
  for await (const visit of pagesOfListing(web, example, draft, [])) {
    if (visit === example) continue;
    const [fewer, more] = [example, visit].map(headingWords).sort((a, b) => a.length - b.length);
    return fewer.every((word) => more.includes(word));
  }
  return false;
}

async function* pagesOfListing(
  web: Web,
  example: PageVisit,
  draft: Draft,
  missed: CrawledSite["missed"],
): AsyncGenerator<PageVisit> {
  const read = compileExtractor(trialWrapper(draft));
  const urls = new Set([keyOf(example.url)]);
  const records = new Set<string>();
  let waiting: Way[] = [];
  const addsRecords = (visit: PageVisit): boolean => {
    const before = records.size;
    for (const cells of read(visit.page)) records.add(JSON.stringify(cells));
    if (records.size === before && visit !== example) return false;
    for (const way of waysOn(visit)) {
      if (!urls.has(keyOf(way.url))) waiting.push(way);
      urls.add(keyOf(way.url));
    }
    return true;
  };
  addsRecords(example);
  yield example;
  const strikes = new Map<string, number>();
  for (let hasPager = false; waiting.length > 0; ) {
    // Beside a pager that works, other numbers in the query are filters and page sizes.
    waiting = waiting.filter(({ way, sure }) => (sure || !hasPager) && (strikes.get(way) ?? 0) < PAGING.strikes);
    const [next] = waiting.splice(
      Math.max(
        waiting.findIndex(({ sure }) => sure),
        0,
      ),
      1,
    );
    if (!next) return;
    const visit = await web.visit(next);
    strikes.set(next.way, (strikes.get(next.way) ?? 0) + 1);
    if (visit instanceof Refusal) missed.push({ url: next.url, refusal: visit });
    else if (addsRecords(visit)) {
      strikes.delete(next.way);
      hasPager ||= next.sure;
      yield visit;
    }
  }
}

interface Way extends Target {
  /** What the links of one pager have in common. */
  way: string;
  /** Whether it is marked as a pager's. Otherwise only its URL suggests so. */
  sure: boolean;
}

function waysOn({ url, zone, links }: PageVisit): Way[] {
  const here = new URL(url);
  const ways = links.flatMap((link): Way[] => {
    if (siteOfUrl(link.url) !== siteOfUrl(url)) return [];
    const changes = changesBetween(here, new URL(link.url));
    const saysNext = PAGER_WORD.test(`${words(link.text).length <= 2 ? link.text : ""} ${link.hints}`);
    // A number or letter must be in the URL too: "12" may count a record's comments.
    const counts = PAGER_TEXT.test(link.text) && changes.some((change) => /\d|(?:^|[=_-])\w(?:\.\w+)?$/.test(change));
    const sure = saysNext ? changes.length <= 2 * PAGING.changes : counts && changes.length <= PAGING.changes;
    const plausible =
      changes.length === 1 &&
      /(?:^|=|page\W?)\d+$/.test(changes[0]) &&
      link.url.startsWith(here.origin + here.pathname);
    return sure || plausible
      ? [{ url: link.url, from: zone, way: `${link.place} ${sure || withoutDigits(changes[0])}`, sure }]
      : [];
  });
  const sizes = groupBy(ways, ({ way }) => way);
  const isOneOfMany = ({ way, sure }: Way): boolean => !sure && (sizes.get(way)?.length ?? 0) > PAGING.unmarkedLinks;
  return ways.filter((way) => !isOneOfMany(way));
}

/** The segments and parameters in which two URLs differ: those of `to`, or else those that it has dropped. */
function changesBetween(from: URL, to: URL): string[] {
  const [before, after] = [from, to].map((url) => [...url.pathname.split("/").filter(Boolean), ...parameters(url)]);
  const added = after.filter((part) => !before.includes(part));
  const dropped = before.filter((part) => !after.includes(part));
  return added.length >= dropped.length ? added : dropped;
}
