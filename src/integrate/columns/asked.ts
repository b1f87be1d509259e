// `run --schema`: every candidate of a site competes for each wanted column.
import { joinList } from "../../core/text.ts";
import { offersFor } from "../../learn/choice/offers.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import type { Field } from "../../wrapper/site.ts";
import type { Alignment } from "../match/alignment.ts";
import type { Integration } from "../model.ts";
import { alternativesOf, type ColumnChoice, candidatesOf, chooseColumns, combine, withWitnesses } from "./choose.ts";
import { rowsSharing } from "./witnesses.ts";

/** By site, and then by wanted column. */
export function chooseWanted(found: Pick<Integration, "sites" | "entities">, wanted: Wanted[]): ColumnChoice[][] {
  const offers = found.sites.map(candidatesOf).map((candidates) => wanted.map((one) => offersFor(one, candidates)));
  return withWitnesses(offers, entityRows(found)).map((own) => chooseColumns(own));
}

export function entityRows({ sites, entities }: Pick<Integration, "sites" | "entities">): Alignment["rows"] {
  const rowOf = sites.map(() => new Map<number, number>());
  for (const [entity, { records }] of entities.entries())
    for (const { site, row } of records) rowOf[site].set(entity, row);
  return rowsSharing(rowOf);
}

/** The field that a choice gives, if any. */
export function fieldOf({ name, type, multiple }: Wanted, { chosen, offers }: ColumnChoice): Field | undefined {
  if (!chosen) return undefined;
  const { values, labels, list, rule = [] } = combine(alternativesOf(chosen, offers));
  if (list || !multiple) return { name, type, labels, list, rule, values };
  return {
    name,
    type,
    labels,
    list: true,
    rule: rule.map((alternative) => ({ ...alternative, steps: [...(alternative.steps ?? []), { first: true }] })),
    values: values.map((value) => value && joinList([value])),
  };
}
