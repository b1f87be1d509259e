// Other sites about the same things: found through links and searches, and kept if their values match.
import { count } from "../../../core/collections.ts";
import type { Monitor } from "../../../core/monitor.ts";
import { siteOfUrl } from "../../pages/model.ts";
import { gatherAlike } from "../focus/gather.ts";
import type { CrawledSite, GatherOptions, Web } from "../model.ts";
import { DISCOVERY } from "../tuning.ts";
import { Knowledge, readSite } from "./knowledge.ts";
import { type Entrance, findExample } from "./probe.ts";
import type { WebSearch } from "./search.ts";

export interface DiscoverOptions extends GatherOptions, Pick<Monitor, "onWarning"> {
  maxSites: number;
  search?: WebSearch;
}

interface Candidate {
  name: string;
  /** Those not yet tried. */
  entrances: Entrance[];
  known: Set<string>;
  attempts: number;
}

/** Adds to `harvests`, by site name, until there are `maxSites` or rounds stop finding any. */
export async function discover(web: Web, harvests: Map<string, CrawledSite>, options: DiscoverOptions): Promise<void> {
  const knowledge = new Knowledge();
  const candidates = new Map<string, Candidate>();
  const propose = (entrance: Entrance): void => {
    const name = siteOfUrl(entrance.url);
    const candidate = candidates.get(name) ?? { name, entrances: [], known: new Set(), attempts: 0 };
    if (!candidate.known.has(entrance.url)) candidate.entrances.push(entrance);
    candidate.known.add(entrance.url);
    candidates.set(name, candidate);
  };
  const absorb = async (name: string, harvest: CrawledSite): Promise<void> => {
    harvests.set(name, harvest);
    const site = await readSite(web, name, harvest.pages);
    if (site.fields.length < DISCOVERY.attributes) {
      options.onWarning?.(`${name}: too few fields were found on its pages to recognise other sites by`);
    }
    knowledge.add(site);
    for (const { url, from, text } of harvest.outbound) propose({ url, from, named: knowledge.names(text) });
  };
  for (const [name, harvest] of [...harvests]) await absorb(name, harvest);

  let budget = DISCOVERY.candidatesPerSite * options.maxSites;
  for (let barren = 0; barren < DISCOVERY.barrenRounds && harvests.size < options.maxSites && budget > 0; barren++) {
    for (const name of knowledge.takeNames(options.search ? DISCOVERY.searchesPerRound : 0)) {
      for (const result of (await options.search?.(name)) ?? []) propose({ ...result, named: true });
    }
    const round = worthTrying([...candidates.values()].filter(({ name }) => !harvests.has(name))).slice(0, budget);
    budget -= round.length;
    while (round.length > 0 && harvests.size < options.maxSites) {
      const batch = round.splice(0, Math.min(DISCOVERY.together, options.maxSites - harvests.size));
      const isNew = (url: string): boolean => !harvests.has(siteOfUrl(url));
      for (const harvest of await Promise.all(
        batch.map((each) => tryCandidate(web, each, knowledge, isNew, options)),
      )) {
        if (!harvest || !isNew(harvest.pages[0].url)) continue;
        await absorb(siteOfUrl(harvest.pages[0].url), harvest);
        barren = -1;
      }
    }
  }
}

/** The best supported first. A rejected site gets another chance when something new points to an entity on it. */
function worthTrying(candidates: Candidate[]): Candidate[] {
  const named = ({ entrances }: Candidate): number => count(entrances, (entrance) => entrance.named);
  return candidates
    .filter(
      (candidate) => candidate.attempts === 0 || (candidate.attempts < DISCOVERY.attempts && named(candidate) > 0),
    )
    .sort((a, b) => named(b) - named(a));
}

async function tryCandidate(
  web: Web,
  candidate: Candidate,
  knowledge: Knowledge,
  isNew: (url: string) => boolean,
  options: GatherOptions,
): Promise<CrawledSite | undefined> {
  candidate.attempts++;
  const example = await findExample(web, candidate.entrances.splice(0), knowledge);
  if (!example || !isNew(example.url)) return undefined;
  const trial = await gatherAlike(web, [example], {
    maxPages: DISCOVERY.sample,
    maxDepth: options.maxDepth,
    maxVisits: DISCOVERY.trialVisits,
    wanted: (text) => knowledge.names(text),
  });
  if (trial.pages.length < DISCOVERY.entities) return undefined;
  const confirmed = await knowledge.confirms(await readSite(web, candidate.name, trial.pages));
  return confirmed ? gatherAlike(web, [example], options) : undefined;
}
