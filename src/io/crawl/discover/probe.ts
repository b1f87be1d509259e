import { maxBy } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import { siteOfUrl } from "../../pages/model.ts";
import type { PageVisit, Target, Web } from "../model.ts";
import { Refusal } from "../net/model.ts";
import { DISCOVERY, FRONTIER } from "../tuning.ts";
import { keyOf } from "../urls.ts";
import type { Knowledge } from "./knowledge.ts";

/** A way into a site. It is `named` if it is thought to lead to a known entity. */
export interface Entrance extends Target {
  named: boolean;
}

const { rank: RANK } = DISCOVERY;

/** A page about a known entity: behind an entrance, or a few links further on. */
export async function findExample(
  web: Web,
  entrances: Entrance[],
  knowledge: Knowledge,
): Promise<PageVisit | undefined> {
  let waiting = entrances.map(({ url, from, named }) => ({
    url,
    from,
    depth: 0,
    rank: named ? RANK.namedEntrance : RANK.entrance,
  }));
  const seen = new Set<string>();
  const found: { visit: PageVisit; mentions: number }[] = [];
  for (let probes = 0; probes < DISCOVERY.probes; probes++) {
    waiting = waiting.filter(({ url }) => !seen.has(keyOf(url)));
    const next = maxBy(waiting, ({ rank }) => rank);
    if (!next) break;
    seen.add(keyOf(next.url));
    const visit = await web.visit(next);
    if (visit instanceof Refusal) continue;
    const mentions = knowledge.mentions(visit.page);
    if (mentions >= DISCOVERY.mentions) return visit;
    if (mentions > 0) found.push({ visit, mentions });
    for (const other of waiting)
      if (other.rank === next.rank && other !== next && other.rank > RANK.entrance) other.rank *= RANK.doubt;
    for (const { url, text } of visit.links.filter((link) => siteOfUrl(link.url) === siteOfUrl(visit.url))) {
      waiting.push({ url, from: visit.zone, depth: next.depth + 1, rank: rankOf(text, next.depth, knowledge) });
    }
  }
  return maxBy(found, ({ mentions }) => mentions)?.visit;
}

function rankOf(text: string, depth: number, knowledge: Knowledge): number {
  if (knowledge.names(text)) return RANK.naming;
  if (/^\p{L}$/u.test(text)) return RANK.letter;
  return (words(text).length <= FRONTIER.menuWords ? RANK.section : RANK.other) / (1 + depth);
}
