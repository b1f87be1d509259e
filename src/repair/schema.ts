import { InputError, messageOf } from "../errors.ts";
import { isBuiltIn } from "../recognise/ensemble.ts";
import { FIELD_TYPES } from "../recognise/model.ts";
import { compilePattern } from "../wrapper/pattern.ts";
import { type Check, fail, filledText, flag, listOf, must, object, text } from "../wrapper/shape.ts";
import type { Schema } from "./model.ts";
import { LARGEST_PATTERN, MOST_FIELDS } from "./tuning.ts";

/** Returns the pattern if RE2 takes it and it is not too large. */
export function checkPattern(pattern: string, largest = LARGEST_PATTERN): string {
  if (compilePattern(pattern).programSize() <= largest) return pattern;
  throw new InputError(`the pattern is too large: it compiles to more than ${largest} instructions`);
}

const pattern: Check = (value, place) => {
  filledText(value, place);
  try {
    checkPattern(value as string);
  } catch (error) {
    fail(place, messageOf(error));
  }
};

/** `addedTypes` are those of a library user's own recognisers. An error names the file, the field and the cause. */
export function checkSchema(data: unknown, fileName: string, addedTypes: readonly string[] = []): Schema {
  const field = object(
    {
      name: must('text that does not start with "_"', (name) => typeof name === "string" && /^[^_\s]/.test(name)),
      type: must(
        `one of ${[...FIELD_TYPES, ...addedTypes].join(", ")}`,
        (type) => typeof type === "string" && (isBuiltIn(type) || addedTypes.includes(type)),
      ),
    },
    {
      examples: listOf("example", filledText),
      pattern,
      multiple: flag,
      description: text,
    },
  );
  const version = must("1; a later format needs a later sitefuse", (value) => value === 1);
  object({ fields: listOf("field", field) }, { version })(data, [fileName]);
  const { fields } = data as Schema;
  if (fields.length === 0) fail([fileName], "the schema has no fields");
  if (fields.length > MOST_FIELDS)
    fail([fileName], `the schema has ${fields.length} fields; the limit is ${MOST_FIELDS}`);
  return { fields };
}
