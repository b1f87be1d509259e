// Whether a site's pages are listings: the real sites and made-up ones, each from a few pages and from one.
import { range } from "../../src/core/collections.ts";
import type { Page } from "../../src/html/page.ts";
import { parsePage } from "../../src/html/parse/parse.ts";
import { listingFeatures } from "../../src/learn/listing/records/is-listing.ts";
import { mainList } from "../../src/learn/listing/records/main-list.ts";
import { surveyPages } from "../../src/learn/listing/records/regions.ts";
import { GLANCE_PAGES } from "../../src/learn/listing/tuning.ts";
import type { Decision, LabelledObservation } from "../decision.ts";
import { KIND_OF, mixture, type PageSort } from "../mixtures/mixture.ts";
import { openPages, realSites } from "../mixtures/real-sites.ts";
import { DOMAINS, type Domain } from "../mixtures/subjects.ts";

const MIXTURES = 20;
const SAMPLES = 3;
const SORTS: PageSort[] = ["detail", "special", "other", "profile", "article", "listing", "relisted"];
const MADE_UP_WEIGHT = 0.3;

function observations(domain: string, pages: Page[], label: boolean, weight: number): LabelledObservation[] {
  return (pages.length > 1 ? [pages, pages.slice(-1)] : [pages]).flatMap((sample) => {
    const survey = surveyPages(sample, GLANCE_PAGES);
    const main = mainList(survey);
    return main ? { domain, features: listingFeatures(survey, main), label, weight } : [];
  });
}

async function observe(): Promise<LabelledObservation[]> {
  const observed: LabelledObservation[] = [];
  for (const { domain, listing, pages } of realSites()) {
    const wanted = pages.filter((page) => page.wanted);
    // Which list is the main one depends on the pages that are looked at.
    for (const skipped of range(Math.min(SAMPLES, Math.ceil(wanted.length / (2 * GLANCE_PAGES)))))
      observed.push(...observations(domain, await openPages(wanted.slice(skipped * 3), GLANCE_PAGES), listing, 1));
  }
  for (const domain of Object.keys(DOMAINS) as Domain[]) {
    for (const [seed, sort] of range(MIXTURES).flatMap((nth) => SORTS.map((one) => [nth, one] as const))) {
      const pages = mixture(domain, seed, { [sort]: GLANCE_PAGES }).map(({ html, url }) => parsePage(html, url));
      observed.push(...observations(`made-up ${domain}`, pages, KIND_OF[sort] === "listing", MADE_UP_WEIGHT));
    }
  }
  return observed;
}

export default { observe, penalty: 0.3 } satisfies Decision;
