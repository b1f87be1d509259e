// The findings of the real sites, each under a key that does not depend on its rule or its labels.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { groupBy } from "../../src/core/collections.ts";
import { fold } from "../../src/core/text.ts";
import { outline } from "../../src/html/outline.ts";
import type { Page } from "../../src/html/page.ts";
import { rateFindings } from "../../src/learn/detail/fields/fields.ts";
import type { Finding } from "../../src/learn/detail/fields/finding.ts";
import { findChildLists } from "../../src/learn/listing/children/child-lists.ts";
import { casesOf, readPage } from "../sets.ts";

const SETS = ["asked", "basketball", "books", "countries", "ten-pages"];
const PAGES = 14;

export interface SiteFindings {
  /** "DOMAIN/SITE" */
  name: string;
  domain: string;
  findings: Finding[];
}

export function* realFindings(): Generator<SiteFindings> {
  for (const set of SETS) {
    const cases = casesOf<{ records: { site: string; page: string }[] }>(set);
    for (const { name, folder, gold } of cases) {
      const domain = cases.length > 1 ? name : set;
      for (const [site, records] of groupBy(gold.records, (record) => record.site)) {
        const pages = records.slice(0, PAGES).map(({ page }) => readPage(join(folder, "input", site, page)));
        yield { name: `${domain}/${site}`, domain, findings: findingsOf(pages) };
      }
    }
  }
}

/** All that are rated, whether they would get a column or not. */
export function findingsOf(pages: Page[]): Finding[] {
  return rateFindings(pages.map(outline), findChildLists(pages).covered, {}).filter(({ features }) => features);
}

export function digestOf({ values }: Pick<Finding, "values">): string {
  return createHash("sha256").update(values.map(fold).join("\n")).digest("base64url").slice(0, 6);
}
