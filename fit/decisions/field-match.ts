// Whether two fields of different sites are one attribute. Every set is also seen without its labels, and with few or
// no records in common, so that the weights hold for each of these. Beside the sets' answers, meanings.json says what
// further fields mean: model-labelled, by the digest of their values.
import { count, maxBy, range, spread } from "../../src/core/collections.ts";
import { fold } from "../../src/core/text.ts";
import { PRESETS } from "../../src/generate/presets.ts";
import { generateSite } from "../../src/generate/sites.ts";
import { parseSpec } from "../../src/generate/spec.ts";
import { withConcepts } from "../../src/integrate/columns/concepts.ts";
import { type RowPair, seedAlignment } from "../../src/integrate/match/alignment.ts";
import { describePairs } from "../../src/integrate/match/compare/pair-features.ts";
import { type Profile, profileSite } from "../../src/integrate/match/profile.ts";
import { AMPLE_EVIDENCE } from "../../src/integrate/match/tuning.ts";
import { tableSite } from "../../src/io/tables/site.ts";
import type { Site } from "../../src/wrapper/site.ts";
import type { Decision, LabelledObservation } from "../decision.ts";
import { digestOf } from "../facts/sites.ts";
import { type RightAnswer, type SiteCase, siteCases } from "../integration/cases.ts";
import meanings from "../integration/meanings.json" with { type: "json" };

const SETS = [
  "asked",
  "basketball",
  "books",
  "countries",
  "ten-pages",
  "matching",
  "linkage",
  "linkage-many",
  "fusion",
];

/** Pairs of sites, and rows of a site, that are looked at. */
const [SITE_PAIRS, ROWS] = [10, 150];

/** A field holds an attribute from this F1, and does not below the other. In between it teaches nothing. */
const [HOLDS, LACKS] = [0.6, 0.15];

/** The matches that a case counts as. */
const CASE_WEIGHT = 40;

function isRight(field: Profile, row: number, form: RightAnswer["values"][string][number]): boolean {
  if (typeof form === "number") return Math.abs(Number(field.text(row)) - form) <= Math.abs(form) / 100;
  const [text, right] = [fold(field.column.values[row]), fold([form].flat().join(""))];
  const [short, long] = text.length < right.length ? [text, right] : [right, text];
  return fold(field.text(row)) === right || (long.includes(short) && short.length > long.length / 2);
}

/** By each attribute that its site publishes, the F1 of the field's cells. */
function fitOf(field: Profile, { answerFor }: SiteCase): Map<string, number> {
  const rows = spread(range(field.column.values.length), ROWS).flatMap((row) => {
    const answer = answerFor({ site: field.site, row });
    return answer ? { row, values: answer.values } : [];
  });
  const filled = rows.filter(({ row }) => field.text(row));
  return new Map(
    [...new Set(rows.flatMap(({ values }) => Object.keys(values).filter((name) => values[name].length > 0)))].map(
      (attribute) => {
        const right = count(filled, ({ row, values }) => values[attribute]?.some((form) => isRight(field, row, form)));
        return [attribute, (2 * right) / (filled.length + count(rows, ({ values }) => values[attribute]?.length) || 1)];
      },
    ),
  );
}

type Fit = Map<string, number>;

const MEANINGS = new Map(
  Object.entries(meanings).flatMap(([meaning, digests]) => digests.split(" ").map((digest) => [digest, meaning])),
);

function withMeaning(fit: Fit, { column }: Profile): Fit {
  const meaning = MEANINGS.get(digestOf(column));
  return meaning && !attributeHeld(fit) ? new Map([...fit, [meaning, 1]]) : fit;
}

function attributeHeld(fit: Fit): string | undefined {
  const [attribute, f1 = 0] = maxBy(fit, ([, f1]) => f1) ?? [];
  return f1 >= HOLDS ? attribute : undefined;
}

/**
 * Undefined where the answers do not say. A field that fails them may be the right one, badly cut, unless its site has
 * a better one or none is expected.
 */
function labelOf(left: Fit, right: Fit, sites: [Fit[], Fit[]]): boolean | undefined {
  const [first, second] = [attributeHeld(left), attributeHeld(right)];
  if (first && second) return first === second;
  const [attribute, other, site] = first ? [first, right, sites[1]] : [second, left, sites[0]];
  if (!attribute || (other.get(attribute) ?? 0) >= LACKS) return undefined;
  return !other.has(attribute) || site.some((fit) => attributeHeld(fit) === attribute) ? false : undefined;
}

/**
 * The answers cover a few fields, which have counterparts more often than most. For the rest, many aligned records say
 * what has to be found from few or none.
 */
function shownByValues(
  left: Profile[],
  right: Profile[],
  rows: RowPair[],
): (a: number, b: number) => boolean | undefined {
  if (rows.length < AMPLE_EVIDENCE) return () => undefined;
  const described = new Map(
    describePairs(left, right, rows).map(({ a, b, features }) => [`${a.field} ${b.field}`, features]),
  );
  return (a, b) => {
    const { valueAgreement = 0, labelSimilarity = 0, sameConcept = 0 } = described.get(`${a} ${b}`) ?? {};
    if (Number(valueAgreement) > 0.8) return true;
    return Math.max(...[valueAgreement, labelSimilarity, sameConcept].map(Number)) < LACKS ? false : undefined;
  };
}

function observeCase(given: SiteCase): LabelledObservation[] {
  const { domain } = given;
  const sites = withConcepts(given.sites, true);
  const unlabelled = (site: Site): Site => ({
    ...site,
    fields: site.fields.map((field) => ({ ...field, labels: [], concept: undefined })),
  });
  const labelled = sites.map(profileSite);
  const bare = sites.map(unlabelled).map(profileSite);
  const fits = labelled.map((fields) => fields.map((field) => withMeaning(fitOf(field, given), field)));
  const alignment = seedAlignment(sites, labelled);
  const observed = spread(alignment.sitePairs(), SITE_PAIRS).flatMap(([x, y]) => {
    const rows = alignment.rows(x, y);
    const shown = shownByValues(labelled[x], labelled[y], rows);
    const views: [Profile[][], RowPair[], number][] = [
      [labelled, rows, 1],
      [labelled, spread(rows, 3), 0.3],
      [labelled, [], 0.5],
      [bare, rows, 0.5],
      [bare, [], 0.15],
    ];
    // With half of one site's fields gone, some of the other's have no counterpart, and no rival to lose to.
    const halves = (fields: Profile[]): Profile[][] =>
      [0, 1].map((half) => fields.filter(({ field }) => field % 2 === half));
    return views.flatMap(([profiles, aligned, weight]) =>
      [profiles[y], ...halves(profiles[y])]
        .flatMap((right) => describePairs(profiles[x], right, aligned))
        .flatMap(({ a, b, features }) => {
          const answered = labelOf(fits[x][a.field], fits[y][b.field], [fits[x], fits[y]]);
          const label = answered ?? (aligned === rows ? undefined : shown(a.field, b.field));
          return label === undefined ? [] : { domain, features, label, weight };
        }),
    );
  });
  const scale = Math.min(1, CASE_WEIGHT / (count(observed, ({ label }) => label) / 10));
  return observed.map((one) => ({ ...one, weight: one.weight * scale }));
}

function generated(preset: "finance" | "players", error: number): SiteCase {
  const spec = parseSpec({ ...PRESETS[preset], sites: 5, pages: 40, error });
  const made = range(spec.sites).map((at) => generateSite(spec, at));
  const header = spec.attributes.map(({ name }) => name);
  return {
    domain: "made-up",
    sites: made.map(({ name, records }) => tableSite(name, { header, rows: records.map(({ printed }) => printed) })),
    answerFor: ({ site, row }) => {
      const { printed } = made[site].records[row];
      const values = Object.fromEntries(header.map((name, at) => [name, printed[at] ? [printed[at]] : []]));
      return { site: made[site].name, page: `${row + 1}`, values };
    },
  };
}

export default {
  penalty: 1.5,
  async observe() {
    const observed = [generated("finance", 0.05), generated("players", 0.2)].map(observeCase);
    for await (const real of siteCases(SETS)) observed.push(observeCase(real));
    return observed.flat();
  },
} satisfies Decision;
