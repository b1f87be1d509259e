// The doubts that later commands need: learning is not repeated, and an update of a part does not see the whole table.
import { existsSync } from "node:fs";
import { z } from "zod";
import { commonest } from "../../../core/collections.ts";
import { checkJson, checkVersion } from "../../../core/json.ts";
import type { Doubt, Stray } from "../../../core/records.ts";
import { snakeCase } from "../../../core/text.ts";
import type { Attribute, Integration } from "../../../integrate/model.ts";
import type { Example } from "../../../learn/examples/model.ts";
import type { EarlierSite } from "../../../maintain/drift/model.ts";
import type { Wrapper } from "../../../wrapper/model.ts";
import { readUserJson } from "../../user-file.ts";
import { type Files, jsonText } from "../folder.ts";
import type { EarlierFolder } from "./earlier.ts";
import { digestOf } from "./store.ts";

const FILE = "store/doubts.json";

const doubtShape = z.object({
  site: z.string(),
  attribute: z.string(),
  reason: z.string(),
  page: z.string().optional(),
  record: z.number().optional(),
  candidates: z.array(z.string()).optional(),
  risk: z.number(),
});

const fileShape = z.object({
  version: z.literal(1),
  /** Raised while the wrappers were learned and matched. `basis` is absent where the site has no such field. */
  learning: z.array(doubtShape.extend({ basis: z.string().optional() })),
  /** Shown by the finished table. */
  table: z.array(doubtShape),
});

interface WrappedTable {
  integration: Integration;
  wrappers: Wrapper[];
}

export function doubtsFile(now: WrappedTable, table: Doubt[]): Files {
  const { doubts, attributes } = now.integration;
  if (doubts.length + table.length === 0) return {};
  const learning = doubts.map((doubt) => {
    const attribute = attributes.find(({ name }) => name === doubt.attribute);
    return { ...doubt, basis: attribute && fieldBasis(now, attribute, doubt.site) };
  });
  return { [FILE]: jsonText(fileShape.parse({ version: 1, learning, table })) };
}

export function readDoubts(earlier: EarlierFolder): z.infer<typeof fileShape> {
  const path = earlier.at(FILE);
  if (!existsSync(path)) return { version: 1, learning: [], table: [] };
  const data = readUserJson(path);
  checkVersion(data, 1, path);
  return checkJson(fileShape, data, path);
}

/**
 * Those of learning that nothing has settled since: no new rule, no example, no move to another column.
 * `held` are the earlier records that the integration takes the place of.
 */
export function standingDoubts(
  earlier: EarlierFolder,
  held: EarlierSite[],
  now: WrappedTable & { strays?: Stray[]; examples: Example[] },
): Doubt[] {
  return readDoubts(earlier).learning.flatMap(({ basis, ...doubt }): Doubt | [] => {
    const { site, page } = doubt;
    const [before = [], records] = [held, now.integration.sites].map(
      (sites) => sites.find(({ name }) => name === site)?.records,
    );
    const examples = now.examples.filter((example) => example.site === site);
    if (doubt.attribute === "_page") {
      const isAside = now.strays?.some((stray) => stray.site === site && stray.page === page);
      return isAside && examples.every((example) => example.page !== page) ? doubt : [];
    }
    if (!records) return [];
    const isGone = before.some((own) => own.page === page) && records.every((own) => own.page !== page);
    const placed = isGone ? { ...doubt, page: records[0]?.page, record: undefined, candidates: undefined } : doubt;
    if (doubt.attribute === "_record") return placed;
    const attribute = successor(earlier, doubt.attribute, now.integration);
    if (!attribute || fieldBasis(now, attribute, site) !== basis) return [];
    // An example that a site has no such value leaves no trace in its wrapper.
    const isDenied = !basis && examples.some(({ values }) => Object.hasOwn(values, snakeCase(attribute.name)));
    return isDenied ? [] : { ...placed, attribute: attribute.name };
  });
}

/** A digest of what decides a site's values of an attribute. */
function fieldBasis({ integration, wrappers }: WrappedTable, { members }: Attribute, site: string): string | undefined {
  const member = members.find((own) => integration.sites[own.site].name === site);
  const name = member && integration.sites[member.site].fields[member.field].name;
  const field = wrappers.find((wrapper) => wrapper.site === site)?.fields.find((own) => own.name === name);
  return field && digestOf([field.rule, field.examples ?? []]);
}

/** The attribute that has most of an earlier one's fields, whatever it is called now. */
function successor({ schema }: EarlierFolder, name: string, { attributes, sites }: Integration): Attribute | undefined {
  const fields = schema.attributes.find((attribute) => attribute.name === name)?.members ?? [];
  const holders = fields.flatMap(({ site, field }) =>
    attributes.filter(({ members }) =>
      members.some((own) => sites[own.site].name === site && sites[own.site].fields[own.field].name === field),
    ),
  );
  return commonest(holders) ?? attributes.find((attribute) => attribute.name === name);
}
