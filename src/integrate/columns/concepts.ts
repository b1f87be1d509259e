// A run without a schema: which concept each field is, and which spares become fields.
import { count, range, share, tally } from "../../core/collections.ts";
import { splitList } from "../../core/text.ts";
import { gistsOf, saySame } from "../../learn/choice/agreement.ts";
import { candidatesByConcept } from "../../learn/choice/concepts.ts";
import { compete, type Offer, offersFor, UNASKED_WEIGHTS } from "../../learn/choice/offers.ts";
import { wantedConcept } from "../../learn/choice/wanted.ts";
import { type Concept, conceptsOf } from "../../values/concepts/vocabulary.ts";
import type { ColumnCandidate, Field, Site } from "../../wrapper/site.ts";
import { type ColumnChoice, candidatesOf, chooseColumns, withWitnesses } from "./choose.ts";
import { type Identified, keepingHeadline, preferringFields } from "./identified.ts";
import { nameFields } from "./names.ts";
import { demoted, isDoubtful, isExcerpt, withoutEchoes } from "./repeats.ts";
import { rowsSharing } from "./witnesses.ts";

/** The probability from which a field is taken for a concept, and from which a spare needs no other site's field. */
const LIKELY = 0.5;
const SURE = 0.85;
/** A field stands for a likelier spare that says the same, if it fills this share of as many records. */
const AS_FULL = 0.9;

/** The sites with their fields named. `promote` makes a field of a site's best spare for a concept that others publish. */
export function withConcepts(sites: Site[], promote: boolean): Site[] {
  const found = identify(sites);
  const all = found.flat();
  const holders = tally(all.map(({ concept }) => concept));
  const published = new Set(
    all.flatMap(({ concept, field, candidate }) => (field || candidate.setting.traits.cutByExamples ? concept : [])),
  );
  const isOwed = ({ concept, candidate, probability }: Identified): boolean => {
    const { source, traits } = candidate.setting;
    const varies = new Set(candidate.values.filter(Boolean)).size > 1;
    // A shop may sell one brand, but most of what never varies is the template's.
    if (!varies && source !== "linked-data" && !traits.declaredToo && !published.has(concept)) return false;
    // Under "Topics", "Replies | Views" is the head of a table.
    if (!varies && share(splitList(candidate.values.find(Boolean) ?? ""), isHeader) > 0.5) return false;
    if (!varies && (source === "state" || source === "attribute") && !traits.confirmed) return false;
    if (sites.length > 1) return (holders.get(concept) ?? 0) > 1 && (published.has(concept) || probability >= SURE);
    return probability >= SURE && source === "text" && varies;
  };
  return sites.map((site, at) => {
    const fields = [...site.fields];
    for (const one of found[at]) {
      const { concept, candidate, field } = one;
      const place = field ? site.fields.indexOf(field) : fields.length;
      if (field && (!promote || (saysAsMuch(field, candidate) && filled(field) >= AS_FULL * filled(candidate))))
        fields[place] = { ...field, concept: concept.name };
      else if (promote && (field || isOwed(one)))
        fields[place] = { ...candidate, name: "", labels: field?.labels ?? candidate.labels, concept: concept.name };
    }
    if (!promote) return { ...site, fields: nameFields(fields) };
    fields.sort((a, b) => Number(b.concept === "name") - Number(a.concept === "name"));
    // With no other site to bear it out, what is doubtful has at least to be shown.
    const isLone = (field: Field): boolean =>
      sites.length === 1 && isDoubtful(field) && field.setting?.source !== "text";
    const plain = demoted(withoutEchoes({ ...site, fields }), isLone);
    return { ...plain, fields: nameFields(plain.fields) };
  });
}

/** A page's summary for search engines is the beginning of the text that it shows. */
function saysAsMuch(field: Field, candidate: ColumnCandidate): boolean {
  return saySame(field, candidate) || (candidate.setting.source !== "text" && isExcerpt(candidate, field));
}

function isHeader(text: string): boolean {
  return conceptsOf(text).length > 0;
}

const fills = new WeakMap<string[], number>();

function filled({ values }: Pick<Field, "values">): number {
  const rows = fills.get(values) ?? count(values, Boolean);
  fills.set(values, rows);
  return rows;
}

function identify(sites: Site[]): Identified[][] {
  const suggested = sites.map((site) => candidatesByConcept(candidatesOf(site)));
  const concepts = [...new Set(suggested.flatMap((own) => [...own.keys()]))];
  const alone = suggested.map((own) =>
    concepts.map((concept) => offersFor(wantedConcept(concept), own.get(concept) ?? [], UNASKED_WEIGHTS)),
  );
  // Records of one name are taken for one entity, since nothing is linked yet.
  const column = concepts.findIndex(({ name }) => name === "name");
  const names = alone.map((own) => {
    const best = own[column]?.[0]?.candidate;
    return new Map((best ? gistsOf(best) : []).flatMap((gist, row) => (gist ? [[gist, row] as const] : [])));
  });
  const rows = rowsSharing(names);
  const offers = sites.length > 1 ? withWitnesses(alone, rows, UNASKED_WEIGHTS) : alone;
  const found = offers.map((own, site) =>
    chooseConcepts(own, concepts).flatMap(({ chosen, probability }, at) => {
      if (!chosen) return [];
      const { candidate } = chosen;
      const fields = sites[site].fields.filter(({ setting }) => setting);
      const half = filled(candidate) / 2;
      const isTwin = (field: Field): boolean => filled(field) > half && saysAsMuch(field, candidate);
      // A heading that was cut short gives way to the whole.
      const isPart =
        concepts[at].name === "name" &&
        share(range(candidate.values.length), (row) => candidate.values[row].includes(fields[0]?.values[row])) > 0.8;
      const field =
        fields.find((other) => other === candidate) ?? fields.find(isTwin) ?? (isPart ? fields[0] : undefined);
      // A meta tag may call the heading a description.
      if (field?.setting?.traits.firstField && concepts[at].name === "description") return [];
      return { concept: concepts[at], candidate, probability, field };
    }),
  );
  return sites.map((site, at) => keepingHeadline(preferringFields(found, at, site, rows), site));
}

/** A price is an old one only beside the present one. */
function chooseConcepts(offers: Offer[][], concepts: Concept[]): ColumnChoice[] {
  const choose = (own: Offer[][]): ColumnChoice[] => chooseColumns(givingWay(own, concepts), LIKELY);
  const choices = choose(offers);
  const [price, old] = ["price", "old_price"].map((name) => concepts.findIndex((concept) => concept.name === name));
  return choices[old]?.chosen && !choices[price]?.chosen ? choose(offers.with(old, [])) : choices;
}

/** Never what the buyer pays, where the page calls it so. A "regular price" may be. */
const MAKERS_PRICE = "msrp";

/** A name that has the form of a scientific name is better called that, and so is a status such as "Endangered". */
function givingWay(offers: Offer[][], concepts: Concept[]): Offer[][] {
  const isEvident = (at: number): boolean => {
    const [{ score = 0, features = {} } = {}] = offers[at];
    const sign = concepts[at].name === MAKERS_PRICE ? features.exactLabel : (features.shaped ?? features.examples);
    return score > 0 && Number(sign) > 0.7;
  };
  const evident = concepts.flatMap(({ hints }, at) =>
    isEvident(at) ? { hints, candidate: offers[at][0].candidate } : [],
  );
  return offers.map((own, at) => {
    const narrower = isEvident(at) ? [] : evident.filter(({ hints }) => hints[0] === concepts[at].name);
    if (concepts[at].name === "name" && narrower.some(({ candidate }) => candidate.setting.traits.startsTitle))
      return [];
    return narrower.length > 0
      ? compete(own.filter(({ candidate }) => !narrower.some((other) => saySame(candidate, other.candidate))))
      : own;
  });
}
