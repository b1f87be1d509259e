// Carries a wrapper's columns over to the template that its site has now.
import { count, maxBy } from "../../core/collections.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { ChildList, Wrapper, WrapperField } from "../../wrapper/model.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { fieldHealth, listHealth, pageHealth } from "./health.ts";
import type { Drift, Symptom } from "./model.ts";
import { type Placement, placeFields, type ReferenceSite } from "./place.ts";

export interface Ailing {
  wrapper: Wrapper;
  /** What the wrapper gives on the new pages. */
  harvest: Harvest;
  symptoms: Symptom[];
}

/** `fresh` is what learning from the new pages alone gives. `taught` are the places that examples show, which come first. */
export function healWrapper(
  { wrapper, harvest, symptoms }: Ailing,
  fresh: Harvest,
  witnesses: ReferenceSite[],
  taught = new Map<string, Placement>(),
): { wrapper: Wrapper; drift: Drift[] } {
  const symptomOf = new Map(symptoms.map((symptom) => [symptom.field, symptom]));
  const sound = harvest.site.fields.filter(({ name, values }) => !symptomOf.has(name) && values.some(Boolean));
  // Rules are relative to their record, so the sound ones can stay only if records are found as before.
  const stays = new Set(fresh.draft.records === wrapper.records ? sound.map(({ name }) => name) : []);
  const present: ReferenceSite = { ...harvest.site, fields: sound, source: "the old rule", own: true };
  const settled = [...taught].filter(([name]) => !stays.has(name));
  const taken = [...sound.filter(({ name }) => stays.has(name)), ...settled.flatMap(([, { column }]) => column ?? [])];
  const moving = wrapper.fields.filter(({ name }) => !stays.has(name) && !taught.has(name));
  const placements = placeFields(
    moving,
    { ...fresh.site, fields: withRivals(fresh.site) },
    (column) => !taken.some((field) => isSame(field, column)),
    stays.size > 0 ? witnesses : [...witnesses, present],
  );

  for (const [name, placement] of settled) placements.set(name, placement);

  const drift: Drift[] = [];
  const fields = wrapper.fields.map((field) => {
    const placement = placements.get(field.name);
    const symptom = symptomOf.get(field.name);
    // A rare field that this batch lacks may well still work.
    if (!placement || (!symptom && !placement.column && stays.size > 0)) return field;
    drift.push(report(wrapper.site, field, symptom ?? MOVED, placement));
    return carried(field, placement.column, fresh);
  });
  const lists = wrapper.lists?.map((list) => {
    const symptom = symptomOf.get(`lists/${list.name}`) ?? (sound.length === 0 ? MOVED : undefined);
    if (!symptom) return list;
    const healed = carriedList(list, fresh);
    const evidence = healed ? "has the same columns" : "no list on the new pages has its columns";
    drift.push({
      site: wrapper.site,
      ...symptom,
      field: `lists/${list.name}`,
      outcome: healed ? "healed" : "unplaced",
      evidence,
    });
    return healed ?? list;
  });
  if (fresh.site.records.length === 0) return { wrapper: { ...wrapper, fields }, drift };
  const { records, template } = fresh.draft;
  return { wrapper: { ...wrapper, records, template, health: pageHealth(fresh), fields, lists }, drift };
}

const MOVED = { cause: "template", detail: "moved with the rest of the template" } as const;

function withRivals({ fields }: Site): Field[] {
  return fields.flatMap(({ rivals = [], ...field }) => [
    field,
    ...rivals.filter((rival) => !isSame(rival, field)).map((rival) => ({ ...field, ...rival })),
  ]);
}

function isSame(a: Pick<Field, "values">, b: Pick<Field, "values">): boolean {
  return a.values.length === b.values.length && a.values.every((value, row) => value === b.values[row]);
}

/** A field without a place keeps its health, so that later runs go on reporting it and can still heal it. */
function carried(field: WrapperField, column: Field | undefined, { site, draft }: Harvest): WrapperField {
  if (!column?.rule) return { ...field, rule: [] };
  const label = column.labels[0]?.text;
  const beside = draft.fields.find(({ rule }) => rule === column.rule)?.beside;
  return {
    ...field,
    labels: label === undefined ? field.labels : [...new Set([label, ...(field.labels ?? [])])].slice(0, 4),
    rule: column.rule,
    health: fieldHealth(column.values, site.records, beside),
  };
}

function report(
  site: string,
  { name, rule }: WrapperField,
  { cause, detail }: Omit<Symptom, "field">,
  { column, evidence }: Placement,
): Drift {
  const outcome = column ? "healed" : "unplaced";
  const example = column?.values.find(Boolean)?.slice(0, 100);
  return { site, field: name, cause, detail, outcome, before: rule, after: column?.rule, evidence, example };
}

/** A child list is known by the names of its columns, which come from its headers. */
function carriedList(list: ChildList, fresh: Harvest): ChildList | undefined {
  const shared = ({ fields }: ChildList): number =>
    count(list.fields, ({ name }) => fields.some((other) => other.name === name));
  const lists = fresh.draft.lists ?? [];
  const best = maxBy(lists, (other) => shared(other) + Number(other.name === list.name) / 2);
  if (!best || shared(best) <= list.fields.length / 2) return undefined;
  const fields = list.fields.map((field) => ({
    ...field,
    rule: best.fields.find(({ name }) => name === field.name)?.rule ?? [],
  }));
  return { ...list, records: best.records, fields, health: listHealth(fresh.lists[lists.indexOf(best)]) };
}
