// Pairs of one site's kinds of page, of which one is wanted. Only differences count, so the bias is 0.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { count, groupBy, maxBy, range, spread } from "../../src/core/collections.ts";
import type { Schema } from "../../src/core/schema.ts";
import type { Features } from "../../src/core/scorer.ts";
import { snakeCase } from "../../src/core/text.ts";
import { Random } from "../../src/generate/random.ts";
import { outline } from "../../src/html/outline.ts";
import type { Page } from "../../src/html/page.ts";
import { parsePage } from "../../src/html/parse/parse.ts";
import type { LearnOptions } from "../../src/learn/draft.ts";
import { trialWrapper } from "../../src/learn/drafts.ts";
import { gather } from "../../src/learn/harvest.ts";
import { type KindOption, optionsOf, wantedKindFeatures } from "../../src/learn/kinds/choose.ts";
import { schemaFit } from "../../src/learn/kinds/schema-fit.ts";
import { sketchPage } from "../../src/learn/kinds/sketch.ts";
import { sortPages } from "../../src/learn/kinds/sort.ts";
import { traitReader } from "../../src/learn/kinds/traits.ts";
import { learnDraft } from "../../src/learn/learn.ts";
import { KIND_PAGES, KINDS_TRIED } from "../../src/runtime/tuning.ts";
import { compileWrapper } from "../../src/wrapper/apply.ts";
import type { Decision, LabelledObservation } from "../decision.ts";
import { KIND_OF, mixture, type PageSort } from "../mixtures/mixture.ts";
import { openPages, realSites } from "../mixtures/real-sites.ts";
import { DOMAINS, type Domain } from "../mixtures/subjects.ts";

const TRIALS = 70;
/** What users want, as often as they may. */
const TARGETS: PageSort[] = [
  "detail",
  "detail",
  "detail",
  "detail",
  "detail",
  "other",
  "other",
  "listing",
  "listing",
  "article",
];
const STRAYS: PageSort[] = ["detail", "other", "listing", "listing", "article", "article", "missing", "notice"];

interface Crawl {
  pages: Page[];
  options: KindOption[];
  wanted: KindOption;
}

function crawlOf(pages: Page[], wanted: boolean[]): Crawl {
  const sketches = pages.map((page) => sketchPage(outline(page)));
  const options = optionsOf(sortPages(sketches.map(traitReader(sketches)), []));
  return { pages, options, wanted: maxBy(options, ({ kind }) => count(kind.pages, (at) => wanted[at])) ?? options[0] };
}

function fitOf({ pages }: Crawl, { kind }: KindOption, schema: Schema): number {
  const sample = spread(kind.templates[0].pages, KIND_PAGES).map((at) => pages[at]);
  const draft = learnDraft(
    sample,
    {},
    sample.map(() => ({ wanted: true })),
  );
  const site = { name: "", pages: sample.map((_, at) => ({ page: `${at}` })), setAside: [] };
  return schemaFit(gather(site, draft, sample.map(compileWrapper(trialWrapper(draft)))).site, schema);
}

function pairs(
  domain: string,
  crawl: Crawl,
  others: Crawl[],
  { schema, records }: { schema?: Schema } & LearnOptions,
): LabelledObservation[] {
  const witnesses = others.map(({ options }) => ({ options, chances: options.map(({ share }) => share) }));
  const featuresOf = (option: KindOption): Features =>
    wantedKindFeatures({ ...option, schemaFit: schema && fitOf(crawl, option, schema) }, records, witnesses);
  const wanted = featuresOf(crawl.wanted);
  const rivals = crawl.options.slice(0, KINDS_TRIED).filter((option) => option !== crawl.wanted);
  return rivals.map(featuresOf).flatMap((rival) =>
    [1, -1].map((sign) => ({
      domain,
      label: sign > 0,
      features: Object.fromEntries(
        Object.keys(wanted).map((name) => [name, sign * (Number(wanted[name] ?? 0) - Number(rival[name] ?? 0))]),
      ),
    })),
  );
}

async function realPairs(): Promise<LabelledObservation[]> {
  const observed: LabelledObservation[] = [];
  const mixed = realSites().filter(({ pages }) => pages.some(({ wanted }) => !wanted));
  for (const [folder, sites] of groupBy(mixed, (site) => site.folder)) {
    const schema: Schema = JSON.parse(readFileSync(join(folder, "schema.json"), "utf8"));
    const crawls: Crawl[] = [];
    for (const { pages } of sites)
      crawls.push(
        crawlOf(
          await openPages(pages, pages.length),
          pages.map(({ wanted }) => wanted),
        ),
      );
    for (const crawl of crawls) {
      const others = crawls.filter((other) => other !== crawl);
      observed.push(...pairs(sites[0].domain, crawl, others, { schema }), ...pairs(sites[0].domain, crawl, [], {}));
    }
  }
  return observed;
}

/** With a schema or other sites to tell it, the wanted kind may be few of the pages. Without, it is mostly the largest. */
function madeUpPairs(domain: Domain, trial: number): LabelledObservation[] {
  const random = new Random(domain, trial, "wanted");
  const target = random.pick(TARGETS);
  const [asked, witnesses] = [
    target !== "article" && target !== "listing" && random.chance(0.4),
    random.pick([0, 0, 1, 2]),
  ];
  const crawl = (seed: number, least: number, strays: number): Crawl => {
    const sizes = Object.fromEntries(range(strays).map(() => [random.pick(STRAYS), 1 + random.below(12)]));
    const pages = mixture(domain, trial * 3 + seed, { ...sizes, [target]: least + random.below(10) });
    return crawlOf(
      pages.map(({ html, url }) => parsePage(html, url)),
      pages.map(({ sort }) => KIND_OF[sort] === KIND_OF[target]),
    );
  };
  const { facts } = DOMAINS[domain][target === "other" ? 1 : 0];
  const fields = [
    { name: "name", type: "text" },
    ...facts.map(([[label], type]) => ({ name: snakeCase(label), type })),
  ];
  const records = random.chance(0.15) ? (target === "listing" ? "many" : "one") : undefined;
  const told = asked || witnesses > 0 || records !== undefined;
  const least = told ? 2 : target === "listing" || target === "article" ? 14 : 9;
  const others = range(witnesses).map((nth) => crawl(1 + nth, 8, random.below(3)));
  return pairs(`made-up ${domain}`, crawl(0, least, 3), others, { schema: asked ? { fields } : undefined, records });
}

export default {
  observe: async () => [
    ...(await realPairs()),
    ...(Object.keys(DOMAINS) as Domain[]).flatMap((domain) =>
      range(TRIALS).flatMap((trial) => madeUpPairs(domain, trial)),
    ),
  ],
  penalty: 0.3,
} satisfies Decision;
