// The wrapper file: JSON that a person can read and edit.
import { InputError, messageOf } from "../errors.ts";
import { compileXPath, XPathError } from "../xpath/index.ts";
import type { Step, Wrapper } from "./model.ts";
import { compilePattern } from "./pattern.ts";
import { type Check, fail, filledText, flag, isObject, listOf, must, object, parseJson, text } from "./shape.ts";

const VERSION = 1;

/** A text that has to compile. */
function source(compile: (source: string) => unknown): Check {
  return (value, place) => {
    filledText(value, place);
    try {
      compile(value as string);
    } catch (error) {
      const where = error instanceof XPathError ? ` at character ${error.offset + 1} of ${value}` : "";
      fail(place, messageOf(error) + where);
    }
  };
}

const xpath = source(compileXPath);
const records = source((value) => {
  if (!compileXPath(value).selectsNodes) throw new InputError("must select nodes");
});

const STEPS: Record<string, Check> = {
  json: must('a JSON pointer, such as "/offers/price"', (value) => typeof value === "string" && /^(\/|$)/.test(value)),
  after: filledText,
  before: filledText,
  pattern: source(compilePattern),
  split: filledText,
  first: must("true", (value) => value === true),
  once: must("true", (value) => value === true),
  join: text,
  url: must("true", (value) => value === true),
};

const step: Check = (value, place) => {
  object({}, STEPS)(value, place);
  if (Object.keys(value as object).length !== 1) fail(place, "must do exactly one thing");
};

const name: Check = (value, place) => {
  filledText(value, place);
  if ((value as string).startsWith("_")) fail(place, 'must not start with "_", which marks sitefuse\'s own columns');
};

const cell: Check = (value, place) => object({ rule }, { list: flag })(value, place);
const rule = listOf("alternative", object({ xpath }, { cells: listOf("cell", cell), steps: listOf("step", step) }));
const isShare = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= 1;
const shares = must(
  "an object of shares from 0 to 1",
  (value) => isObject(value) && Object.values(value).every(isShare),
);
const health = object(
  {
    sample: must("a whole number up to 10000", (value) => Number.isInteger(value) && isShare((value as number) / 1e4)),
    coverage: must("a share from 0 to 1", isShare),
  },
  {
    label: text,
    type: text,
    shapes: shares,
    range: must("[low, high]", (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite)),
    common: shares,
  },
);

const fields = listOf("field", object({ name, rule }, { list: flag, labels: listOf("label", text), health }));

const wrapper = object(
  { version: must(String(VERSION), (value) => value === VERSION), site: filledText, fields },
  {
    records,
    template: listOf("template mark", xpath),
    lists: listOf("list", object({ name, records, fields }, { health })),
    health,
  },
);

/** Reads and checks a wrapper file. An error names the file, the field and the cause. */
export function parseWrapper(content: string, fileName: string): Wrapper {
  const data = parseJson(content, fileName);
  if (isObject(data) && typeof data.version === "number" && data.version > VERSION) {
    fail([fileName], `format version ${data.version} is newer than this sitefuse reads (${VERSION}); upgrade sitefuse`);
  }
  wrapper(data, [fileName]);
  return data as Wrapper;
}

/** Reads and checks the steps of one alternative. */
export function parseSteps(content: string): Step[] {
  const data = parseJson(content, "the steps");
  listOf("step", step)(data, ["the steps"]);
  return data as Step[];
}

/** The keys in the order that they are written in. Any other comes last. */
const ORDER = "version site name list labels records rule xpath cells steps fields lists template health".split(" ");
/** The lists that have an item a line. */
const TALL = new Set(["fields", "lists", "rule", "template"]);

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
