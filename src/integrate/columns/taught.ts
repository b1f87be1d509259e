// Columns that have examples. On their site only a rule that gives them can win, and it bears witness for the others.
import { count } from "../../core/collections.ts";
import type { Doubt } from "../../core/records.ts";
import { joinList } from "../../core/text.ts";
import { gistsOf, overlapOf } from "../../learn/choice/agreement.ts";
import { type Offer, offersFor, valueGroupsOf } from "../../learn/choice/offers.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import { itemsTyped } from "../../learn/examples/compare.ts";
import type { GivenCell, TaughtField } from "../../learn/examples/model.ts";
import { certain, closestTo, coverOf, fitOf, offersAmong } from "../../learn/examples/offers.ts";
import type { ColumnCandidate, Field, Site } from "../../wrapper/site.ts";
import type { RowPair } from "../match/alignment.ts";
import type { Integration } from "../model.ts";
import { entityRows, fieldOf } from "./asked.ts";
import { type ColumnChoice, candidatesOf, chooseColumns, combine, withWitnesses } from "./choose.ts";
import { doubtAbout } from "./doubts.ts";
import { verdictOf } from "./witnesses.ts";

/**
 * What proves a column: this agreement with a taught one, on this many different values. Rules within the margin of the
 * best are as good, and the scorer's own choice is kept if it agrees at all. A change has to bring this gain.
 */
const PROOF = { agreement: 0.7, values: 3, margin: 0.05, kept: 0.3, gain: 0.15 };

/** The share of different values from which texts are varied. */
const VARIED = 0.75;

/** One column on one site. */
export interface Assignment {
  wanted: Wanted;
  given: GivenCell[];
}

export interface TaughtChoice extends ColumnChoice {
  /** Where the site has an example of a value. It gives each as it was given. */
  field?: TaughtField;
  /** The examples decide: they gave the field, or say that the site has none. */
  isSettled?: boolean;
  doubt?: Doubt;
  /** On another site: it says what a taught column does of the same entities. */
  proven?: boolean;
}

export function hasValue({ given }: Pick<Assignment, "given">): boolean {
  return given.some(({ value }) => value !== "");
}

/** All are by site, and then by column. `untaught` are the choices that were made before any example. */
export function chooseTaught(
  found: Pick<Integration, "sites" | "entities">,
  assignments: Assignment[][],
  untaught?: ColumnChoice[][],
): TaughtChoice[][] {
  const firmly = (offers: Offer[][][]): Offer[][][] =>
    offers.map((own, site) => own.map((ranked, at) => (hasValue(assignments[site][at]) ? certain(ranked) : ranked)));
  const alone = found.sites.map((site, at) => assignments[at].map((assignment) => offersOn(site, assignment)));
  const rows = entityRows(found);
  const heard = withWitnesses(firmly(alone), rows);
  const choices = firmly(heard).map((own, site) =>
    chooseColumns(own).map((choice, at) =>
      hasValue(assignments[site][at]) ? settle(found.sites[site], assignments[site][at], heard[site][at]) : choice,
    ),
  );
  return choices.map((own, site) =>
    own.map((choice, at) => {
      const teachers = choices.flatMap((other, nth) => {
        const { field } = other[at] as TaughtChoice;
        return field && nth !== site ? { field, rows: rows(site, nth) } : [];
      });
      const assignment = assignments[site][at];
      if (hasValue(assignment)) return choice;
      const taken = provenBy(teachers, found.sites[site], assignment, choice) ?? choice;
      const earlier = assignment.given.length === 0 ? untaught?.[site][at] : undefined;
      if (earlier && holdsAgainst(taken, earlier, teachers)) return earlier;
      return { ...taken, isSettled: !taken.chosen && assignment.given.length > 0 };
    }),
  );
}

/** Another site's field, which its examples gave, and the rows about the entities that both have. */
interface TaughtWitness {
  field: Field;
  rows: RowPair[];
}

/** From 0 to 1, with the taught site that it agrees with most. */
function agreementWith(teachers: TaughtWitness[], candidate: ColumnCandidate): number {
  return Math.max(
    0,
    ...teachers.map(({ field, rows }) => {
      const said = rows.filter(([, row]) => field.values[row] !== "");
      const both = said.filter(([row]) => candidate.values[row] !== "");
      const isTelling = new Set(both.map(([row]) => candidate.values[row])).size >= PROOF.values;
      return isTelling ? verdictOf(candidate, field, both).same * Math.sqrt(both.length / said.length) : 0;
    }),
  );
}

/** A site that agreed with the taught ones by itself changes its rule only for one that clearly agrees better. */
function holdsAgainst({ chosen: next }: ColumnChoice, { chosen }: ColumnChoice, teachers: TaughtWitness[]): boolean {
  if (!chosen || next?.candidate === chosen.candidate) return false;
  const own = agreementWith(teachers, chosen.candidate);
  return own >= PROOF.kept && own + PROOF.gain >= (next ? agreementWith(teachers, next.candidate) : 0);
}

/** A rule that says what a taught column does of the same entities is that column, though nothing else speaks for it. */
function provenBy(
  teachers: TaughtWitness[],
  site: Site,
  { wanted, given }: Assignment,
  { chosen }: ColumnChoice,
): TaughtChoice | undefined {
  const agreement = (candidate: ColumnCandidate): number => agreementWith(teachers, candidate);
  if (teachers.length === 0 || (chosen && agreement(chosen.candidate) >= PROOF.kept)) return undefined;
  const candidates = candidatesOf(site).filter((one) => given.every((cell) => fitOf(one, cell)));
  const agreements = candidates.map(agreement);
  const least = Math.max(PROOF.agreement, Math.max(...agreements) - PROOF.margin);
  const offers = offersAmong(
    candidates.filter((_, at) => agreements[at] >= least),
    wanted,
  );
  return offers.length > 0
    ? { chosen: offers[0], probability: agreement(offers[0].candidate), offers, proven: true }
    : undefined;
}

/** The same for a site by itself. */
export function chooseAlone(site: Site, assignment: Assignment): TaughtChoice {
  return settle(site, assignment, offersOn(site, assignment));
}

function offersOn(site: Site, { wanted, given }: Assignment): Offer[] {
  const candidates = candidatesOf(site);
  if (given.length === 0) return offersFor(wanted, candidates);
  const closest = closestTo(given, candidates, wanted);
  if (!hasValue({ given })) return offersFor(wanted, closest);
  if (closest.length > 0) return offersAmong(closest, wanted, given);
  const cover = coverOf(given, candidates, wanted);
  return cover.slice(0, 1).map((first) => ({ ...first, candidate: combine(cover.map(({ candidate }) => candidate)) }));
}

function settle(site: Site, { wanted, given }: Assignment, ranked: Offer[]): TaughtChoice {
  const offers = certain(ranked);
  const [likeliest] = valueGroupsOf(offers);
  const chosen = ranked.find(({ candidate }) => candidate === likeliest?.offers[0].candidate);
  const probability = likeliest?.probability ?? 0;
  const silent = candidatesOf(site).filter((one) => given.every(({ row }) => one.values[row] === ""));
  // Rules that fill its gaps are weighed as without examples, which say nothing of them.
  const others = offersFor(wanted, [...ranked.map(({ candidate }) => candidate), ...silent]);
  const main = others.find(({ candidate }) => candidate === chosen?.candidate) ?? chosen;
  const fillers = others.filter(({ candidate }) => main && mayFillGaps(candidate, main.candidate));
  const typed = given.map(({ value }) => value);
  const field = fieldOf(wanted, { chosen: main, probability, offers: fillers }, typed);
  if (!field) return { probability, offers };
  const unmet = given.filter((cell) => !fitOf(field, cell));
  const values = [...field.values];
  for (const { row, value } of unmet) values[row] = field.list ? joinList(itemsTyped(value)) : value;
  const choice = { chosen, probability, offers };
  return {
    ...choice,
    isSettled: true,
    field: withExamples(
      { ...field, values },
      site,
      given.filter((cell) => !unmet.includes(cell)),
    ),
    doubt: unmet.length > 0 ? conflict(site, field, given, unmet) : doubtAbout(site, wanted.name, choice),
  };
}

/**
 * A rule for another template may, and so may one that never differs and fills the gaps with varied values.
 * One that says the same in every gap has read a placeholder, or the next text.
 */
function mayFillGaps(other: ColumnCandidate, main: ColumnCandidate): boolean {
  const { both, same } = overlapOf(gistsOf(main), gistsOf(other));
  const gaps = other.values.filter((value, row) => value !== "" && main.values[row] === "");
  return both === 0 || (same === 1 && (gaps.length === 0 || new Set(gaps).size >= Math.max(2, VARIED * gaps.length)));
}

export function withExamples(field: Field, { records }: Site, given: GivenCell[]): TaughtField {
  return {
    ...field,
    examples: given.map(({ row, value }) => ({ page: records[row].page, record: records[row].record, value })),
  };
}

function conflict({ name, records }: Site, field: Field, given: GivenCell[], unmet: GivenCell[]): Doubt {
  const [{ row, value }] = unmet;
  const met = count(given, (cell) => !unmet.includes(cell));
  const taken = field.values[row] ? `"${field.values[row]}"` : "nothing";
  const reason = `no rule gives all ${given.length} examples. The one taken gives ${met}, and reads ${taken} here; the cell holds the example, but pages like this one may be wrong`;
  const { page, record } = records[row];
  return {
    site: name,
    attribute: field.name,
    reason,
    page,
    record,
    candidates: [value, field.values[row]].filter(Boolean),
    risk: 0.7,
  };
}
