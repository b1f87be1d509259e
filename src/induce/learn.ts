import { learnListing } from "../listing/learn.ts";
import type { Page } from "../page/page.ts";
import { learnDetail } from "./detail.ts";
import type { Draft, LearnOptions } from "./draft.ts";

/** Learns a site's wrapper from a sample of its pages. */
export function learnDraft(pages: Page[], options: LearnOptions = {}): Draft {
  const listing = options.records === "one" ? undefined : learnListing(pages, { force: options.records === "many" });
  return listing ?? learnDetail(pages, options);
}
