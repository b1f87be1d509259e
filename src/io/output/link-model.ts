// `linkage.json`: what linkage learned, kept so that later pages are linked in the same way.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checkJson, checkVersion } from "../../core/json.ts";
import { MISSING } from "../../integrate/link/compare/levels.ts";
import { COMPARISON_ROLES, DIFFERENCES, type LinkageModel } from "../../integrate/link/model.ts";
import { COLUMN_TYPES } from "../../values/types.ts";
import { readUserJson } from "../user-file.ts";

export const LINK_MODEL_FILE = "linkage.json";

const [text, amount, place] = [z.string(), z.number().min(0), z.int().min(0)];
const type = z.enum(COLUMN_TYPES);
const levels = z.array(z.array(z.number().positive()).length(MISSING));

const comparison = z.strictObject({
  name: text,
  type,
  role: z.enum(COMPARISON_ROLES),
  distinct: z.boolean(),
  derivedFrom: z.array(text).optional(),
  frequencies: z.strictObject({
    repeats: amount,
    usual: amount,
    common: z.array(z.tuple([text, amount])),
    ceiling: amount,
  }),
});

const parameters = z.strictObject({
  weights: z.strictObject({
    match: levels,
    nonMatch: levels,
    relatives: z.array(z.strictObject({ levels, share: amount })),
    dependencies: z.array(z.strictObject({ comparison: place, on: place, share: amount })),
  }),
  overlaps: z.strictObject({ largest: z.array(z.tuple([text, text, amount])), usual: amount }),
  siblings: z.strictObject({
    matches: amount,
    differences: z.record(z.enum(DIFFERENCES), z.strictObject({ across: amount, within: amount })),
    misspelt: amount,
    contradictions: amount,
    equal: z.array(amount),
    variants: z.array(place),
  }),
  sharedCodes: z.array(
    z.strictObject({
      comparison: place,
      usually: z.boolean(),
      exceptions: z.array(z.tuple([text, text])),
      formats: z.array(text),
    }),
  ),
});

const modelFile = z
  .strictObject({
    version: z.literal(1),
    sites: z.array(z.strictObject({ name: text, records: amount })),
    attributes: z.array(
      z.strictObject({
        name: text,
        type,
        unit: text.optional(),
        list: z.boolean(),
        members: z.array(z.strictObject({ site: text, field: text })),
      }),
    ),
    comparisons: z.array(comparison),
    parameters: parameters.optional(),
  })
  .refine(isConsistent, "its parameters are not those of its comparisons; delete the file to have them fitted again");

function isConsistent({ comparisons, parameters }: Pick<LinkageModel, "comparisons" | "parameters">): boolean {
  if (comparisons[0]?.derivedFrom) return false;
  if (!parameters) return true;
  const { weights, siblings, sharedCodes } = parameters;
  const tables = [weights.match, weights.nonMatch, siblings.equal, ...weights.relatives.map(({ levels }) => levels)];
  return (
    tables.every(({ length }) => length === comparisons.length) &&
    sharedCodes.every(({ comparison }) => comparison < comparisons.length)
  );
}

/** Undefined if the folder has none, as those of the first release do not. */
export function readLinkModel(folder: string): LinkageModel | undefined {
  const path = join(folder, LINK_MODEL_FILE);
  if (!existsSync(path)) return undefined;
  const json = readUserJson(path);
  checkVersion(json, 1, path);
  return checkJson(modelFile, json, path, { sites: "site", attributes: "attribute", comparisons: "comparison" });
}
