// The sites of the labelled sets, with the pages that their answers have records for.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { spread } from "../../src/core/collections.ts";
import type { Page } from "../../src/html/page.ts";
import { loadPage } from "../../src/io/pages/load.ts";
import { casesOf } from "../sets.ts";

export interface RealSite {
  domain: string;
  name: string;
  listing: boolean;
  /** The case's folder. */
  folder: string;
  pages: { file: string; wanted: boolean }[];
}

interface Gold {
  strays?: { site: string; page: string }[];
}

/** By set: the subject of its sites. Without one, each case is a domain. */
const SETS: Record<string, string | undefined> = {
  asked: undefined,
  "ten-pages": undefined,
  basketball: "nbaplayer",
  books: "books",
  countries: "countries",
  "many-shops": "shops",
  listings: "listings",
};

/** The listings have no common subject, so they are left out in this many parts. */
const LISTING_PARTS = 3;

export function realSites(): RealSite[] {
  return Object.entries(SETS).flatMap(([set, subject]) =>
    casesOf<Gold>(set).flatMap(({ name: caseName, folder, gold }, nth) =>
      readdirSync(join(folder, "input")).map((name): RealSite => {
        const strays = new Set(gold.strays?.flatMap(({ site, page }) => (site === name ? page : [])));
        const listing = set === "listings";
        const pages = readdirSync(join(folder, "input", name))
          .sort()
          .map((page) => ({ file: join(folder, "input", name, page), wanted: !strays.has(page) }));
        const domain = listing ? `${subject} ${1 + (nth % LISTING_PARTS)}` : (subject ?? caseName);
        return { domain, name, listing, folder, pages };
      }),
    ),
  );
}

export function openPages(pages: RealSite["pages"], most: number): Promise<Page[]> {
  return Promise.all(spread(pages, most).map(({ file }) => loadPage({ file, page: file, stamp: "" })));
}
