// The overrides file: JSON that a person or the workbench writes.
import { readUserFile } from "../input/user-file.ts";
import { snakeCase } from "../text.ts";
import { type Check, fail, filledText, flag, isObject, must, object, parseJson, text } from "../wrapper/shape.ts";
import { OVERRIDES_VERSION, type Overrides } from "./model.ts";

function listOf(noun: string, check: Check, least = 0): Check {
  return (value, place) => {
    if (!Array.isArray(value)) fail(place, "must be a list in [ ]");
    if (value.length < least) fail(place, `must have at least ${least === 1 ? `one ${noun}` : `${least} ${noun}s`}`);
    for (const [i, item] of value.entries()) check(item, [...place, `${noun} ${i + 1}`]);
  };
}

const field = object({ site: filledText, field: filledText });
const attribute: Check = (value, place) =>
  (isObject(value)
    ? field
    : must('a column\'s name, or { "site": …, "field": … }', (name) => typeof name === "string"))(value, place);

const columnName = must(
  'a column name in lower snake case, such as "birth_date"',
  (value) => typeof value === "string" && value !== "" && snakeCase(value) === value,
);

const byPage = object(
  { site: filledText, page: filledText },
  { record: must("a whole number from 1", (value) => Number.isInteger(value) && (value as number) >= 1) },
);
const values = must(
  'fields with their values in quotes, such as { "sku": "A-17" }',
  (value) =>
    isObject(value) && Object.keys(value).length > 0 && Object.values(value).every((own) => typeof own === "string"),
);
const byValues = object({ site: filledText, where: values });
const record: Check = (value, place) => (isObject(value) && "where" in value ? byValues : byPage)(value, place);

const ENTRIES: Record<Exclude<keyof Overrides, "version">, Check> = {
  split: object({ fields: listOf("field", field, 1) }, { name: columnName }),
  merge: object({ attributes: listOf("attribute", attribute, 2) }, { name: columnName }),
  drop: attribute,
  rename: object({ attribute, to: columnName }),
  perSite: object({ attribute, differs: flag }),
  link: listOf("record", record, 2),
  unlink: listOf("record", record, 2),
  pin: object({ record, attribute, value: text }, { unit: filledText }),
};

const overrides = object(
  { version: must(String(OVERRIDES_VERSION), (value) => value === OVERRIDES_VERSION) },
  Object.fromEntries(Object.entries(ENTRIES).map(([kind, check]) => [kind, listOf("entry", check)])),
);

/** Reads and checks overrides. An error names the file, the entry and the cause. */
export function parseOverrides(content: string, fileName: string): Overrides {
  const data = parseJson(content, fileName);
  if (isObject(data) && typeof data.version === "number" && data.version > OVERRIDES_VERSION) {
    fail(
      [fileName],
      `format version ${data.version} is newer than this sitefuse reads (${OVERRIDES_VERSION}); upgrade sitefuse`,
    );
  }
  overrides(data, [fileName]);
  return data as Overrides;
}

/** An entry a line, so that a diff shows one decision a line. */
export function printOverrides(given: Overrides): string {
  const sections = (Object.keys(ENTRIES) as (keyof typeof ENTRIES)[]).flatMap((kind) => {
    const entries = (given[kind] ?? []).map((entry) => `    ${JSON.stringify(entry)}`);
    return entries.length > 0 ? `  "${kind}": [\n${entries.join(",\n")}\n  ]` : [];
  });
  return `{\n${[`  "version": ${given.version}`, ...sections].join(",\n")}\n}\n`;
}

/** The overrides that a command's `overrides` option names, if it does. */
export function readOverrides(path: string | undefined): Overrides | undefined {
  return path === undefined ? undefined : parseOverrides(readUserFile(path), path);
}
