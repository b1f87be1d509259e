import type { Page } from "../../html/page.ts";
import type { Draft } from "../draft.ts";
import { learnExtractor } from "./extractor.ts";
import { withFeatured } from "./featured.ts";
import { listingChance } from "./records/is-listing.ts";
import { mainList } from "./records/main-list.ts";
import { surveyPages } from "./records/regions.ts";
import { GLANCE_PAGES, SAMPLE_PAGES } from "./tuning.ts";

/** The probability that the pages are about their main list. */
export function chanceOfListing(pages: Page[]): number {
  const glance = surveyPages(pages, GLANCE_PAGES);
  const list = mainList(glance);
  return list ? listingChance(glance, list) : 0;
}

/** A wrapper for the main list of the pages; undefined for detail pages, unless `force` asks for their best list. */
export function learnListing(pages: Page[], { force = false } = {}): Draft | undefined {
  if (!force && chanceOfListing(pages) < 0.5) return undefined;
  const survey = surveyPages(pages, SAMPLE_PAGES);
  const main = mainList(survey);
  const draft = main && learnExtractor(survey, main, true);
  return draft?.fields.length ? withFeatured(survey, draft) : undefined;
}
