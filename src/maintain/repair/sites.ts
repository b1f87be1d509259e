// `run --schema`: values that are glued to other text, where no plain cut gets them out.
import { groupBy, maxBy, mean, range, spread } from "../../core/collections.ts";
import type { SchemaField } from "../../core/schema.ts";
import { type ColumnChoice, chooseColumns } from "../../integrate/columns/choose.ts";
import { recognise } from "../../learn/choice/forms.ts";
import { compete, offersFor } from "../../learn/choice/offers.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import { strengthOf } from "../../learn/choice/wording.ts";
import type { ColumnCandidate, Field, Site } from "../../wrapper/site.ts";
import { printExpression } from "./expression.ts";
import type { FieldRepair } from "./model.ts";
import { type ApplyOptions, repairTable } from "./repair.ts";
import { repairField } from "./rewrite/into-wrapper.ts";

const SOURCE_VALUES = 12;
/** The recogniser's mean confidence from which a field holds values of a type. */
const HOLDS = 0.5;
/** Numbers and names are all over a page, and only a label says which is meant. */
const NEED_LABEL = ["number", "year", "money", "person", "organisation"];

export interface RepairedChoices {
  choices: ColumnChoice[];
  /** How each candidate that repair made was cut. */
  repairs: Map<ColumnCandidate, FieldRepair>;
}

/** Repairs the fields that hold a column which is still empty. What comes of it competes as any candidate does. */
export async function repairGlued(
  site: Site,
  wanted: Wanted[],
  choices: ColumnChoice[],
  options: ApplyOptions,
): Promise<RepairedChoices> {
  const repairs = new Map<ColumnCandidate, FieldRepair>();
  const chosen = choices.map((choice) => choice.chosen?.candidate);
  const sources = wanted.map((one, at) => (chosen[at] ? undefined : sourceOf(site, one, chosen)));
  const offers = choices.map((choice) => choice.offers);
  for (const [source, columns] of groupBy(range(wanted.length), (at) => sources[at] ?? chosen[at])) {
    const field = sources.find((one) => one === source);
    if (!field?.rule || !field.setting) continue;
    const fields = columns.map((at) => schemaField(wanted[at]));
    const table = {
      header: [field.name],
      rows: field.values.map((value) => [value]),
      labels: [fields.map(({ name }) => name)],
    };
    const result = await repairTable(table, { fields }, options);
    for (const [nth, repair] of result.fields.entries()) {
      if (repair.changed === 0) continue;
      const at = columns[nth];
      const { rule, list = false } = repairField([{ name: field.name, list: field.list, rule: field.rule }], repair);
      const setting = { ...field.setting, traits: { ...field.setting.traits, cutByType: 1 } };
      const candidate = { rule, list, labels: field.labels, setting, values: result.rows.map((cells) => cells[nth]) };
      repairs.set(candidate, repair);
      // A text that was chosen whole is now known to be glued.
      const others = offers[at].filter((offer) => offer.candidate !== source);
      offers[at] = compete([...others, ...offersFor(wanted[at], [candidate])]);
    }
  }
  return { choices: repairs.size > 0 ? chooseColumns(offers) : choices, repairs };
}

/** The entry of `repairs.json` for a column that its rule gives as it is wanted. */
export function unrepaired(wanted: Wanted, { chosen, probability }: ColumnChoice, filled: number): FieldRepair {
  const errorRate = Number((1 - probability).toFixed(3));
  const evidence = chosen?.features.named ? "label" : chosen?.features.recognised ? "recogniser" : "position";
  const expression = printExpression([{ columns: [wanted.name], steps: [] }]);
  return {
    ...schemaField(wanted),
    expression,
    kind: "column",
    errorRate,
    errorRateBefore: errorRate,
    evidence,
    filled,
    changed: 0,
    failed: 0,
  };
}

function schemaField({ name, type, examples, pattern, multiple }: Wanted): SchemaField {
  return { name, type, examples, pattern, multiple };
}

/** The field whose texts most surely have the column's values inside them. */
function sourceOf({ fields }: Site, { find, type, wording }: Wanted, chosen: unknown[]): Field | undefined {
  const holding = (field: Field): number => {
    const named = Math.max(0, ...field.labels.map(({ text }) => strengthOf(wording(text))));
    if (!find || (named === 0 && NEED_LABEL.includes(type) && !(type === "person" && chosen.includes(field)))) return 0;
    const found = spread(field.values, SOURCE_VALUES).map((value) => recognise(find, value));
    const inside = mean(found.map(({ inside, whole }) => (whole < inside ? inside : 0)));
    return inside >= HOLDS ? inside + named : 0;
  };
  const best = maxBy(fields, holding);
  return best && holding(best) > 0 ? best : undefined;
}
