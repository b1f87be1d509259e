// Which sites make up the small web, and how each lays out its URLs.
import { range } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import { trueValues } from "../facts.ts";
import { PRESETS } from "../presets.ts";
import { Random } from "../random.ts";
import { generateSite, type SyntheticRecord, type SyntheticSite } from "../sites.ts";
import { parseSpec, type Spec } from "../spec.ts";
import { WEB } from "../tuning.ts";

export interface WebSite {
  name: string;
  /** Set once it has a port. */
  origin: string;
  /** `namesakes` are other things that bear the entities' names. */
  about: "topic" | "other" | "namesakes";
  topic: string;
  /** What its entity pages show. */
  content: SyntheticSite;
  /** An unrelated section, in the same layout under other labels. */
  annex: SyntheticSite;
  /** The entities' names, which news on any site mentions. */
  names: string[];
  pathOf: (record: SyntheticRecord) => string;
  index: "query" | "path" | "letters";
  sitemap: boolean;
  /** Whether its links carry a session id. */
  sessions: boolean;
  /** Whether the search engine knows it. */
  indexed: boolean;
}

export function planWeb(spec: Spec, otherSites: number): WebSite[] {
  const others = [PRESETS.recipes, PRESETS.finance, PRESETS.players].filter(({ topic }) => topic !== spec.topic);
  const all = spec.sites + otherSites;
  const otherSpec = (i: number, pages: number): Spec => parseSpec({ ...others[i], seed: spec.seed, sites: all, pages });
  const topical = range(spec.sites).map((i) => generateSite(spec, i));
  return range(all).map((i) => {
    const about = i < spec.sites ? "topic" : (i - spec.sites) % 2 === 0 ? "other" : "namesakes";
    const name = topical[i]?.name ?? `other${i - spec.sites + 1}`;
    const names = topical[i % spec.sites].records.map(({ entity }) => trueValues(spec, entity)[0]);
    const content = topical[i] ?? generateSite(otherSpec(0, spec.pages), i);
    if (about === "namesakes") for (const [row, { printed }] of content.records.entries()) printed[0] = names[row];
    const topic = about === "topic" ? spec.topic : others[0].topic;
    const random = new Random(spec.seed, name, "web");
    const annex = generateSite(otherSpec(1, Math.ceil(spec.pages / 2)), i);
    const { heading, rows } = annex.design;
    return {
      name,
      origin: "",
      about,
      topic,
      content,
      annex: { ...annex, design: { ...content.design, heading, rows } },
      names,
      pathOf: random.pick(pathStyles(topic)),
      index: random.pick(["query", "path", "letters"]),
      sitemap: random.chance(WEB.withSitemap),
      sessions: random.chance(WEB.withSessions),
      indexed: random.chance(WEB.indexed),
    };
  });
}

function pathStyles(topic: string): WebSite["pathOf"][] {
  const slug = ({ printed }: SyntheticRecord): string => encodeURIComponent(words(printed[0]).join("-")) || "page";
  const number = ({ key }: SyntheticRecord): number => Number.parseInt(key, 36);
  return [
    (record) => `/${topic}/${record.key}`,
    (record) => `/profile/${slug(record)}-${number(record)}.html`,
    (record) => `/view.php?id=${number(record)}`,
    (record) => `/db/${number(record)}/${slug(record)}/`,
    (record) => `/${slug(record)}-${record.key}`,
  ];
}
