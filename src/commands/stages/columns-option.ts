import { InputError } from "../../core/errors.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { checkSchema } from "../../maintain/repair/schema.ts";
import { conceptsOf } from "../../values/concepts/vocabulary.ts";

/**
 * The schema that `--columns` stands for. A column is `NAME` or `NAME:TYPE`, and a list ends in `[]`.
 * One without a type has that of its concept, or else is text.
 */
export function schemaOfColumns(columns: string | readonly string[]): Schema {
  const given = (typeof columns === "string" ? columns.split(",") : columns).map((column) => column.trim());
  const fields = given.filter(Boolean).map((column): SchemaField => {
    const multiple = column.endsWith("[]");
    const [name, type, ...rest] = (multiple ? column.slice(0, -2) : column).split(":").map((part) => part.trim());
    if (rest.length > 0) throw new InputError(`--columns: "${column}" is not NAME or NAME:TYPE`);
    const [concept] = type === undefined ? conceptsOf(name) : [];
    const isPlural = concept?.list && name.endsWith("s");
    return {
      name,
      type: type?.toLowerCase() ?? concept?.type ?? "text",
      ...((multiple || isPlural) && { multiple: true }),
    };
  });
  return checkSchema({ fields }, "--columns");
}
