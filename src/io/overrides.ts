// The overrides file: JSON that a person or the workbench writes.

import { z } from "zod";
import { checkJson, checkVersion, parseJson } from "../core/json.ts";
import { snakeCase } from "../core/text.ts";
import { OVERRIDES_VERSION, type Overrides } from "../integrate/overrides/model.ts";
import { readUserFile } from "./user-file.ts";

const filled = z.string().min(1);
const field = z.strictObject({ site: filled, field: filled });
const attribute = z.union([z.string(), field], 'must be a column\'s name, or { "site": …, "field": … }');

const columnName = z
  .string()
  .refine(
    (name) => name !== "" && snakeCase(name) === name,
    'must be a column name in lower snake case, such as "birth_date"',
  );

const WHERE = 'must be fields with their values in quotes, such as { "sku": "A-17" }';
const where = z.record(z.string(), z.string(WHERE), WHERE).refine((values) => Object.keys(values).length > 0, WHERE);
const record = z.union(
  [
    z.strictObject({ site: filled, page: filled, record: z.int("must be a whole number from 1").min(1).optional() }),
    z.strictObject({ site: filled, where }),
  ],
  "must be an object in { }",
);
const records = z.array(record).min(2, "must have at least 2 records");

const ENTRIES = {
  split: z.strictObject({ fields: z.array(field).min(1, "must have at least one field"), name: columnName.optional() }),
  merge: z.strictObject({
    attributes: z.array(attribute).min(2, "must have at least 2 attributes"),
    name: columnName.optional(),
  }),
  drop: attribute,
  rename: z.strictObject({ attribute, to: columnName }),
  perSite: z.strictObject({ attribute, differs: z.boolean() }),
  map: z.strictObject({ attribute, from: z.array(filled).min(1, "must have at least one value"), to: z.string() }),
  link: records,
  unlink: records,
  pin: z.strictObject({ record, attribute, value: z.string(), unit: filled.optional() }),
} satisfies { [Kind in Exclude<keyof Overrides, "version">]: z.ZodType<NonNullable<Overrides[Kind]>[number]> };

const overrides = z.strictObject({
  version: z.literal([1, OVERRIDES_VERSION]),
  ...Object.fromEntries(Object.entries(ENTRIES).map(([kind, entry]) => [kind, z.array(entry).optional()])),
});

/** Reads and checks overrides. An error names the file, the entry and the cause. */
export function parseOverrides(content: string, fileName: string): Overrides {
  return checkOverrides(parseJson(content, fileName), fileName);
}

export function checkOverrides(data: unknown, fileName: string): Overrides {
  checkVersion(data, OVERRIDES_VERSION, fileName);
  return checkJson(overrides, data, fileName, { fields: "field", attributes: "attribute" });
}

/** An entry a line, so that a diff shows one decision a line. */
export function printOverrides(given: Overrides): string {
  const sections = (Object.keys(ENTRIES) as (keyof typeof ENTRIES)[]).flatMap((kind) => {
    const entries = (given[kind] ?? []).map((entry) => `    ${JSON.stringify(entry)}`);
    return entries.length > 0 ? `  "${kind}": [\n${entries.join(",\n")}\n  ]` : [];
  });
  // The oldest version that will do, so that earlier releases read the file if they can.
  const version = given.map?.length ? OVERRIDES_VERSION : 1;
  return `{\n${[`  "version": ${version}`, ...sections].join(",\n")}\n}\n`;
}

export function readOverrides(path: string): Overrides {
  return parseOverrides(readUserFile(path), path);
}

/** The entries of several files, in their order. One that an earlier file has too counts once. */
export function joinOverrides(files: Overrides[]): Overrides | undefined {
  if (files.length < 2) return files[0];
  const kinds = (Object.keys(ENTRIES) as (keyof typeof ENTRIES)[]).map((kind) => {
    const entries = files.flatMap((file): unknown[] => file[kind] ?? []);
    return [kind, [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()]];
  });
  return { version: OVERRIDES_VERSION, ...Object.fromEntries(kinds) };
}
