// The pages that the records of a listing link to.
import { count, groupBy, maxBy, sum } from "../../../core/collections.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import type { Draft } from "../../../learn/draft.ts";
import { siteOfUrl } from "../../pages/model.ts";
import { Anchors } from "../anchors.ts";
import { headingsOf, type PageLink } from "../links.ts";
import type { CrawledSite, GatherOptions, PageVisit, Target, Web } from "../model.ts";
import { Refusal } from "../net/model.ts";
import { FRONTIER } from "../tuning.ts";

/** The link that each record is about: from the place that gives the most distinct pages, and the most text. */
export function recordLinks({ url, page, links }: PageVisit, { records = "/" }: Draft): PageLink[] {
  const starts = compileXPath(records).nodes(page);
  // A record runs to the start of the next, since it may span siblings.
  const end = starts.length > 0 ? page.end(page.parent(starts[starts.length - 1])) : 0;
  let record = -1;
  const inside = links.flatMap((link) => {
    while (starts[record + 1] <= link.node) record++;
    return record >= 0 && link.node < end && link.url !== url ? [{ ...link, record }] : [];
  });
  const firstOfEach = (siblings: typeof inside): typeof inside =>
    [...groupBy(siblings, (link) => link.record).values()].map(([first]) => first);
  const choices = [...groupBy(inside, (link) => `${link.place.split(" ", 2)}`).values()].map(firstOfEach);
  const worth = (choice: PageLink[]): number => {
    const text = sum(choice.map((link) => link.text.length)) / choice.length;
    const onSite = count(choice, (link) => siteOfUrl(link.url) === siteOfUrl(url)) / choice.length;
    return new Set(choice.map((link) => link.url)).size * (1 + text / (text + 20) / 2 + onSite / 2);
  };
  const best = maxBy(choices, worth) ?? [];
  // A featured record has markup of its own, but links to the same kind of URL.
  const covered = new Set(best.map((link) => link.record));
  const folder = (link: PageLink): string => link.url.replace(/[^/=]*\/?$/, "");
  const folders = new Set(best.map(folder));
  return [...best, ...firstOfEach(inside.filter((link) => !covered.has(link.record) && folders.has(folder(link))))];
}

/** Adds the pages behind `links` to the harvest. */
export async function gatherDetails(
  web: Web,
  links: (Target & { text: string })[],
  harvest: CrawledSite,
  { maxPages, onKept }: GatherOptions,
): Promise<void> {
  const anchors = new Anchors();
  anchors.note(links);
  const found: { urls: string[]; headings: string[] }[] = [];
  while (links.length > 0 && harvest.pages.length + found.length < maxPages) {
    const batch = links.splice(0, Math.min(FRONTIER.batch, maxPages - harvest.pages.length - found.length));
    for (const [i, visit] of (await Promise.all(batch.map((link) => web.visit(link)))).entries()) {
      if (visit instanceof Refusal) harvest.missed.push({ url: batch[i].url, refusal: visit });
      else {
        found.push({ urls: [visit.url, batch[i].url], headings: headingsOf(visit.page) });
        onKept?.(visit.url);
      }
    }
  }
  for (const [i, anchor] of anchors.choose(found).entries()) harvest.pages.push({ url: found[i].urls[0], anchor });
}
