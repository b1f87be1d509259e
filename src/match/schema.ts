// From mappings to the columns of the table: which, in what order, and under what names.
import { commonest, mean, sum } from "../collections.ts";
import type { Attribute, Field } from "../model.ts";
import { claimName, snakeCase } from "../text.ts";
import type { Alignment } from "./alignment.ts";
import { attributeOf } from "./attribute.ts";
import { meaningfulLabels } from "./labels.ts";
import type { Mapping } from "./profile.ts";
import { cohesion } from "./similarity.ts";
import { NEAR_UNIQUE } from "./tuning.ts";

const NAME_BY_TYPE = { money: "price", integer: "number", decimal: "number" } as Record<string, string>;

/** The mappings that two or more sites share, widest first and then as early as their sites put them. */
export function sharedAttributes(mappings: Mapping[], alignment: Alignment): Attribute[] {
  const place = (mapping: Mapping): number => mean(mapping.map(({ field }) => field));
  const shared = mappings
    .filter((mapping) => mapping.length > 1)
    .sort((a, b) => b.length - a.length || place(a) - place(b));
  const lead = shared.find((mapping) => mapping.length === shared[0].length && looksLikeNames(mapping));
  const taken = new Set<string>();
  return (lead ? [lead, ...shared.filter((mapping) => mapping !== lead)] : shared).map((mapping) => {
    const attribute = attributeOf("", mapping, Number(cohesion(mapping, alignment).toFixed(3)));
    attribute.name = claimName(nameOf(attribute, mapping, mapping === lead), taken);
    if (attribute.type === "money") taken.add(`${attribute.name}_currency`);
    return attribute;
  });
}

function looksLikeNames(mapping: Mapping): boolean {
  const unique = sum(mapping.map((field) => field.distinct)) / sum(mapping.map(({ column }) => column.values.length));
  const [first] = mapping;
  return (
    first.typed.type === "text" &&
    unique >= NEAR_UNIQUE &&
    first.size < 120 &&
    /^\p{L}/u.test(first.text(first.filled[0]))
  );
}

function nameOf({ labels, type }: Attribute, mapping: Mapping, leads: boolean): string {
  if (labels.length > 0) return snakeCase(labels[0].text);
  const given = meaningfulLabels(mapping.map(({ column }) => ({ text: (column as Field).name, distance: 0 })));
  return snakeCase(commonest(given.map(({ text }) => text)) ?? "") || (leads ? "name" : (NAME_BY_TYPE[type] ?? type));
}
