// What matching says of a site's own table: a doubtful field needs another site's word, and a nameless one takes it.
import type { Field, Site } from "../../wrapper/site.ts";
import type { MatchedField } from "../match/doubts.ts";
import type { Attribute, FieldRef } from "../model.ts";
import { nameFields } from "./names.ts";
import { demoted, isDoubtful } from "./repeats.ts";

/** From this cohesion, an attribute's values bear its fields out. */
const COHERENT = 0.5;

interface Matched {
  sites: Site[];
  attributes: Attribute[];
  matched: MatchedField[];
}

export function corroborate({ sites: given, attributes: all, matched }: Matched): Matched {
  const fieldAt = ({ site, field }: FieldRef): Field => given[site].fields[field];
  // A second "image" that nothing but its place joins is a logo on one site and a banner on the other.
  const isNameless = ({ name, members }: Attribute): boolean =>
    /_\d$/.test(name) && members.map(fieldAt).every(({ setting, labels }) => setting && labels[0]?.distance !== 0);
  const attributes = all.filter(
    (one) => one.cohesion >= COHERENT || !(isNameless(one) || one.members.map(fieldAt).every(isDoubtful)),
  );
  const columns = new Map(attributes.flatMap(({ name, members }) => members.map((ref) => [fieldAt(ref), name])));
  const sites = given.map((site) => demoted(site, (field) => isDoubtful(field) && !columns.has(field)));
  const moved = <Ref extends FieldRef>(ref: Ref): Ref => ({
    ...ref,
    field: sites[ref.site].fields.indexOf(fieldAt(ref)),
  });
  return {
    sites: sites.map((site) => ({ ...site, fields: nameFields(site.fields, columns) })),
    attributes: attributes.map((attribute) => ({ ...attribute, members: attribute.members.map(moved) })),
    matched: matched.map(moved).filter(({ field }) => field >= 0),
  };
}
