// `run --schema`: every candidate of a site competes for each wanted column.
import { joinList, splitList } from "../../core/text.ts";
import { offersFor } from "../../learn/choice/offers.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import { escapePattern } from "../../learn/piece.ts";
import { isNothing } from "../../values/column.ts";
import type { ColumnCandidate, Field } from "../../wrapper/site.ts";
import type { Alignment } from "../match/alignment.ts";
import type { Integration } from "../model.ts";
import { alternativesOf, type ColumnChoice, candidatesOf, chooseColumns, combine, withWitnesses } from "./choose.ts";
import { rowsSharing } from "./witnesses.ts";

const UNKNOWN = /^(?:unknown|none|tb[acd])$/i;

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

/** The field that a choice gives, if any. `examples` are values that the user gave. */
export function fieldOf(wanted: Wanted, { chosen, offers }: ColumnChoice, examples: string[] = []): Field | undefined {
  if (!chosen) return undefined;
  const { name, type, multiple } = wanted;
  const alternatives = alternativesOf(chosen, offers).map((one) => withoutPlaceholders(one, type, examples));
  const { values, labels, list, rule = [] } = combine(alternatives);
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

/** "N/A" is no price, and "Unknown" no studio, though it may be a title or a category. */
function withoutPlaceholders(candidate: ColumnCandidate, type: string, examples: string[]): ColumnCandidate {
  const isPlaceholder = (value: string): boolean => isNothing(value) || (type !== "text" && UNKNOWN.test(value));
  const found = [...new Set(candidate.values)].filter((one) => one && isPlaceholder(one) && !examples.includes(one));
  if (found.length === 0) return candidate;
  const step = { pattern: `(?s)^(?:${found.sort().map(escapePattern).join("|")})$|(.+)` };
  const kept = (value: string): string =>
    candidate.list
      ? joinList(splitList(value).filter((item) => !found.includes(item)))
      : found.includes(value)
        ? ""
        : value;
  return {
    ...candidate,
    values: candidate.values.map(kept),
    rule: candidate.rule?.map((alternative) => ({ ...alternative, steps: [...(alternative.steps ?? []), step] })),
  };
}
