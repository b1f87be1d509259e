// Sites that are right agree anyway. Only the same mistakes show that one copies another.
import { addTo, spread, sum } from "../collections.ts";
import { type Case, credits } from "./stories.ts";
import {
  ALLIANCE_POWER,
  ASSUMED_CLAIMS,
  COMPARED_CLAIMS,
  COMPARED_PAIRS,
  COPIED_SHARE,
  SHARED_ERRORS,
} from "./tuning.ts";

/** By site: the sites before it whose values it repeats, and how often it does. */
export type Copies = Map<number, { source: number; rate: number }[]>;

/** What two sites did on the contested cells that both fill. */
interface Meeting {
  source: number;
  site: number;
  cells: number;
  agreed: number;
  /** Their errors, the ones they share, and the ones they would share by chance. */
  errors: number;
  shared: number;
  byChance: number;
}

/**
 * By site: its share of one vote, split among the sites that side with it. Before the truth is known good sites
 * and copiers look the same, but good sites lose little by it, as independent errors seldom agree.
 */
export function voicesOf(meetings: Meeting[], sites: number): number[] {
  const allies = new Array<number>(sites).fill(1);
  for (const { source, site, agreed, cells } of meetings) {
    const alliance = (agreed / (cells + ASSUMED_CLAIMS)) ** ALLIANCE_POWER;
    allies[source] += alliance;
    allies[site] += alliance;
  }
  return allies.map((own) => 1 / own);
}

/** The sites that share many more mistakes than chance explains. */
export function findCopies(meetings: Meeting[]): Copies {
  const copies: Copies = new Map();
  for (const { source, site, errors, shared, byChance } of meetings) {
    const rate = (shared - byChance) / (errors - byChance + 1);
    if (shared - byChance >= SHARED_ERRORS && rate >= COPIED_SHARE) addTo(copies, site, { source, rate });
  }
  return copies;
}

/** `cases` are by attribute, and `domains` say how many wrong values each attribute can have. */
export function compareSites(cases: Case[][], domains: number[], sites: number): Meeting[] {
  const contested = cases.flatMap((own, attribute) =>
    own
      .filter(
        ({ candidates, claims }) => candidates.length > 1 && claims.length > 2 && claims.length <= COMPARED_CLAIMS,
      )
      .map((one) => ({ one, domain: domains[attribute] })),
  );
  const pairs = sum(contested.map(({ one }) => one.claims.length ** 2 / 2));
  const meetings = new Map<number, Meeting>();
  for (const { one, domain } of spread(contested, Math.ceil((contested.length * COMPARED_PAIRS) / pairs))) {
    const wrong = credits(one).map((credit) => Math.max(0, 1 - credit));
    const sides = sidesOf(one);
    one.claims.forEach(({ site }, b) => {
      for (let a = 0; one.claims[a].site < site; a++) {
        const source = one.claims[a].site;
        let meeting = meetings.get(source * sites + site);
        if (!meeting) {
          meeting = { source, site, cells: 0, agreed: 0, errors: 0, shared: 0, byChance: 0 };
          meetings.set(source * sites + site, meeting);
        }
        const bothWrong = Math.min(wrong[a], wrong[b]);
        meeting.cells++;
        meeting.errors += (wrong[a] + wrong[b]) / 2;
        meeting.byChance += bothWrong / Math.max(domain, 1.01);
        if (sides[a] !== sides[b]) continue;
        meeting.agreed++;
        meeting.shared += bothWrong;
      }
    });
  }
  return [...meetings.values()];
}

/** By claim: the first candidate that it supports. */
function sidesOf({ claims, candidates, stories }: Case): number[] {
  const sides = claims.map((_, place) => -1 - place);
  for (let side = candidates.length - 1; side >= 0; side--)
    for (const place of stories[side].right) sides[place] = side;
  return sides;
}

/** By claim: the probability that it only repeats an earlier site's claim of the same value. */
export function copiedIn(one: Case, copies: Copies): number[] {
  if (copies.size === 0) return [];
  const sides = sidesOf(one);
  const sideOf = new Map(one.claims.map(({ site }, place) => [site, sides[place]]));
  return one.claims.map(({ site }, place) =>
    (copies.get(site) ?? []).reduce(
      (most, { source, rate }) => (sideOf.get(source) === sides[place] ? Math.max(most, rate) : most),
      0,
    ),
  );
}
