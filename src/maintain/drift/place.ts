// Finds the column of a new template that each old field has become.
import { maxBy, share } from "../../core/collections.ts";
import { counted } from "../../core/text.ts";
import { type RowPair, seedAlignment } from "../../integrate/match/alignment.ts";
import { agreement, certain } from "../../integrate/match/compare/agreement.ts";
import { wordingOf, wordingSimilarity } from "../../integrate/match/compare/label-similarity.ts";
import { type Caption, captionsOf } from "../../integrate/match/compare/labels.ts";
import { resemblance } from "../../integrate/match/compare/resemblance.ts";
import { type Profile, profileSite } from "../../integrate/match/profile.ts";
import type { WrapperField } from "../../wrapper/model.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { likeness, type Specimen, shapeFit, specimenOf } from "./fit.ts";
import { HEAL_CONFIDENCE, HEAL_MARGIN, KNOWN_ENTITIES } from "./tuning.ts";

/** A table that has values for some of the old fields, under their names. */
export interface ReferenceSite extends Site {
  /** As a report names it: "the earlier run". */
  source: string;
  /** It holds this site's own spelling of the values. */
  own: boolean;
}

export interface Placement {
  /** Undefined where no column is convincing. */
  column?: Field;
  evidence: string;
}

interface Newcomer extends Specimen {
  field: Field;
  profile: Profile;
  wording: Caption[];
}

interface Testimony {
  witness: ReferenceSite;
  profile: Profile;
  rows: RowPair[];
}

interface Offer {
  name: string;
  newcomer: Newcomer;
  confidence: number;
  evidence: string;
}

/**
 * By old field. `fresh` holds the new template's columns, of which each free one goes to one field at most.
 * The others still say which entity a record is about.
 */
export function placeFields(
  fields: WrapperField[],
  fresh: Site,
  isFree: (column: Field) => boolean,
  witnesses: ReferenceSite[],
): Map<string, Placement> {
  const sites = [fresh, ...witnesses];
  const profiles = sites.map(profileSite);
  const alignment = seedAlignment(sites, profiles);
  const rows = witnesses.map((_, at) => alignment.rows(at + 1, 0));
  const newcomers = fresh.fields
    .map((field, at) => ({
      field,
      profile: profiles[0][at],
      wording: wordingOf(profiles[0][at]),
      ...specimenOf(field.values),
    }))
    .filter(({ field, values }) => values.length > 0 && isFree(field));
  const offers = fields.map((field) => {
    const testimonies = witnesses.flatMap((witness, at): Testimony[] => {
      const profile = profiles[at + 1][witness.fields.findIndex(({ name }) => name === field.name)];
      return profile?.filled.length ? [{ witness, profile, rows: rows[at] }] : [];
    });
    return offersFor(field, newcomers, testimonies);
  });
  return assign(fields, offers);
}

function offersFor(field: WrapperField, newcomers: Newcomer[], testimonies: Testimony[]): Offer[] {
  const labels = [...(field.labels ?? []), field.name].map((text) => ({ text, distance: 0 }));
  const wording = wordingOf({ captions: captionsOf([{ labels }])[0] });
  const own = testimonies.find(({ witness }) => witness.own);
  return newcomers
    .map((newcomer): Offer => {
      const label = wordingSimilarity(wording, newcomer.wording);
      const shape = field.health ? shapeFit(field.health, newcomer) : { expected: 0, found: 0 };
      const shaped = shape.expected >= 0.5 ? Math.min(1, shape.found / shape.expected) : 0.7;
      const remembered = field.health ? likeness(field.health, newcomer) : 0.5;
      const alike = own ? resemblance(own.profile, newcomer.profile).distribution : remembered * 0.7;
      const values = bestAgreement(testimonies, newcomer);
      // Each sign leaves some doubt. Values that look alike are the weakest: many columns hold prices.
      const byLabel = label ** 2 * (0.4 + 0.4 * Math.max(shaped, alike));
      const telling = field.health?.common ? 0.6 : field.health?.range ? 0.55 : 0.3;
      const byLook = telling * (0.5 * remembered + 0.5 * alike) * (0.5 + 0.5 * shaped);
      const belief = 1 - (1 - 0.95 * (values?.score ?? 0)) * (1 - byLabel) * (1 - byLook);
      const contradicted = values?.own && values.score < 0.1 && label < 0.9;
      const coverage = 1 - Math.max(0, (field.health?.coverage ?? 0) - share(newcomer.field.values, Boolean));
      const reasons = [
        values &&
          values.score >= 0.3 &&
          `agrees with ${values.source} on ${counted(values.entities, "entity", "entities")}`,
        label >= 0.5 && `is labelled "${newcomer.field.labels[0]?.text}"`,
        shaped >= 0.8 && "has values of the same shape",
      ];
      const confidence = belief * (contradicted ? 0.6 : 1) * (0.55 + 0.35 * coverage + 0.1 * shaped);
      return { name: field.name, newcomer, confidence, evidence: reasons.filter(Boolean).join("; ") };
    })
    .sort((a, b) => b.confidence - a.confidence);
}

function bestAgreement(
  testimonies: Testimony[],
  { profile }: Newcomer,
): { score: number; entities: number; source: string; own: boolean } | undefined {
  const heard = testimonies.flatMap(({ witness: { source, own }, profile: old, rows }) => {
    const entities = rows.filter(([a, b]) => old.typed.normals[a] && profile.typed.normals[b]).length;
    if (entities < KNOWN_ENTITIES || old.distinct < 2) return [];
    return { score: certain(agreement(old, profile, rows)), entities, source, own };
  });
  return maxBy(heard, ({ score }) => score);
}

/** The surest offers first, so that a doubtful field chooses among the columns that are left. */
function assign(fields: WrapperField[], offers: Offer[][]): Map<string, Placement> {
  const placed = new Map<string, Placement>();
  const taken = new Set<Newcomer>();
  const byField = new Map(fields.map(({ name }, at) => [name, offers[at]]));
  const ranked = offers.flatMap((own) => own.filter(({ confidence }) => confidence >= HEAL_CONFIDENCE));
  for (const offer of ranked.sort((a, b) => b.confidence - a.confidence)) {
    if (placed.has(offer.name) || taken.has(offer.newcomer)) continue;
    const rival = byField
      .get(offer.name)
      ?.find(
        ({ newcomer, confidence }) =>
          confidence > offer.confidence - HEAL_MARGIN && !taken.has(newcomer) && differ(newcomer, offer.newcomer),
      );
    if (rival && offer.confidence < 0.8) {
      placed.set(offer.name, {
        evidence: `${offer.newcomer.field.name} and ${rival.newcomer.field.name} fit equally well`,
      });
      continue;
    }
    taken.add(offer.newcomer);
    placed.set(offer.name, { column: offer.newcomer.field, evidence: offer.evidence });
  }
  for (const { name } of fields)
    if (!placed.has(name)) placed.set(name, { evidence: "no value on the new pages fits well enough" });
  return placed;
}

/** Two cuts of one text are no dilemma. */
function differ({ field: a }: Newcomer, { field: b }: Newcomer): boolean {
  const rows = a.values.flatMap((value, row) => (value && b.values[row] ? [[value, b.values[row]]] : []));
  return rows.length === 0 || share(rows, ([first, second]) => first.includes(second) || second.includes(first)) < 0.8;
}
