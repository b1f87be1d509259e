import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "./tuning.ts";

export const REDESIGNS = ["classes", "order", "wrappers", "labels"] as const;
export type Redesign = (typeof REDESIGNS)[number];

const share = z.number().min(0).max(1);
const interval = z.tuple([z.number(), z.number()]).refine(([low, high]) => low <= high, "expected [low, high]");
const whole = (least: number, most: number): z.ZodNumber => z.number().int().min(least).max(most);

const attributeSchema = z.strictObject({
  name: z.string().regex(/^[a-z][a-z0-9_]*$/, "expected lower snake case"),
  /** A `name` and a `code` are different for every entity. */
  type: z.enum(["name", "code", "text", "integer", "decimal", "money", "percent", "length", "weight", "date"]),
  /** Years for a date, centimetres for a length, kilograms for a weight. */
  range: interval.optional(),
  /** The values of a text, or how many to invent. */
  vocabulary: z.union([z.array(z.string().min(1)).min(2), whole(2, 1e9)]).optional(),
  /** Makes the value a multiple, within `factor`, of an earlier attribute's. */
  near: z.strictObject({ attribute: z.string(), factor: interval }).optional(),
  labels: z.array(z.string().min(1)).min(1).optional(),
  nulls: share.optional(),
  error: share.optional(),
  noise: share.optional(),
});

const specSchema = z.strictObject({
  version: z.literal(1).default(1),
  seed: whole(0, 2 ** 32).default(1),
  /** What the entities are, in the plural. */
  topic: z
    .string()
    .regex(/^[a-z]+$/, "expected one lower-case word")
    .default("items"),
  sites: whole(1, LIMITS.sites).default(5),
  /** Records a site: a page each, except on a listing site. */
  pages: whole(1, LIMITS.records).default(50),
  overlap: share.default(0.6),
  coverage: share.default(1),
  nulls: share.default(0),
  error: share.default(0),
  noise: share.default(0),
  accuracy: z.tuple([share, share]).optional(),
  copiers: whole(0, LIMITS.sites).default(0),
  listings: whole(0, LIMITS.sites).default(0),
  perPage: whole(2, LIMITS.records).default(10),
  labels: z.enum(["meaningful", "opaque"]).default("meaningful"),
  formats: z.enum(["varied", "plain"]).default("varied"),
  pageBytes: whole(0, LIMITS.pageBytes).default(0),
  edition: whole(0, LIMITS.editions).default(0),
  redesign: z.union([z.literal("mixed"), z.array(z.enum(REDESIGNS))]).default([]),
  attributes: z.array(attributeSchema).min(1).max(LIMITS.attributes),
});

/** What to generate. docs/reference/generate.md explains each setting. */
export type Spec = z.output<typeof specSchema>;
export type SpecInput = z.input<typeof specSchema>;
export type AttributeSpec = Spec["attributes"][number];

export function isNumeric({ type }: AttributeSpec): boolean {
  return type !== "name" && type !== "code" && type !== "text" && type !== "date";
}

/** Checks a spec and fills in its defaults. `source` names it in errors. */
export function parseSpec(input: unknown, source = "settings"): Spec {
  const { data, error } = specSchema.safeParse(input);
  const problem = data ? conflictIn(data) : `${error.issues[0].path.join(".") || "spec"}: ${error.issues[0].message}`;
  if (problem || !data) throw new InputError(`${source}: ${problem}`);
  return data;
}

function conflictIn({ sites, pages, copiers, listings, attributes }: Spec): string | undefined {
  if (sites * pages > LIMITS.records) return `more than ${LIMITS.records.toLocaleString("en")} records in all`;
  if (copiers >= sites) return "copiers: at least one site must be left to copy from";
  if (listings > sites) return "listings: more than there are sites";
  for (const [i, attribute] of attributes.entries()) {
    const { name, near, type, range } = attribute;
    const earlier = attributes.slice(0, i);
    if (earlier.some((other) => other.name === name)) return `two attributes are named ${name}`;
    if (near && !(isNumeric(attribute) && earlier.some((other) => other.name === near.attribute && isNumeric(other)))) {
      return `${name}: "near" ties a number to an earlier numeric attribute`;
    }
    if (type === "date" && range?.some((year) => year < 1000 || year > 9000)) {
      return `${name}: the range of a date is two years from 1000 to 9000`;
    }
  }
  return undefined;
}
