// The candidates that are worth extracting from every page, beside a draft's fields.
import type { Page } from "../../html/page.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";
import { gistsOf } from "../choice/agreement.ts";
import { candidatesByConcept } from "../choice/concepts.ts";
import { offersFor, UNASKED_WEIGHTS } from "../choice/offers.ts";
import { type Wanted, wantedConcept } from "../choice/wanted.ts";
import type { Draft } from "../draft.ts";
import { findCandidates } from "./candidates.ts";
import { probesOf } from "./probe.ts";
import { ANY_CONCEPT, questFor } from "./quests.ts";

/** The records that candidates are tried on, with a schema and without. */
export const PROBES = { asked: 24, plain: 6 };
/** The spares of one wanted column. The other sites' evidence seldom lifts one from below these log-odds. */
const SHORTLIST = { size: 10, least: -6 };
/** Without a schema, a spare needs these log-odds, and a margin over any field. */
const PLAIN = { least: -4, margin: 1, most: 12 };

/** The draft with a setting for each field, and with spares for the columns wanted, or else for any concept. */
export function withSpares(draft: Draft, pages: Page[], wanted?: Wanted[]): Draft {
  if (!wanted && draft.fields.length === 0) return draft;
  const probes = probesOf(pages, draft, wanted ? PROBES.asked : PROBES.plain);
  if (probes.length === 0) return draft;
  const candidates = findCandidates(probes, draft.fields, wanted ? questFor(wanted) : ANY_CONCEPT);
  const own = new Set(candidates.slice(0, draft.fields.length));
  const spares = wanted ? wanted.flatMap((one) => shortlist(one, candidates)) : conceptSpares(candidates, own);
  return {
    ...draft,
    fields: draft.fields.map((field, at) => ({ ...field, setting: candidates[at].setting })),
    spares: [...new Set(spares)]
      .filter((spare) => !own.has(spare))
      .map(({ rule = [], list, labels, setting }) => ({ rule, list, labels, setting })),
  };
}

/** The likeliest candidates, but at most three that say the same. */
function shortlist(wanted: Wanted, candidates: ColumnCandidate[]): ColumnCandidate[] {
  const said = new Map<string, number>();
  return offersFor(wanted, candidates)
    .filter(({ candidate, score }) => {
      const key = gistsOf(candidate).join();
      said.set(key, (said.get(key) ?? 0) + 1);
      return score >= SHORTLIST.least && (said.get(key) ?? 0) <= 3;
    })
    .slice(0, SHORTLIST.size)
    .map(({ candidate }) => candidate);
}

function conceptSpares(candidates: ColumnCandidate[], own: Set<ColumnCandidate>): ColumnCandidate[] {
  const said = new Set([...own].map((field) => gistsOf(field).join()));
  return [...candidatesByConcept(candidates)]
    .flatMap(([concept, suggested]) => {
      const offers = offersFor(wantedConcept(concept), suggested, UNASKED_WEIGHTS);
      const field = offers.find(({ candidate }) => said.has(gistsOf(candidate).join()));
      const least = Math.max(PLAIN.least, (field?.score ?? -Infinity) + PLAIN.margin);
      return offers.slice(0, 1).filter(({ score }) => score >= least);
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, PLAIN.most)
    .map(({ candidate }) => candidate);
}
