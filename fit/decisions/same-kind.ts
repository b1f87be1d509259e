// Pairs of groups of one site's pages: of the real crawls, of sites with one kind, and of made-up mixtures.
import { commonest, range } from "../../src/core/collections.ts";
import { fold } from "../../src/core/text.ts";
import { Random } from "../../src/generate/random.ts";
import { outline } from "../../src/html/outline.ts";
import { parsePage } from "../../src/html/parse/parse.ts";
import { groupPages } from "../../src/learn/kinds/groups.ts";
import { contextOf, type KindNames, sameKindFeatures } from "../../src/learn/kinds/same-kind.ts";
import { type PageSketch, sketchPage } from "../../src/learn/kinds/sketch.ts";
import { traitReader } from "../../src/learn/kinds/traits.ts";
import type { Decision, LabelledObservation } from "../decision.ts";
import { KIND_OF, mixture, type PageSort } from "../mixtures/mixture.ts";
import { openPages, type RealSite, realSites } from "../mixtures/real-sites.ts";
import { DOMAINS, type Domain } from "../mixtures/subjects.ts";

const MIXTURES = 90;
const PAGES = 45;
const FEW_PAGES = 8;
/** How much a site's pairs count for together. */
const SITE_WEIGHT = { mixed: 12, pure: 6, madeUp: 2 };

interface SortedSite {
  sketches: PageSketch[];
  /** By page. One without a kind is of some other kind than all that have one. */
  kinds: (string | undefined)[];
}

function namesByKind({ sketches, kinds }: SortedSite): KindNames[] {
  const names = sketches.map(traitReader(sketches)).map(({ name }) => fold(name));
  return [...new Set(kinds)].map((kind) => new Set(names.filter((name, at) => name && kind && kinds[at] === kind)));
}

/** Each pair is seen with the other sites and without them. */
function pairs(
  domain: string,
  { sketches, kinds }: SortedSite,
  others: SortedSite[],
  weight: number,
): LabelledObservation[] {
  const groups = groupPages(sketches.map(traitReader(sketches)));
  const kindOf = groups.map(({ pages }) => commonest(pages.map((at) => kinds[at])));
  // As in sorting, a group is compared with the largest of each kind.
  const found = [[], others.flatMap(namesByKind)]
    .map((elsewhere) => contextOf(groups, elsewhere))
    .flatMap((context) =>
      groups.flatMap((group, at) =>
        range(at)
          .filter((larger) => kindOf[larger] !== undefined && kindOf.indexOf(kindOf[larger]) === larger)
          .map((larger) => ({
            features: sameKindFeatures(groups[larger], group, context),
            label: kindOf[larger] === kindOf[at],
          })),
      ),
    );
  // A site's strays are in many more groups than its wanted pages, and count for no more.
  return [true, false].flatMap((label) => {
    const side = found.filter((pair) => pair.label === label);
    return side.map((pair) => ({ ...pair, domain, weight: weight / Math.max(4, side.length) }));
  });
}

async function realPairs(): Promise<LabelledObservation[]> {
  const sites: (SortedSite & RealSite)[] = [];
  for (const site of realSites().filter(({ pages }) => pages.length > 1)) {
    const mixed = site.pages.some(({ wanted }) => !wanted);
    const pages = await openPages(site.pages, mixed ? site.pages.length : PAGES);
    const kinds = pages.map((_, at) => (!mixed || site.pages[at].wanted ? "main" : undefined));
    sites.push({ ...site, sketches: pages.map((page) => sketchPage(outline(page))), kinds });
  }
  return sites.flatMap((site) => {
    const others = sites.filter((other) => other !== site && other.folder === site.folder);
    const weight = SITE_WEIGHT[site.kinds.includes(undefined) ? "mixed" : "pure"];
    return [...new Set([site.sketches.length, Math.min(site.sketches.length, FEW_PAGES)])].flatMap((size) =>
      pairs(site.domain, { ...site, sketches: site.sketches.slice(0, size) }, others, weight),
    );
  });
}

function madeUpPairs(domain: Domain): LabelledObservation[] {
  const sites = range(MIXTURES).map((seed): SortedSite => {
    const random = new Random(domain, seed, "sizes");
    const sorts = (Object.keys(KIND_OF) as PageSort[]).filter(
      (sort) => sort === "detail" || random.chance(KIND_OF[sort] === "main" || sort === "other" ? 0.5 : 0.35),
    );
    const most = random.pick([3, 8, 16]);
    const pages = mixture(domain, seed, Object.fromEntries(sorts.map((sort) => [sort, 1 + random.below(most)])));
    const sketches = pages.map(({ html, url }) => sketchPage(outline(parsePage(html, url))));
    return { sketches, kinds: pages.map(({ sort }) => KIND_OF[sort]) };
  });
  return sites.flatMap((site, at) =>
    pairs(`made-up ${domain}`, site, [sites[(at + 1) % MIXTURES]], SITE_WEIGHT.madeUp),
  );
}

export default {
  observe: async () => [...(await realPairs()), ...(Object.keys(DOMAINS) as Domain[]).flatMap(madeUpPairs)],
  penalty: 1,
} satisfies Decision;
