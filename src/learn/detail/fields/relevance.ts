// Which findings are about the page's entity, and in what order a person wants them.
import { commonest, count, median, share } from "../../../core/collections.ts";
import { ancestors, contains, firstLeaf, type Outline } from "../../../html/outline.ts";
import { NONE, type NodeId, type Page } from "../../../html/page.ts";
import { filled } from "../../piece.ts";
import { LEAST_WORTH, MOST_BY_KIND, NEARBY_LEAVES, WORTH } from "../tuning.ts";
import { coverage, type Finding, type Sighting, sightings } from "./finding.ts";

const OTHER_THINGS = /\b(?:also (?:like|bought|viewed)|(?:may|might) like|recently viewed|jump to|share this)\b/i;
const CHROME_TAGS = new Set(["nav", "footer", "aside", "button"]);
const CHROME_NAMES =
  /(?:^|[^a-z])(?:nav|navbar|navigation|menu|dropdown|footer|breadcrumbs?|crumbs?|related|similar|recommend\w*|suggest\w*|upsell|carousel|promo\w*|advert\w*|ads?|sponsor\w*|share|sharing|social|comments?|news\w*|trending|popular|cookie\w*|modal|popup|pagination|pager|recent\w*|ticker|scoreboard|login|cart)(?:[^a-z]|$)/i;

/** The findings worth a column, the headline first and the others by worth, then in the page's order. */
export function rank(findings: Finding[], headline: Finding | undefined, outlines: Outline[]): Finding[] {
  const rated = findings
    .map((finding) => ({ finding, worth: finding === headline ? 2 : worthOf(finding, headline, outlines) }))
    .map((one) => ({ ...one, finding: Object.assign(one.finding, { probability: Math.min(1, one.worth) }) }))
    .filter(({ worth }) => worth >= LEAST_WORTH)
    .sort((a, b) => b.worth - a.worth);
  const room = new Map(Object.entries(MOST_BY_KIND));
  const kept = rated.filter(({ finding }) => {
    const kind =
      finding.kind === "attribute" || finding.kind === "state" ? finding.kind : (finding.introduced ?? "bare");
    room.set(kind, (room.get(kind) ?? 0) - 1);
    return (room.get(kind) ?? 0) >= 0;
  });
  const tier = (worth: number): number => (worth >= 2 ? 0 : worth >= 0.5 ? 1 : worth >= 0.3 ? 2 : 3);
  const position = ({ nodes }: Finding): number =>
    median(nodes.flatMap((node, at) => (node === NONE ? [] : node / outlines[at].page.size))) || 1;
  return kept
    .sort((a, b) => tier(a.worth) - tier(b.worth) || position(a.finding) - position(b.finding))
    .map(({ finding }) => finding);
}

function worthOf(finding: Finding, headline: Finding | undefined, outlines: Outline[]): number {
  const { kind, introduced, minor } = finding;
  const seen = sightings(finding, outlines);
  const home = (at: number): NodeId => headline?.nodes[at] ?? NONE;
  const base =
    kind === "meta" || kind === "linked-data" || kind === "state" ? WORTH[kind] : WORTH[introduced ?? "bare"];
  const distance = median(
    seen.map(({ at, node }) => (home(at) === NONE ? 0 : dataBetween(outlines[at], home(at), node))),
  );
  const nearness = 1 / (1 + distance / NEARBY_LEAVES);
  const factors = [
    introduced === "explicitly" ? 0.6 + 0.4 * nearness : 0.25 + 0.75 * nearness,
    introduced === "explicitly" ? 0.6 + 0.4 * coverage(finding) : Math.sqrt(coverage(finding)),
    share(seen, ({ at, page, node }) => isChrome(page, node, home(at))) >= 0.5
      ? introduced === "explicitly"
        ? WORTH.labelledChrome
        : WORTH.chrome
      : 1,
    minor ? WORTH.minor : 1,
    !introduced && share(seen, isHidden) >= 0.5 ? WORTH.hidden : 1,
    introduced && OTHER_THINGS.test(finding.labels[0].text) ? WORTH.chrome : 1,
    !introduced && saysLittle(finding) ? WORTH.monotonous : 1,
    pointsElsewhere(finding, seen, outlines) ? WORTH.elsewhere : 1,
  ];
  return factors.reduce((product, factor) => product * factor, base);
}

/** Menus between a heading and its facts do not put them further apart. */
function dataBetween({ leaves, before }: Outline, a: NodeId, b: NodeId): number {
  return count(leaves.slice(before[Math.min(a, b)], before[Math.max(a, b)]), (leaf) => leaf.role === "data");
}

/** Whether the node is in a menu, an advert or the like. What also holds the headline is none. */
function isChrome(page: Page, node: NodeId, home: NodeId): boolean {
  for (const outer of [node, ...ancestors(page, node)]) {
    if (page.tag(outer) === "body" || (outer !== node && contains(page, outer, home))) break;
    const names = `${page.attribute(outer, "class") ?? ""} ${page.attribute(outer, "id") ?? ""} ${page.attribute(outer, "role") ?? ""}`;
    if (CHROME_TAGS.has(page.tag(outer)) || CHROME_NAMES.test(names.replace(/([a-z])([A-Z])/g, "$1 $2"))) return true;
  }
  return false;
}

/** Links to other pages of the site, unless a label says what they are to the entity, are ways out and not facts. */
function pointsElsewhere(finding: Finding, seen: Sighting[], outlines: Outline[]): boolean {
  const values = filled(finding);
  if (finding.kind === "attribute") return false;
  const targets = seen.map(({ at, page, node }) => {
    const link = [...ancestors(page, firstLeaf(outlines[at], node)?.node ?? node)]
      .slice(0, 3)
      .find((outer) => page.tag(outer) === "a");
    return link === undefined ? undefined : page.attribute(link, "href");
  });
  if (finding.list && share(targets, (target) => /^#\w/.test(target ?? "")) >= 0.8) return true;
  if (finding.introduced === "explicitly") return false;
  const linked = share(targets, Boolean);
  const long = finding.list
    ? median(values.map((value) => value.length)) > 80
    : median(values.map((value) => value.split(" ").length)) > 3;
  return linked >= 0.8 && long;
}

/** Nearly one text throughout, or the loose ends of labels. */
function saysLittle(finding: Finding): boolean {
  const values = filled(finding);
  const usual = commonest(values);
  return values.length > 2 && share(values, (value) => value === usual || value.endsWith(":")) >= 0.7;
}

function isHidden({ page, node }: Sighting): boolean {
  return [node, ...ancestors(page, node)]
    .slice(0, 3)
    .some((outer) => /display: ?none/.test(page.attribute(outer, "style") ?? ""));
}
