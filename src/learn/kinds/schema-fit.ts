// How well the fields of one kind of page answer a schema.
import { mean, share } from "../../core/collections.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { fold } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";
import { shareConcept } from "../../values/concepts/vocabulary.ts";
import { valueType } from "../../values/registry.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { filled } from "../piece.ts";

/** From 0 to 1: the mean, over the wanted fields, of the share of the signs that the best field shows. */
export function schemaFit({ fields }: Site, schema: Schema): number {
  const typed = fields.map((field) => ({ field, type: valueType(typeColumn(filled(field)).type).name }));
  const fit = (wanted: SchemaField, field: Field, type: string): number => {
    const labels = [field.name, ...field.labels.slice(0, 2).map(({ text }) => text)];
    const named = labels.some((label) => fold(label) === fold(wanted.name) || shareConcept(label, wanted.name));
    const examples = new Set(wanted.examples?.map(fold));
    const valued = (type !== "text" && type === wanted.type) || field.values.some((value) => examples.has(fold(value)));
    return ((2 * Number(named) + Number(valued)) / 3) * share(field.values, Boolean);
  };
  return mean(schema.fields.map((wanted) => Math.max(0, ...typed.map(({ field, type }) => fit(wanted, field, type)))));
}
