// Each concept is chosen by its labels first. These checks hold the choices against the site's fields as a whole.
import { maxBy, share } from "../../core/collections.ts";
import type { Cells } from "../../learn/choice/agreement.ts";
import type { Concept } from "../../values/concepts/vocabulary.ts";
import type { ColumnCandidate, Field, Site } from "../../wrapper/site.ts";
import type { Alignment } from "../match/alignment.ts";
import { verdictOf } from "./witnesses.ts";

export interface Identified {
  concept: Concept;
  candidate: ColumnCandidate;
  probability: number;
  /** The field that says the same, if there is one. */
  field?: Field;
}

/** By how much better a field must agree with another site than a spare does, to take its concept. */
const CLEARLY_BETTER = 0.3;

/** A field that no label explains takes a spare's concept, if another site's values bear it out. `found` is by site. */
export function preferringFields(found: Identified[][], at: number, site: Site, rows: Alignment["rows"]): Identified[] {
  const unlabelled = site.fields.slice(1).filter(({ setting, labels }) => setting && labels[0]?.distance !== 0);
  const taken = new Map<Field, Identified>();
  for (const one of found[at].filter(({ field }) => !field)) {
    const isWitness = ({ concept, field }: Identified): boolean => concept === one.concept && field !== undefined;
    const other = found.findIndex((own) => own.some(isWitness));
    const witness = found[other]?.find(isWitness);
    if (!witness) continue;
    const agreement = (cells: Cells): number => {
      const { same, evidence } = verdictOf(cells, witness.candidate, rows(at, other));
      return same * evidence;
    };
    const best = maxBy(unlabelled, agreement);
    if (best && agreement(best) > agreement(one.candidate) + CLEARLY_BETTER) taken.set(best, one);
  }
  const replaced = new Set(taken.values());
  return [
    ...found[at].filter((one) => !replaced.has(one) && !(one.field && taken.has(one.field))),
    ...[...taken].map(([field, one]) => ({ ...one, field, candidate: { ...one.candidate, ...field } })),
  ];
}

/** A text that many records share, such as their category, is not their name where the headline tells them apart. */
export function keepingHeadline(own: Identified[], { fields: [headline] }: Site): Identified[] {
  const name = own.find(({ concept }) => concept.name === "name");
  const variety = ({ values }: Cells): number => new Set(values).size;
  if (!name || !headline || 2 * variety(name.candidate) > variety(headline)) return own;
  // The headline may add a variant to the name.
  if (share([...name.candidate.values.entries()], ([row, value]) => headline.values[row].includes(value)) > 0.5)
    return own;
  return own.filter((one) => one !== name && one.field !== headline);
}
