// The wrapper file: JSON that a person can read and edit.
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.ts";
import { accepted, checkJson, checkVersion, distinctNames, isObject, parseJson } from "../core/json.ts";
import { compileXPath, type XPath, XPathError } from "../html/xpath/index.ts";
import { DATE_ORDERS } from "../values/read/spelling.ts";
import type { Rule, Step, Wrapper } from "./model.ts";
import { compilePattern } from "./pattern.ts";

/** Version 2 only adds to version 1. */
const VERSION = 2;

function compile(source: string): XPath {
  try {
    return compileXPath(source);
  } catch (error) {
    const where = error instanceof XPathError ? ` at character ${error.offset + 1} of ${source}` : "";
    throw new InputError(messageOf(error) + where);
  }
}

const filled = z.string().min(1);
const xpath = filled.superRefine(accepted(compile));
const records = filled.superRefine(
  accepted((source) => {
    if (!compile(source).selectsNodes) throw new InputError("must select nodes");
  }),
);

const step = z
  .strictObject({
    json: z.string().regex(/^(\/|$)/, 'must be a JSON pointer, such as "/offers/price"'),
    after: filled,
    before: filled,
    pattern: filled.superRefine(accepted(compilePattern)),
    split: filled,
    map: z.record(z.string(), z.string()),
    first: z.literal(true),
    once: z.literal(true),
    join: z.string(),
    url: z.literal(true),
  })
  .partial()
  .refine((given) => Object.keys(given).length === 1, "must do exactly one thing") as z.ZodType<Step>;

const list = z.boolean().optional();
const rule: z.ZodType<Rule> = z.array(
  z.strictObject({
    xpath,
    cells: z.array(z.strictObject({ rule: z.lazy(() => rule), list })).optional(),
    steps: z.array(step).optional(),
  }),
);

const share = z.number().refine((value) => value >= 0 && value <= 1, "must be a share from 0 to 1");
const shares = z.record(z.string(), share).optional();
const health = z
  .strictObject({
    sample: z.int().refine((size) => size >= 0 && size <= 10_000, "must be a whole number up to 10000"),
    coverage: share,
    label: z.string().optional(),
    type: z.string().optional(),
    shapes: shares,
    range: z.tuple([z.number(), z.number()], "must be [low, high]").optional(),
    common: shares,
  })
  .optional();

const reading = z
  .strictObject({
    type: filled,
    unit: filled,
    bareUnit: filled,
    per: filled,
    lastYear: z.int().min(1099).max(2999),
    dateOrder: z.enum(DATE_ORDERS),
    decimalComma: z.boolean(),
  })
  .partial()
  .optional();

const name = filled.regex(/^(?!_)/, 'must not start with "_", which marks sitefuse\'s own columns');
const examples = z.array(z.strictObject({ page: filled, record: z.int().min(1), value: z.string() })).optional();
const fields = z
  .array(z.strictObject({ name, rule, list, labels: z.array(z.string()).optional(), reading, examples, health }))
  .superRefine(distinctNames("field"));

const wrapper = z.strictObject({
  version: z.literal([1, VERSION]),
  site: filled,
  locale: z.strictObject({ given: filled, language: filled, country: filled, currency: filled }).partial().optional(),
  fields,
  records: records.optional(),
  template: z.array(xpath).optional(),
  lists: z.array(z.strictObject({ name, records, fields, health })).superRefine(distinctNames("list")).optional(),
  health,
});

const NOUNS = {
  fields: "field",
  lists: "list",
  labels: "label",
  rule: "alternative",
  cells: "cell",
  examples: "example",
  steps: "step",
  template: "template mark",
};

/** Reads and checks a wrapper file. An error names the file, the field and the cause. */
export function parseWrapper(content: string, fileName: string): Wrapper {
  return checkWrapper(parseJson(content, fileName), fileName);
}

export function checkWrapper(data: unknown, name: string): Wrapper {
  checkVersion(data, VERSION, name);
  return checkJson(wrapper, data, name, NOUNS);
}

/** Reads and checks the steps of one alternative. */
export function parseSteps(content: string): Step[] {
  const steps = parseJson(content, "the steps");
  return checkJson(z.object({ steps: z.array(step) }), { steps }, "the steps", NOUNS).steps;
}

/** The keys in the order that they are written in. Any other comes last. */
const ORDER =
  "version site locale name list labels records rule xpath cells steps fields lists template reading examples health".split(
    " ",
  );
/** The lists that have an item a line. */
const TALL = new Set(["fields", "lists", "rule", "template", "examples"]);

export function printWrapper(wrapper: Wrapper): string {
  return `${block(wrapper, "")}\n`;
}

function block(value: object, indent: string): string {
  const inner = `${indent}  `;
  const member = ([key, content]: [string, unknown]): string => {
    if (!TALL.has(key) || !Array.isArray(content) || content.length === 0) return `"${key}": ${inline(content)}`;
    const items = content.map((item) =>
      key === "fields" || key === "lists" ? block(item, `${inner}  `) : inline(item),
    );
    return `"${key}": [\n${inner}  ${items.join(`,\n${inner}  `)}\n${inner}]`;
  };
  return `{\n${inner}${entriesOf(value).map(member).join(`,\n${inner}`)}\n${indent}}`;
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = entriesOf(value).map(([key, member]) => `${JSON.stringify(key)}: ${inline(member)}`);
  return `{ ${members.join(", ")} }`;
}

function entriesOf(value: object): [string, unknown][] {
  const rank = (key: string): number => (ORDER.includes(key) ? ORDER.indexOf(key) : ORDER.length);
  return Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => rank(a) - rank(b));
}
