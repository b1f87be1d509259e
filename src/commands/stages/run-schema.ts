// `run --schema`: the user's own columns in place of those that matching found.
import { InputError } from "../../core/errors.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { type IntegrateOptions, integrate } from "../../integrate/integrate.ts";
import { chosenAttribute, type FixedAttribute } from "../../integrate/match/given.ts";
import type { Integration } from "../../integrate/model.ts";
import { type Files, jsonText } from "../../io/output/folder.ts";
import { repairSites } from "../../maintain/repair/sites.ts";
import { onThreads, type ThreadOptions } from "../../runtime/repair-threads.ts";
import type { Site } from "../../wrapper/site.ts";

/** Types whose digits are no number. */
const CODES = new Set(["postcode", "phone", "isbn"]);

/** The records stay linked as they were, by all that the sites share, which is more than the schema asks for. */
export async function withSchema(
  found: Integration,
  schema: Schema,
  options: ThreadOptions & Pick<IntegrateOptions, "overrides">,
): Promise<{ integration: Integration; files: Files }> {
  const repaired = await repairSites(found, schema, { runBatches: onThreads(options) });
  const sites = repaired.map(({ site }) => site);
  if (sites.every(({ fields }) => fields.length === 0)) {
    const names = [...new Set(found.sites.flatMap(({ fields }) => fields.slice(0, 8).map(({ name }) => name)))];
    throw new InputError(`the pages have none of the schema's fields; they have ${names.slice(0, 20).join(", ")}`);
  }
  const fixed = schema.fields.map((field) => attributeFor(field, sites));
  const integration = integrate(sites, { overrides: options.overrides, fixed, linkage: found });
  for (const site of sites) {
    const lacking = schema.fields.filter(({ name }) => !site.fields.some((field) => field.name === name));
    if (lacking.length > 0)
      integration.warnings.push(`${site.name}: nothing looks like ${lacking.map(({ name }) => name).join(", ")}`);
  }
  const report = { version: 1, sites: repaired.map(({ site, repairs }) => ({ site: site.name, fields: repairs })) };
  return { integration, files: { "repairs.json": jsonText(report) } };
}

function attributeFor({ name, type, multiple = false }: SchemaField, sites: Site[]): FixedAttribute {
  const refs = sites.flatMap(({ fields }, site) =>
    fields.flatMap((other, field) => (other.name === name ? [{ site, field }] : [])),
  );
  const typed =
    refs.length > 0 && !CODES.has(type)
      ? chosenAttribute(sites, name, refs, 1)
      : { type: "text" as const, unit: undefined };
  const members = refs.map(({ site }) => ({ site: sites[site].name, field: name }));
  return {
    name,
    labels: [{ text: name, score: 1 }],
    type: typed.type,
    unit: typed.unit,
    list: multiple,
    cohesion: 1,
    members,
  };
}
