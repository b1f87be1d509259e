// Sites that are right agree anyway. Only the same mistakes show that one copies another.
import { addTo, maxBy, spread, sum } from "../../core/collections.ts";
import type { Case } from "./stories.ts";
import {
  ASSUMED_CLAIMS,
  COMPARED_CLAIMS,
  COMPARED_PAIRS,
  COPIED_SHARE,
  PITFALL_SHARE,
  SHARED_ERRORS,
  SUSPECT_AGREEMENT,
} from "./tuning.ts";

/** By site: the sites whose values it repeats, and how often it does. */
export type Copies = Map<number, { source: number; rate: number }[]>;

/** What two sites did on the contested cells that both fill. */
interface Meeting {
  first: number;
  second: number;
  cells: number;
  agreed: number;
  /** Their errors; the cells where both err; those where they err alike, and would by chance. */
  errors: number;
  bothWrong: number;
  shared: number;
  byChance: number;
}

/**
 * Sites that mostly side with each other. Before the truth is known good sites and copiers look the same,
 * but good sites lose little by the suspicion, as independent errors seldom agree.
 */
export function suspectCopies(meetings: Meeting[]): Copies {
  const copies: Copies = new Map();
  for (const { first, second, agreed, cells } of meetings) {
    const rate = agreed / (cells + ASSUMED_CLAIMS);
    if (rate >= SUSPECT_AGREEMENT) addTo(copies, second, { source: first, rate });
  }
  return copies;
}

/** The sites that share many more mistakes than chance explains. */
export function findCopies(meetings: Meeting[], accuracy: (number | undefined)[]): Copies {
  const copies: Copies = new Map();
  for (const meeting of meetings.filter(isCopy)) {
    const { first, second } = meeting;
    // Which copies which cannot be seen. The better one keeps its vote.
    const [source, site] = (accuracy[first] ?? 0) >= (accuracy[second] ?? 0) ? [first, second] : [second, first];
    addTo(copies, site, { source, rate: copyRate(meeting) });
  }
  return copies;
}

/** Whether sites that do not copy each other still make the same mistakes, as when a value can be read two ways. */
export function sharePitfalls(meetings: Meeting[]): boolean {
  const others = meetings.filter((meeting) => !isCopy(meeting));
  const excess = sum(others.map(({ shared, byChance }) => shared - byChance));

  return excess >= SHARED_ERRORS && excess >= PITFALL_SHARE * sum(others.map(({ bothWrong }) => bothWrong));
}

function copyRate({ errors, shared, byChance }: Meeting): number {
  return (shared - byChance) / (errors - byChance + 1);
}

function isCopy(meeting: Meeting): boolean {
  return meeting.shared - meeting.byChance >= SHARED_ERRORS && copyRate(meeting) >= COPIED_SHARE;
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
    const wrong = losers(one);
    const sides = sidesOf(one);
    one.claims.forEach(({ site }, b) => {
      for (let a = 0; one.claims[a].site < site; a++) {
        const source = one.claims[a].site;
        let meeting = meetings.get(source * sites + site);
        if (!meeting) {
          meeting = {
            first: source,
            second: site,
            cells: 0,
            agreed: 0,
            errors: 0,
            bothWrong: 0,
            shared: 0,
            byChance: 0,
          };
          meetings.set(source * sites + site, meeting);
        }
        const bothWrong = wrong[a] * wrong[b];
        meeting.cells++;
        meeting.bothWrong += bothWrong;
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

/** By claim: 1 if the likeliest story has it wrong, and else 0. */
function losers({ claims, stories, beliefs }: Case): number[] {
  const wrong = claims.map(() => 1);
  for (const place of maxBy(stories.entries(), ([story]) => beliefs[story])?.[1].right ?? []) wrong[place] = 0;
  return wrong;
}

/** By claim: the first candidate that it supports. */
function sidesOf({ claims, candidates, stories }: Case): number[] {
  const sides = claims.map((_, place) => -1 - place);
  for (let side = candidates.length - 1; side >= 0; side--)
    for (const place of stories[side].right) sides[place] = side;
  return sides;
}

/** By claim: the probability that it only repeats another site's claim of the same value. */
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
