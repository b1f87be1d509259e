import { groupBy, range } from "../core/collections.ts";
import { framed, frameSite, type PageContent } from "./frame.ts";
import { detailMarkup, type Hyperlink, headingOf, linkList, listingMarkup } from "./markup.ts";
import { Random } from "./random.ts";
import type { SyntheticSite } from "./sites.ts";
import type { Spec } from "./spec.ts";
import { capitalised, phrase, word } from "./words.ts";

export interface SyntheticPage {
  file: string;
  /** The HTML, made when it is read. The pieces at odd places are the same on every page of the site. */
  readonly pieces: string[];
}

/** About what a page weighs without padding. */
const BARE_PAGE_BYTES = 2500;

/** A site's pages, as saved files. */
export function* pagesOf(spec: Spec, site: SyntheticSite): Generator<SyntheticPage> {
  const topic = capitalised(spec.topic);
  const menu = ["Home", topic, "News", "About"].map((text) => ({ href: `/${text.toLowerCase()}`, text }));
  const paddingBytes = Math.max(spec.pageBytes - BARE_PAGE_BYTES, 0);
  const frame = frameSite(`${spec.seed} ${site.name}`, site.design, { menu, paddingBytes });
  const pages = [...groupBy(site.records, (record) => record.page)];
  const content = (i: number): Omit<PageContent, "aside"> => {
    const [, records] = pages[i];
    if (!site.listing) return { title: headingOf(records[0]), main: detailMarkup(site, records[0]) };
    const first = Math.max(i - 2, 0);
    const pager = pages.slice(first, i + 3).map(([href], n) => ({ href, text: String(first + n + 1) }));
    const list = listingMarkup(site.design, records, (record) => `/${spec.topic}/${record.key}`);
    return { title: topic, main: `<h1>${topic}</h1>${list}${linkList(pager)}` };
  };
  for (const [i, [file]] of pages.entries()) {
    yield {
      file,
      get pieces() {
        return framed(frame, { ...content(i), aside: headlines(new Random(spec.seed, spec.edition, site.name, file)) });
      },
    };
  }
}

function headlines(random: Random): Hyperlink[] {
  return range(2 + random.below(3)).map(() => ({ href: `/news/${word(random)}`, text: phrase(random, 5) }));
}
