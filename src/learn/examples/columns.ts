// The columns that examples stand for, where no schema says more.
import type { SchemaField } from "../../core/schema.ts";
import { splitList } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";
import { conceptsOf } from "../../values/concepts/vocabulary.ts";
import { SCHEMA_TYPES } from "../../values/registry.ts";
import { mayBe } from "../choice/forms.ts";
import { loadWanted, type Wanted } from "../choice/wanted.ts";

/** Its type is that of its name's concept where the values allow it, and else theirs. */
export function columnFor(name: string, values: string[]): SchemaField {
  const items = values.flatMap(splitList);
  const concept = conceptsOf(name).find(({ type }) => items.every((item) => mayBe(type, item)));
  const own = typeColumn(items, { labels: [name] }).reading.type ?? "text";
  const type = concept?.type ?? (SCHEMA_TYPES.includes(own) && items.every((item) => mayBe(own, item)) ? own : "text");
  // Otherwise the pages decide: "A | B" may be a title.
  return { name, type, ...(concept?.list && name.endsWith("s") && { multiple: true }) };
}

/** A schema's first column is taken for what the entity is called. A taught one is that only if `firstNames` says so. */
export async function loadTaught(columns: SchemaField[], firstNames = false): Promise<Wanted[]> {
  const lead = firstNames ? [] : [{ name: "name", type: "text" }];
  return (await loadWanted({ fields: [...lead, ...columns] })).slice(lead.length);
}
