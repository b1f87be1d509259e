// The columns that examples stand for, where no schema says more.
import type { SchemaField } from "../../core/schema.ts";
import { splitList } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";
import { conceptsOf } from "../../values/concepts/vocabulary.ts";
import { SCHEMA_TYPES } from "../../values/registry.ts";
import { mayBe } from "../choice/forms.ts";

/** Its type is that of its name's concept where the values allow it, and else theirs. */
export function columnFor(name: string, values: string[]): SchemaField {
  const items = values.flatMap(splitList);
  const concept = conceptsOf(name).find(({ type }) => items.every((item) => mayBe(type, item)));
  const own = typeColumn(items, { labels: [name] }).reading.type ?? "text";
  const type = concept?.type ?? (SCHEMA_TYPES.includes(own) ? own : "text");
  // Otherwise the pages decide: "A | B" may be a title.
  return { name, type, ...(concept?.list && name.endsWith("s") && { multiple: true }) };
}
