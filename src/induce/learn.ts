import type { Page } from "../page/page.ts";
import { learnDetail } from "./detail.ts";
import type { Draft, LearnOptions } from "./draft.ts";

/** Learns a site's wrapper from a sample of its pages. */
export function learnDraft(pages: Page[], options: LearnOptions = {}): Draft {
  return learnDetail(pages, options);
}
