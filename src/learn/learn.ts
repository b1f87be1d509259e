import type { Page } from "../html/page.ts";
import { learnDetail } from "./detail/detail.ts";
import type { Draft, LearnOptions } from "./draft.ts";
import { learnListing } from "./listing/learn.ts";

/** Learns a site's wrapper from a sample of its pages. */
export function learnDraft(pages: Page[], options: LearnOptions = {}): Draft {
  const listing = options.records === "one" ? undefined : learnListing(pages, { force: options.records === "many" });
  return listing ?? learnDetail(pages, options);
}
