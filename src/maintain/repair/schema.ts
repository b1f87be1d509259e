import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { accepted, checkJson, distinctNames } from "../../core/json.ts";
import type { Schema } from "../../core/schema.ts";
import { SCHEMA_TYPES } from "../../values/registry.ts";
import { compilePattern } from "../../wrapper/pattern.ts";
import { LARGEST_PATTERN, MOST_FIELDS } from "./tuning.ts";

/** Returns the pattern if RE2 takes it and it is not too large. */
export function checkPattern(pattern: string, largest = LARGEST_PATTERN): string {
  if (compilePattern(pattern).programSize() <= largest) return pattern;
  throw new InputError(`the pattern is too large: it compiles to more than ${largest} instructions`);
}

/** `addedTypes` are those of a library user's own recognisers. An error names the file, the field and the cause. */
export function checkSchema(data: unknown, fileName: string, addedTypes: readonly string[] = []): Schema {
  const filled = z.string().min(1);
  const field = z.strictObject({
    name: z.string().regex(/^[^_\s]/, 'must be text that does not start with "_"'),
    type: z
      .string()
      .refine(
        (type) => SCHEMA_TYPES.includes(type) || addedTypes.includes(type),
        `must be one of ${[...SCHEMA_TYPES, ...addedTypes].join(", ")}`,
      ),
    examples: z.array(filled).optional(),
    pattern: filled.superRefine(accepted(checkPattern)).optional(),
    multiple: z.boolean().optional(),
    description: z.string().optional(),
    aliases: z.array(filled).optional(),
  });
  const schema = z.strictObject({
    fields: z.array(field).superRefine(distinctNames("field")),
    version: z.literal(1, "must be 1; a later format needs a later sitefuse").optional(),
  });
  const { fields } = checkJson(schema, data, fileName, { fields: "field", examples: "example" });
  if (fields.length === 0) throw new InputError(`${fileName}: the schema has no fields`);
  if (fields.length > MOST_FIELDS)
    throw new InputError(`${fileName}: the schema has ${fields.length} fields; the limit is ${MOST_FIELDS}`);
  return { fields };
}
