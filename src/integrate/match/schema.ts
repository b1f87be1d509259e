// From mappings to the columns of the table: which, in what order, and under what names.

import { mean, share, tally } from "../../core/collections.ts";
import { mapPaced, type Paced } from "../../core/monitor.ts";
import { conceptOfMapping, joinByConcept } from "../columns/join.ts";
import { withoutOtherUnit } from "../columns/names.ts";
import { distinctNames } from "../columns/namesakes.ts";
import type { Attribute } from "../model.ts";
import type { Alignment } from "./alignment.ts";
import { attributeOf } from "./attribute.ts";
import { cohesion } from "./compare/similarity.ts";
import { withoutRepeats } from "./compare/twins.ts";
import { nameOf, standingOf } from "./naming.ts";
import type { Mapping, Profile } from "./profile.ts";
import { NEAR_UNIQUE, PROSE_LENGTH } from "./tuning.ts";

/** The mappings that two or more sites share: the widest first, and among those the entity's name. */
export function* sharedAttributes(mappings: Mapping[], alignment: Alignment): Paced<Attribute[]> {
  const ranked = joinByConcept(mappings, alignment)
    .filter((mapping) => mapping.length > 1)
    .map((mapping) => ({ mapping, place: placeOf(mapping) }))
    .sort((a, b) => b.mapping.length - a.mapping.length || a.place - b.place)
    .map(({ mapping }) => mapping);
  const lead = ranked.find((mapping) => mapping.length === ranked[0].length && share(mapping, holdsNames) > 0.5);
  const kept = withoutRepeats(lead ? [lead, ...ranked.filter((mapping) => mapping !== lead)] : ranked);
  const attributes = yield* mapPaced("typing columns", kept, (mapping) =>
    attributeOf("", mapping, Number(cohesion(mapping, alignment).toFixed(3))),
  );
  const standing = standingOf(kept);
  const concepts = new Set(kept.map(conceptOfMapping));
  const names = kept.map((mapping) => nameOf(mapping, { leads: mapping === lead, standing, concepts }));
  const uses = tally(names.map(({ name }) => name));
  const taken = new Set(names.flatMap(({ name }, at) => (attributes[at].type === "money" ? `${name}_currency` : [])));
  const distinct = distinctNames(
    names.map((one, at) => {
      const name = uses.get(one.name) === 1 || (one.isSure && one.name === one.concept) ? one.name : one.full;
      return { ...one, name: withoutOtherUnit(name, attributes[at]), values: kept[at][0].column.values };
    }),
    taken,
  );
  return attributes.map((attribute, at) => ({ ...attribute, name: distinct[at] }));
}

/** Where the sites put these fields. On pages, links come after the data. */
function placeOf(mapping: Mapping): number {
  return mean(mapping.map(({ field, typed, column }) => field + (typed.type === "url" && column.rule ? 1000 : 0)));
}

function holdsNames(field: Profile): boolean {
  const varied = field.distinct >= NEAR_UNIQUE * field.column.values.length;
  const wordy = share(field.sample(), (row) => /\p{L}{2}/u.test(field.text(row))) > 0.8;
  // A page's first field is its heading. In a table, what starts with a number is more likely an address.
  const lettered = field.column.rule || share(field.sample(), (row) => /^\d/.test(field.text(row))) < 0.5;
  return field.typed.type === "text" && varied && wordy && Boolean(lettered) && field.size < PROSE_LENGTH;
}
